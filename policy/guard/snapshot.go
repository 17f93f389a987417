package guard

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/undo"
)

// snapshot has the snapshot taken that the layers' context promises, and returns why there is none.
func (g *Guard) snapshot(ctx context.Context, began time.Time, layers *layer.Stack, entry *audit.Entry, verdict policy.Verdict) error {
	if !layers.Context.Snapshot {
		return nil
	}
	return g.snapshots.Begin(ctx, began, undo.Subject{
		Scope: undoScope(layers), Request: entry.Request, Actions: entry.Actions, Text: audit.Shown(entry.Request, entry.Actions, entry.Mask),
		Waits:   verdict == policy.Ask || verdict == policy.Defer && layers.Mode != policy.FullAuto,
		Wrapped: (layers.Context.Box == policy.BoxInside || sandbox.Wrapped(entry.Request.Env)) && entry.Request.Command != "",
	})
}

// undoScope lists the workspaces. A command may change its own without naming it
// and, as the sandbox opens them too, those that a policy adds.
func undoScope(layers *layer.Stack) undo.Scope {
	if !layers.Context.Snapshot {
		return undo.Scope{}
	}
	scope := undo.Scope{Data: layers.Builtin.Undo, Workspaces: facts.Workspaces(layers)}
	for i, w := range scope.Workspaces {
		if i == 0 || layers.Context.Box == policy.BoxInside && !slices.Contains(layers.Base.Workspaces, w.Root) && disk.Exists(w.Root) {
			scope.Open = append(scope.Open, w)
		}
	}
	return scope
}

// withoutSnapshot returns the layers for judging a call again, now that its snapshot has failed.
func withoutSnapshot(layers *layer.Stack, failure error) *layer.Stack {
	bare := *layers
	bare.Context.Snapshot, bare.Warnings = false, append(slices.Clip(layers.Warnings), failure.Error())
	return &bare
}

// snapshotProblem tells why the last snapshot of the workspace failed, or is nil.
func (g *Guard) snapshotProblem(layers *layer.Stack) error {
	if !layers.Context.Snapshot {
		return nil
	}
	root := facts.Workspaces(layers)[0].Root
	if err := undo.New(g.home, root).Problem(); err != nil {
		return fmt.Errorf("the last snapshot of %s failed, so calls there cannot be undone: %w", root, err)
	}
	return nil
}

// snapshotRisks names the files of the workspace that undo could not bring back.
func (g *Guard) snapshotRisks(layers *layer.Stack) []string {
	if !layers.Context.Snapshot {
		return nil
	}
	return undo.New(g.home, facts.Workspaces(layers)[0].Root).AtRisk()
}
