package agents

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// claudeFolders reads --add-dir and permissions.additionalDirectories. Anyone can write a project's
// settings, so those can add only other repositories, and no hidden folder.
func claudeFolders(request policy.Request, home string) (folders []string) {
	project := cmp.Or(request.Env["CLAUDE_PROJECT_DIR"], request.Workspace, request.Cwd)
	absolute := func(path string) string {
		resolved, _ := filepath.EvalSymlinks(pathname.Resolve(home, project, path)) // empty for one that is missing
		return resolved
	}
	listed := func(file string) (paths []string) {
		if doc, err := jsonfile.Read(file); err == nil {
			_, _ = doc.Get(&paths, "permissions", "additionalDirectories") // Claude Code reports a mistake there
		}
		return paths
	}
	for _, path := range listed(filepath.Join(cmp.Or(request.Env["CLAUDE_CONFIG_DIR"], filepath.Join(home, ".claude")), "settings.json")) {
		folders = append(folders, absolute(path))
	}
	pid, _ := strconv.Atoi(request.Env["CLAUDE_PID"]) // no process has the id 0
	for _, path := range flagValues(sandbox.Arguments(pid), "--add-dir") {
		folders = append(folders, absolute(path))
	}
	for _, name := range []string{"settings.json", "settings.local.json"} {
		for _, path := range listed(filepath.Join(project, ".claude", name)) {
			if path = absolute(path); disk.Exists(path+"/.git") && !strings.Contains(strings.TrimPrefix(path, home), "/.") {
				folders = append(folders, path)
			}
		}
	}
	return folders
}

// flagValues returns the values of a flag that takes all the words up to the next flag.
func flagValues(args []string, flag string) (values []string) {
	taking := false
	for _, arg := range args {
		switch value, joined := strings.CutPrefix(arg, flag+"="); {
		case arg == "--":
			return values
		case joined:
			values, taking = append(values, value), false
		case strings.HasPrefix(arg, "-"):
			taking = arg == flag
		case taking:
			values = append(values, arg)
		}
	}
	return values
}
