package engine

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/terminal-to-web/ttw/policy"
)

// Kinds are those of an action.
var Kinds = []string{string(policy.KindCommand), string(policy.KindFile), string(policy.KindFetch), string(policy.KindBrowser), string(policy.KindTool)}

// choices are the only values of some fields of the input.
var choices = map[string][]string{
	"kind":  Kinds,
	"op":    {policy.OpRead, policy.OpList, policy.OpUse, policy.OpWrite, policy.OpDelete},
	"act":   strings.Fields("list read act navigate submit reset upload dialog send evaluate mock"),
	"cause": strings.Fields("redirect append copy move link upload edit create attributes script mount trace proxy"),
}

// forms are what the values of some other fields look like.
var forms = map[string]struct {
	pattern *regexp.Regexp
	is      string
}{
	"path":   {absolute, "a whole path: use lib.path_matches"},
	"dir":    {absolute, "a whole path"},
	"method": {regexp.MustCompile(`^[A-Z]*$`), "in capitals"},
	"host":   {regexp.MustCompile(`^[^/*A-Z]*$`), "a name in small letters: use lib.touches_site"},
}

var absolute = regexp.MustCompile(`^(/|[A-Za-z]:|$)`)

// Condition is what one rule of an author's spells out.
type Condition struct {
	Place    string     // its file and line
	Commands [][]string // the words given to lib.runs, or a program that it compares with
	Programs []string   // that it compares input.program with
	Flags    []string   // given to lib.has_flag, or looked up in input.flags
	Globs    []string   // given to lib.path_matches
	Problems []string   // each with its file and line
}

// Conditions reads the rules of files that compile.
func Conditions(files Files, dir string) (all []Condition) {
	read, err := files.read(dir)
	if err != nil {
		return nil
	}
	for _, file := range read.Modules {
		for _, rule := range file.Parsed.Rules {
			c := Condition{Place: placeOf(rule.Location)}
			ast.WalkExprs(rule, func(expr *ast.Expr) bool {
				c.add(expr, rule, file.Parsed)
				return false
			})
			all = append(all, c)
		}
	}
	return all
}

func placeOf(at *ast.Location) string { return fmt.Sprintf("%s:%d", at.File, at.Row) }

func (c *Condition) add(expr *ast.Expr, rule *ast.Rule, module *ast.Module) {
	ast.WalkRefs(expr, func(ref ast.Ref) bool {
		if len(ref) > 2 && inputField(ast.NewTerm(ref[:2])) == "flags" {
			c.Flags = append(c.Flags, stringsIn(ref[2], module)...)
		}
		return false
	})
	if !expr.IsCall() || len(expr.Operands()) == 0 {
		return
	}
	first, last := expr.Operand(0), expr.Operand(len(expr.Operands())-1)
	switch lastName(expr.OperatorTerm()) {
	case "runs":
		c.Commands = append(c.Commands, stringsIn(first, module))
	case "has_flag":
		c.Flags = append(c.Flags, stringsIn(first, module)...)
		if slices.ContainsFunc(stringsIn(first, module), func(flag string) bool { return strings.ContainsAny(flag, "= ") }) {
			c.problem(expr, `a flag's name has no value in it: write "VALUE" in input.flags["NAME"]`)
		}
	case "path_matches":
		c.Globs = append(c.Globs, stringsIn(first, module)...)
		if _, bare := first.Value.(ast.String); bare {
			c.problem(expr, "lib.path_matches takes a list")
		}
		if slices.ContainsFunc(stringsIn(first, module), func(glob string) bool { return strings.HasPrefix(glob, "$") }) {
			c.problem(expr, "a glob has no variables: write ~/ for the home folder")
		}
	case "startswith":
		if field := inputField(first); field == "path" || field == "dir" {
			c.compares(expr, field, stringsIn(last, module))
		}
	case "equal", "eq", "neq":
		c.compares(expr, inputField(first), stringsIn(last, module))
		c.compares(expr, inputField(last), stringsIn(first, module))
		if ref, ok := first.Value.(ast.Ref); ok && len(ref) == 3 && inputField(ast.NewTerm(ref[:2])) == "flags" && ast.IsScalar(last.Value) {
			c.problem(expr, fmt.Sprintf("a flag has a list of values: write %s in %s", last, first))
		}
		if call, ok := first.Value.(ast.Call); ok && lastName(call[0]) == "count" && last.Equal(ast.InternedTerm(0)) {
			c.needs(expr, call[1], rule)
		}
	case "member_2":
		c.compares(expr, inputField(first), stringsIn(last, module))
		if expr.Negated {
			c.needs(expr, last, rule)
		}
	}
}

func (c *Condition) compares(expr *ast.Expr, field string, values []string) {
	for _, value := range values {
		if field == "program" {
			c.Commands, c.Programs = append(c.Commands, []string{value}), append(c.Programs, value)
		} else if form, ok := forms[field]; ok && !form.pattern.MatchString(value) {
			c.problem(expr, fmt.Sprintf("input.%s is never %q, as it is %s", field, value, form.is))
		} else if known := choices[field]; known != nil && !slices.Contains(known, value) {
			c.problem(expr, fmt.Sprintf("input.%s is never %q, but one of %s", field, value, strings.Join(known, ", ")))
		}
	}
}

// needs notes a test for something missing from a list, which fails where the list itself is left out.
func (c *Condition) needs(expr *ast.Expr, list *ast.Term, rule *ast.Rule) {
	field := inputField(list)
	if field == "" || field == "argv" || lastName(expr.OperatorTerm()) == "neq" {
		return
	}
	for _, other := range rule.Body {
		if other != expr && !other.Negated && strings.Contains(other.String(), list.String()) {
			return // the rule is only for actions that have it
		}
	}
	c.problem(expr, fmt.Sprintf("input.%s is left out when it is empty, and the rule then says nothing: write object.get(input, %q, [])", field, field))
}

func (c *Condition) problem(expr *ast.Expr, why string) {
	c.Problems = append(c.Problems, placeOf(expr.Location)+cannotHold+why)
}

// inputField gives NAME for input.NAME, else "".
func inputField(term *ast.Term) string {
	if ref, ok := term.Value.(ast.Ref); ok && len(ref) == 2 && ref.HasPrefix(ast.InputRootRef) {
		name, _ := ref[1].Value.(ast.String)
		return string(name)
	}
	return ""
}

// stringsIn gives a string, or those of a list or set, also by the name of a constant in the same file.
func stringsIn(term *ast.Term, module *ast.Module) (found []string) {
	add := func(item *ast.Term) {
		if text, ok := item.Value.(ast.String); ok {
			found = append(found, string(text))
		}
	}
	for _, rule := range module.Rules {
		if rule.Head.Name.Equal(term.Value) && rule.Head.Value != nil {
			term = rule.Head.Value
		}
	}
	switch value := term.Value.(type) {
	case *ast.Array:
		value.Foreach(add)
	case ast.Set:
		value.Foreach(add)
	default:
		add(term)
	}
	return found
}
