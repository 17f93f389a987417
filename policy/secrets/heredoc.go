package secrets

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// LeftOut stands where the contents of a file were.
const LeftOut = "[text not stored]"

// DropHeredocs leaves out the body of every here-document in shell text, since
// that is how agents write files.
func DropHeredocs(text string) string { return leaveOut(text, heredocBodies(text)) }

// Heredocs returns the body of every here-document in shell text.
func Heredocs(text string) (bodies []string) {
	for _, body := range heredocBodies(text) {
		bodies = append(bodies, text[body.start:body.end])
	}
	return bodies
}

func leaveOut(text string, parts []span) string {
	var kept strings.Builder
	next := 0
	for _, body := range parts {
		kept.WriteString(text[next:body.start] + LeftOut)
		next = body.end
	}
	if next == 0 {
		return text
	}
	return kept.String() + text[next:]
}

func heredocBodies(text string) []span {
	if !strings.Contains(text, "<<") || !strings.Contains(text, "\n") {
		return nil
	}
	found, ok := parsedBodies(text)
	if !ok {
		found = guessedBodies(text, span{0, len(text)})
	}
	return inOrder(found)
}

// inOrder sorts spans, and drops those that are empty or inside another.
func inOrder(found []span) (bodies []span) {
	slices.SortStableFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	next := 0
	for _, body := range found {
		if body.start >= next && body.end > body.start {
			bodies, next = append(bodies, body), body.end
		}
	}
	return bodies
}

// MaxParsed bounds the work for one string; a longer one is only scanned.
const MaxParsed = 64 << 10

// parsedBodies asks the parser, so that a "<<" in a pattern or a sum hides no command from the record.
func parsedBodies(text string) (bodies []span, ok bool) {
	if len(text) > MaxParsed {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, false
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Redirect:
			if n.Hdoc != nil {
				word := extent(text, n.Word)
				bodies = append(bodies, lessDelimiter(text, extent(text, n.Hdoc), text[word.start:word.end]))
			}
		case *syntax.Word:
			// A quoted script, as for `sh -c`, may have documents of its own.
			if slices.ContainsFunc(n.Parts, quoted) {
				bodies = append(bodies, guessedBodies(text, extent(text, n))...)
			}
		}
		return true
	})
	return bodies, true
}

func extent(text string, n syntax.Node) span {
	end := min(int(n.End().Offset()), len(text))
	return span{min(int(n.Pos().Offset()), end), end}
}

// lessDelimiter takes the closing line, if there is one, off what the parser counts as a body.
func lessDelimiter(text string, body span, word string) span {
	last := body.start + strings.LastIndexByte(text[body.start:body.end], '\n')
	if strings.TrimSpace(text[last+1:body.end]) == strings.Trim(word, `\'"`) {
		body.end = last
	}
	return body
}

func quoted(part syntax.WordPart) bool {
	switch part.(type) {
	case *syntax.SglQuoted, *syntax.DblQuoted:
		return true
	}
	return false
}

var heredocStart = pattern(`(?:^|[^<])<<-?[ \t]*[\\'"]*(\w[\w.-]*)[^\n]*\n`)

// guessedBodies finds the bodies in a part of the text by their look. One that never closes runs to the part's end.
func guessedBodies(text string, part span) []span {
	var bodies []span
	for at := part.start; at < part.end; {
		match := heredocStart().FindStringSubmatchIndex(text[at:part.end])
		if match == nil {
			break
		}
		delimiter := text[at+match[2] : at+match[3]]
		body := span{at + match[1], at + match[1]}
		for line := range strings.Lines(text[body.start:part.end]) {
			if strings.Trim(line, "\t\r\n'\"") == delimiter {
				break
			}
			body.end += len(line)
		}
		at = body.end
		if text[body.end-1] == '\n' {
			body.end--
		}
		bodies = append(bodies, body)
	}
	return bodies
}
