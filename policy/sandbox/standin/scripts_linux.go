package standin

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// maxShebang is how much of a script's first line Linux reads.
const maxShebang = 255

// shellNames are those that an agent may pick for a command. Codex lets the model choose among them.
var shellNames = []string{"bash", "zsh", "sh", "pwsh"}

// findShells returns each shell that an agent could start, by the real file and then by the name that leads to it.
func findShells(env []string) map[string]map[string]string {
	folders := slices.Concat(filepath.SplitList(getenv(env, "PATH")), []string{"/bin", "/usr/bin", "/usr/local/bin"})
	var candidates []string
	for _, name := range shellNames {
		for _, folder := range folders {
			candidates = append(candidates, filepath.Join(folder, name))
		}
	}
	files := map[string]map[string]string{}
	for _, path := range append(candidates, getenv(env, "SHELL"), loginShell()) {
		name := filepath.Base(path)
		if _, err := exec.LookPath(path); err != nil || !filepath.IsAbs(path) || !slices.Contains(shellNames, name) {
			continue
		}
		if file, err := filepath.EvalSymlinks(path); err == nil && files[file] == nil {
			files[file] = map[string]string{name: path}
		} else if err == nil && files[file][name] == "" {
			files[file][name] = path
		}
	}
	return files
}

// loginShell is the user's shell in /etc/passwd, which is the one that Codex starts.
func loginShell() string {
	passwd, _ := os.ReadFile("/etc/passwd") // with none, Codex looks on PATH
	for line := range strings.SplitSeq(string(passwd), "\n") {
		if fields := strings.Split(line, ":"); len(fields) == 7 && fields[2] == fmt.Sprint(os.Getuid()) {
			return fields[6]
		}
	}
	return ""
}

// writeNamed writes a stand-in for the bash and zsh on the user's PATH, to be found by its name.
func (p Place) writeNamed(a Agent) error {
	for _, name := range []string{"bash", "zsh"} {
		path, err := exec.LookPath(name)
		if err != nil && name == "bash" {
			return err
		} else if err != nil {
			continue
		}
		if err := p.writeScript(filepath.Join(p.Folder(), name), a, map[string]shell{"": {path, path}}); err != nil {
			return err
		}
	}
	return nil
}

// writeCovers writes a stand-in for each shell's file, and returns bubblewrap's arguments that mount it there.
// The real file is mounted at a path that stays, as a process may outlive the agent and keep its mounts.
func (p Place) writeCovers(a Agent) (mounts []string, err error) {
	files := findShells(a.Env)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if base := filepath.Base(file); base == "busybox" || base == "toybox" {
			return nil, fmt.Errorf("the shell %s is also every other tool on this system, so ttw cannot stand in for it alone", file)
		}
		flat := strings.ReplaceAll(file, "/", "_")
		inside, script := p.Home.Path("run", "shells", "real", flat), filepath.Join(p.Folder(), flat)
		shells := map[string]shell{"": {inside, file}}
		for name, path := range files[file] {
			shells[name] = shell{inside, path}
		}
		if err := errors.Join(p.writeScript(script, a, shells), os.MkdirAll(filepath.Dir(inside), 0o700)); err != nil {
			return nil, err
		}
		mounts = append(mounts, "--ro-bind", file, inside, "--ro-bind", script, file)
	}
	return mounts, nil
}

func (p Place) writeScript(path string, a Agent, shells map[string]shell) error {
	// env parts its one argument into words, which lets the path hold a space.
	first := "#!/usr/bin/env -S '" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(p.Wrapper) + "' shell"
	if len(first) > maxShebang || strings.ContainsAny(p.Wrapper, "=\n") {
		return fmt.Errorf("no script can name %s, as the path is too long or has an = in it: move ttw's programs", p.Wrapper)
	}
	second, err := json.Marshal(settings{Folder: p.Folder(), Session: sandbox.Session(p.Session()), Sign: a.Sign, HookMarker: a.HookMarker, Shells: shells})
	if err != nil {
		return err
	}
	return os.WriteFile(path, fmt.Appendf(nil, "%s\n%s\n", first, second), 0o700)
}

// getenv reads a variable as a new process would: the last setting wins.
func getenv(env []string, name string) string {
	for _, setting := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return ""
}
