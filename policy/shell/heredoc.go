package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var leadingTabs = regexp.MustCompile(`(?m)^\t+`)

// document finds the text of a heredoc or a here-string.
func (w *walker) document(r *syntax.Redirect, input *stream, st state, sc scope) state {
	word, q := r.Hdoc, document
	if r.Op == syntax.WordHdoc {
		word, q = r.Word, bare
	}
	if r.Op != syntax.WordHdoc {
		w.earlyEnd(r, st, sc)
	}
	if word != nil {
		st = w.scanParts(word.Parts, st, sc, q)
	}
	w.worlds(st, sc, func(x *world) {
		var text value
		switch {
		case r.Op == syntax.WordHdoc:
			text = concat(x.single(word, q, false), known("\n"))
		case word != nil && isQuoted(r.Word):
			text = known(word.Lit())
			w.spend(len(text.text))
		default:
			text = x.single(word, q, false)
		}
		if r.Op == syntax.DashHdoc {
			strip := func(s string) string { return leadingTabs.ReplaceAllString(s, "") }
			text.text, text.known = strip(text.text), len(strip(text.text[:text.known]))
		}
		input.texts, input.flow = append(input.texts, text), input.flow.with(x.flow)
	})
	return st
}

func isQuoted(delimiter *syntax.Word) bool {
	return slices.ContainsFunc(delimiter.Parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.Lit:
			return strings.Contains(part.Value, `\`)
		case *syntax.SglQuoted, *syntax.DblQuoted:
			return true
		}
		return false
	})
}
