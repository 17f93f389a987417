package guard

import (
	"slices"
	"sync"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// maxOpenCalls bounds the calls that are remembered. An older one ends as a call that no hook announced.
const maxOpenCalls = 512

// openCall is what the end of a call needs to know of its start.
type openCall struct {
	decision string // its record's ID; empty when no hook announced it
	request  policy.Request
	actions  []policy.Action
	layers   *layer.Stack

	asked          bool // the verdict left it to a person
	started, ended bool
}

// newOpenCall leaves out what a tool writes, which may be megabytes.
func newOpenCall(decision string, request policy.Request, actions []policy.Action, layers *layer.Stack) openCall {
	request.Input, request.Actions = nil, withoutContent(request.Actions)
	return openCall{decision: decision, request: request, actions: withoutContent(actions), layers: layers}
}

func withoutContent(actions []policy.Action) []policy.Action {
	actions = slices.Clone(actions)
	for i := range actions {
		actions[i].Content, actions[i].Arguments = "", nil
	}
	return actions
}

// is reports whether a request names this call.
func (c *openCall) is(r policy.Request) bool {
	switch own := &c.request; {
	case own.Session != r.Session:
		return false
	case own.Call != "" && r.Call != "":
		return own.Call == r.Call
	case own.Command != "" || r.Command != "":
		return own.Command == r.Command
	}
	return c.request.Tool == r.Tool && slices.EqualFunc(c.request.Actions, r.Actions, func(a, b policy.Action) bool {
		return a.Kind == b.Kind && a.Path == b.Path && a.URL == b.URL
	})
}

// openCalls are the latest calls that were not denied. It is safe for concurrent use.
type openCalls struct {
	mu    sync.Mutex
	calls []openCall // the newest last
}

func (o *openCalls) add(call openCall) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.calls) == maxOpenCalls {
		oldest := max(0, slices.IndexFunc(o.calls, func(c openCall) bool { return c.ended }))
		o.calls = slices.Delete(o.calls, oldest, oldest+1)
	}
	o.calls = append(o.calls, call)
}

// start marks a call as started, and returns it.
func (o *openCalls) start(request policy.Request) (openCall, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	call := o.newest(request, func(c *openCall) bool { return !c.started && !c.ended })
	if call == nil {
		return openCall{}, false
	}
	call.started = true
	return *call, true
}

// end marks a call as ended, and returns it as it was before.
func (o *openCalls) end(request policy.Request) (openCall, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, state := range []func(*openCall) bool{
		func(c *openCall) bool { return c.started && !c.ended },
		func(c *openCall) bool { return !c.ended },
		func(*openCall) bool { return true },
	} {
		if call := o.newest(request, state); call != nil {
			before := *call
			call.ended = true
			return before, true
		}
	}
	return openCall{}, false
}

// newest prefers the last of equal calls, since an earlier one may have been refused at the agent's own prompt.
func (o *openCalls) newest(request policy.Request, state func(*openCall) bool) *openCall {
	for i := range slices.Backward(o.calls) {
		if call := &o.calls[i]; call.is(request) && state(call) {
			return call
		}
	}
	return nil
}
