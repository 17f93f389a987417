// Package contain is the guard's side of the contained preset. Before a call is judged it makes
// sure of the box, or falls back to the edit preset; afterwards it tells the wrapper where the call runs.
package contain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/internal/box"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/recent"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

const (
	preset   = "contained"
	fallback = "edit"
)

// Box prepares the box for one ttw home.
type Box struct {
	home   home.Dir
	config func() config.Config
	dryRun bool // nothing is about to run

	limits recent.Cache[string, box.Limits]
}

// New returns the box of a home.
func New(dir home.Dir, settings func() (config.Config, bool), dryRun bool) *Box {
	return &Box{home: dir, config: func() config.Config { c, _ := settings(); return c }, dryRun: dryRun, limits: recent.Cache[string, box.Limits]{Size: keptLimits}}
}

// Enter puts the box into the layers' context, if the call will run in it.
func (b *Box) Enter(ctx context.Context, request policy.Request, layers *layer.Stack) {
	if layers.Context.Preset == preset {
		err := b.enter(ctx, request, layers)
		if err == nil {
			return
		}
		for s := layers; s != nil; s = s.Trial {
			s.Base.Preset, s.Context.Preset = fallback, fallback
		}
		layers.Warnings = append(layers.Warnings, fmt.Sprintf("the contained preset is not in force, so verdicts are those of edit: %v", err))
		// Another call may have been allowed on the plan, or this very one by the hook's other decider.
		if ctx.Err() != nil || errors.Is(err, context.DeadlineExceeded) {
			return
		}
	}
	if session, ok := b.session(request); ok && request.Command != "" {
		// If this fails the box stays, which loosens nothing.
		_ = locked(session, func() error { return session.Release(request.Command) })
	}
}

// locked keeps one call from releasing a session's plan just as another is allowed on it.
func locked(session box.Session, do func() error) error {
	lock := flock.New(session.Path("plan.lock"))
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	return errors.Join(do(), lock.Unlock())
}

func (b *Box) enter(ctx context.Context, request policy.Request, layers *layer.Stack) error {
	session, wrapped := b.session(request)
	switch hooked := request.Env[box.SessionVariable] != "" && !b.dryRun; {
	case hooked && request.Agent != "claude":
		return fmt.Errorf("only Claude Code's commands can be put in the box, and not those of %s: pick another preset for it", request.Agent)
	case hooked && !wrapped:
		return errors.New("this session's commands do not go through ttw's wrapper: run `ttw-guard install --agent claude`, and restart Claude Code")
	}
	program, err := box.Certain(ctx, b.home, b.config().Contained.Bubblewrap)
	if err != nil || !runsInShell(request, wrapped) {
		return err
	}
	if wrapped {
		plan, err := b.plan(ctx, request, layers)
		if err != nil {
			return err
		}
		if plan.Program = program; session.Prepare(plan) != nil {
			return fmt.Errorf("cannot write to %s: free some space on its disk", session)
		}
	}
	for s := layers; s != nil; s = s.Trial {
		s.Base.Box, s.Context.Box, s.OrgContext.Box = policy.BoxInside, policy.BoxInside, policy.BoxInside
	}
	return nil
}

// runsInShell reports whether all that the call does is done by a shell that the wrapper starts.
func runsInShell(request policy.Request, wrapped bool) bool {
	return request.Command != "" && (!wrapped || request.Tool == "Bash" || request.Tool == "Monitor") &&
		!slices.ContainsFunc(request.Actions, func(a policy.Action) bool { return a.Kind != policy.KindTool })
}

// Place tells the wrapper, and the record, where a call that has been judged runs.
func (b *Box) Place(entry *audit.Entry, layers *layer.Stack, verdict policy.Verdict, outside bool) error {
	if outside = outside && verdict != policy.Deny; outside {
		entry.Context.Box = policy.BoxOutside
	}
	session, ok := b.session(entry.Request)
	if !ok || entry.Context.Box == "" {
		return nil
	}
	// A snapshot holds another worktree only if the call names it.
	placement := box.Placement{Outside: outside}
	for _, worktree := range layers.Base.Workspaces[min(1, len(layers.Base.Workspaces)):] {
		in := func(path string) bool { return strings.HasPrefix(path+"/", worktree+"/") }
		if slices.ContainsFunc(entry.Actions, func(a policy.Action) bool { return in(a.Dir) || in(a.Path) }) {
			placement.Worktrees = append(placement.Worktrees, worktree)
		}
	}
	if outside || verdict != policy.Allow {
		return session.Place(entry.Request.Command, placement)
	}
	return locked(session, func() error {
		return errors.Join(session.Place(entry.Request.Command, placement), session.Expect(entry.Request.Command, entry.Request.Call))
	})
}

// session is the one that the wrapper has named, if that is in this home.
func (b *Box) session(request policy.Request) (box.Session, bool) {
	path := request.Env[box.SessionVariable]
	return box.Session(path), !b.dryRun && filepath.Dir(path) == box.Sessions(b.home) && filepath.Clean(path) == path
}

func (b *Box) plan(ctx context.Context, request policy.Request, layers *layer.Stack) (box.Plan, error) {
	limits, err := b.Limits(ctx, layers)
	if _, ok := errors.AsType[untrustedError](err); ok && ctx.Err() == nil {
		layers.Project.Err, layers.Warnings = err, append(layers.Warnings, layer.BrokenProject(err))
	} else if err != nil {
		return box.Plan{}, err
	}
	plan := box.Plan{Limits: limits, Home: layers.Context.Home, Workspaces: layers.Context.Workspaces}
	// These run outside the box. Building ttw in a checkout is ordinary work, though.
	for _, name := range []string{"ttw-hook", "ttw-box", "ttw-guard", "runner"} {
		path, err := launch.Program(name)
		if err == nil && !slices.ContainsFunc(plan.Workspaces, func(folder string) bool { return strings.HasPrefix(path, folder+"/") }) {
			plan.Limits.Protect = append(slices.Clip(plan.Limits.Protect), path)
		}
	}
	asked := policy.Request{
		Agent: request.Agent, Session: request.Session, Tool: "proxy", Workspace: request.Workspace,
		Mode: request.Mode, Preset: preset, Env: maps.Clone(request.Env),
	}
	delete(asked.Env, box.SessionVariable)
	if len(layers.Base.Workspaces) > 0 {
		asked.Workspace, plan.Worktrees = layers.Base.Workspaces[0], layers.Base.Workspaces[1:]
	}
	plan.Request, err = json.Marshal(asked)
	return plan, err
}

// Check runs the self-test anew, if the layers ask for the box.
func (b *Box) Check(ctx context.Context, layers *layer.Stack) error {
	if layers.Context.Preset != preset {
		return nil
	}
	_, err := box.SelfTest(ctx, b.home, b.config().Contained.Bubblewrap)
	if err != nil {
		return fmt.Errorf("the contained preset is not in force, so verdicts are those of edit: %w", err)
	}
	return nil
}
