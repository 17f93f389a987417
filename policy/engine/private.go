package engine

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"
)

// PrivateReads lists the private sources that an action reads. Only the built-in layer says.
func (p *Program) PrivateReads(ctx context.Context, input Input) (sources []string, err error) {
	q, err := p.privateReads()
	if err != nil {
		return nil, err
	}
	term, err := p.evaluate(ctx, q, input.term())
	if err != nil || term == nil {
		return nil, err
	}
	found, _ := term.Value.(ast.Set)
	for _, member := range found.Slice() {
		source, _ := member.Value.(ast.String)
		sources = append(sources, string(source))
	}
	return sources, nil
}
