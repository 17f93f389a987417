// Package engine compiles and evaluates one layer of policy, and reads, writes
// and downloads the bundles that layers travel in. It alone imports OPA.
package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/terminal-to-web/ttw/internal/recent"
	"github.com/terminal-to-web/ttw/policy"
)

// Program is a compiled layer. It is safe for concurrent use.
type Program struct {
	Data     map[string]any  // the bundle's data document
	Rules    map[string]bool // the rule ids that the modules spell out, and whether each protects the guard
	Unrouted []string        // the file and line of each deny or ask that lies in another package, which no rule uses

	compiler *ast.Compiler
	store    storage.Store
	query    ast.Body
	queries  ast.QueryCompiler
	answers  recent.Cache[digest, []Finding]
}

// Finding is what a rule says, with what only the guard needs to know about it.
type Finding struct {
	policy.Finding
	Protected bool // the rule protects the guard itself
}

const (
	result      = ast.Var("findings")
	keptAnswers = 2048
)

// capabilities leaves out every built-in whose answer could differ between two
// runs: a policy has no clock, no dice and no network.
var capabilities = sync.OnceValue(func() *ast.Capabilities {
	all := ast.CapabilitiesForThisVersion()
	all.AllowNet = []string{}
	all.Builtins = slices.DeleteFunc(slices.Clone(all.Builtins), func(b *ast.Builtin) bool { return b.Nondeterministic })
	return all
})

// Compile prepares the files of a bundle for evaluation. Its errors, and
// those of an evaluation, name a line and a file, as being in dir.
func Compile(files Files, dir string) (*Program, error) {
	read, err := files.read(dir)
	if err != nil {
		return nil, err
	}
	modules := make(map[string]*ast.Module, len(read.Modules))
	for _, module := range read.Modules {
		modules[module.Path] = module.Parsed
	}
	compiler := ast.NewCompiler().WithCapabilities(capabilities())
	if compiler.Compile(modules); compiler.Failed() {
		return nil, plain(compiler.Errors)
	}
	data, err := ast.InterfaceToValue(read.Data)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Data: read.Data, Rules: ruleIDs(modules), Unrouted: unrouted(compiler),
		answers:  recent.Cache[digest, []Finding]{Size: keptAnswers},
		compiler: compiler, store: inmem.NewFromASTObject(data.(ast.Object)), queries: compiler.QueryCompiler(),
	}
	if p.query, err = p.queries.Compile(ast.MustParseBody(string(result) + " = data.ttw.findings")); err != nil {
		return nil, plain(err)
	}
	return p, nil
}

// Findings evaluates the layer on one action. It stops with an error when ctx
// ends. The caller must not change the list.
//
// An agent repeats most of its actions, and a policy's answer depends on its
// input alone, so recent answers are kept.
func (p *Program) Findings(ctx context.Context, input Input) ([]Finding, error) {
	if found, ok := p.answers.Get(input.digest); ok {
		return found, nil
	}
	found, err := p.evaluate(ctx, input.term())
	if err == nil {
		p.answers.Put(input.digest, found)
	}
	return found, err
}

func (p *Program) evaluate(ctx context.Context, input *ast.Term) ([]Finding, error) {
	txn, err := p.store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer p.store.Abort(ctx, txn)
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()

	// Strict errors: otherwise a built-in that fails would quietly drop the deny around it.
	var found *ast.Term
	err = topdown.NewQuery(p.query).WithQueryCompiler(p.queries).WithCompiler(p.compiler).
		WithStore(p.store).WithTransaction(txn).WithInput(input).WithCancel(cancel).
		WithMetrics(metrics.NoOp()).WithStrictBuiltinErrors(true).
		Iter(ctx, func(bound topdown.QueryResult) error {
			found = bound[result]
			return nil
		})
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, err
	case found == nil:
		return nil, errors.New("data.ttw.findings is undefined")
	}
	return findings(found.Value)
}

func findings(value ast.Value) ([]Finding, error) {
	items, ok := value.(interface {
		Iter(func(*ast.Term) error) error
	})
	if !ok {
		return nil, fmt.Errorf("data.ttw.findings is %v, not a set of findings", value)
	}
	var all []Finding
	err := items.Iter(func(item *ast.Term) error {
		text := func(key string) string {
			if field := item.Get(ast.InternedTerm(key)); field != nil {
				s, _ := field.Value.(ast.String)
				return string(s)
			}
			return ""
		}
		f := policy.Finding{
			Rule: text("rule"), Verdict: policy.Verdict(text("verdict")),
			Reason: text("reason"), Hint: text("hint"), Unattended: policy.Verdict(text("unattended")),
		}
		if f.Rule == "" || !slices.Contains([]policy.Verdict{policy.Allow, policy.Defer, policy.Ask, policy.Deny}, f.Verdict) {
			return fmt.Errorf("a finding needs a rule and a verdict of allow, defer, ask or deny, but a rule gave %v", item)
		}
		protected := item.Get(ast.InternedTerm("protected"))
		all = append(all, Finding{f, protected != nil && protected.Equal(ast.InternedTerm(true))})
		return nil
	})
	return all, err
}

var notASet = regexp.MustCompile(`^conflicting rules data\.ttw\.(deny|ask|allow) `)

// plain shortens OPA's list of errors to the first, on one line, as file:line: message.
func plain(err error) error {
	if list, ok := errors.AsType[ast.Errors](err); ok && len(list) > 0 && list[0].Location != nil {
		message := list[0].Message
		if match := notASet.FindStringSubmatch(message); match != nil {
			message += fmt.Sprintf(` (write it as: %s contains {"rule": "ID", "reason": "WHY"} if ...)`, match[1])
		}
		return fmt.Errorf("%s:%d: %s", list[0].Location.File, list[0].Location.Row, message)
	}
	return err
}
