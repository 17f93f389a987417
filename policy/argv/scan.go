package argv

import (
	"slices"
	"strconv"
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
	call *Call
	spec *spec
	rest []Word

	given    []given
	undone   map[*flag]int // how many flags had been given when this one was last turned off
	operands []Word
	dash     int // how many operands came before "--", or -1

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
		if w := s.next(); s.ended || s.spec.is(noFlags) || !s.option(w) {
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

// option takes w if it is a flag.
func (s *scanner) option(w Word) bool {
	name, value, attached := w.Cut("=")
	signed := strings.HasPrefix(name, "-") || s.spec.is(plus) && strings.HasPrefix(name, "+")
	if w.Unknown && !attached && (signed || s.startsFlag(name)) {
		s.doubtful = true
	}
	switch {
	case w.Text == "--":
		s.given = append(s.given, given{flag: dashes})
		s.ended, s.dash = true, len(s.operands)
	case !signed || len(w.Text) == 1:
		f := s.spec.flag(name)
		if f == nil || w.Unknown && !attached || attached != (len(f.values) > 0 && f.values[0].Role != inputs) {
			return false
		}
		s.use(f, optional(value, attached))
	case s.spec.is(numeric) && !w.Unknown && isDigits(w.Text[1:]) && s.spec.flag(w.Text) == nil:
		s.given = append(s.given, given{number, []Word{w.from(1)}})
	case strings.HasPrefix(name, "--") || s.spec.is(singleDash) || len(name) > 2 && s.spec.flag(name) != nil:
		s.long(w, name, optional(value, attached))
	default:
		s.cluster(w)
	}
	return true
}

// startsFlag reports whether a word that starts with prefix, which has no dash, could be a flag.
func (s *scanner) startsFlag(prefix string) bool {
	return prefix == "" || len(s.spec.completions(prefix)) > 0
}

func optional(w Word, present bool) *Word {
	if !present {
		return nil
	}
	return &w
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func (s *scanner) long(w Word, name string, value *Word) {
	if negated, found := strings.CutPrefix(name, "--no-"); found {
		if f := s.spec.flag("--" + negated); f != nil && (len(f.values) == 0 || f.optional) {
			s.undo(f)
			if s.spec.flag(name) == nil {
				s.given = append(s.given, given{flag: &flag{name: name}})
				return
			}
		}
	}
	if s.spec.flag(name) != nil {
		s.named(name, value)
		return
	}
	var matches []*flag
	if s.spec.is(singleDash) {
		bare := strings.TrimLeft(name, "-")
		for _, other := range []string{"-" + bare, "--" + bare} {
			if s.spec.flag(other) != nil {
				s.named(other, value)
				return
			}
		}
		if f := s.spec.flag(name[:min(2, len(name))]); f != nil && f.optional {
			s.use(f, optional(w.from(2), true))
			return
		}
	}
	if s.spec.is(abbreviate) && len(name) > 2 {
		matches = s.spec.completions(name)
	}
	switch len(matches) {
	case 0:
		s.undeclared(name, value)
	case 1:
		s.use(matches[0], value)
	default:
		s.unknownFlags(name)
	}
}

func (s *scanner) cluster(w Word) {
	letters := w.Prefix()
	for i := 1; i < len(letters); i++ {
		name := letters[:1] + letters[i:i+1]
		f, after := s.spec.flag(name), w.from(i+1)
		equals := len(after.Text) > 1 && strings.HasPrefix(after.Prefix(), "=")
		switch {
		case equals:
			s.named(name, optional(after.from(1), true))
			return
		case f != nil && len(f.values) > 0:
			s.use(f, optional(after, after.Text != ""))
			return
		case f == nil && s.spec.is(numeric) && isDigits(name[1:]):
			s.given = append(s.given, given{number, []Word{w.with(name[1:])}})
		default:
			s.named(name, nil)
		}
	}
}

func (s *scanner) named(name string, value *Word) {
	if f := s.spec.flag(name); f != nil {
		s.use(f, value)
	} else {
		s.undeclared(name, value)
	}
}

func (s *scanner) undeclared(name string, value *Word) {
	s.call.Undeclared = true
	g := given{flag: &flag{name: name}}
	if value != nil {
		g.words = []Word{*value}
	}
	s.given = append(s.given, g)
	if s.spec.is(lenient) {
		s.unsettled, s.afterStray = append(s.unsettled, name), len(s.given)
	} else {
		s.unknownFlags(name)
	}
}

func (s *scanner) unknownFlags(names ...string) {
	if len(names) > 0 {
		s.call.unknown(policy.UnknownFlag)
		s.call.UnknownFlags = append(s.call.UnknownFlags, names...)
	}
}

func (s *scanner) undo(f *flag) {
	if s.undone == nil {
		s.undone = map[*flag]int{}
	}
	s.undone[f] = len(s.given)
}

// use records a declared flag and takes its values.
func (s *scanner) use(f *flag, attached *Word) {
	if last := len(s.given) - 1; len(f.effects) > 0 && len(s.unsettled) > 0 && s.afterStray == last+1 && s.given[last].words == nil {
		s.unknownFlags(s.given[last].name) // it may take this flag for its value
	}
	g := given{flag: f}
	switch {
	case attached != nil && len(f.values) == 0:
		on, err := strconv.ParseBool(attached.Text)
		if err != nil && (len(f.effects) > 0 || !s.spec.is(lenient)) {
			s.unknownFlags(f.name + "=" + attached.Text)
		} else if err == nil && !on {
			s.undo(f)
			return
		}
	case attached != nil:
		g.words = []Word{*attached}
	}
	switch {
	case len(f.values) == 0 || f.optional:
	case f.values[0].takesRest():
		g.words = append(g.words, s.takeUntil(s.startsInputs)...)
	case f.values[0].Role == inputs:
		g.words = s.takeUntil(s.startsInputs)
	case f.values[0].Role == commandUntil:
		g.words = s.takeUntil(s.endsCommand)
		s.doubtful = s.doubtful || slices.ContainsFunc(g.words, func(w Word) bool { return w.Splits || w.Unknown && w.Known == 0 })
		if len(s.rest) > 0 {
			s.call.Batched = s.next().Text == "+" || s.call.Batched
		}
	default:
		for len(g.words) < len(f.values) && len(s.rest) > 0 {
			g.words = append(g.words, s.next())
		}
	}
	s.given = append(s.given, g)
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
		if s.lost = true; !s.spec.is(deep) {
			s.call.unknown(policy.UnknownSubcommand)
		}
	}
	if e.name == "" {
		e.name = w.Text
	}
	s.call.Subcommand = append(s.call.Subcommand, e.name)
	return true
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
