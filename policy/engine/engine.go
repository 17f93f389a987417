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

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/terminal-to-web/ttw/policy"
)

// Program is a compiled layer. It is safe for concurrent use.
type Program struct {
	Data     map[string]any  // the bundle's data document
	Rules    map[string]bool // the rule ids that the modules spell out, and whether each protects the guard
	Unrouted []string        // the file and line of each deny or ask that lies in another package, which no rule uses

	compiler *ast.Compiler
	store    storage.Store
	reads    map[string]bool
	findings query
	known    func() (query, error)
	answers  *lru.Cache[key, []Finding]

	privateReads func() (query, error)
}

// query asks for one document.
type query struct {
	body     ast.Body
	compiler ast.QueryCompiler
}

// Finding is what a rule says, with what only the guard needs to know about it.
type Finding struct {
	policy.Finding
	Protected     bool // the rule protects the guard itself
	LeavesSandbox bool // the command is handed over, to run outside the sandbox
	LiftsSandbox  bool // the whole call runs outside it
}

const (
	result      = ast.Var("result")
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
	modules := modulesOf(read)
	compiler := ast.NewCompiler().WithCapabilities(capabilities())
	compiler.Compile(modules)
	if compiler.Failed() {
		return nil, plain(compiler.Errors)
	}
	data, err := ast.InterfaceToValue(read.Data)
	if err != nil {
		return nil, err
	}
	answers, _ := lru.New[key, []Finding](keptAnswers) // the size is valid
	p := &Program{
		Data: read.Data, Rules: ruleIDs(modules), Unrouted: unrouted(compiler),
		answers:  answers,
		compiler: compiler, store: inmem.NewFromASTObject(data.(ast.Object)), reads: fieldsRead(compiler, modules),
	}
	p.known = sync.OnceValues(func() (query, error) { return p.prepare("data.ttw.lib.allowable") })
	p.privateReads = sync.OnceValues(func() (query, error) { return p.prepare("data.ttw.history.private_reads") })
	if p.findings, err = p.prepare("data.ttw.findings"); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Program) prepare(document string) (query, error) {
	compiler := p.compiler.QueryCompiler()
	body, err := compiler.Compile(ast.MustParseBody(string(result) + " = " + document))
	return query{body, compiler}, plain(err)
}

// SetData puts a value at the root of the data document. It must be called before the first evaluation.
func (p *Program) SetData(name string, value any) error {
	return storage.WriteOne(context.Background(), p.store, storage.AddOp, storage.Path{name}, viaJSON(value).Value)
}

// Allowable reports whether enough is known of an action for any rule to allow it.
func (p *Program) Allowable(ctx context.Context, input Input) (bool, error) {
	known, err := p.known()
	if err != nil {
		return false, err
	}
	value, err := p.evaluate(ctx, known, input.term())
	return value != nil, err
}

// Findings evaluates the layer on one action. It stops with an error when ctx
// ends. The caller must not change the list.
//
// An agent repeats most of its actions, and a policy's answer depends on its
// input alone, so recent answers are kept.
func (p *Program) Findings(ctx context.Context, input Input) ([]Finding, error) {
	k := p.keyOf(input)
	if found, ok := p.answers.Get(k); ok {
		return found, nil
	}
	value, err := p.evaluate(ctx, p.findings, input.term())
	if err != nil {
		return nil, err
	} else if value == nil {
		return nil, errors.New("data.ttw.findings is undefined")
	}
	found, err := findings(value.Value)
	if err == nil {
		p.answers.Add(k, found)
	}
	return found, err
}

// evaluate gives nil for a document that is undefined.
func (p *Program) evaluate(ctx context.Context, q query, input *ast.Term) (*ast.Term, error) {
	txn, err := p.store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer p.store.Abort(ctx, txn)
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()

	// Strict errors: otherwise a built-in that fails would quietly drop the deny around it.
	var found *ast.Term
	err = topdown.NewQuery(q.body).WithQueryCompiler(q.compiler).WithCompiler(p.compiler).
		WithStore(p.store).WithTransaction(txn).WithInput(input).WithCancel(cancel).
		WithMetrics(metrics.NoOp()).WithStrictBuiltinErrors(true).
		Iter(ctx, func(bound topdown.QueryResult) error {
			found = bound[result]
			return nil
		})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return found, err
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
		if flow := item.Get(ast.InternedTerm("flow")); flow != nil {
			if err := ast.As(flow.Value, &f.Flow); err != nil {
				return fmt.Errorf("a finding's flow needs a from and a to, but a rule gave %v", flow)
			}
		}
		is := func(key string) bool { return ast.InternedTerm(true).Equal(item.Get(ast.InternedTerm(key))) }
		all = append(all, Finding{Finding: f, Protected: is("protected"), LeavesSandbox: is("leaves_sandbox"), LiftsSandbox: is("lifts_sandbox")})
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
