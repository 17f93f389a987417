package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// Suggestions gathers the commands that were deferred, and that no rule knows today either.
type Suggestions struct {
	Today Judge

	counts   tally
	examples map[string]string
}

// Add looks at each command of a deferred call on its own: in `ls && make`, only make needs a line.
func (s *Suggestions) Add(r audit.Record) error {
	if r.Verdict != policy.Defer || !judgeable(r) {
		return nil
	}
	if s.counts == nil {
		s.counts, s.examples = tally{}, map[string]string{}
	}
	var seen []string
	for _, action := range r.Actions {
		command := leadingWords(action)
		if command == "" || slices.Contains(seen, command) {
			continue
		}
		alone := r
		alone.Actions, alone.Mode = []policy.Action{action}, policy.Interactive // an ask that full-auto let go is still an ask
		decision, err := s.Today(alone)
		if err != nil {
			return fmt.Errorf("today's policy cannot judge record %s: %w", r.ID, err)
		}
		if decision.Verdict == policy.Defer {
			seen = append(seen, command)
			s.counts[command]++
			s.examples[command] = subject(audit.Record{Event: r.Event, Command: strings.Join(action.Argv, " ")})
		}
	}
	return nil
}

var (
	plainWord = regexp.MustCompile(`^[\w./@+][\w./@+:=-]*$`)
	verb      = regexp.MustCompile(`^[a-z][a-z0-9:_-]*$`)
)

// leadingWords names a command as narrowly as is useful. It gives "" for one that
// should not be allowed by name, because it runs whatever it is handed.
func leadingWords(a policy.Action) string {
	hidden := slices.ContainsFunc(a.Unknown, func(what string) bool {
		return what != policy.UnknownFlag && what != policy.UnknownSubcommand
	})
	if a.Kind != policy.KindCommand || len(a.Argv) == 0 || a.Program == ":" || a.Code != "" || a.Wraps || a.Remote || hidden {
		return ""
	}
	words := append([]string{a.Program}, a.Subcommand...)
	if a.ProgramPath != "" {
		words[0] = a.Argv[0]
	}
	switch next := len(words); {
	case a.Script != "" && a.Script != a.ProgramPath:
		if len(a.Argv) <= next || strings.HasPrefix(a.Argv[next], "-") {
			return ""
		}
		words = append(words, a.Argv[next])
	case len(a.Argv) > next && len(a.Operands) > 0 && a.Argv[next] == a.Operands[0] && verb.MatchString(a.Operands[0]):
		words = append(words, a.Operands[0]) // a target, a package script, or a subcommand that no grammar knows
	}
	if slices.ContainsFunc(words, func(word string) bool { return !plainWord.MatchString(word) }) {
		return ""
	}
	return strings.Join(words, " ")
}

// YAML gives the most frequent as the text of a policy.yaml.
func (s *Suggestions) YAML(limit int) string {
	if len(s.counts) == 0 {
		return "# Nothing to suggest: the log has no deferred command that an allow line should cover.\n"
	}
	var b strings.Builder
	b.WriteString("# The commands most often left to the agent's own permissions. Copy those that you\n" +
		"# trust into policy.yaml: a line allows its leading words with any arguments.\nallow:\n")
	ranked := s.counts.ranked()
	for _, command := range ranked[:min(limit, len(ranked))] {
		quoted, _ := yaml.Marshal(command) // a string always encodes
		fmt.Fprintf(&b, "  - %-24s # %s, as in: %s\n",
			strings.TrimSpace(string(quoted)), plural(s.counts[command], "time"), terminal.Inert(s.examples[command]))
	}
	return b.String()
}
