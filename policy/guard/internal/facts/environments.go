package facts

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
)

// selector describes how some programs choose a cluster, an account or a workspace.
type selector struct {
	Programs, Flags, Variables, Local []string

	File struct {
		Flag, Variable, Path, Name string
		Pattern                    expression
	}
	Default  string
	Switches []switcher
}

type environments struct {
	variables
	switched map[string]changeLog // by file
}

// findEnvironments gives each command the kube contexts, cloud profiles and Terraform workspaces that it could use.
func findEnvironments(c *call) {
	e := environments{variables{call: c}, map[string]changeLog{}}
	for a := range c.inOrder {
		if a.Kind != policy.KindCommand {
			continue
		}
		e.enter(a)
		var before []string
		for i := range c.known.Situation.Environments {
			s := &c.known.Situation.Environments[i]
			e.noteSwitch(a, s, before)
			if !slices.Contains(s.Programs, a.Program) {
				continue
			}
			before = e.chosen(a, s, before)
			if _, local := runs(a, s.Local...); !local {
				a.Environments = ordered.Union(a.Environments, before...)
			}
		}
	}
}

func (e *environments) noteSwitch(a *policy.Action, s *selector, before []string) {
	for _, switcher := range s.Switches {
		if value, ok := switcher.fits(a); ok {
			for _, files := range e.files(a, s, before) {
				e.switched[files[0]] = append(e.switched[files[0]], change{value, e.reach(a, true)})
			}
		}
	}
}

// chosen gives the names that a selector could come to, given those of the selector before it.
func (e *environments) chosen(a *policy.Action, s *selector, before []string) (names []string) {
	if given := flagValues(a, s.Flags...); len(given) > 0 && given[len(given)-1] != "" {
		return []string{literal(a, given[len(given)-1])}
	}
	if len(a.Sourced) > 0 && (s.Variables != nil || s.File.Variable != "") {
		names = []string{unknown}
	}
	for _, variable := range s.Variables {
		values := e.values(a, variable)
		names = ordered.Union(names, values...)
		if !slices.Contains(values, "") {
			return withoutEmpty(names)
		}
	}
	if a.Remote {
		return ordered.Union(withoutEmpty(names), unknown)
	}
	for _, files := range e.files(a, s, before) {
		values, untouched := e.switched[files[0]].at(a)
		names = ordered.Union(names, values...)
		if untouched {
			names = ordered.Union(names, e.saved(files, s))
		}
	}
	return withoutEmpty(names)
}

func withoutEmpty(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// files gives the lists of files in which a selector's value could be saved. A file is "" if there is none.
func (e *environments) files(a *policy.Action, s *selector, before []string) (lists [][]string) {
	if s.File.Path == "" {
		return [][]string{{""}}
	}
	places := e.values(a, s.File.Variable)
	if s.File.Flag != "" {
		if given := flagValues(a, s.File.Flag); len(given) > 0 {
			places = []string{literal(a, given[len(given)-1])}
		}
	}
	if !strings.Contains(s.File.Name, "{}") {
		before = []string{""}
	}
	for _, place := range places {
		for _, value := range before {
			var files []string
			for _, path := range filepath.SplitList(cmp.Or(place, s.File.Path)) {
				files = append(files, e.absolute(a.Dir, filepath.Join(path, strings.ReplaceAll(s.File.Name, "{}", value))))
			}
			lists = append(lists, files)
		}
	}
	return lists
}

func (e *environments) absolute(dir, path string) string {
	return pathname.Resolve(e.env.Vars["HOME"], cmp.Or(dir, unknown), path)
}

// saved reads the value from the first file that has one.
func (e *environments) saved(files []string, s *selector) string {
	for _, file := range files {
		if file == "" {
			continue
		}
		text, err := e.read(file)
		if strings.Contains(file, unknown) || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return unknown
		} else if match := s.File.Pattern().FindSubmatch(text); match != nil {
			return string(match[1])
		}
	}
	return s.Default
}
