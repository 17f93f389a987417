package shell

// A call's own text is judged in every branch. Behind a name only what is known counts, so there the tests
// whose operands are known are worked out, and `./run.sh test` is not judged by what `./run.sh deploy` does.

import (
	"regexp"
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// maxUnrolled is how many rounds of a while loop are followed one by one, as long as its condition is sure to hold.
const maxUnrolled = 32

// answer is what a test comes to.
type answer int

const (
	no answer = iota
	perhaps
	yes
)

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

func (a answer) not() answer { return yes - a }

// from gives the outcome of a test with this answer.
func (a answer) from(st state) outcome {
	out := both(st)
	out.ok.dead, out.failed.dead = st.dead || a == no, st.dead || a == yes
	return out
}

// decideWords works out the operands of test or [.
func (c *command) decideWords() answer {
	args := c.testWords()
	if c.behind == nil || joinValues(args, "").unknown {
		return perhaps
	}
	return c.compare(args)
}

func (x *world) compare(args []value) answer {
	switch {
	case len(args) > 1 && args[0].text == "!":
		return x.compare(args[1:]).not()
	case len(args) < 2:
		return answerOf(joinValues(args, "").text != "")
	case len(args) == 2 && (args[0].text == "-n" || args[0].text == "-z"):
		return answerOf((args[1].text == "") == (args[0].text == "-z"))
	case len(args) == 2 && (args[0].text == "-e" || args[0].text == "-f"): // one that is missing may yet be made
		dir := x.dir()
		if at := x.disk.resolve(dir.text, args[1].text, true); at.exists && !at.IsDir && !dir.unknown && !x.doubts.cd {
			return yes
		}
	case len(args) == 3:
		return compareTwo(args[0].text, args[1].text, args[2].text)
	}
	return perhaps
}

func compareTwo(a, op, b string) answer {
	if op == "=" || op == "==" || op == "!=" {
		return answerOf((a == b) == (op != "!="))
	}
	m, errA := strconv.Atoi(a)
	n, errB := strconv.Atoi(b)
	holds, isOperator := map[string]bool{"-eq": m == n, "-ne": m != n, "-lt": m < n, "-le": m <= n, "-gt": m > n, "-ge": m >= n}[op]
	if errA != nil || errB != nil || !isOperator {
		return perhaps
	}
	return answerOf(holds)
}

// decided gives the answer that decide has in every world, if it has but one.
func (w *walker) decided(st state, sc scope, decide func(*world) answer) answer {
	if w.behind == nil {
		return perhaps
	}
	var all []answer
	w.worlds(st, sc, func(x *world) { all = append(all, decide(x)) })
	if slices.Min(all) != slices.Max(all) {
		return perhaps
	}
	return all[0]
}

// decideClause works out a part of [[ ]].
func (x *world) decideClause(expr syntax.TestExpr) answer {
	var op string
	var operands []syntax.TestExpr
	switch expr := expr.(type) {
	case *syntax.ParenTest:
		return x.decideClause(expr.X)
	case *syntax.UnaryTest:
		op, operands = expr.Op.String(), []syntax.TestExpr{expr.X}
		if expr.Op == syntax.TsNot {
			return x.decideClause(expr.X).not()
		}
	case *syntax.BinaryTest:
		op, operands = expr.Op.String(), []syntax.TestExpr{expr.X, expr.Y}
	default:
		op, operands = "-n", []syntax.TestExpr{expr}
	}
	switch op {
	case "&&":
		return min(x.decideClause(operands[0]), x.decideClause(operands[1]))
	case "||":
		return max(x.decideClause(operands[0]), x.decideClause(operands[1]))
	}
	return x.decideOperator(op, operands)
}

func (x *world) decideOperator(op string, operands []syntax.TestExpr) answer {
	var args []value
	for i, operand := range operands {
		word, ok := operand.(*syntax.Word)
		switch {
		case !ok:
			return perhaps
		case i == 1 && op == "!=":
			return x.decideMatch(args[0], word).not()
		case i == 1 && (op == "=" || op == "=="):
			return x.decideMatch(args[0], word)
		}
		args = append(args, x.single(word, bare, false))
	}
	if joinValues(args, "").unknown {
		return perhaps
	}
	return x.compare(slices.Insert(args, len(args)-1, known(op)))
}

// decideMatch works out whether a value matches any of the patterns.
func (x *world) decideMatch(subject value, patterns ...*syntax.Word) (found answer) {
	for _, word := range patterns {
		f := fields{world: x}
		f.parts(word.Parts, bare)
		expression, err := pattern.Regexp(f.pattern(), pattern.EntireString)
		inexact := slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool { _, ok := part.(*syntax.ExtGlob); return ok })
		x.spend(stepCost + len(expression)*len(subject.text)/16)
		if err != nil || inexact || subject.unknown || f.current().unknown {
			found = max(found, perhaps)
		} else if matched, _ := regexp.MatchString(expression, subject.text); matched {
			return yes
		}
	}
	return found
}
