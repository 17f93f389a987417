package runner

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/tools"
)

// callEvent reports a call's progress: at its start, when it waits for a person, and at its end.
type callEvent struct {
	ID        int64 // the same for each event of a call
	Name      string
	Arguments json.RawMessage  // redacted
	Decision  *policy.Decision // nil until the guard has decided
	Result    *tools.Result    // nil until the end
}

// toolCall is one call in progress. Two clients may share a session, so each call has its caller's settings.
type toolCall struct {
	settings Settings
	prompt   approval.Prompt
	observe  func(callEvent)
	event    callEvent

	decisions sync.Map // the latest of each verdict
}

type callKey struct{}

// callIn returns the call that ctx belongs to. A redirect that a page makes between calls belongs to none.
func (t *toolSession) callIn(ctx context.Context) *toolCall {
	if call, ok := ctx.Value(callKey{}).(*toolCall); ok {
		return call
	}
	return &toolCall{settings: t.current(), observe: noOwner.observe}
}

func (c *toolCall) note(decision policy.Decision) { c.decisions.Store(decision.Verdict, &decision) }

func (c *toolCall) waiting(decision policy.Decision) {
	event := c.event
	event.Decision = &decision
	c.observe(event)
}

func (c *toolCall) end(result tools.Result) {
	event := c.event
	deciding, _ := c.decisions.Load(result.Verdict)
	event.Decision, _ = deciding.(*policy.Decision)
	event.Result = &result
	c.observe(event)
}
