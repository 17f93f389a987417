package shell

// This file lists the places where bash reads text otherwise than the parser
// does, so that a command could hide there. bash_test.go looks for more.

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

// after gives the source from the end of a node on.
func (sc scope) after(node syntax.Node) string {
	return sc.source[min(int(node.End().Offset()), len(sc.source)):]
}

// misparsed notes that the parser lost its way at a node, and judges the text that bash goes on with.
// Only the first such text is judged, as each holds all the later ones.
func (w *walker) misparsed(rest string, at syntax.Node, st state, sc scope) {
	sc.position = sc.locate(at)
	w.remark(sc.position, sc, policy.UnknownSyntax)
	if !w.doubts.parse {
		w.doubts.parse = true
		w.script(rest, st, sc.deeper())
	}
}

var (
	zshSuffix      = regexp.MustCompile(`^(\[|:[aAehPrst])`) // after $name: a subscript, or a modifier of the path
	descriptorName = regexp.MustCompile(`^\{\w+\[`)          // as in {name[i]}>file
)

// misread says what is unknown about the literal text at parts[i], if anything is.
func (sc scope) misread(parts []syntax.WordPart, i int, q quoting) string {
	lit, _ := parts[i].(*syntax.Lit)
	name, _ := parts[max(0, i-1)].(*syntax.ParamExp)
	text, after := lit.Value, sc.after(lit)
	continued := strings.HasPrefix(after, "\\\n")
	if sc.zsh {
		if what := zshMisread(parts, i, q); what != "" {
			return what
		}
	}
	switch {
	case strings.HasSuffix(text, "$") && continued, strings.Contains(sc.written(lit), "$\\\n"):
		return policy.UnknownSyntax // bash joins the lines before it looks at the dollar
	case q == bare && (strings.Contains(text, "<(") || strings.Contains(text, ">(")):
		return policy.UnknownCode
	case q == bare && i == 0 && text[:min(1, len(text))] == "{" && descriptorName.MatchString(text):
		return policy.UnknownArithmetic
	case name != nil && name.Short && (zshSuffix.MatchString(text) || strings.HasPrefix(sc.after(name), "\\\n") && text != ""):
		return policy.UnknownWord
	case q == bare && text == "$" && i > 0: // bash then does not split the word
		return policy.UnknownWord
	case q == bare && (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1: // the script's last backslash is kept or dropped
		return policy.UnknownWord
	}
	return ""
}

// joinsDollar reports whether the word in "${x:-word}" has a dollar that is quoted
// once more. Bash takes those quotes off first, and may then find an expansion.
func joinsDollar(word *syntax.Word) bool {
	return slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		inner, ok := part.(*syntax.DblQuoted)
		return ok && slices.ContainsFunc(inner.Parts, func(part syntax.WordPart) bool {
			lit, ok := part.(*syntax.Lit)
			return ok && strings.Contains(lit.Value, "$")
		})
	})
}

// rejoins reports whether brace expansion has put together text that bash will
// read as an expansion, as in {$,}{x} or $HO{ME,}, which the parser did not.
func rejoins(parts []syntax.WordPart) bool {
	for i, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if !ok || lit.Value == "" {
			continue
		}
		if i+1 < len(parts) && (strings.HasSuffix(lit.Value, "$") || lit.Value == `\`) || lit.Value == "`" {
			return true
		}
		if before, ok := parts[max(0, i-1)].(*syntax.ParamExp); ok && before.Short && syntax.ValidName(before.Param.Value+lit.Value[:1]) {
			return true
		}
	}
	return false
}

var backquoteEscapes = strings.NewReplacer(escapes...)

// rereadBackquotes judges `...` from its text where the parser's reading will not do, and reports whether it did.
// Bash ends it at the first backquote, quoted or not, and takes off backslashes before it parses the rest.
func (w *walker) rereadBackquotes(part *syntax.CmdSubst, st state, sc scope) bool {
	text := strings.TrimSuffix(strings.TrimPrefix(sc.written(part), "`"), "`")
	w.spend(len(text))
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			w.misparsed(": _"+text[i+1:], part, st, sc)
			return false
		}
	}
	if !strings.Contains(text, `\`) {
		return false
	}
	readings := slices.Compact([]string{backquoteEscapes.Replace(text), quotedEscapes.Replace(text)}) // \" depends on what is around it
	sc.position, sc.captured, sc.piped, sc.stdout = sc.locate(part), true, false, nil
	out := w.capture(func() outcome {
		for _, reading := range readings {
			w.script(reading, st, sc.deeper())
		}
		return both(st)
	})
	w.remember(part, out.printed)
	return true
}

var (
	plainDelimiter = regexp.MustCompile("^[^\t\n$`\\\\]*$")
	delimiterQuote = strings.NewReplacer(`'`, "", `"`, "")
	continuations  = strings.NewReplacer(`\\`, `\\`, "\\\n", "")
)

// earlyEnd judges what follows the line at which bash ends a heredoc, if the parser read past it.
// Bash joins continued lines first, pays no heed to an expansion that is still open, and within
// parentheses is content with a line that starts with the delimiter and has a closing one.
func (w *walker) earlyEnd(r *syntax.Redirect, st state, sc scope) {
	delimiter := delimiterQuote.Replace(strings.TrimPrefix(sc.written(r.Word), `\`))
	if !plainDelimiter.MatchString(delimiter) {
		w.remark(sc.locate(r), sc, policy.UnknownSyntax)
	}
	if r.Hdoc == nil {
		return
	}
	end := len(sc.source)
	if r.ClosePos.IsValid() {
		end = min(end, int(r.ClosePos.Offset()))
	}
	body := sc.source[min(end, int(r.Hdoc.Pos().Offset())):end]
	w.spend(len(body))
	if !isQuoted(r.Word) {
		body = continuations.Replace(body)
	}
	for rest, more := body, true; more; {
		var line string
		line, rest, more = strings.Cut(rest, "\n")
		if r.Op == syntax.DashHdoc {
			line = strings.TrimLeft(line, "\t")
		}
		tail, starts := strings.CutPrefix(line, delimiter)
		if starts && (more && tail == "" || sc.depth > 0 && strings.Contains(tail, ")")) {
			w.misparsed(tail+"\n"+rest, r, st, sc)
			return
		}
	}
}
