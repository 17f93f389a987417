// Package planner is the guard's side of the shell wrapper. Before a call is judged under the contained preset it makes
// sure of the sandbox, or falls back to the edit preset. Under every preset it then leaves the call's plan for the wrapper.
package planner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

const (
	preset   = "contained"
	fallback = "edit"
)

// systemProgram is a path by which a call may name a program, and still have the rules know it.
var systemProgram = regexp.MustCompile(`^(/usr(/local)?|/opt/homebrew)?/s?bin/[\w.-]+$`)

// Planner prepares the sandbox for one ttw home.
type Planner struct {
	home   home.Dir
	config func() config.Config
	dryRun bool // nothing is about to run

	limits *lru.Cache[string, sandbox.Limits]
}

// New returns the planner of a home.
func New(dir home.Dir, settings func() (config.Config, bool), dryRun bool) *Planner {
	limits, _ := lru.New[string, sandbox.Limits](keptLimits) // the size is valid
	return &Planner{home: dir, config: func() config.Config { c, _ := settings(); return c }, dryRun: dryRun, limits: limits}
}

// Enter puts the sandbox into the layers' context, if the call will run in it.
func (p *Planner) Enter(ctx context.Context, request policy.Request, layers *layer.Stack) {
	saved := p.save(request, layers)
	if layers.Context.Preset != preset {
		return
	}
	err := saved
	if err == nil {
		err = p.enter(ctx, request, layers)
	}
	if err == nil {
		return
	}
	for s := layers; s != nil; s = s.Trial {
		s.Base.Preset, s.Context.Preset = fallback, fallback
	}
	layers.Warnings = append(layers.Warnings, fmt.Sprintf("the contained preset is not in force, so verdicts are those of edit: %v", err))
}

// save keeps what the session's calls have in common, for the commands that no hook announces.
func (p *Planner) save(request policy.Request, layers *layer.Stack) error {
	session, wrapped := p.session(request)
	if !wrapped {
		return nil
	}
	state := sandbox.State{Hooked: request.Tool != sandbox.ShellTool, Contained: layers.Context.Preset == preset}
	if old := session.State(); old.Hooked && old.Request.Session == request.Session {
		state.Hooked = true
	}
	state.Request = policy.Request{Agent: request.Agent, Session: request.Session, Workspace: request.Workspace, Mode: request.Mode, Preset: request.Preset}
	if len(layers.Base.Workspaces) > 0 {
		state.Request.Workspace = layers.Base.Workspaces[0]
	} else if state.Request.Workspace == "" {
		state.Request.Workspace = request.Cwd // it has none, and gets none by a cd
	}
	if session.Save(state) != nil {
		return fmt.Errorf("cannot write to %s: free some space on its disk", session)
	}
	return nil
}

func (p *Planner) enter(ctx context.Context, request policy.Request, layers *layer.Stack) error {
	_, wrapped := p.session(request)
	if hooked := request.Env[sandbox.SessionVariable] != "" && !p.dryRun; hooked && !wrapped {
		return agents.Named(request.Agent).Unwrapped()
	}
	if _, err := sandbox.Certain(ctx, p.home, p.config().Contained.Bubblewrap); err != nil || !runsInShell(request, wrapped) {
		return err
	}
	for _, folder := range agents.Named(request.Agent).AddedFolders(request, layers.Context.Home) {
		for s := layers; s != nil && len(s.Context.Workspaces) > 0 && !slices.Contains(s.Context.Workspaces, folder); s = s.Trial {
			s.Context.Workspaces = append(slices.Clip(s.Context.Workspaces), folder)
		}
	}
	if wrapped {
		if _, err := p.soundLimits(ctx, layers); err != nil {
			return err
		}
		if request.Tool != sandbox.ShellTool {
			layers.Warnings = append(layers.Warnings, p.Advice(request, layers)...)
		}
	}
	for s := layers; s != nil; s = s.Trial {
		s.Base.Box, s.Context.Box, s.OrgContext.Box = policy.BoxInside, policy.BoxInside, policy.BoxInside
	}
	return nil
}

// soundLimits goes on without the limits of a project that is not trusted, if those fail.
func (p *Planner) soundLimits(ctx context.Context, layers *layer.Stack) (sandbox.Limits, error) {
	limits, err := p.Limits(ctx, layers)
	if _, ok := errors.AsType[untrustedError](err); !ok || ctx.Err() != nil {
		return limits, err
	}
	if layers.Project.Err == nil {
		layers.Project.Err, layers.Warnings = err, append(layers.Warnings, layer.BrokenProject(err))
	}
	return limits, nil
}

// runsInShell reports whether all that the call does is done by a shell that the wrapper starts.
func runsInShell(request policy.Request, wrapped bool) bool {
	return request.Command != "" && (!wrapped || agents.Named(request.Agent).Wraps(request.Tool)) &&
		!slices.ContainsFunc(request.Actions, func(a policy.Action) bool { return a.Kind != policy.KindTool })
}

// Call is a call that has been judged, and may run.
type Call struct {
	Request policy.Request
	Actions []policy.Action
	Grant   policy.Grant
	Outside bool // the whole of it runs with no sandbox
}

// Announce leaves a call's plan for the wrapper, if that will start it.
func (p *Planner) Announce(ctx context.Context, call Call, layers *layer.Stack) error {
	session, wrapped := p.session(call.Request)
	if !wrapped || !runsInShell(call.Request, true) {
		return nil
	}
	plan, err := p.plan(ctx, call, layers)
	if err == nil {
		err = session.Announce(call.Request.Command, plan)
	}
	if err != nil {
		return fmt.Errorf("cannot prepare the command's start: %w", err)
	}
	return nil
}

// Withdraw drops the plan of a call that has ended, in case it never started.
func (p *Planner) Withdraw(request policy.Request) {
	if session, wrapped := p.session(request); wrapped && request.Command != "" {
		session.Withdraw(request.Command, request.Call)
	}
}

// Heard drops the plans of the calls that never started, as a turn begins or ends.
func (p *Planner) Heard(request policy.Request) {
	if session, wrapped := p.session(request); wrapped {
		session.WithdrawAll()
	}
}

// session is the one that the wrapper has named, if that is in this home.
func (p *Planner) session(request policy.Request) (sandbox.Session, bool) {
	path := request.Env[sandbox.SessionVariable]
	return sandbox.Session(path), !p.dryRun && filepath.Dir(path) == sandbox.Sessions(p.home) && filepath.Clean(path) == path
}

func (p *Planner) plan(ctx context.Context, call Call, layers *layer.Stack) (sandbox.Plan, error) {
	request, sandboxed := call.Request, layers.Context.Box != "" && !call.Outside
	limits, err := p.soundLimits(ctx, layers)
	if err != nil && sandboxed {
		return sandbox.Plan{}, err
	}
	plan := sandbox.Plan{Call: request, Limits: limits, Home: layers.Context.Home, Workspaces: layers.Context.Workspaces}
	plan.Call.Command, plan.Call.Actions, plan.Call.Input = "", nil, nil
	if !sandboxed {
		plan.Limits = sandbox.Limits{Hide: limits.Hide, Mask: limits.Mask} // what masking goes by
		return plan, nil
	}
	if plan.Program, err = sandbox.Certain(ctx, p.home, p.config().Contained.Bubblewrap); err != nil {
		return plan, err
	}
	plan.Grant = call.Grant
	plan.Grant.Commands = slices.DeleteFunc(call.Grant.Commands, func(a policy.Action) bool { return !limits.Handover.Shimmed(path.Base(a.Argv[0])) })
	for _, a := range call.Actions {
		if a.Source == nil && !a.Remote && len(a.Argv) > 0 && systemProgram.MatchString(a.Argv[0]) && limits.Handover.Shimmed(path.Base(a.Argv[0])) {
			plan.Named = append(plan.Named, a.Argv[0])
		}
	}
	// These run outside the sandbox. Building ttw in a checkout is ordinary work, though.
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
	delete(asked.Env, sandbox.SessionVariable)
	if len(layers.Base.Workspaces) > 0 {
		asked.Workspace, plan.Worktrees = layers.Base.Workspaces[0], unnamed(layers.Base.Workspaces[1:], call.Actions)
	}
	plan.Request, err = json.Marshal(asked)
	return plan, err
}

// unnamed lists the worktrees that a call does not name. No snapshot holds those.
func unnamed(worktrees []string, actions []policy.Action) []string {
	return slices.DeleteFunc(slices.Clone(worktrees), func(worktree string) bool {
		in := func(path string) bool { return pathname.Within(path, worktree) }
		return slices.ContainsFunc(actions, func(a policy.Action) bool { return in(a.Dir) || in(a.Path) })
	})
}

// Check names each supervisor that has frozen, and runs the self-test anew if the layers ask for the sandbox.
func (p *Planner) Check(ctx context.Context, layers *layer.Stack) (problems []string) {
	for _, session := range sandbox.AllSessions(p.home) {
		if _, err := session.Jobs(ctx); err != nil {
			problems = append(problems, err.Error())
		}
	}
	if layers.Context.Preset != preset {
		return problems
	}
	if _, err := sandbox.SelfTest(ctx, p.home, p.config().Contained.Bubblewrap); err != nil {
		problems = append(problems, fmt.Sprintf("the contained preset is not in force, so verdicts are those of edit: %v", err))
	}
	return problems
}
