package guard

import (
	"context"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/undo"
)

// subject describes a call to undo. It is in no workspace when snapshots are off.
func (c *openCall) subject() undo.Subject {
	return undo.Subject{Scope: undoScope(c.layers), Request: c.request, Actions: c.actions}
}

// snapshotStart tells undo that a call really starts.
func (g *Guard) snapshotStart(ctx context.Context, call *openCall) error {
	subject := call.subject()
	if call.decision == "" {
		subject.Text = audit.Shown(call.request, call.actions, masking(g.knownSecrets(call.request, call.layers), nil))
		if err := g.snapshots.Begin(ctx, time.Now(), subject); err != nil {
			return err
		}
	}
	return g.snapshots.Start(ctx, subject)
}

// snapshotEnd tells undo that a call is over, and returns the files that it changed.
func (g *Guard) snapshotEnd(ctx context.Context, call *openCall, outcome policy.Outcome) ([]string, error) {
	return g.snapshots.End(ctx, call.subject(), time.Duration(outcome.DurationMS)*time.Millisecond)
}

// snapshotAnswer tells undo that a call which waited for a person starts now, or never will.
func (g *Guard) snapshotAnswer(answer policy.Approval) {
	call, waiting := g.calls.waiting(answer.Decision)
	if !waiting || answer.Choice == "undo" {
		return
	}
	tell := g.snapshots.Start
	if answer.Choice == "deny" {
		tell = g.snapshots.Refuse
	}
	_ = tell(context.Background(), call.subject()) // the status has the problem, and the answer stands
}

// waiting returns the call of a decision, unless it has started.
func (o *openCalls) waiting(decision string) (openCall, bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.IndexFunc(o.calls, func(c openCall) bool { return c.decision == decision && !c.started && !c.ended })
	if i < 0 || decision == "" {
		return openCall{}, false
	}
	return o.calls[i], true
}

// snapshotTurn tells undo that a turn begins, and returns what the agent should know of undos since the last.
func (g *Guard) snapshotTurn(ctx context.Context, request policy.Request) []string {
	root := ""
	if layers, err := g.sources.Load(ctx, request); err == nil && layers.Context.Snapshot {
		root = facts.Workspaces(layers)[0].Root
	}
	return g.snapshots.Prompted(ctx, request.Session, root)
}

// EndCalls tells undo that a session's turn is over, so that what changes from now on is none of its calls'.
func (g *Guard) EndCalls(session string) { g.snapshots.EndTurn(context.Background(), session, "") }
