package engine

import (
	"github.com/open-policy-agent/opa/v1/ast"
)

// ruleIDs collects the titles in rules' METADATA, and the "rule" of the objects that rules give.
func ruleIDs(modules map[string]*ast.Module) map[string]bool {
	ids := map[string]bool{}
	for _, module := range modules {
		for _, rule := range module.Rules {
			for _, metadata := range rule.Annotations {
				ids[metadata.Title], _ = metadata.Custom["protected"].(bool)
			}
			if rule.Head.Key == nil {
				continue
			}
			if id := rule.Head.Key.Get(ast.InternedTerm("rule")); id != nil {
				text, _ := id.Value.(ast.String)
				ids[string(text)] = false
			}
		}
	}
	delete(ids, "")
	return ids
}

func unrouted(compiler *ast.Compiler) (places []string) {
	for _, module := range compiler.Modules {
		if module.Package.Path.String() == "data.ttw" {
			continue
		}
		for _, rule := range module.Rules {
			if name := rule.Head.Ref().String(); (name == "deny" || name == "ask") && len(compiler.Graph.Dependents(rule)) == 0 {
				places = append(places, placeOf(rule.Location))
			}
		}
	}
	return places
}
