package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/policy/argv"
)

// grammar answers for one program by parsing commands, so it is the guard's own reading that is checked.
type grammar struct {
	all     *argv.Grammars
	program string
}

func (g grammar) parse(path []string, more ...string) *argv.Call {
	var words []argv.Word
	for _, text := range slices.Concat([]string{g.program}, path, more) {
		words = append(words, argv.Word{Text: text})
	}
	return g.all.Parse(words)
}

// allowable reports whether some preset could allow a call.
func allowable(call *argv.Call) bool {
	blocks := func(effect string) bool {
		return !slices.Contains([]string{"read-only", "edits", "runs-project", "runs-sql", "probes", "skips-hidden", "keeps-existing"}, effect)
	}
	return len(call.Unknown) == 0 && len(call.Effects) > 0 && !slices.ContainsFunc(call.Effects, blocks)
}

func (g grammar) allowable(path []string) bool { return allowable(g.parse(path)) }

// reading is what a grammar makes of a flag.
type reading struct {
	name      string // that rules see; empty if the flag rules out allow, being unknown
	declared  bool
	takesNext bool
	optional  bool // it takes a value only if that is attached
	effects   string
	blocks    bool // its effects rule out allow
	hasRole   bool // its value is seen as a file, an address or code
}

const probe = "probe"

func (g grammar) read(path []string, flag string) (r reading) {
	call := g.parse(path, flag, probe)
	if len(call.UnknownFlags) > 0 || len(call.Flags) == 0 {
		return r
	}
	r.name = slices.Max(slices.Collect(maps.Keys(call.Flags)))
	r.declared = !call.Undeclared || len(g.parse(path, "--"+probe).UnknownFlags) > 0 // else the grammar is lenient
	r.takesNext = len(call.Flags[r.name]) > 0 && call.Flags[r.name][0] == probe
	if !r.takesNext {
		r.optional = slices.Contains(g.parse(path, flag+"="+probe).Flags[r.name], probe)
		call = g.parse(path, flag)
	}
	r.effects, r.blocks = strings.Join(call.Effects, " "), !allowable(call)
	r.hasRole = len(call.Commands)+len(call.Code) > 0 || roleOf(call, probe) != "" || roleOf(g.parse(path, flag, "@"+probe), probe) != ""
	return r
}

func roleOf(call *argv.Call, word string) argv.Role {
	if i := slices.IndexFunc(call.Values, func(v argv.Value) bool { return v.Text == word }); i >= 0 {
		return call.Values[i].Role
	}
	return ""
}

func (g grammar) lacks(path []string, o option) bool {
	return !slices.ContainsFunc(o.names, func(name string) bool { return g.read(path, name).name != "" })
}

// problem is a place where a grammar and its program disagree.
type problem struct{ subject, what string }

func (f problem) String() string { return f.subject + ": " + f.what }

// check returns the problems that accepted.yaml does not explain, and its entries that explain none.
func check(grammars *argv.Grammars, sources []source) (problems []problem, err error) {
	var accepted map[string][]string
	text, err := os.ReadFile("accepted.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &accepted)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range sources {
		m, err := readManual(s.file())
		if err != nil {
			return nil, err
		}
		g := grammar{grammars, s.Program}
		found := g.compare(m)
		if s.Builtin {
			found = append(found, g.compareBuiltin(m)...)
		}
		for _, f := range found {
			problems = append(problems, problem{f.subject, f.what + " (" + m.title + ")"})
		}
	}
	found := slices.Clone(problems)
	for _, subject := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(accepted))...))) {
		explains := func(f problem) bool {
			matches, _ := path.Match(subject, f.subject) // a bad pattern explains nothing, and is reported so
			return matches
		}
		program, _, _ := strings.Cut(subject, " ")
		if slices.ContainsFunc(found, explains) {
			problems = slices.DeleteFunc(problems, explains)
		} else if slices.Contains(programsOf(sources), program) {
			problems = append(problems, problem{subject, "is in accepted.yaml, and is no problem"})
		}
	}
	return problems, nil
}

func (g grammar) compare(m manual) (problems []problem) {
	for _, c := range m.commands {
		add := func(what string, flag ...string) {
			problems = append(problems, problem{strings.Join(slices.Concat([]string{g.program}, c.path, flag), " "), what})
		}
		if g.overlooks(c.path) {
			add("the grammar lacks this subcommand, and would allow it")
			continue
		}
		if call := g.parse(c.path); len(call.Unknown) > 0 || len(call.Commands) > 0 {
			continue
		}
		for _, o := range c.options {
			if name, what := g.compareOption(c.path, o); what != "" {
				add(what, name)
			}
		}
	}
	return problems
}

// overlooks reports whether a subcommand is allowed just as a made-up word would be.
func (g grammar) overlooks(path []string) bool {
	if len(path) == 0 || !g.allowable(path) {
		return false
	}
	call, madeUp := g.parse(path), g.parse(path[:len(path)-1], probe)
	return len(call.Commands) == 0 && allowable(madeUp) && len(call.Subcommand) == len(madeUp.Subcommand) && slices.Equal(call.Effects, madeUp.Effects)
}

// compareOption returns the first problem in an option, and the name under which it shows.
func (g grammar) compareOption(path []string, o option) (name, what string) {
	if o.names[0] == outfile {
		if call := g.parse(path, probe); allowable(call) && roleOf(call, probe) != argv.Write {
			return outfile, "writes to its operand"
		}
		return "", ""
	}
	needsNext := o.value == needsValue || o.value == needsFile
	for _, name := range o.names {
		r := g.read(path, name)
		switch {
		case r.name == "":
		case r.declared && g.mistakes(path, o, name, r):
			return name, fmt.Sprintf("is %s, but is read as %s", o, r.name)
		case r.declared && r.takesNext && !needsNext && o.value != unsaid:
			return name, "does not take the next word, but is read as if it did"
		case needsNext && !r.takesNext && (r.declared && (r.blocks || !r.optional) || g.shifts(path, name)):
			return name, "takes the next word, but is read as if it did not"
		case o.value == needsFile && !r.blocks && (!r.hasRole || !r.declared) && !strings.Contains(r.effects, "runs-project"):
			return name, "names a file, command or address, but is read as text"
		}
	}
	return "", ""
}

// mistakes reports whether one name of an option is read as another flag than its long names are.
func (g grammar) mistakes(path []string, o option, name string, r reading) bool {
	if slices.Contains(o.names, r.name) || len(r.name) == 2 {
		return false
	}
	if len(name) > 2 {
		return strings.HasPrefix(r.name, name) && len(r.name) > len(name) // it passes for an abbreviation
	}
	long := slices.DeleteFunc(slices.Clone(o.names), func(other string) bool { return len(other) == 2 })
	return len(long) > 0 && !slices.ContainsFunc(long, func(other string) bool { return g.read(path, other).name == r.name })
}

// shifts reports whether the value of a flag, taken for an operand, changes the roles of the others.
func (g grammar) shifts(path []string, flag string) bool {
	with, without := g.parse(path, flag, probe, "a", "b"), g.parse(path, "a", "b")
	return roleOf(with, "a") != roleOf(without, "a") || roleOf(with, "b") != roleOf(without, "b")
}
