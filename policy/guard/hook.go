package guard

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/record"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

var errUnrecorded = errors.New("cannot write the audit record (`ttw-guard status` says why)")

// Hook judges an agent's hook payload, and records the decision. base holds what the hook's process knows.
func (g *Guard) Hook(ctx context.Context, base policy.Request, payload []byte) hook.Reply {
	call, entry := g.hookEntry(ctx, base, payload)
	return call.Reply(g.recorder.Decision(ctx, entry))
}

// Answer is [Guard.Hook] for a hook's process that writes the record itself.
func (g *Guard) Answer(ctx context.Context, base policy.Request, payload []byte) hook.Answer {
	call, entry := g.hookEntry(ctx, base, payload)
	decision, line, export := g.recorder.Draft(ctx, entry)
	answer := hook.Answer{
		Reply: call.Reply(decision), Unrecorded: call.Reply(record.Unrecorded(decision, errUnrecorded)),
		Record: string(line), Time: time.Now().UTC(), Export: export,
	}
	// Only an entry that names its event has a timeout long enough to wait for a person.
	if decision.Verdict == policy.Ask && call.CanWait() && !base.Unmasked {
		answer.Approval = decision.Code
	}
	return answer
}

func (g *Guard) hookEntry(ctx context.Context, base policy.Request, payload []byte) (agents.Call, audit.Entry) {
	base.Env = sandbox.FromHook(base.Env)
	call, err := agents.Parse(base.Agent, payload, base)
	if err != nil {
		return call, audit.Entry{Request: call.Request, Decision: policy.Failure(err)}
	}
	entry := g.entry(ctx, call.Request)
	entry.Decision.Warnings = slices.Concat(entry.Decision.Warnings, call.Warnings)
	return call, entry
}

// askIfUnprompted makes an ask of a defer that the agent would run with no prompt of its own.
func askIfUnprompted(decision policy.Decision, request policy.Request) policy.Decision {
	if decision.Verdict != policy.Defer || !request.Unprompted || request.Mode == policy.FullAuto {
		return decision
	}
	decision.Verdict = policy.Ask
	decision.Findings = slices.Insert(slices.Clip(decision.Findings), 0, policy.Finding{
		Rule: "unprompted", Verdict: policy.Ask, Layer: Builtin,
		Reason: "No rule allows this, and `ttw-guard run` has switched off the agent's own prompt for it.",
		Hint:   "If it is routine, the user can list it under `allow` in their policy.yaml.",
	})
	return decision
}
