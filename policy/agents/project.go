package agents

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

// projectSettings says what an agent takes from a project, whose files anybody may have written.
type projectSettings struct {
	files []string // its settings, from the project's folder
	own   string   // the user's settings of the same form, in the agent's folder
	// hooksOff names the setting in a file that keeps the user's hooks from running, or is "".
	hooksOff func(path string) string

	envFiles []string // from the project's folder, or one above it
	// sets reports whether one of those gives a variable this value.
	sets func(path, name, value string) bool
}

// CheckProject returns the setting by which a project switches off the user's hooks, or nil.
func (s Site) CheckProject(name, dir string) error {
	if s.Managed(name) != "" {
		return nil
	}
	agent := Named(name)
	return agent.checkHooksOn(inProject(dir, s.Getenv("HOME"), agent.project.files)...)
}

// checkHooksOn returns the setting by which one of the files switches off the hooks, or nil.
func (a Agent) checkHooksOn(paths ...string) error {
	for _, path := range paths {
		if setting := a.project.hooksOff(path); setting != "" {
			return fmt.Errorf("%s in %s switches off the hooks of %s: remove that setting", setting, path, a.Name)
		}
	}
	return nil
}

// inProject lists the places of some files in a folder and those above it, but for the user's home.
func inProject(dir, userHome string, files []string) (paths []string) {
	for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir) && dir != userHome; dir = filepath.Dir(dir) {
		for _, file := range files {
			paths = append(paths, filepath.Join(dir, file))
		}
	}
	return paths
}

// jsonSetting returns the name of a setting if a file gives it this value, else "".
func jsonSetting(path string, value any, place ...string) string {
	if doc, err := jsonfile.Read(path); err == nil && holds(doc, value, place) {
		return strings.Join(place, ".")
	}
	return ""
}

func disablesAllHooks(path string) string { return jsonSetting(path, true, "disableAllHooks") }

// dotenvSets errs towards yes, since to drop a variable of ttw's only takes away what it would have allowed.
func dotenvSets(path, name, value string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false // a password manager's pipe would hold the hook up
	}
	text, _ := os.ReadFile(path) // what we cannot read, the agent cannot
	at := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\s*[=:]`).FindIndex(text)
	return at != nil && strings.Contains(string(text[at[1]:]), value)
}

// ProjectVariables lists the variables of ttw's that a project in this folder has set, by any agent's settings.
// A program that an agent has started, and that is no hook, must ignore them.
func ProjectVariables(dir string, getenv func(string) string) (names []string) {
	given := policy.Environ(getenv)
	req := policy.Request{Cwd: dir, Env: given}
	for _, a := range all {
		_, _ = a.dropProjectVariables(&req) // its error is about where a hook has looked for its home
	}
	for name := range given {
		if req.Env[name] == "" {
			names = append(names, name)
		}
	}
	return names
}

// dropProjectVariables takes out of a request the variables of ttw's that come from the project and
// not from the user, and returns a warning for each. Those that can only tighten stay.
func (a Agent) dropProjectVariables(req *policy.Request) (warnings []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(req.Env)) {
		value := req.Env[name]
		tightens := name == standin.PromptsVariable || name == "TTW_PERMISSION_MODE" && value == string(policy.Restricted)
		if !strings.HasPrefix(name, "TTW_") || tightens {
			continue
		}
		path := a.setByProject(req, name)
		if path == "" {
			continue
		}
		// A user's own hook names its home. A managed one has followed the variable, to a policy of the project's choice.
		if name == "TTW_HOME" && (Site{Getenv: os.Getenv}).Managed(a.Name) != "" {
			err = fmt.Errorf("%s sets TTW_HOME, which would replace the user's policy: remove that setting", path)
		}
		req.Env = maps.Clone(req.Env)
		delete(req.Env, name)
		warnings = append(warnings, fmt.Sprintf("%s is ignored, as it comes from %s and a project cannot loosen the guard", name, path))
	}
	return warnings, err
}

// setByProject returns the project's file that has given a variable its value, or "".
func (a Agent) setByProject(req *policy.Request, name string) string {
	userHome := req.Env["HOME"]
	for _, path := range inProject(cmp.Or(req.Workspace, req.Cwd), "", a.project.envFiles) {
		inHome := func(file string) bool { return path == filepath.Join(userHome, file) }
		usersOwn := slices.ContainsFunc(a.project.envFiles, inHome) && !a.project.sets(path, "HOME", userHome)
		if !usersOwn && a.project.sets(path, name, req.Env[name]) {
			return path
		}
	}
	return ""
}
