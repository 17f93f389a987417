package layer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/engine"
)

// readConditions notes the globs that the author's own rules name, and the conditions that cannot match what they meant.
func (l *Layer) readConditions(source Source, dir string) {
	for _, entry := range slices.Concat(l.Settings.Ask, l.Settings.Deny) {
		if match := scopedTool.FindStringSubmatch(entry.Command); match != nil && slices.Contains(editTools, match[1]) {
			l.addGlob(match[2])
		}
	}
	own := engine.Files(maps.Clone(source))
	maps.DeleteFunc(own, func(name string, _ []byte) bool { return !strings.HasSuffix(name, ".rego") })
	if len(own) == 0 {
		return
	}
	l.Doubts = append(l.Doubts, engine.CheckInput(l.Bundle, dir)...)
	for _, rule := range engine.Conditions(own, dir) {
		l.Doubts = append(l.Doubts, rule.Problems...)
		for _, glob := range rule.Globs {
			l.addGlob(glob)
		}
		for _, program := range rule.Programs {
			if name := programOf(program); name != program {
				l.Doubts = append(l.Doubts, fmt.Sprintf("%s: input.program is never %q, but %q: use lib.runs", rule.Place, program, name))
			}
		}
		for _, words := range rule.Commands {
			if why := misspelt(words, rule.Flags, len(rule.Commands) == 1); why != "" {
				l.Doubts = append(l.Doubts, rule.Place+": this rule does not match all that it seems to mean: "+why)
			}
		}
	}
}

// addGlob keeps a glob in a form that matches an absolute path, wherever the glob starts.
func (l *Layer) addGlob(glob string) {
	l.Globs = append(l.Globs, "/**/"+strings.Trim(strings.TrimPrefix(strings.TrimPrefix(glob, "~/"), "./"), "/"))
}

// misspelt says where a rule names a command or its flags otherwise than its grammar does.
func misspelt(words, flags []string, alone bool) string {
	builtin, err := LoadBuiltin()
	if err != nil || len(words) == 0 {
		return ""
	}
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") || strings.Contains(word, " ") }) {
		return "give each word of the command by itself, and its flags to lib.has_flag"
	}
	call := parseWords(builtin.Grammars, words)
	named := slices.Concat(words[:1], call.Subcommand)
	for _, operand := range call.Operands {
		named = append(named, operand.Text)
	}
	if len(named) == len(words) && !slices.Equal(named, words) {
		return fmt.Sprintf("`%s` is one way to spell `%s`, which matches them all", strings.Join(words, " "), strings.Join(named, " "))
	}
	for _, flag := range flags {
		known := parseWords(builtin.Grammars, append(slices.Clip(words), flag, "value")).Flags
		if _, same := known[flag]; alone && !same && len(known) == 1 {
			return fmt.Sprintf("%s goes by the name %s", flag, slices.Collect(maps.Keys(known))[0])
		}
	}
	return ""
}

// programOf gives the name that actions have for a program.
func programOf(word string) string {
	builtin, err := LoadBuiltin()
	if err != nil {
		return word
	}
	return parseWords(builtin.Grammars, []string{word}).Program
}

func parseWords(grammars *argv.Grammars, words []string) *argv.Call {
	var given []argv.Word
	for _, word := range words {
		given = append(given, argv.Word{Text: word})
	}
	return grammars.Parse(given)
}
