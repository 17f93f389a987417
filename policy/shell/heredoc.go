package shell

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

var leadingTabs = regexp.MustCompile(`(?m)^\t+`)

// document finds the text of a heredoc or a here-string.
func (w *walker) document(r *syntax.Redirect, input *stream, st state, sc scope) state {
	word, q := r.Hdoc, document
	if r.Op == syntax.WordHdoc {
		word, q = r.Word, bare
	}
	if r.Hdoc != nil && !isQuoted(r.Word) {
		st = w.earlyEnd(r, st, sc)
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

// earlyEnd judges what follows the line at which bash ends a heredoc, if the parser read past it.
// Bash joins continued lines first, and pays no heed to an expansion that is still open.
func (w *walker) earlyEnd(r *syntax.Redirect, st state, sc scope) state {
	end := len(sc.source)
	if r.ClosePos.IsValid() {
		end = min(end, int(r.ClosePos.Offset()))
	}
	body := sc.source[min(end, int(r.Hdoc.Pos().Offset())):end]
	w.spend(len(body))
	body = continuations.Replace(body)
	for rest, more := body, true; more; {
		var line string
		if line, rest, more = strings.Cut(rest, "\n"); r.Op == syntax.DashHdoc {
			line = strings.TrimLeft(line, "\t")
		}
		if more && line == r.Word.Lit() {
			sc.position = sc.locate(r)
			w.remark(sc.position, sc, policy.UnknownSyntax)
			return w.merge(st, w.join(w.script(rest, st, sc.deeper())))
		}
	}
	return st
}

var continuations = strings.NewReplacer(`\\`, `\\`, "\\\n", "")
