// Package guard decides on tool calls. It is the facade of one pipeline: load
// the layers of policy, find the call's facts, judge them, and record the
// decision. A program that embeds it starts with [New] and [Guard.Decide].
package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/guard/internal/history"
	"github.com/terminal-to-web/ttw/policy/guard/internal/judge"
	"github.com/terminal-to-web/ttw/policy/guard/internal/record"
	"github.com/terminal-to-web/ttw/policy/guard/internal/sources"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/sandbox/planner"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/policy/undo"
)

// The layers, as findings and revisions name them.
const (
	Builtin = layer.Builtin
	Org     = layer.Org
	User    = layer.User
	Project = layer.Project
)

// Presets lists the built-in layer's presets, the default first.
func Presets() []string { return slices.Clone(layer.Presets) }

// Home is the absolute path of a ttw home, the folder that holds a user's
// config, policy and records. Convert a string to name one: Home(path).
type Home = home.Dir

// FindHome returns the home that ttw's own programs use: TTW_HOME, else ~/.ttw. It creates nothing.
func FindHome() (Home, error) { return home.Find("") }

// Options says what a guard is for. The zero value suits a process that decides once.
type Options struct {
	// Draft is a folder of policy to try in place of the layer DraftLayer. When
	// that is empty it replaces the project's, if it is that folder, else the user's.
	Draft      string
	DraftLayer string

	DryRun  bool // a one-time approval counts but is not used up
	Service bool // the process lives long enough to talk to a collector
}

func (o Options) storesNothing() bool { return o.DryRun || o.Draft != "" }

// Guard decides for one ttw home. It sees every change to the home's config
// and policy by itself, and is safe for concurrent use.
type Guard struct {
	home      Home
	options   Options
	sources   *sources.Loader
	planner   *planner.Planner
	snapshots undo.Keeper
	recorder  record.Recorder
	calls     openCalls
	secrets   *lru.Cache[string, *secrets.Known] // by workspace
	history   *history.Store
	questions *lru.Cache[string, question] // by decision
}

// New returns a guard. It reads nothing until it is asked something.
func New(dir Home, options Options) *Guard { return newGuard(dir, options, sources.SystemConfig{}) }

func newGuard(dir Home, options Options, system sources.SystemConfig) *Guard {
	loader := sources.New(dir, sources.Options{Draft: options.Draft, DraftLayer: options.DraftLayer, System: system})
	known, _ := lru.New[string, *secrets.Known](keptWorkspaces) // the size is valid
	questions, _ := lru.New[string, question](keptQuestions)
	return &Guard{
		home: dir, options: options, sources: loader, secrets: known, questions: questions,
		history:   &history.Store{Home: dir, DryRun: options.storesNothing()},
		planner:   planner.New(dir, loader.Config, options.storesNothing()),
		snapshots: undo.Keeper{Home: dir, DryRun: options.storesNothing()},
		recorder:  record.Recorder{Home: dir, Config: loader.Config, DryRun: options.DryRun, Service: options.Service},
	}
}

// Prepare does ahead of time what would otherwise slow the next decision. In a
// service it also starts sending the records that wait for the collector.
func (g *Guard) Prepare() error {
	return errors.Join(g.sources.Prepare(), g.recorder.Audit(func(*audit.Log) error { return nil }))
}

// Refresh fetches the org bundle, if there is one, when a poll is due or force
// is set. A bad or missing bundle is no error here: decisions and the status report it.
func (g *Guard) Refresh(ctx context.Context, force bool) error { return g.sources.Refresh(ctx, force) }

// RecordApproval adds a person's answer to the audit log.
func (g *Guard) RecordApproval(approval policy.Approval) error {
	g.snapshotAnswer(approval)
	err := g.recorder.Audit(func(log *audit.Log) error { return log.Approval(approval) })
	return errors.Join(err, g.answered(approval.Decision, approval.Choice))
}

// RecordEvent adds something else that a person did to the audit log: a pause, an undo or a trust.
func (g *Guard) RecordEvent(event, note string) error {
	return g.recorder.Audit(func(log *audit.Log) error { return log.Event(audit.Event(event), note) })
}

// Close hands the last records to the collector, if there is one.
func (g *Guard) Close(ctx context.Context) error {
	return g.recorder.Close(ctx)
}

// Decide judges a request and records the decision. Whatever goes wrong, the
// answer is a deny that names the cause. A decision under a draft is not recorded.
func (g *Guard) Decide(ctx context.Context, request policy.Request) policy.Decision {
	entry := g.entry(ctx, request)
	if g.options.Draft != "" {
		return entry.Decision
	}
	return g.recorder.Decision(ctx, entry)
}

// entry judges a request.
func (g *Guard) entry(ctx context.Context, request policy.Request) audit.Entry {
	began := time.Now()
	entry := audit.Entry{Request: request}
	entry.Decision = safely(func() (policy.Decision, error) { return g.decide(ctx, began, &entry) })
	entry.Duration = time.Since(began)
	return entry
}

// Refuse records and denies a request that could not be read.
func (g *Guard) Refuse(ctx context.Context, request policy.Request, cause error) policy.Decision {
	return g.recorder.Decision(ctx, audit.Entry{Request: request, Decision: policy.Failure(cause)})
}

// decide takes the steps of docs/architecture.md. It fills in the entry as it
// goes, so that a failure is recorded with what was known by then.
func (g *Guard) decide(ctx context.Context, began time.Time, entry *audit.Entry) (policy.Decision, error) {
	layers, err := g.load(ctx, entry.Request)
	if err != nil {
		return policy.Decision{}, err
	}
	entry.Request.Mode, entry.Context = layers.Mode, layers.Base

	result, err := g.judge(ctx, layers, entry)
	if err != nil {
		return policy.Decision{}, err
	}
	result, err = g.keepForUndo(ctx, began, layers, entry, result)
	if err != nil || g.options.Draft != "" {
		return result.Decision, err
	}

	// A one-time approval is spent last, and only for a caller that still waits for the answer.
	if err := context.Cause(ctx); err != nil {
		return policy.Decision{}, err
	}
	grant := judge.Grant(result.Decision, entry.Actions)
	result.Decision = askIfUnprompted(result.Decision, entry.Request)
	result.Decision, entry.Note = g.recorder.Unblocked(result, entry.Request)
	result.Decision.ID = audit.NewID()
	if err := g.remember(entry, result.Flows, result.Decision); err != nil {
		return policy.Decision{}, err
	}
	if result.Decision.Verdict != policy.Deny {
		if result.Outside {
			entry.Context.Box = policy.BoxOutside
		}
		call := planner.Call{Request: entry.Request, Actions: entry.Actions, Grant: grant, Outside: result.Outside}
		if err := g.planner.Announce(ctx, call, layers); err != nil {
			return policy.Decision{}, err
		}
	}
	g.open(layers, entry, result.Decision)
	return result.Decision, nil
}

// load returns the layers that a request falls under, and whether its commands run in the sandbox.
func (g *Guard) load(ctx context.Context, request policy.Request) (*layer.Stack, error) {
	layers, err := g.sources.Load(ctx, request)
	if err != nil {
		return nil, err
	}
	g.planner.Enter(ctx, request, layers)
	return layers, nil
}

// judge finds the facts of the entry's request, and judges them.
func (g *Guard) judge(ctx context.Context, layers *layer.Stack, entry *audit.Entry) (judge.Result, error) {
	call, err := g.find(entry.Request, layers)
	if err != nil {
		return judge.Result{}, err
	}
	entry.Actions, entry.Context.Git, entry.Context.History = call.Actions, call.Git, call.History
	result, err := judge.Judge(ctx, layers, call)
	entry.Mask = masking(g.knownSecrets(entry.Request, layers), call.Flows.Passwords)
	withExcerpts(result.Decision.Findings, call.Flows.Excerpts, entry.Mask)
	return result, err
}

// keepForUndo takes a snapshot for a call that may run. If that fails, the verdict must not rely on one.
func (g *Guard) keepForUndo(ctx context.Context, began time.Time, layers *layer.Stack, entry *audit.Entry, result judge.Result) (judge.Result, error) {
	denied := result.Decision.Verdict == policy.Deny
	if denied && (g.options.Draft != "" || !g.recorder.Lifts(result, entry.Request)) {
		return result, nil
	}
	failure := g.snapshot(ctx, began, layers, entry, result.Decision.Verdict)
	switch {
	case failure == nil:
		return result, nil
	case denied:
		result.Decision.Warnings = append(result.Decision.Warnings, failure.Error())
		return result, nil
	}
	return g.judge(ctx, withoutSnapshot(layers, failure), entry)
}

// Facts is a call as it was recorded.
type Facts struct {
	Actions []policy.Action
	Context policy.Context // before the layers added to it
	Mode    policy.Mode
}

// Judge decides on recorded facts under the layers as they are now. It records
// nothing, and neither a pause nor a one-time approval counts.
func (g *Guard) Judge(ctx context.Context, recorded Facts) policy.Decision {
	return safely(func() (policy.Decision, error) {
		layers, err := g.sources.Stack(ctx, recorded.Context, recorded.Mode)
		if err != nil {
			return policy.Decision{}, err
		}
		result, err := judge.Judge(ctx, layers, facts.Facts{Actions: recorded.Actions, Git: recorded.Context.Git, History: recorded.Context.History})
		return result.Decision, err
	})
}

// Input returns what the built-in layer is given for a request.
func (g *Guard) Input(ctx context.Context, request policy.Request) ([]policy.Action, policy.Context, error) {
	layers, err := g.load(ctx, request)
	if err != nil {
		return nil, policy.Context{}, err
	}
	call, err := g.find(request, layers)
	layers.Context.Git, layers.Context.History = call.Git, call.History
	return call.Actions, layers.Context, err
}

// safely turns an error or a panic into a deny.
func safely(decide func() (policy.Decision, error)) (decision policy.Decision) {
	defer func() {
		if cause := recover(); cause != nil {
			decision = policy.Failure(fmt.Errorf("the guard crashed on this call: %v", cause))
		}
	}()
	decision, err := decide()
	if err != nil {
		return policy.Failure(err)
	}
	return decision
}
