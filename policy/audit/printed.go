package audit

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

var (
	// printers are the programs whose words are the text that they put out.
	printers = []string{"echo", "printf", "apply_patch"}

	// takesContents matches a command whose input is a file's contents or a password.
	takesContents = regexp.MustCompile(`^(?:sudo +)?(?:tee|sponge|chpasswd)\b|^sudo +-S|--password-stdin|--with-token`)
)

// withoutPrinted leaves out the words that a command writes into a file, as in `echo text > file`.
func withoutPrinted(r Record) Record {
	words := printedWords(r.Command, 0)
	if len(r.Command) > maxParsed {
		// It is too long to parse again, and what makes a command so long is a file's contents.
		for _, a := range r.Actions {
			if isPrinter(a) {
				words = append(words, span{a.Position.Start, min(a.Position.End, len(r.Command))})
			}
		}
	}
	if len(words) == 0 {
		return r
	}
	r.Command, r.Actions = leaveOut(r.Command, inOrder(words)), slices.Clone(r.Actions)
	for i, a := range r.Actions {
		if isPrinter(a) && slices.ContainsFunc(words, func(w span) bool { return w.start < a.Position.End && a.Position.Start < w.end }) {
			a.Argv, a.Operands, a.UnknownWords = []string{a.Argv[0], leftOut}, []string{leftOut}, nil
			r.Actions[i] = a
		}
	}
	return r
}

func isPrinter(a policy.Action) bool {
	return a.Position != nil && len(a.Argv) > 1 && slices.Contains(printers, a.Program)
}

// printedWords finds those words in shell text that starts at offset.
func printedWords(text string, offset int) (words []span) {
	mentions := func(word string) bool { return strings.Contains(text, word) }
	printed := (mentions("echo") || mentions("printf")) && strings.ContainsAny(text, ">|")
	if len(text) > maxParsed || !printed && !mentions("<<<") && !mentions("apply_patch") {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	p := printedFinder{text: text, offset: offset}
	syntax.Walk(file, p.visit)
	return p.words
}

type printedFinder struct {
	text   string
	offset int
	words  []span
}

func (p *printedFinder) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Stmt:
		if p.stores(n) {
			p.addOutput(n)
		}
	case *syntax.BinaryCmd:
		if (n.Op == syntax.Pipe || n.Op == syntax.PipeAll) && p.stores(n.Y) {
			p.addOutput(n.X)
		}
	case *syntax.CallExpr:
		if len(n.Args) > 1 && n.Args[0].Lit() == "apply_patch" {
			p.add(n.Args[1:]...)
		}
	case *syntax.SglQuoted: // it may be a script, as for `sh -c`
		if inside := extent(p.text, n); !n.Dollar {
			p.words = append(p.words, printedWords(n.Value, p.offset+inside.start+1)...)
		}
	case *syntax.DblQuoted:
		plain := !slices.ContainsFunc(n.Parts, func(part syntax.WordPart) bool { _, runs := part.(*syntax.CmdSubst); return runs })
		if inside := extent(p.text, n); plain && inside.end-inside.start > 2 {
			p.words = append(p.words, printedWords(p.text[inside.start+1:inside.end-1], p.offset+inside.start+1)...)
		}
	}
	return true
}

// stores reports whether what a statement is given, or puts out, ends up in a file or at a password prompt.
func (p *printedFinder) stores(stmt *syntax.Stmt) bool {
	for _, r := range stmt.Redirs {
		toFile := slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, r.Op)
		if toFile && (r.N == nil || r.N.Value == "1") && !strings.HasPrefix(r.Word.Lit(), "/dev/") {
			return true
		}
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return false
	}
	whole := extent(p.text, call)
	return takesContents.MatchString(p.text[whole.start:whole.end])
}

// addOutput adds the here-strings in a statement, and the words of each printer in it.
func (p *printedFinder) addOutput(stmt *syntax.Stmt) {
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Redirect:
			if n.Op == syntax.WordHdoc {
				p.add(n.Word)
			}
		case *syntax.CallExpr:
			if len(n.Args) > 1 && slices.Contains(printers, n.Args[0].Lit()) {
				p.add(n.Args[1:]...)
			}
		}
		return true
	})
}

// add makes one span of words that have only spaces between them.
func (p *printedFinder) add(words ...*syntax.Word) {
	for i, word := range words {
		at := extent(p.text, word)
		if last := len(p.words) - 1; i > 0 && strings.TrimSpace(p.text[min(p.words[last].end-p.offset, at.start):at.start]) == "" {
			p.words[last].end = p.offset + at.end
		} else {
			p.words = append(p.words, span{p.offset + at.start, p.offset + at.end})
		}
	}
}
