package guard

import (
	"context"
	"encoding/json"

	"github.com/terminal-to-web/ttw/policy"
)

// Limits returns, as JSON, what a contained command may change, read and reach under a request's layers.
func (g *Guard) Limits(ctx context.Context, request policy.Request) (json.RawMessage, error) {
	layers, err := g.sources.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	limits, err := g.planner.Limits(ctx, layers)
	if err != nil {
		return nil, err
	}
	return json.Marshal(limits)
}
