package tasks

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// makefile is what GNU make would know once it has read its files.
type makefile struct {
	*call
	variables map[string]variable
	rules     map[string]*rule
	patterns  []*rule
	goal      string // the first target
	steps     []Step
	made      map[string]bool // the targets visited, and whether each would be made anew
}

type rule struct {
	target    string
	needs     []string
	recipe    []line
	variables []string // assignments that hold for this target alone
}

// line is a line of a file, with those that continue it.
type line struct {
	file, text string
	number     int
}

func linesOf(file, text string) (lines []line) {
	all := strings.Split(text, "\n")
	for start := 0; start < len(all); {
		end := start + 1
		for end < len(all) && strings.HasSuffix(all[end-1], `\`) {
			end++
		}
		lines = append(lines, line{file, strings.Join(all[start:end], "\n"), start + 1})
		start = end
	}
	return lines
}

var (
	continuation = regexp.MustCompile(`\s*\\\n\s*`)
	comment      = regexp.MustCompile(`(^|[^\\])#.*`)
	assignment   = regexp.MustCompile(`(?s)^(?:(?:export|override|private)\s+)*([^\s:=?+!]+)\s*(:{0,3}=|[?+!]=)\s*(.*)$`)
	definition   = regexp.MustCompile(`^(?:(?:export|override)\s+)*define\s+([^\s:=?+]+)`)
)

// uncommented gives a line outside a recipe as make reads it. In a value, the spaces at its end count.
func (l line) uncommented() string {
	return strings.TrimLeft(comment.ReplaceAllString(continuation.ReplaceAllString(l.text, " "), "$1"), " \t")
}

func (l line) plain() string { return strings.TrimSpace(l.uncommented()) }

// branch says whether make reads the lines under a conditional.
type branch int

const (
	skipped branch = iota
	maybe
	taken
)

// conditional is an ifeq or its kin: the branch in hand, and the surest of those before it.
type conditional struct{ current, earlier branch }

func (m *makefile) read(file string, depth int) {
	text, ok := m.Read(file)
	if !ok || m.past(depth, maxDepth) {
		return
	}
	var open []conditional
	var current []*rule
	for lines := linesOf(file, text); len(lines) > 0; lines = lines[1:] {
		l, state := lines[0], taken
		for _, c := range open {
			state = min(state, c.current)
		}
		m.Spend(len(l.text) + len(open) + 32*len(current))
		if strings.HasPrefix(l.text, "\t") && current != nil {
			if state != skipped {
				addRecipe(current, l)
			}
			continue
		}
		plain := l.plain()
		if after, ok := m.conditional(open, plain); ok {
			open = after
		} else if name := definition.FindStringSubmatch(plain); name != nil {
			var body []string
			for lines = lines[1:]; len(lines) > 1 && lines[0].plain() != "endef"; lines = lines[1:] {
				body = append(body, lines[0].text)
			}
			m.assign(l, name[1]+"="+strings.Join(body, "\n"), state)
			if len(lines) == 0 {
				return
			}
		} else if plain != "" && state != skipped {
			current = m.statement(l, plain, state, depth)
		}
	}
}

func addRecipe(rules []*rule, l line) {
	for _, r := range rules {
		r.recipe = append(r.recipe, l)
	}
}

// conditional follows a line that opens, turns or closes a conditional, and reports whether it is one.
func (m *makefile) conditional(open []conditional, plain string) ([]conditional, bool) {
	last := len(open) - 1
	switch word, rest := firstWord(plain); {
	case word == "endif" && last >= 0:
		return open[:last], true
	case word == "else" && last >= 0:
		c := &open[last]
		c.earlier = max(c.earlier, c.current)
		c.current = min(taken-c.earlier, m.holds(rest))
		return open, true
	case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, word):
		return append(open, conditional{current: m.holds(plain)}), true
	}
	return open, false
}

func firstWord(text string) (word, rest string) {
	if end := strings.IndexAny(text, " \t"); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// holds works out a condition. A variable that neither the call nor the file sets counts as empty there.
func (m *makefile) holds(condition string) branch {
	word, rest := firstWord(condition)
	var sides []string
	switch {
	case word == "":
		return taken
	case strings.HasSuffix(word, "def"):
		sides = []string{"$(" + rest + ")", ""}
	case strings.HasPrefix(rest, "("):
		sides = splitOutside(strings.TrimSuffix(rest[1:], ")"), ',', 2)
	default:
		sides = strings.Fields(strings.NewReplacer(`""`, "$()", `''`, "$()", `"`, "", `'`, "").Replace(rest))
	}
	if len(sides) != 2 {
		return maybe
	}
	e := expansion{makefile: m, unsetIsEmpty: true}
	a, b := strings.TrimSpace(e.text(sides[0])), strings.TrimSpace(e.text(sides[1]))
	switch {
	case strings.Contains(a+b, "$"):
		return maybe
	case (a == b) == (word == "ifeq" || word == "ifndef"):
		return taken
	}
	return skipped
}

// statement reads an assignment, an include or a rule, and gives the rules that a recipe after it belongs to.
func (m *makefile) statement(l line, plain string, state branch, depth int) (rules []*rule) {
	if m.assign(l, l.uncommented(), state) {
		return nil
	}
	e := expansion{makefile: m}
	if word, rest := firstWord(plain); word == "include" || word == "-include" || word == "sinclude" {
		for pattern := range strings.FieldsSeq(e.text(rest)) {
			for _, file := range m.Glob(m.dir, pattern) {
				m.read(resolve(m.dir, file), depth+1)
			}
		}
		return nil
	}
	parts := splitOutside(plain, ':', 2)
	if len(parts) < 2 {
		m.runsAtOnce(l, e.text(plain))
		return nil
	}
	rest := strings.TrimSpace(strings.TrimPrefix(parts[1], ":"))
	needs := splitOutside(rest, ';', 2)
	for target := range strings.FieldsSeq(e.text(parts[0])) {
		r := m.rule(target)
		rules = append(rules, r)
		if assignment.MatchString(needs[0]) {
			r.variables = append(r.variables, rest)
			continue
		}
		r.needs = append(r.needs, strings.Fields(e.text(needs[0]))...)
		if len(needs) > 1 {
			r.recipe = append(r.recipe, line{l.file, needs[1], l.number})
		}
		if !strings.HasPrefix(target, ".") && !strings.Contains(target, "%") {
			m.goal = cmp.Or(m.goal, target)
		}
	}
	return rules
}

func (m *makefile) rule(target string) *rule {
	r := m.rules[target]
	if r == nil {
		r = &rule{target: target}
		m.rules[target] = r
		if strings.Contains(target, "%") {
			m.patterns = append(m.patterns, r)
		}
	}
	return r
}

// splitOutside cuts text into at most n parts, at a character that is outside all brackets.
func splitOutside(text string, at byte, n int) (parts []string) {
	start, depth := 0, 0
	for i := 0; i < len(text) && len(parts) < n-1; i++ {
		switch c := text[i]; {
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		case c == at && depth == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}
