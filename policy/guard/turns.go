package guard

import (
	"context"
	"fmt"
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// Event answers an agent's hook for the end of a call, a prompt, or the end of a turn.
func (g *Guard) Event(ctx context.Context, event hook.Event, base policy.Request, payload []byte) (reply hook.Reply) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = hook.Refuse(fmt.Errorf("the guard crashed on this call: %v", cause))
		}
	}()
	call, err := agents.ParseEvent(event, base, payload)
	switch {
	case err != nil:
		return hook.Refuse(err)
	case !call.Heard():
		return hook.Reply{}
	case event == hook.After:
		return g.afterCall(ctx, call)
	case event == hook.Prompt:
		return g.beforeTurn(ctx, call)
	}
	g.TurnEnded(call.Request)
	return hook.Reply{}
}

func (g *Guard) afterCall(ctx context.Context, call agents.Call) hook.Reply {
	end := g.Ended
	if call.Running() {
		end = g.maskSoFar
	}
	ending, err := end(ctx, call.Outcome())
	if err != nil {
		return call.Withheld(err)
	}
	return call.Masked(ending)
}

// maskSoFar masks the output of a call that goes on.
func (g *Guard) maskSoFar(ctx context.Context, outcome policy.Outcome) (policy.Ending, error) {
	call, err := g.unannounced(ctx, outcome.Request)
	if err != nil {
		return policy.Ending{}, err
	}
	output, masks := g.mask(&call, outcome)
	_ = g.snapshots.Detach(ctx, call.subject()) // the status has the problem
	return policy.Ending{Output: output}, g.noteOutput(ctx, &call, outcome, masks)
}

// beforeTurn judges the files that a prompt attaches, as reads.
func (g *Guard) beforeTurn(ctx context.Context, call agents.Call) hook.Reply {
	if len(call.Request.Actions) > 0 {
		decision := g.Decide(ctx, call.Request)
		if decision.Verdict == policy.Deny || decision.Verdict == policy.Ask {
			return call.PromptBlocked(decision)
		}
		if _, err := g.Ended(ctx, policy.Outcome{Request: call.Request}); err != nil {
			return call.PromptBlocked(policy.Failure(err))
		}
	}
	return call.Notes(g.Prompted(ctx, call.Request))
}

// TurnEnded tells the guard that a turn of the request's session is over. A call
// that has not started by now was refused at the agent's own prompt, and never will.
func (g *Guard) TurnEnded(request policy.Request) {
	g.calls.dropUnstarted(request.Session)
	g.planner.Heard(request)
	g.EndCalls(request.Session)
}

// dropUnstarted spares a subagent's calls, as it may work on in the background.
func (o *openCalls) dropUnstarted(session string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.calls = slices.DeleteFunc(o.calls, func(c openCall) bool {
		return c.request.Session == session && c.request.Subagent == "" && !c.started && !c.ended
	})
}
