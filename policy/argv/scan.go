package argv

import (
	"cmp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// Flags that every grammar has.
var (
	dashes = &flag{name: "--"}
	number = &flag{name: "-#", values: []role{{Role: text}}}
)

// given is one use of a flag.
type given struct {
	*flag
	words []Word
}

// scanner sorts a command's words into subcommands, flags and operands.
type scanner struct {
	call  *Call
	spec  *spec
	plain map[string]*spec // the program's
	rest  []Word

	given    []given
	undone   map[*flag]int // how many flags had been given when this one was last turned off
	operands []Word
	task     []Word // the words from a task's name on
	dash     int    // how many operands came before "--", or -1
	split    int    // the place of the first operand past the options that may be several words, or 0

	ended      bool     // no more flags can follow
	lost       bool     // the spec's own effects do not apply, as the subcommand is unknown
	doubtful   bool     // an unknown word could have been a flag, or several words
	unsettled  []string // undeclared flags that are harmless unless a subcommand follows
	afterStray int      // how many flags had been given after the last of those, until an operand follows
}

func (s *scanner) next() Word {
	w := s.rest[0]
	s.rest = s.rest[1:]
	s.doubtful = s.doubtful || w.Splits
	return w
}

func (s *scanner) scan() {
	if s.spec.is(old) && len(s.rest) > 0 && !s.rest[0].Unknown && !strings.HasPrefix(s.rest[0].Text, "-") {
		for _, letter := range s.next().Text {
			s.named("-"+string(letter), nil)
		}
	}
	for len(s.rest) > 0 {
		w := s.rest[0]
		if w.Splits && s.ended && len(s.operands) > 0 && !s.spec.is(assignments) {
			s.rest, s.split = s.rest[1:], cmp.Or(s.split, len(s.operands))
			s.operand(w)
			continue
		}
		s.next()
		if s.ended || s.spec.is(noFlags) || !s.option(w) {
			s.operand(w)
		}
	}
	if s.undone != nil {
		all := s.given
		s.given = nil
		for i, g := range all {
			if i >= s.undone[g.flag] {
				s.given = append(s.given, g)
			}
		}
	}
}

// splitsOperands reports whether an operand that may be several words leaves the roles in doubt. It does not as
// the first argument of shell text (sh -c TEXT $x), which is then judged with all its arguments unknown. A later one
// does: xargs may put any of the words before it first.
func (s *scanner) splitsOperands(l *layout) bool {
	if s.split == 0 {
		return false
	}
	return l.repeating().Role != argument || s.split != l.repeat || l.repeat < len(l.roles)-1 || l.afterDash != nil ||
		!slices.Contains(l.roles, role{Role: Shell})
}

func (s *scanner) takeUntil(stop func(i int) bool) []Word {
	n := 0
	for n < len(s.rest) && !stop(n) {
		n++
	}
	taken := s.rest[:n:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *scanner) endsCommand(i int) bool {
	return s.rest[i].Text == ";" || s.rest[i].Text == "+" && i > 0 && s.rest[i-1].Text == "{}"
}

func (s *scanner) startsInputs(i int) bool {
	f := s.spec.flag(s.rest[i].Text)
	return f != nil && len(f.values) > 0 && f.values[0].Role == inputs
}

func (s *scanner) operand(w Word) {
	s.afterStray = -1
	if name, _, found := w.Cut("="); found && name != "" && s.spec.is(assignments) {
		s.call.Assignments = append(s.call.Assignments, w)
		return
	}
	if len(s.operands) == 0 && s.subcommand(w) {
		return
	}
	s.noteTask(w)
	s.operands = append(s.operands, w)
	s.ended = s.ended || s.spec.is(ordered)
	if s.roleAt(s.spec.operands, len(s.operands)-1, len(s.operands)).takesRest() {
		s.operands = append(s.operands, s.takeUntil(s.startsInputs)...)
	}
}

// subcommand takes w if it names a subcommand, or stands where one must.
func (s *scanner) subcommand(w Word) bool {
	takesOperands := s.spec.operands != nil
	if s.spec.commands.empty() || s.lost && !s.spec.is(deep) || takesOperands && s.ended {
		return false
	}
	s.unknownFlags(s.unsettled...) // one of them may take w as its value
	s.unsettled = nil
	e, found := s.spec.commands.find(w.Text)
	if w.Unknown {
		s.call.unknown(policy.UnknownWord)
	}
	switch {
	case found:
		s.spec, s.lost = e.spec, false
	case takesOperands:
		return false
	default:
		s.lost = true
		if !s.isGroup(w) {
			s.call.unknown(policy.UnknownSubcommand)
		}
	}
	if e.name == "" {
		e.name = w.Text
		s.noteTask(w)
	}
	s.call.Subcommand = append(s.call.Subcommand, e.name)
	if found && s.plain != nil {
		path := s.call.Subcommand
		if strings.HasPrefix(path[0], "+") { // it picks a version of the program
			path = path[1:]
		}
		s.spec = s.spec.with(s.plain[strings.Join(path, " ")])
	}
	return true
}

// isGroup reports whether w, which names no subcommand, may stand before the verb.
func (s *scanner) isGroup(w Word) bool {
	if !s.spec.is(deep) || s.spec.groups == nil {
		return s.spec.is(deep)
	}
	before := s.call.Subcommand
	return len(before) < maxDepth && s.spec.groups.MatchString(strings.Join(append(slices.Clip(before), w.Text), " "))
}

func (s *scanner) noteTask(name Word) {
	if s.task == nil && s.spec.is(tasks) {
		s.task = append([]Word{name}, s.rest...)
	}
}

// roleAt gives the role of operand i of n.
func (s *scanner) roleAt(l *layout, i, n int) role {
	switch {
	case l == nil || l.afterDash == nil || s.dash < 0:
		return l.at(i, n)
	case i < s.dash:
		return l.at(i, s.dash)
	default:
		return l.afterDash.at(i-s.dash, n-s.dash)
	}
}
