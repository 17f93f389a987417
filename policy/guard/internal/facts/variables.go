package facts

import (
	"slices"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
)

// variables follows what a call puts into the environment of its commands.
type variables struct {
	*call
	set      map[string]changeLog
	wrappers []map[string]string // what each wrapper of the current command has set, and then the command itself
}

// enter moves on to the next command.
func (v *variables) enter(a *policy.Action) {
	own := a.Assignments
	for command, name := range v.known.Situation.Setters {
		if operands, _ := runs(a, command); len(operands) > 0 {
			own = map[string]string{name: operands[0]}
		}
	}
	switch a.Program {
	case "unset":
		for _, name := range a.Operands {
			v.change(name, change{"", v.reach(a, false)})
		}
	case ":", "export", "declare", "read":
		for name, value := range own {
			made := change{value: literal(a, value)}
			if a.Exported {
				made.reach = v.reach(a, false)
			}
			v.change(name, made)
		}
	}
	for len(v.wrappers) < len(a.Wrappers) {
		v.wrappers = append(v.wrappers, nil)
	}
	v.wrappers = append(v.wrappers[:len(a.Wrappers)], own)
}

func (v *variables) change(name string, made change) {
	if v.set == nil {
		v.set = map[string]changeLog{}
	}
	v.set[name] = append(v.set[name], made)
}

// values gives what a variable could hold for the current command. "" stands for one that is not set.
func (v *variables) values(a *policy.Action, name string) []string {
	for _, assignments := range slices.Backward(v.wrappers) {
		if value, ok := assignments[name]; ok {
			return []string{literal(a, value)}
		}
	}
	if a.Remote {
		return []string{""}
	}
	values, untouched := v.set[name].at(a)
	if untouched {
		values = ordered.Union(values, v.env.Vars[name])
	}
	return values
}
