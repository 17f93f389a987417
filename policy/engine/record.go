package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/types"
)

// Recorded is a finding as a policy's tests get it.
type Recorded struct {
	Rule      string `json:"rule"`
	Verdict   string `json:"verdict"`
	Protected bool   `json:"protected"`
}

// Record runs the tests among files, and returns p's findings on each input that their helpers ask about, by the
// helpers' key. settings goes into the context of each.
func (p *Program) Record(ctx context.Context, files Files, dir string, settings any) (map[string][]Recorded, error) {
	read, err := files.read(dir)
	if err != nil {
		return nil, err
	}
	recorded := map[string][]Recorded{}
	var failure error
	ask := func(_ rego.BuiltinContext, key, input *ast.Term) (*ast.Term, error) {
		found, err := p.findingsWith(ctx, input, settings)
		if err != nil {
			failure = err
			return nil, err
		}
		recorded[unquoted(key.Value)] = found
		return viaJSON(found), nil
	}
	options := []func(*rego.Rego){
		rego.Store(inmem.NewFromObject(read.Data)), rego.Capabilities(capabilities()),
		rego.Function2(&rego.Function{Name: "ttw_builtin", Decl: types.NewFunction(types.Args(types.S, types.A), types.A)}, ask),
	}
	var runner strings.Builder
	runner.WriteString("package ttw_record\n")
	for _, file := range read.Modules {
		options = append(options, rego.ParsedModule(file.Parsed))
		for _, rule := range file.Parsed.Rules {
			if name := rule.Head.Ref()[0].String(); strings.HasPrefix(name, "test_") {
				test := file.Parsed.Package.Path.String() + "." + name
				fmt.Fprintf(&runner, "passed contains %q if %s with data.ttw_grades._recorded as ttw_builtin\n", test, test)
			}
		}
	}
	options = append(options, rego.Module("record.rego", runner.String()), rego.Query("data.ttw_record"))
	if _, err := rego.New(options...).Eval(ctx); err != nil {
		return nil, plain(err)
	}
	return recorded, failure
}

func (p *Program) findingsWith(ctx context.Context, input *ast.Term, settings any) ([]Recorded, error) {
	input = input.Copy()
	if given, ok := input.Get(ast.InternedTerm("context")).Value.(ast.Object); ok {
		viaJSON(settings).Value.(ast.Object).Foreach(func(key, value *ast.Term) {
			if given.Get(key) == nil {
				given.Insert(key, value)
			}
		})
	}
	value, err := p.evaluate(ctx, p.findings, input)
	if err != nil {
		return nil, err
	}
	found, err := findings(value.Value)
	recorded := []Recorded{}
	for _, f := range found {
		recorded = append(recorded, Recorded{f.Rule, string(f.Verdict), f.Protected})
	}
	return recorded, err
}
