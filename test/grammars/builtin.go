package main

import (
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// compareBuiltin asks the shell's reader, which follows the flags of echo and test where their grammars see only words.
func (g grammar) compareBuiltin(m manual) (problems []problem) {
	for _, c := range m.commands {
		for _, o := range c.options {
			for _, name := range o.names {
				if what := g.compareBuiltinFlag(name, o.value); what != "" {
					problems = append(problems, problem{g.program + " " + name, what})
				}
			}
		}
	}
	return problems
}

func (g grammar) compareBuiltinFlag(flag, value string) string {
	if value == needsValue || value == needsFile {
		flag += " " + probe
	}
	_, files := g.follow(flag)
	if value == needsFile && !slices.Contains(files, "/"+probe) {
		return "names a file, but is read as text"
	}
	with, _ := g.follow(flag + " operand")
	if without, _ := g.follow("operand"); !slices.Equal(with, without) {
		return "changes how the words after it are read"
	}
	return ""
}

// follow gives the programs and scripts that run, and the files that are used, when a shell is fed what the builtin prints.
func (g grammar) follow(words string) (runs, files []string) {
	actions, err := shell.Actions(g.program+" "+words+" | sh", shell.Env{Dir: "/", Grammars: g.all, FS: shell.FakeFS()})
	if err != nil {
		return []string{err.Error()}, nil
	}
	for _, a := range actions {
		if a.Kind == policy.KindCommand {
			runs = append(runs, a.Program, a.Script)
		} else {
			files = append(files, a.Path)
		}
	}
	return runs, files
}
