package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

// shell walks the script of a shell of its own, traps included.
func (w *walker) shell(script string, st state, sc scope) {
	w.withTraps(func() outcome { return w.script(script, st, sc) })
}

// withTraps judges the traps that run sets, in the state in which each was set and in the last one.
func (w *walker) withTraps(run func() outcome) {
	outer := w.traps
	w.traps = nil
	st := w.join(run())
	st.dead = false                                           // exit is what sets off a trap
	for i, direct := 0, len(w.traps); i < len(w.traps); i++ { // a trap may set another, or itself again
		t := w.traps[i]
		w.spend(i)
		if i >= direct && slices.ContainsFunc(w.traps[:i], func(other trap) bool { return other.code == t.code }) {
			continue
		}
		w.script(t.code, w.merge(t.set, st), t.scope.deeper())
	}
	w.traps = outer
}

// carriageReturn stands in for that character, which bash takes as part of a word but the parser as a space.
const carriageReturn = "\x1e"

// script walks shell text in the current shell.
func (w *walker) script(text string, st state, sc scope) outcome {
	w.spend(len(text))
	sc.source = text
	if strings.ContainsRune(text, 0) {
		w.remark(sc.from(0), sc, policy.UnknownSyntax)
	}
	if !strings.Contains(text, "\r") {
		return w.parsed(st, sc)
	}
	// Some shells drop the CR of a CRLF. Where keeping it changes what runs, both readings count.
	w.doubts.cd = true
	out := w.parsed(st, sc)
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") || strings.Contains(text, "\\\r") || strings.Contains(text, "<<") {
		exact, _ := parse(strings.ReplaceAll(text, "\r", carriageReturn), syntax.LangBash) // an error was reported above, or stops bash too
		w.doubts.returns = true
		out = w.either(out, w.list(exact, st, sc))
	}
	return out
}

func (w *walker) parsed(st state, sc scope) outcome {
	if sc.zsh {
		if stmts, err := parse(sc.source, syntax.LangZsh); err == nil && !zshBrokenFlag.MatchString(sc.source) {
			return w.lines(stmts, st, sc)
		}
		w.remark(sc.from(0), sc, policy.UnknownWord) // bash's grammar is the nearest
	}
	stmts, err := parse(sc.source, syntax.LangBash)
	out := w.lines(stmts, st, sc)
	if err == nil {
		return out
	}
	rest := 0
	if len(stmts) > 0 {
		rest = min(int(stmts[len(stmts)-1].End().Offset()), len(sc.source))
	}
	if zsh, err := parse(sc.source, syntax.LangZsh); err == nil {
		w.remark(sc.from(rest), sc, policy.UnknownWord) // zsh expands words in ways that are not followed
		return w.either(out, w.list(zsh, st, sc))
	}
	w.remark(sc.from(rest), sc, policy.UnknownSyntax)
	return both(w.resume(err, w.join(out), sc))
}

// lines walks the statements of a script. After some errors, such as a division
// by zero, bash drops the rest of the line and goes on with the next.
func (w *walker) lines(stmts []*syntax.Stmt, st state, sc scope) outcome {
	outer := w.aborts
	defer func() { w.aborts = outer }()
	out, aborts := both(st), unreached(st)
	w.aborts = &aborts
	for i, stmt := range stmts {
		st = w.join(out)
		if !aborts.dead && i > 0 && stmt.Pos().Line() != stmts[i-1].End().Line() {
			st, aborts = w.merge(st, aborts), unreached(st)
		}
		out = w.stmt(stmt, st, sc)
	}
	if len(stmts) > 1 {
		out.printed = nil
	}
	if !aborts.dead {
		out.failed, out.printed = w.merge(out.failed, aborts), nil
	}
	return out
}

func (w *walker) mayAbort(st state) {
	if w.aborts != nil && w.behind == nil {
		*w.aborts = w.merge(*w.aborts, st)
	}
}

// maxResumes is how many syntax errors are read past.
const maxResumes = 4

// resume judges the lines after a syntax error, since bash accepts some text that the parser does not.
func (w *walker) resume(err error, st state, sc scope) state {
	for range maxResumes {
		problem, ok := errors.AsType[syntax.ParseError](err)
		if !ok {
			break
		}
		_, rest, _ := strings.Cut(sc.source[min(int(problem.Pos.Offset()), len(sc.source)):], "\n")
		sc.position, sc.source = sc.from(len(sc.source)-len(rest)), rest
		w.spend(len(rest))
		var stmts []*syntax.Stmt
		stmts, err = parse(rest, syntax.LangBash)
		st = w.merge(st, w.join(w.list(stmts, st, sc)))
	}
	return st
}

// from is the position of the source from an offset on.
func (sc scope) from(from int) *policy.Position {
	if sc.position != nil {
		return sc.position
	}
	from = len(sc.source) - len(strings.TrimLeft(sc.source[from:], " \t\r\n"))
	before := sc.source[:from]
	return &policy.Position{
		Start: from, End: len(sc.source),
		Line: strings.Count(before, "\n") + 1, Column: from - strings.LastIndexByte(before, '\n'),
	}
}

// parse gives the statements before the first error.
func parse(text string, lang syntax.LangVariant) (stmts []*syntax.Stmt, err error) {
	for stmt, stmtErr := range syntax.NewParser(syntax.Variant(lang)).StmtsSeq(strings.NewReader(text)) {
		if stmtErr != nil {
			err = stmtErr
			break
		}
		stmts = append(stmts, stmt)
	}
	if problem, ok := errors.AsType[syntax.ParseError](err); ok && strings.HasPrefix(problem.Text, "nesting is deeper") {
		panic(overLimit("it nests more than 64 deep, or chains 10,000 actions")) // the parser counts both alike
	}
	return stmts, err
}
