package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// The operators of test and [[ ]].
var (
	fileTests       = strings.Fields("-a -b -c -d -e -f -g -h -k -p -r -s -u -w -x -G -L -N -O -S")
	fileComparisons = strings.Fields("-nt -ot -ef")
	numberTests     = strings.Fields("-eq -ne -lt -le -gt -ge")
	afterOperand    = slices.Concat(strings.Fields("= == != < > -a -o ) ]"), fileComparisons, numberTests)
)

// test follows test and [, which look at files and evaluate the subscript of a name after -v. zsh evaluates the word after -t.
func (c *command) test() state {
	st, args := c.st, c.words[1:]
	for i, word := range args {
		last := i == len(args)-1
		if word.Splits || word.Unknown && word.Known == 0 && !last && !slices.Contains(afterOperand, args[i+1].Text) {
			c.doubt(c.action, policy.UnknownWord) // it could be -v
		}
		switch {
		case last:
		case word.Text == "-v":
			st = c.evaluateName(valueOf(args[i+1]), c.positionOf(args[i+1]), st, c.sc)
		case word.Text == "-t" && c.sc.zsh:
			st = c.evaluateValue(valueOf(args[i+1]), c.positionOf(args[i+1]), st, c.sc)
		case slices.Contains(fileTests, word.Text) && (word.Text != "-a" || i == 0):
			c.lookAt(args[i+1])
		case slices.Contains(fileComparisons, word.Text) && i > 0:
			c.lookAt(args[i-1])
			c.lookAt(args[i+1])
		}
	}
	return st
}

func (x *world) lookAt(file argv.Word) {
	if file.Text != "" {
		x.emitFile(policy.Action{Op: policy.OpList, Program: "test", Position: originOf(file).position}, file, x.dir())
	}
}

func (w *walker) testClause(clause *syntax.TestClause, st state, sc scope) state {
	call := w.env.Grammars.Parse([]argv.Word{{Text: "test"}})
	w.emit(policy.Action{Kind: policy.KindCommand, Position: sc.locate(clause), Program: "test", Effects: call.Effects}, sc)
	return w.condition(clause.X, "", st, sc)
}

// condition walks a part of [[ ]] that is an operand of op.
func (w *walker) condition(expr syntax.TestExpr, op string, st state, sc scope) state {
	w.spend(8)
	switch expr := expr.(type) {
	case *syntax.ParenTest:
		return w.condition(expr.X, "", st, sc.deeper())
	case *syntax.UnaryTest:
		return w.condition(expr.X, expr.Op.String(), st, sc)
	case *syntax.BinaryTest:
		st = w.condition(expr.X, expr.Op.String(), st, sc)
		return w.merge(st, w.condition(expr.Y, expr.Op.String(), st, sc))
	case *syntax.Word:
		st = w.scan(st, sc, expr)
		at := sc.locate(expr)
		w.worlds(st, sc, func(x *world) {
			v := x.single(expr, bare, false)
			x.mention(x.flow, at)
			switch {
			case op == "-v":
				st = w.evaluateName(v, at, st, sc)
			case slices.Contains(numberTests, op) || op == "-t" && sc.zsh:
				st = w.evaluateValue(v, at, st, sc)
			case slices.Contains(fileTests, op) || slices.Contains(fileComparisons, op):
				x.lookAt(newWord(v, origin{position: at}))
			}
		})
	}
	return st
}

// testWords gives the operands of test or [.
func (c *command) testWords() []value {
	args := valuesOf(c.words[1:])
	if c.name != "[" {
		return args
	} else if len(args) == 0 || args[len(args)-1] != known("]") {
		return []value{anyValues}
	}
	return args[:len(args)-1]
}

// clauseWords gives the same for a [[ ]] that has only unary operators.
func (x *world) clauseWords(expr syntax.TestExpr) []value {
	switch expr := expr.(type) {
	case *syntax.UnaryTest:
		return append([]value{known(expr.Op.String())}, x.clauseWords(expr.X)...)
	case *syntax.Word:
		return []value{x.single(expr, bare, false)}
	}
	return []value{anyValues}
}

// testsFile notes that a file is not there in the branch where -e or -f says so: `[ -f a ] || cp b a` overwrites nothing.
func (x *world) testsFile(args []value, out outcome) outcome {
	missing := &out.failed
	if len(args) == 3 && args[0] == known("!") {
		args, missing = args[1:], &out.ok
	}
	if len(args) != 2 || args[0] != known("-e") && args[0] != known("-f") || x.sc.remote {
		return out
	}
	name := strings.TrimPrefix(args[1].text, "./")
	file := x.disk.file(policy.Action{}, args[1], x.dir())
	if file.Exists && !file.IsDir && path.Clean(name) == name { // "a/" and "gone/../a" fail although a is there
		missing.absent = file.Path
	}
	return out
}
