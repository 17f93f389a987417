package engine

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// subjectAt gives, for each test helper that takes a command, which argument that is.
var subjectAt = map[string]int{"verdict": 0, "rules": 0, "findings": 0, "builtin_rules": 0, "verdict_in": 1, "rules_in": 1, "having": 1, "behind_name": 0}

// TestCommands returns, sorted, the commands that a Rego test file names: each
// string passed to a test helper and, in a rule that passes a variable, the
// strings that the rule assigns or loops over.
func TestCommands(path string, source []byte) ([]string, error) {
	module, err := ast.ParseModule(path, string(source))
	if err != nil {
		return nil, plain(err)
	}
	found := subjects{module: module, commands: map[string]bool{}, followed: map[ast.Var]bool{}}
	for _, rule := range module.Rules {
		if found.addArguments(rule) {
			found.addBindings(rule)
		}
	}
	return slices.Sorted(maps.Keys(found.commands)), nil
}

type subjects struct {
	module   *ast.Module
	commands map[string]bool
	followed map[ast.Var]bool
}

// addArguments adds the strings passed to helpers, and reports whether any was passed a variable.
func (s subjects) addArguments(rule *ast.Rule) (variable bool) {
	visit := func(call []*ast.Term) {
		at, ok := subjectAt[lastName(call[0])]
		if !ok || at+1 >= len(call) {
			return
		}
		switch call[at+1].Value.(type) {
		case ast.String:
			s.add(call[at+1])
		case ast.Var, ast.Ref:
			variable = true
			s.add(call[at+1])
		}
	}
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Call:
			visit(node)
		case *ast.Expr:
			if call, ok := node.Terms.([]*ast.Term); ok {
				visit(call)
			}
		}
		return false
	}).Walk(rule)
	return variable
}

func (s subjects) addBindings(rule *ast.Rule) {
	ast.WalkExprs(rule, func(expr *ast.Expr) bool {
		switch terms := expr.Terms.(type) {
		case *ast.Every:
			s.add(terms.Domain)
		case *ast.SomeDecl:
			if member, ok := terms.Symbols[0].Value.(ast.Call); ok {
				s.add(member[len(member)-1])
			}
		default:
			if expr.IsAssignment() {
				s.add(expr.Operand(1))
			}
		}
		return false
	})
}

// add takes a string, the items of a list, the keys of an object, or those of a constant in the same file.
func (s subjects) add(term *ast.Term) {
	switch value := term.Value.(type) {
	case ast.String:
		s.commands[string(value)] = true
	case *ast.Array:
		value.Foreach(s.add)
	case ast.Set:
		value.Foreach(s.add)
	case ast.Object:
		value.Foreach(func(key, _ *ast.Term) { s.add(key) })
	case ast.Ref:
		s.add(value[0])
	case ast.Var:
		if s.followed[value] {
			return
		}
		s.followed[value] = true
		for _, rule := range s.module.Rules {
			if rule.Head.Name == value && rule.Head.Value != nil {
				s.add(rule.Head.Value)
			}
		}
	}
}

// lastName gives "verdict" for both verdict and ttw_test.verdict.
func lastName(operator *ast.Term) string {
	ref, ok := operator.Value.(ast.Ref)
	if !ok {
		return ""
	}
	if name, ok := ref[len(ref)-1].Value.(ast.String); ok {
		return string(name)
	}
	return ref[len(ref)-1].String()
}
