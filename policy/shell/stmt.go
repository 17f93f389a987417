package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

// list walks statements in turn. It does not count on set -e, which agents' own wrappers often defeat.
func (w *walker) list(stmts []*syntax.Stmt, st state, sc scope) outcome {
	out := both(st)
	for i, stmt := range stmts {
		if i > 0 {
			st = w.join(out)
		}
		out = w.stmt(stmt, st, sc)
	}
	if len(stmts) > 1 {
		out.printed = nil
	}
	return out
}

func (w *walker) stmt(s *syntax.Stmt, st state, sc scope) outcome {
	w.spend(stepCost)
	waiting := len(w.readers)
	sc.dead = sc.dead || st.dead
	var out outcome
	if call, ok := s.Cmd.(*syntax.CallExpr); ok {
		out = w.simple(call, s.Redirs, st, sc)
	} else {
		inner, innerScope := w.redirects(s.Redirs, st, sc)
		out = w.compound(s.Cmd, inner, innerScope)
		if len(s.Redirs) > 0 {
			out.failed = w.merge(out.failed, st) // a redirect that fails keeps the command from running
		}
	}
	out.printed = redirected(out.printed, s.Redirs)
	for len(w.readers) > waiting {
		r := w.readers[len(w.readers)-1]
		w.readers = w.readers[:len(w.readers)-1]
		r.sc.stdin = &stream{flow: w.output}
		w.list(r.stmts, r.st, r.sc.deeper())
	}
	switch {
	case s.Background || s.Coprocess || s.Disown:
		return both(st)
	case s.Negated:
		out.ok, out.failed = out.failed, out.ok
	}
	return out
}

func (w *walker) compound(cmd syntax.Command, st state, sc scope) outcome {
	switch cmd := cmd.(type) {
	case nil: // as in $(<file)
		out := both(st)
		if sc.stdin != nil {
			out.printed = &stream{reads: sc.stdin.asInput(sc.depth).reads}
		}
		return out
	case *syntax.BinaryCmd:
		return w.binary(cmd, st, sc)
	case *syntax.DeclClause:
		return w.declaration(cmd, st, sc)
	case *syntax.TestClause:
		st = w.testClause(cmd, st, sc)
		out := w.decided(st, sc, func(x *world) answer { return x.decideClause(cmd.X) }).from(st)
		return w.outcomes(st, sc, func(x *world) outcome { return x.testsFile(x.clauseWords(cmd.X), out) })
	case *syntax.ArithmCmd:
		w.remark(sc.locate(cmd), sc)
		return both(w.evaluate(cmd.X, st, sc))
	case *syntax.LetClause:
		w.remark(sc.locate(cmd), sc)
		for _, expr := range cmd.Exprs {
			st = w.evaluate(expr, st, sc)
		}
		return both(st)
	default:
		return w.nested(cmd, st, sc.deeper())
	}
}

// nested walks the commands that hold other statements.
func (w *walker) nested(cmd syntax.Command, st state, sc scope) outcome {
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return w.list(cmd.Stmts, st, sc)
	case *syntax.Subshell:
		return outcome{st, st, w.list(cmd.Stmts, st, sc).printed}
	case *syntax.IfClause:
		return w.ifClause(cmd, st, sc)
	case *syntax.CaseClause:
		return both(w.caseClause(cmd, st, sc))
	case *syntax.WhileClause:
		return both(w.whileClause(cmd, st, sc))
	case *syntax.ForClause:
		return both(w.forClause(cmd, st, sc))
	case *syntax.RepeatClause:
		return both(w.repeat(w.scan(st, sc, cmd.Count), func(st state) state { return w.join(w.list(cmd.Do, st, sc)) }))
	case *syntax.TryClause:
		return w.list(cmd.Always.Stmts, w.merge(st, w.join(w.list(cmd.Try.Stmts, st, sc))), sc)
	case *syntax.FuncDecl:
		return w.define(cmd, st, sc)
	case *syntax.TimeClause:
		if cmd.Stmt == nil {
			return both(st)
		}
		return w.stmt(cmd.Stmt, st, sc)
	case *syntax.CoprocClause:
		w.remark(sc.locate(cmd), sc, policy.UnknownVariable)
		sc.stdin = &stream{}
		w.stmt(cmd.Stmt, w.scan(st, sc, cmd.Name), sc)
		st.blind = st.blind || cmd.Name != nil
		return both(st)
	default:
		w.remark(sc.locate(cmd), sc, policy.UnknownSyntax)
		return both(st)
	}
}

func (w *walker) binary(cmd *syntax.BinaryCmd, st state, sc scope) outcome {
	switch cmd.Op {
	case syntax.AndStmt:
		x := w.stmt(cmd.X, st, sc)
		y := w.stmt(cmd.Y, x.ok, sc)
		return outcome{ok: y.ok, failed: w.merge(x.failed, y.failed)}
	case syntax.OrStmt:
		x := w.stmt(cmd.X, st, sc)
		y := w.stmt(cmd.Y, x.failed, sc)
		return outcome{ok: w.merge(x.ok, y.ok), failed: y.failed}
	default:
		left := sc
		left.piped, left.stdout = true, nil
		sc.stdin = w.capture(func() outcome { return w.stmt(cmd.X, st, left) }).printed
		sc.stdin.depth = sc.depth
		y := w.stmt(cmd.Y, st, sc)
		after := w.merge(st, w.join(y)) // zsh runs the last command of a pipeline in this shell
		return outcome{after, after, y.printed}
	}
}

func (w *walker) ifClause(cmd *syntax.IfClause, st state, sc scope) outcome {
	out := both(unreached(st))
	for ; cmd != nil; cmd = cmd.Else {
		if len(cmd.Cond) == 0 {
			return w.either(out, w.list(cmd.Then, st, sc))
		}
		condition := w.list(cmd.Cond, st, sc)
		out, st = w.either(out, w.list(cmd.Then, condition.ok, sc)), condition.failed
	}
	return w.either(out, both(st))
}

func (w *walker) caseClause(cmd *syntax.CaseClause, st state, sc scope) state {
	st = w.scan(st, sc, cmd.Word)
	after, fallsIn := unreached(st), false
	for _, item := range cmd.Items {
		st = w.merge(st, w.scan(st, sc, item.Patterns...))
		matched := w.decided(st, sc, func(x *world) answer { return x.decideMatch(x.single(cmd.Word, bare, false), item.Patterns...) })
		if fallsIn {
			matched = perhaps
		}
		branches := matched.from(st)
		end := w.join(w.list(item.Stmts, branches.ok, sc))
		st, after = branches.failed, w.merge(after, end)
		if item.Op != syntax.Break {
			st = w.merge(st, end)
		}
		fallsIn = item.Op != syntax.Break && !end.dead
	}
	return w.merge(after, st)
}
