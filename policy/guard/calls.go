package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/planner"
)

// open remembers a call that may run, until it ends. What the proxy or a page asks for has no end of its own.
func (g *Guard) open(layers *layer.Stack, entry *audit.Entry, decision policy.Decision) {
	local := func(a policy.Action) bool { return a.Kind != policy.KindFetch && a.Kind != policy.KindBrowser }
	if decision.Verdict == policy.Deny || g.options.DryRun || entry.Request.Call == "" && !slices.ContainsFunc(entry.Actions, local) {
		return
	}
	call := newOpenCall(decision.ID, entry.Request, entry.Actions, layers)
	call.asked = decision.Verdict == policy.Ask
	g.calls.add(call)
	g.gatherSecrets(&call)
}

// Started tells the guard that a call really starts now, after any wait for approval.
// Only a shell wrapper knows that; without it, a call counts from its decision.
func (g *Guard) Started(ctx context.Context, request policy.Request) error {
	call, found := g.calls.start(request)
	if !found {
		var err error
		if call, err = g.unannounced(ctx, request); err != nil {
			return err
		}
		call.started = true
		g.calls.add(call)
		if request.Tool == sandbox.ShellTool {
			if err := g.planner.Announce(ctx, planner.Call{Request: request, Actions: call.actions}, call.layers); err != nil {
				return err
			}
		}
		g.gatherSecrets(&call)
	}
	return errors.Join(g.ran(&call), g.snapshotStart(ctx, &call))
}

// Ended tells the guard that a call is over, and returns its output with secrets masked. After an
// error that output must not reach the model. The same call may be reported twice, and is recorded once.
func (g *Guard) Ended(ctx context.Context, outcome policy.Outcome) (policy.Ending, error) {
	var ending policy.Ending
	call, found := g.calls.end(outcome.Request)
	if !found {
		var err error
		if call, err = g.unannounced(ctx, outcome.Request); err != nil {
			return ending, err
		}
	}
	if !call.ended {
		g.planner.Withdraw(call.request)
		changed, err := g.snapshotEnd(ctx, &call, outcome)
		err = errors.Join(err, g.recordOutcome(&call, outcome, changed))
		if err != nil {
			ending.Warnings = append(ending.Warnings, err.Error())
		}
	}
	output, masks := g.mask(&call, outcome)
	err := g.noteOutput(ctx, &call, outcome, masks)
	if !outcome.Failed {
		err = errors.Join(err, g.ran(&call))
	}
	ending.Output = output
	return ending, err
}

// Prompted tells the guard that a turn of the request's session begins. It returns notes for the agent.
func (g *Guard) Prompted(ctx context.Context, request policy.Request) []string {
	g.planner.Heard(request)
	var advice []string
	// Loading notes that the session has hooks. The next call reports a failure.
	if layers, err := g.load(ctx, request); err == nil {
		advice = g.planner.Advice(request, layers)
	}
	return append(advice, g.snapshotTurn(ctx, request)...)
}

// unannounced describes a call that this guard did not decide on: no hook saw it, or the service has restarted since.
func (g *Guard) unannounced(ctx context.Context, request policy.Request) (openCall, error) {
	layers, err := g.load(ctx, request)
	if err != nil {
		return openCall{}, fmt.Errorf("cannot load the policy: %w", err)
	}
	found, _ := facts.Find(request, layers) // it has run or will run, whatever can be known of it
	return newOpenCall("", request, found.Actions, layers), nil
}

func (g *Guard) recordOutcome(call *openCall, outcome policy.Outcome, changed []string) error {
	result := audit.Outcome{
		Decision: call.decision, Approved: call.asked, Failed: outcome.Failed || outcome.Exit != nil && *outcome.Exit != 0, Exit: outcome.Exit,
		Changed: changed, Hosts: slices.Compact(slices.Sorted(slices.Values(outcome.Hosts))),
	}
	return g.recorder.Audit(func(log *audit.Log) error { return log.Outcome(call.request, call.actions, result) })
}
