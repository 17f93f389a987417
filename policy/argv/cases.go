package argv

import (
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// settings gathers what the spec, the flags and the cases that hold say of this use.
func (s *scanner) settings(calledAs string) settings {
	all := s.spec.settings
	all.effects = slices.Clone(all.effects)
	if s.lost {
		all.effects = nil
	}
	for _, g := range s.given {
		all.effects = append(all.effects, g.effects...)
	}
	for _, c := range s.spec.cases {
		if s.holds(c, calledAs) {
			all.override(&c.settings)
		}
	}
	return all
}

func (s *scanner) has(f *flag) bool {
	return slices.ContainsFunc(s.given, func(g given) bool { return g.flag == f })
}

// follows reports whether one of the later flags is given after one of the earlier.
func (s *scanner) follows(later, earlier []*flag) bool {
	first := slices.IndexFunc(s.given, func(g given) bool { return slices.Contains(earlier, g.flag) })
	return first >= 0 && slices.ContainsFunc(s.given[first+1:], func(g given) bool { return slices.Contains(later, g.flag) })
}

func (s *scanner) holds(c *useCase, calledAs string) bool {
	n := len(s.operands)
	switch {
	case c.min != nil && n < *c.min, c.max != nil && n > *c.max,
		c.name != nil && !c.name.MatchString(calledAs),
		c.anyOf != nil && !slices.ContainsFunc(c.anyOf, s.has),
		slices.ContainsFunc(c.allOf, func(f *flag) bool { return !s.has(f) }),
		slices.ContainsFunc(c.noneOf, s.has),
		c.after != nil && !s.follows(c.anyOf, c.after):
		return false
	}
	var values []Word
	if c.value != nil || c.other != nil {
		values = s.valuesOf(c.anyOf)
	}
	return s.some(values, c.value, true) && s.some(values, c.other, false) &&
		s.some(s.operands, c.operand, true) && s.some(s.operands, c.otherOperand, false) &&
		s.some(s.operands[:min(1, n)], c.first, true) && s.some(s.operands[min(1, n):min(2, n)], c.second, true)
}

// valuesOf lists the values given to flags; a flag with none counts as having the empty one.
func (s *scanner) valuesOf(flags []*flag) (values []Word) {
	for _, g := range s.given {
		switch {
		case !slices.Contains(flags, g.flag):
		case len(g.words) == 0:
			values = append(values, Word{})
		case len(g.values) > 0 && g.values[0].takesRest():
			values = append(values, g.words[0])
		default:
			values = append(values, g.words...)
		}
	}
	return values
}

// some reports whether any word's match with pattern is as wanted. No pattern always holds.
func (s *scanner) some(words []Word, pattern *regexp.Regexp, want bool) bool {
	found := pattern == nil
	for i := 0; i < len(words) && !found; i++ {
		if words[i].Unknown {
			s.call.unknown(policy.UnknownWord)
		}
		found = pattern.MatchString(words[i].Text) == want
	}
	return found
}

// netEffects lists the tags that are added and never taken away.
func netEffects(changes []string) (tags []string) {
	slices.Sort(changes)
	changes = slices.Compact(changes)
	for _, change := range changes {
		tag := strings.TrimPrefix(change, "+")
		if !strings.HasPrefix(tag, "-") && !slices.Contains(changes, "-"+tag) {
			tags = append(tags, tag)
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// inert reports whether no word, whatever its value, could change the facts of a call.
func (s *spec) inert() bool {
	if !s.is(lenient|noFlags) || !s.commands.empty() || len(s.cases) > 0 || !s.operands.onlyText() {
		return false
	}
	for ; s != nil; s = s.parent {
		for _, f := range s.flags {
			if len(f.effects) > 0 || !onlyText(f.values) {
				return false
			}
		}
	}
	return true
}
