package guard

import (
	"cmp"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// surroundings is the part of the context that no layer has a say in. The first workspace is the project.
func surroundings(dir home.Dir, request policy.Request) (policy.Context, error) {
	env := request.Env
	userHome := cmp.Or(env["HOME"], env["USERPROFILE"])
	if !filepath.IsAbs(userHome) {
		current, err := user.Current()
		if err != nil {
			return policy.Context{}, fmt.Errorf("cannot tell which folder is the user's home (%w): set HOME", err)
		}
		userHome = current.HomeDir
	}
	c := policy.Context{Home: realPath(userHome), TTWHome: realPath(string(dir)), Preset: request.Preset}

	start := cmp.Or(request.Workspace, env["TTW_WORKSPACE"], request.Cwd)
	if !filepath.IsAbs(start) {
		start = filepath.Join(request.Cwd, start)
	}
	c.Workspaces = workspaces(realPath(start), c.Home)

	temp := []string{env["TMPDIR"], "/tmp", "/var/tmp"}
	if runtime.GOOS == "windows" {
		temp = append(temp, filepath.Join(userHome, "AppData", "Local", "Temp"))
	}
	c.Temp = slices.DeleteFunc(folders(temp), func(path string) bool { return path == c.Home || filepath.Dir(path) == path })
	c.AgentHomes = folders([]string{env["CLAUDE_CONFIG_DIR"], env["CODEX_HOME"]})
	return c, nil
}

// folders resolves the paths that are absolute, and drops repeats.
func folders(paths []string) []string {
	resolved := []string{}
	for _, path := range paths {
		if filepath.IsAbs(path) {
			if path = realPath(path); !slices.Contains(resolved, path) {
				resolved = append(resolved, path)
			}
		}
	}
	return resolved
}

func realPath(path string) string { return shell.RealPath(path, nil) }

// within reports whether path is the folder or lies under it.
func within(path, folder string) bool {
	rest, ok := strings.CutPrefix(filepath.ToSlash(path), strings.TrimSuffix(filepath.ToSlash(folder), "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// workspaces returns the git top level above start with the repository's other
// worktrees, else start itself, but never the home folder or one above it. It
// reads git's files, as running git would cost more than the rest of a decision.
func workspaces(start, userHome string) []string {
	if within(userHome, start) {
		return []string{}
	}
	for top := start; !within(userHome, top) && filepath.Dir(top) != top; top = filepath.Dir(top) {
		info, err := os.Stat(filepath.Join(top, ".git"))
		if err != nil {
			continue
		}
		others := worktrees(top, info.IsDir())
		return append([]string{top}, slices.DeleteFunc(others, func(path string) bool { return path == top || within(userHome, path) })...)
	}
	return []string{start}
}

// worktrees lists the worktrees of the repository at top. It believes only
// links that both ends confirm, so that no one file can claim a folder.
func worktrees(top string, isMain bool) []string {
	common := filepath.Join(top, ".git")
	var found []string
	if !isMain {
		admin := gitLink(common)
		if admin == "" || gitLink(filepath.Join(admin, "gitdir")) != realPath(common) || filepath.Base(filepath.Dir(admin)) != "worktrees" {
			return nil // a submodule
		}
		if common = filepath.Dir(filepath.Dir(admin)); filepath.Base(common) == ".git" {
			found = append(found, realPath(filepath.Dir(common)))
		}
	}
	entries, _ := os.ReadDir(filepath.Join(common, "worktrees")) // most repositories have none
	for _, entry := range entries {
		admin := filepath.Join(common, "worktrees", entry.Name())
		if link := gitLink(filepath.Join(admin, "gitdir")); link != "" && gitLink(link) == realPath(admin) {
			found = append(found, realPath(filepath.Dir(link)))
		}
	}
	return found
}

// gitLink resolves the path in one of git's one-line files, or returns "".
func gitLink(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > 4096 {
		return ""
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	path := strings.TrimSpace(strings.TrimPrefix(string(text), "gitdir:"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return realPath(path)
}
