package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

// scan does all that expanding the words would do beside giving their values:
// it walks their substitutions, and makes the assignments hidden in them.
func (w *walker) scan(st state, sc scope, words ...*syntax.Word) state {
	for _, word := range words {
		if word != nil {
			st = w.scanParts(word.Parts, st, sc, bare)
		}
	}
	return st
}

func (w *walker) scanParts(parts []syntax.WordPart, st state, sc scope, q quoting) state {
	for i, part := range parts {
		w.spend(8)
		switch part := part.(type) {
		case *syntax.Lit:
			if what := sc.misread(parts, i, q); what != "" {
				w.remark(sc.locate(part), sc, what)
			}
		case *syntax.SglQuoted:
			if q >= quoted { // inside "${x:-...}" single quotes do not quote
				st = w.scanText(w.literalText(part), part, st, sc)
			}
		case *syntax.DblQuoted:
			st = w.scanParts(part.Parts, st, sc, quoted)
		case *syntax.ParamExp:
			st = w.scanParameter(part, st, sc, q)
		case *syntax.ArithmExp:
			st = w.evaluate(part.X, st, sc.deeper())
		case *syntax.CmdSubst:
			if part.Backquotes && w.rereadBackquotes(part, st, sc) {
				continue
			}
			if after := w.substitute(part, part.Stmts, st, sc); part.TempFile || part.ReplyVar {
				st = after // ${ ...; } runs in this shell
			}
		case *syntax.ProcSubst:
			if len(part.Stmts) == 0 { // it expands to nothing
				w.remark(sc.locate(part), sc, policy.UnknownWord)
			}
			if part.Op != syntax.CmdOut {
				w.substitute(part, part.Stmts, st, sc)
				continue
			}
			w.remember(part, &stream{})
			w.readers = append(w.readers, reader{part.Stmts, st, sc})
		case *syntax.ExtGlob: // in zsh this is a glob qualifier, which may run code
			w.remark(sc.locate(part), sc, policy.UnknownWord)
			st = w.scanText(part.Pattern.Value, part, st, sc)
		default:
			w.remark(sc.locate(part), sc, policy.UnknownSyntax)
		}
	}
	return st
}

func (w *walker) literalText(part *syntax.SglQuoted) string {
	f := fields{world: &world{walker: w}}
	f.singleQuoted(part, bare)
	return f.current().text
}

// scanText scans text that bash expands, although the parser left it as it was.
func (w *walker) scanText(text string, at syntax.Node, st state, sc scope) state {
	if !strings.ContainsAny(text, "$`") && !strings.Contains(text, "<(") && !strings.Contains(text, ">(") {
		return st
	}
	w.spend(len(text))
	sc.position, sc.source = sc.locate(at), text
	word, err := syntax.NewParser().Document(strings.NewReader(text))
	if err != nil || strings.Contains(text, "<(") || strings.Contains(text, ">(") {
		w.remark(sc.position, sc, policy.UnknownCode)
	}
	if word == nil || err != nil {
		return st
	}
	return w.scanParts(word.Parts, st, sc.deeper(), quoted)
}

func (w *walker) remember(node syntax.Node, result *stream) {
	if w.results == nil {
		w.results = map[syntax.Node]*stream{}
	}
	w.results[node] = result
}

func (w *walker) substitute(node syntax.Node, stmts []*syntax.Stmt, st state, sc scope) state {
	sc.captured, sc.piped, sc.stdout = true, false, nil
	out := w.capture(func() outcome { return w.lines(stmts, st, sc.deeper()) })
	w.remember(node, out.printed)
	return w.join(out)
}

// capture runs statements whose output goes elsewhere, and says where that output came from.
func (w *walker) capture(run func() outcome) outcome {
	outer := w.output
	w.output = nil
	out := run()
	printed := stream{}
	if out.printed != nil {
		printed = *out.printed
	}
	printed.flow, w.output = w.output, outer
	out.printed = &printed
	return out
}

// reader is a >(...), which reads what its statement prints.
type reader struct {
	stmts []*syntax.Stmt
	st    state
	sc    scope
}

func (w *walker) scanParameter(p *syntax.ParamExp, st state, sc scope, q quoting) state {
	if p.Short && p.Index == nil {
		return st
	}
	sc = sc.deeper()
	if mayFail(p) {
		w.mayAbort(st)
	}
	if text := sc.written(p); sc.zsh && strings.Count(text, "{") > strings.Count(text, "}") { // zsh pairs the braces inside
		w.remark(sc.locate(p), sc, policy.UnknownWord)
	}
	if p.NestedParam != nil {
		st = w.scanParts([]syntax.WordPart{p.NestedParam}, st, sc, q)
	}
	if p.Flags != nil && strings.ContainsAny(p.Flags.Value, "e%P") || p.GlobSubst == syntax.OptOn {
		w.remark(sc.locate(p), sc, policy.UnknownCode)
	}
	subscripts := p.Subscripts
	if p.Param == nil || listMark(p) == "" {
		subscripts = append([]syntax.ArithmExpr{p.Index}, subscripts...)
	}
	if p.Slice != nil {
		subscripts = append(subscripts, p.Slice.Offset, p.Slice.Length)
	}
	for _, subscript := range subscripts {
		st = w.evaluate(subscript, st, sc)
	}
	var operands []*syntax.Word
	if p.Repl != nil {
		operands = []*syntax.Word{p.Repl.Orig, p.Repl.With}
	} else if p.Exp != nil {
		operands = []*syntax.Word{p.Exp.Word}
	}
	for _, operand := range operands {
		if operand != nil {
			if q >= quoted && joinsDollar(operand) {
				w.remark(sc.locate(operand), sc, policy.UnknownCode)
			}
			st = w.merge(st, w.scanParts(operand.Parts, st, sc, q))
		}
	}
	if isZsh(p) {
		return st
	}
	return w.scanOperator(p, st, sc, q)
}

// scanOperator follows the operators that assign to a variable, print a message, or take its value for a name or a prompt.
func (w *walker) scanOperator(p *syntax.ParamExp, st state, sc scope, q quoting) state {
	name := p.Param.Value
	assigns := p.Exp != nil && (p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull)
	if p.Excl && p.Names == 0 && (p.Index == nil || listMark(p) == "") {
		w.worlds(st, sc, func(x *world) { st = w.evaluateName(joinValues(x.selected(p), " "), sc.locate(p), st, sc) })
		if assigns {
			w.remark(sc.locate(p), sc, policy.UnknownVariable)
			st.blind = true
		}
	}
	switch {
	case assigns:
		w.worlds(st, sc, func(x *world) {
			v := x.single(p.Exp.Word, q, false)
			record(w.remark(sc.locate(p), sc), name, v, st.allexport)
			if p.Index != nil {
				v = anyValues
			}
			st = w.merge(st, w.store(name, x.flow, []value{v}, sc.locate(p), st, sc))
		})
	case p.Exp != nil && (p.Exp.Op == syntax.ErrorUnset || p.Exp.Op == syntax.ErrorUnsetOrNull):
		w.worlds(st, sc, func(x *world) {
			x.single(p.Exp.Word, q, false)
			w.shows(x.flow.get().variables, sc.locate(p), sc)
		})
	case p.Exp != nil && p.Exp.Op == syntax.OtherParamOps && p.Exp.Word != nil && p.Exp.Word.Lit() == "P":
		w.remark(sc.locate(p), sc, policy.UnknownCode)
	}
	return st
}
