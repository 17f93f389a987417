package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
)

func isNumber(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// arithmetic gives the value of a simple expression over known numbers, and else an unknown number.
func (x *world) arithmetic(expr syntax.ArithmExpr) value {
	before := x.flow
	n, ok := x.integer(expr, 0)
	x.flow = before
	if !ok {
		return anyNumber
	}
	return known(strconv.FormatInt(n, 10))
}

func (x *world) integer(expr syntax.ArithmExpr, depth int) (int64, bool) {
	if depth > maxNesting {
		return 0, false
	}
	switch expr := expr.(type) {
	case *syntax.Word:
		v := x.single(expr, quoted, false)
		if !v.unknown && syntax.ValidName(v.text) {
			v = x.scalar(v.text)
		}
		n, err := strconv.ParseInt(v.text, 10, 64)
		return n, err == nil && !v.unknown && strconv.FormatInt(n, 10) == v.text // 010 is octal
	case *syntax.ParenArithm:
		return x.integer(expr.X, depth+1)
	case *syntax.BinaryArithm:
		a, okA := x.integer(expr.X, depth+1)
		b, okB := x.integer(expr.Y, depth+1)
		switch expr.Op {
		case syntax.Add:
			return a + b, okA && okB
		case syntax.Sub:
			return a - b, okA && okB
		case syntax.Mul:
			return a * b, okA && okB
		default:
		}
	}
	return 0, false
}

var arithmeticAssignments = []syntax.BinAritOperator{
	syntax.Assgn, syntax.AddAssgn, syntax.SubAssgn, syntax.MulAssgn, syntax.QuoAssgn, syntax.RemAssgn,
	syntax.AndAssgn, syntax.OrAssgn, syntax.XorAssgn, syntax.ShlAssgn, syntax.ShrAssgn,
}

// evaluate does what evaluating an expression would do beside giving a number.
// Bash evaluates a variable's value as an expression too, and runs the substitutions in its subscripts.
func (w *walker) evaluate(expr syntax.ArithmExpr, st state, sc scope) state {
	w.spend(8)
	switch expr := expr.(type) {
	case nil:
	case *syntax.Word:
		st = w.scanParts(expr.Parts, st, sc, bare)
		w.worlds(st, sc, func(x *world) {
			st = w.evaluateValue(x.single(expr, bare, false), sc.locate(expr), st, sc)
		})
	case *syntax.ParenArithm:
		st = w.evaluate(expr.X, st, sc.deeper())
	case *syntax.UnaryArithm:
		st = w.evaluate(expr.X, st, sc)
		if expr.Op == syntax.Inc || expr.Op == syntax.Dec {
			st = w.assignNumber(expr.X, st, sc)
		}
	case *syntax.BinaryArithm:
		if target, ok := expr.X.(*syntax.Word); !ok || expr.Op != syntax.Assgn || !syntax.ValidName(target.Lit()) {
			st = w.evaluate(expr.X, st, sc)
		}
		if strings.ContainsAny(expr.Op.String(), "/%") || expr.Op == syntax.Pow {
			w.mayAbort(st)
		}
		switch after := w.evaluate(expr.Y, st, sc); {
		case slices.Contains(arithmeticAssignments, expr.Op):
			st = w.assignNumber(expr.X, after, sc)
		case expr.Op == syntax.Comma:
			st = after
		default: // the right side may be skipped
			st = w.merge(st, after)
		}
	case *syntax.FlagsArithm:
		w.remark(sc.locate(expr), sc, policy.UnknownArithmetic)
		st = w.evaluate(expr.X, st, sc)
	case *syntax.CallArithm:
		for _, arg := range expr.Args {
			st = w.evaluate(arg, st, sc.deeper())
		}
	default:
		w.remark(sc.locate(expr), sc, policy.UnknownSyntax)
	}
	return st
}

func (w *walker) evaluateValue(v value, at *policy.Position, st state, sc scope) state {
	text := strings.TrimSpace(v.text)
	if digits := strings.TrimPrefix(text, "-"); !v.number && !syntax.ValidName(text) && (!isNumber(text) || digits[0] == '0' && digits != "0") {
		w.mayAbort(st)
	}
	switch {
	case v.number || !v.unknown && (text == "" || isNumber(text)):
		return st
	case v.unknown:
		w.remark(at, sc, policy.UnknownArithmetic)
		return st
	case slices.Contains(sc.evaluating, text): // bash stops with an error
		w.mayAbort(st)
		return st
	}
	sc.evaluating = append(slices.Clip(sc.evaluating), text)
	sc = sc.deeper()
	if syntax.ValidName(text) {
		for _, option := range w.lookup(st, text).options {
			w.spend(stepCost)
			if len(option) > 0 {
				st = w.evaluateValue(option[0], at, st, sc)
			}
		}
		return st
	}
	if !strings.ContainsAny(text, "$`[ +-*/%=<>!~&|^?:,()") { // a number in another base, or an error
		return st
	}
	w.spend(len(text))
	sc.position, sc.source = at, text
	expr, err := syntax.NewParser().Arithmetic(strings.NewReader(text))
	if err != nil || expr == nil || int(expr.End().Offset()) < len(text) {
		w.remark(at, sc, policy.UnknownArithmetic)
		return w.scanText(text, nil, st, sc)
	}
	return w.evaluate(expr, st, sc)
}

// evaluateName follows the use of a value as a variable's name, whose subscript is evaluated.
func (w *walker) evaluateName(name value, at *policy.Position, st state, sc scope) state {
	if name.unknown {
		return w.evaluateValue(name, at, st, sc)
	}
	if _, subscript, found := strings.Cut(name.text, "["); found && subscript != "@]" && subscript != "*]" {
		return w.evaluateValue(known(strings.TrimSuffix(subscript, "]")), at, st, sc)
	}
	return st
}

func (w *walker) assignNumber(target syntax.ArithmExpr, st state, sc scope) state {
	word, ok := target.(*syntax.Word)
	if !ok {
		return st
	}
	name, v := word.Lit(), anyNumber
	if element, ok := word.Parts[0].(*syntax.ParamExp); ok && !element.Dollar.IsValid() && element.Param != nil {
		name, v = element.Param.Value, anyValues
	}
	if !syntax.ValidName(name) {
		w.remark(sc.locate(word), sc, policy.UnknownVariable)
		st.blind = true
		return st
	}
	record(w.remark(sc.locate(word), sc), name, v, st.allexport)
	return w.set(st, name, nil, []value{v})
}
