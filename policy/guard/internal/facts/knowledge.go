package facts

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// knowledge is what the finders take from the built-in bundle. Its situation/data.yaml describes the keys.
type knowledge struct {
	Situation struct {
		Environments []selector
		Setters      map[string]string
		Branches     struct {
			MovedBy  []string `json:"moved_by"`
			Switches []switcher
		}
		Hooks    []hooked
		Hosts    []hostSource
		Remotes  []string
		Searches searches
	}
	Paths struct {
		Secret struct{ Starts, Ends, Names []string }
	}
	History senders
	Secrets printers
}

var loadKnowledge = sync.OnceValues(func() (known *knowledge, err error) {
	builtin, err := layer.LoadBuiltin()
	if err != nil {
		return nil, err
	}
	parts := map[string]any{}
	for _, name := range []string{"situation", "paths", "history", "secrets"} {
		parts[name] = builtin.Data[name]
	}
	text, err := json.Marshal(parts)
	if err == nil {
		err = json.Unmarshal(text, &known)
	}
	return known, err
})

// expression is a regular expression that is compiled when it is first used.
type expression func() *regexp.Regexp

// UnmarshalText leaves it to the tests to find one that is wrong.
func (e *expression) UnmarshalText(text []byte) error {
	source := string(text)
	*e = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
	return nil
}

// runs reports whether an action starts with the words of one of these commands, flags aside, and gives the words after them.
func runs(a *policy.Action, commands ...string) (rest []string, ok bool) {
	if a.Kind != policy.KindCommand {
		return nil, false
	}
	called := a.Program
	if len(a.Argv) > 0 {
		called = path.Base(a.Argv[0])
	}
	for _, command := range commands {
		if program, subcommand, _ := strings.Cut(command, " "); program == a.Program || program == called {
			if rest, ok = wordsAfter(a, subcommand); ok {
				break
			}
		}
	}
	return rest, ok
}

func wordsAfter(a *policy.Action, subcommand string) (rest []string, ok bool) {
	named, rest := a.Subcommand, a.Operands
	for word := range strings.FieldsSeq(subcommand) {
		switch {
		case len(named) > 0 && named[0] == word:
			named = named[1:]
		case len(named) == 0 && len(rest) > 0 && rest[0] == word:
			rest = rest[1:]
		default:
			return nil, false
		}
	}
	return slices.Clone(rest), true
}

// flagValues gives the values of the flags, also where the program's grammar lacks them.
func flagValues(a *policy.Action, flags ...string) (values []string) {
	for _, flag := range flags {
		if declared := a.Flags[flag]; len(declared) > 0 {
			values = append(values, declared...)
			continue
		}
		for i, word := range a.Argv {
			if value, ok := strings.CutPrefix(word, flag+"="); ok {
				values = append(values, value)
			} else if word == flag && i+1 < len(a.Argv) {
				values = append(values, a.Argv[i+1])
			} else if word == "--" {
				break
			}
		}
	}
	return values
}

func hasFlag(a *policy.Action, flags []string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { _, ok := a.Flags[flag]; return ok })
}

// unknown stands for a name that is only known at run time.
const unknown = "?"

// literal gives a word of a command, unless a part of it is unknown.
func literal(a *policy.Action, word string) string {
	if strings.ContainsAny(word, "$`") || slices.Contains(a.UnknownWords, word) {
		return unknown
	}
	return word
}
