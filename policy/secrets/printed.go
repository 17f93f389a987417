package secrets

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Printed holds the words that shell text puts into a file or a password prompt, as in `echo text > file`.
type Printed struct {
	text     string
	offset   int // of text, in the script that quotes it
	words    []span
	prompted []span // those of the words that are a password
}

// FindPrinted finds those words. It finds none in a text longer than [MaxParsed].
func FindPrinted(text string) Printed { return findPrinted(text, 0) }

func findPrinted(text string, offset int) Printed {
	if len(text) > MaxParsed || !strings.Contains(text, "<<<") && !mayPrint(text) {
		return Printed{text: text, offset: offset}
	}
	p := Printed{text: text, offset: offset} // only here, as it goes to the heap
	if file, err := syntax.NewParser().Parse(strings.NewReader(text), ""); err == nil {
		syntax.Walk(file, p.visit)
	}
	return p
}

// Include counts a part of the text as printed.
func (p *Printed) Include(start, end int) {
	p.words = append(p.words, span{start, min(end, len(p.text))})
}

// Overlaps reports whether a part of the text has printed words in it, and whether it has a password.
func (p Printed) Overlaps(start, end int) (printed, password bool) {
	overlaps := func(s span) bool { return s.start < end && start < s.end }
	return slices.ContainsFunc(p.words, overlaps), slices.ContainsFunc(p.prompted, overlaps)
}

// Passwords lists what is typed at a password prompt, as it is written.
func (p Printed) Passwords() (passwords []string) {
	for _, at := range p.prompted {
		passwords = append(passwords, strings.Trim(p.text[at.start:at.end], `'"`))
	}
	return passwords
}

// Dropped returns the text with the printed words left out.
func (p Printed) Dropped() string { return leaveOut(p.text, inOrder(slices.Clone(p.words))) }

// Prints reports whether a program's words are text that it puts out or writes.
func Prints(program string) bool { return builtin().Printers[program] || builtin().Writers[program] }

func mayPrint(text string) bool {
	for _, programs := range []set{builtin().Printers, builtin().Writers} {
		for program := range programs {
			if strings.Contains(text, program) {
				return true
			}
		}
	}
	return false
}

var (
	takesContents = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().TakesContents) })
	takesPassword = sync.OnceValue(func() *regexp.Regexp { return anyOf(builtin().TakesPassword) })
)

func (p *Printed) addScript(text string, at int) {
	inner := findPrinted(text, p.offset+at)
	p.words, p.prompted = append(p.words, inner.words...), append(p.prompted, inner.prompted...)
}

func (p *Printed) visit(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Stmt:
		p.follow(n, n)
	case *syntax.BinaryCmd:
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			p.follow(n.X, n.Y)
		}
	case *syntax.CallExpr:
		if len(n.Args) > 1 && builtin().Writers[n.Args[0].Lit()] {
			p.add(n.Args[1:]...)
		}
	case *syntax.SglQuoted: // it may be a script, as for `sh -c`
		if inside := extent(p.text, n); !n.Dollar {
			p.addScript(n.Value, inside.start+1)
		}
	case *syntax.DblQuoted:
		plain := !slices.ContainsFunc(n.Parts, func(part syntax.WordPart) bool { _, runs := part.(*syntax.CmdSubst); return runs })
		if inside := extent(p.text, n); plain && inside.end-inside.start > 2 {
			p.addScript(p.text[inside.start+1:inside.end-1], inside.start+1)
		}
	}
	return true
}

// follow adds what one statement puts out, if the other, which may be the same, stores it or takes it for a password.
func (p *Printed) follow(from, to *syntax.Stmt) {
	var command string
	if call, ok := to.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && !Prints(path.Base(call.Args[0].Lit())) {
		whole := extent(p.text, call)
		command = p.text[whole.start:whole.end]
	}
	switch before := len(p.words); {
	case from == to && len(to.Redirs) == 0:
	case takesPassword().MatchString(command):
		p.addOutput(from)
		p.prompted = append(p.prompted, p.words[before:]...)
	case takesContents().MatchString(command) || writesFile(to):
		p.addOutput(from)
	}
}

func writesFile(stmt *syntax.Stmt) bool {
	for _, r := range stmt.Redirs {
		toFile := slices.Contains([]syntax.RedirOperator{syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll}, r.Op)
		if toFile && (r.N == nil || r.N.Value == "1") && !strings.HasPrefix(r.Word.Lit(), "/dev/") {
			return true
		}
	}
	return false
}

// addOutput adds the here-strings in a statement, and the words of each printer in it.
func (p *Printed) addOutput(stmt *syntax.Stmt) {
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Redirect:
			if n.Op == syntax.WordHdoc {
				p.add(n.Word)
			}
		case *syntax.CallExpr:
			if len(n.Args) > 1 && Prints(path.Base(n.Args[0].Lit())) {
				p.add(n.Args[1:]...)
			}
		}
		return true
	})
}

// add makes one span of words that have only spaces between them.
func (p *Printed) add(words ...*syntax.Word) {
	for i, word := range words {
		at := extent(p.text, word)
		if last := len(p.words) - 1; i > 0 && strings.TrimSpace(p.text[min(p.words[last].end-p.offset, at.start):at.start]) == "" {
			p.words[last].end = p.offset + at.end
		} else {
			p.words = append(p.words, span{p.offset + at.start, p.offset + at.end})
		}
	}
}
