package agent

import (
	"cmp"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy/agents"
)

// Spec describes an agent that ttw can run.
type Spec struct {
	Name  string
	Title string
	agents.Session

	launch agents.Launch // as ttw starts it, with its hooks and wrapper
}

// presets are the agents that ttw knows how to run.
func presets() (catalog Catalog) {
	for _, a := range agents.All() {
		if a.Session.Command != nil {
			catalog = append(catalog, Spec{Name: a.Name, Title: a.Title, Session: a.Session})
		}
	}
	return catalog
}

// Catalog is the list of agents, the most preferred first.
type Catalog []Spec

// NewCatalog adds the user's agents to the presets. A preset's name changes its
// program or arguments; any other name is an agent that speaks ACP.
func NewCatalog(own map[string]config.Agent) Catalog {
	catalog := presets()
	for _, name := range slices.Sorted(maps.Keys(own)) {
		if catalog.index(name) < 0 {
			catalog = append(catalog, Spec{Name: name, Title: name, Session: agents.Session{
				Command: []string{name}, Install: "Install it", Login: "Log in to it in a terminal", Unhooked: "is not known to fire",
			}})
		}
		spec, theirs := &catalog[catalog.index(name)], own[name]
		if theirs.Args == nil {
			theirs.Args = spec.Command[1:]
		}
		spec.Command = append([]string{cmp.Or(theirs.Command, spec.Command[0])}, theirs.Args...)
	}
	return catalog
}

func (c Catalog) index(name string) int {
	return slices.IndexFunc(c, func(s Spec) bool { return s.Name == name })
}

// Get finds an agent by name.
func (c Catalog) Get(name string) (Spec, error) {
	if i := c.index(name); i >= 0 {
		return c[i], nil
	}
	var names []string
	for _, spec := range c {
		names = append(names, spec.Name)
	}
	return Spec{}, nearest.Unknown("agent", name, names)
}

// Default is the first agent that is installed, or the first of all.
func (c Catalog) Default(env []string) Spec {
	for _, spec := range c {
		if _, err := spec.Find(env); err == nil {
			return spec
		}
	}
	return c[0]
}

// At gives the spec with the program of the panel's one setting, if that program is this agent's: the
// agents speak different protocols. A program that names no agent, such as a company's launcher, is Claude Code's.
func (s Spec) At(program string) Spec {
	if program != "" && s.Name == ownerOf(home.ExpandTilde(program), s) {
		s.Command = append([]string{home.ExpandTilde(program)}, s.Command[1:]...)
	}
	return s
}

// ownerOf finds an agent's name in a program's name, else in that of the file that it links to.
func ownerOf(program string, own Spec) string {
	catalog := append(presets(), own)
	target, _ := filepath.EvalSymlinks(program) // a program that is missing has only its name
	for _, path := range []string{program, target} {
		name := strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
		for _, spec := range catalog {
			if agent := agents.Named(spec.Name); name == agent.Program && name != "" && agent.Session.Command[0] != name {
				return "" // it is the agent, and not the adapter that a session needs
			}
			if strings.Contains(name, strings.ToLower(spec.Name)) {
				return spec.Name
			}
		}
	}
	return catalog[0].Name
}

// Guarded reports whether the guard's hook is known to fire for the agent's own tools.
func (s Spec) Guarded() bool { return s.Unhooked == "" }

// Warning says what the guard does not see of this agent; it is empty when the guard sees all.
func (s Spec) Warning() string {
	if s.Guarded() {
		return ""
	}
	missed := "its shell and file tools are checked only by its own prompts. Browser actions are still guarded"
	if agents.Named(s.Name).NeedsRun() && runtime.GOOS == "linux" {
		missed = "its own searches and fetches are not judged, and its file tools' results are not masked. " +
			"Its commands and browser actions are still guarded"
	}
	return fmt.Sprintf("The guard's hook %s when %s runs under ACP, so %s.", s.Unhooked, s.Title, missed)
}

// Find locates the agent's program by the PATH in env. Its error is a *Problem.
func (s Spec) Find(env []string) (string, error) {
	program := s.Command[0]
	candidates, where := []string{program}, "at "+program
	if filepath.Base(program) == program {
		candidates, where = nil, fmt.Sprintf("as `%s` on PATH", program)
		for _, dir := range filepath.SplitList(Getenv(env, "PATH")) {
			candidates = append(candidates, filepath.Join(dir, program))
		}
	}
	for _, candidate := range candidates {
		// A relative path would let the workspace supply the program.
		if path, err := exec.LookPath(candidate); err == nil && filepath.IsAbs(path) {
			return path, nil
		}
	}
	return "", &Problem{
		Cause: fmt.Sprintf("%s was not found %s.", s.Title, where),
		Fix: fmt.Sprintf("%s, or give its full path: cliPath in the extension's settings, or agents.%s.command in config.json.",
			s.Install, s.Name),
	}
}

func (s Spec) loggedOut(detail string) error {
	return &Problem{
		Cause: fmt.Sprintf("%s is not logged in (%s).", s.Title, strings.TrimSuffix(detail, ".")),
		Fix:   s.Login + ", then send the message again.",
	}
}

// Getenv reads a variable as a new process would: the last setting wins.
func Getenv(env []string, name string) string {
	for _, setting := range slices.Backward(env) {
		key, value, _ := strings.Cut(setting, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// withProgramDir adds the program's folder to the end of PATH. An agent from
// npm needs the node beside it, which PATH may lack.
func withProgramDir(env []string, program string) []string {
	dirs := filepath.SplitList(Getenv(env, "PATH"))
	if dir := filepath.Dir(program); !slices.Contains(dirs, dir) {
		dirs = append(dirs, dir)
	}
	return append(slices.Clone(env), "PATH="+strings.Join(dirs, string(filepath.ListSeparator)))
}
