package tasks

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
)

// variable is one of make's.
type variable struct {
	text  string
	fixed bool // it was given on the command line, which the file cannot change
}

// assign makes an assignment, and reports whether the text is one.
func (m *makefile) assign(l line, text string, state branch) bool {
	parts := assignment.FindStringSubmatch(text)
	if parts == nil || state == skipped {
		return parts != nil
	}
	e := expansion{makefile: m}
	name, op, value := e.text(parts[1]), parts[2], parts[3]
	old, defined := m.variable(name)
	switch {
	case old.fixed || op == "?=" && defined:
		return true
	case op == "+=":
		value = old.text + " " + value
	case op == "!=":
		value = literal(m.runsAtOnce(l, "$("+e.text(value)+")"))
	case op[0] == ':':
		value = literal(m.runsAtOnce(l, e.text(value)))
	}
	m.Spend(len(value))
	if state == maybe {
		value = literal(unknown)
	}
	m.variables[name] = variable{text: value}
	return true
}

// literal keeps a text from being expanded again.
func literal(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// runsAtOnce follows the $(shell …) in a text that make expands as it reads, and gives what is known of the result.
func (m *makefile) runsAtOnce(l line, expanded string) string {
	if !strings.Contains(expanded, "$(") {
		return expanded
	}
	m.steps = append(m.steps, Step{File: l.file, Line: l.number, Text: `output="` + expanded + `"`, Dir: m.dir})
	return unknown
}

func (m *makefile) variable(name string) (variable, bool) {
	if v, ok := m.variables[name]; ok {
		return v, true
	}
	if name == "CURDIR" {
		return variable{text: literal(m.dir)}, true
	}
	if text, ok := m.Getenv(name); ok {
		return variable{text: literal(text)}, true
	}
	text, ok := m.Variables[name]
	return variable{text: text}, ok
}

// expansion turns make's text into shell text, in which what cannot be worked out is a variable of the shell's.
type expansion struct {
	*makefile
	locals       map[string]string // $@ and its kin, and the arguments of a call
	depth        int
	unsetIsEmpty bool
}

func (e expansion) text(text string) string {
	e.depth++
	if e.past(e.depth, maxDepth) {
		return unknown
	}
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "$")
		e.Spend(len(before) + 8)
		if rest == "" {
			return out.String() + before
		}
		out.WriteString(before)
		switch end := closing(rest); {
		case rest[0] == '$':
			out.WriteByte('$')
			text = rest[1:]
		case end > 0:
			out.WriteString(e.reference(rest[1:end]))
			text = rest[end+1:]
		case rest[0] == '(' || rest[0] == '{': // never closed
			return out.String() + unknown
		default:
			out.WriteString(e.value(rest[:1]))
			text = rest[1:]
		}
	}
}

// closing gives the place of the bracket that matches the one at the start, or 0.
func closing(text string) int {
	shut, depth := map[byte]byte{'(': ')', '{': '}'}[text[0]], 0
	for i := 0; i < len(text) && shut != 0; i++ {
		switch text[i] {
		case text[0]:
			depth++
		case shut:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return 0
}

func (e expansion) reference(inside string) string {
	e.Spend(len(inside))
	switch function, rest := firstWord(inside); {
	case rest == "":
		return e.value(e.text(inside))
	case function == "shell":
		return "$(" + e.text(rest) + ")"
	case function == "strip":
		return strings.TrimSpace(e.text(rest))
	case function == "call":
		locals := map[string]string{}
		maps.Copy(locals, e.locals)
		for i, arg := range splitOutside(rest, ',', maxDepth) {
			locals[strconv.Itoa(i)] = e.text(arg)
		}
		e.locals = locals
		return e.value(strings.TrimSpace(locals["0"]))
	}
	return unknown
}

var shellName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (e expansion) value(name string) string {
	if text, ok := e.locals[name]; ok {
		return text
	}
	switch v, ok := e.variable(name); {
	case ok:
		return e.text(v.text)
	case name == "", e.unsetIsEmpty && shellName.MatchString(name):
		return ""
	case shellName.MatchString(name): // it may be in the environment
		return "${" + name + "}"
	}
	return unknown
}
