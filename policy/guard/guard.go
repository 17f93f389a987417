// Package guard decides: it finds a request's actions, evaluates each layer of
// policy on them, applies the permission mode, and records the decision.
package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/layer"
	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/internal/recent"
	"github.com/terminal-to-web/ttw/internal/watch"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// The layers, as findings and revisions name them.
const (
	Builtin = "builtin"
	Org     = "org"
	User    = "user"
	Project = "project"
)

const keptProjects = 16

// Options says what a guard is for. The zero value suits a process that decides once.
type Options struct {
	// Draft is a folder of policy to try in place of the layer DraftLayer. When
	// that is empty it replaces the project's, if it is that folder, else the user's.
	Draft      string
	DraftLayer string

	DryRun  bool // an allow-once pass counts but is not used up
	Service bool // the process lives long enough to talk to a collector
}

// Guard decides for one ttw home. It sees every change to the home's config
// and policy by itself, and is safe for concurrent use.
type Guard struct {
	home    home.Dir
	options Options
	system  systemConfig

	config   watch.Value[configState]
	grants   watch.Value[grantState]
	user     watch.Value[source]
	org      watch.Value[orgState]
	draft    func() (*layer.Layer, error)
	projects recent.Cache[string, *watch.Value[source]] // by workspace
	places   recent.Cache[userPlaces, policy.Context]

	fetching chan struct{} // holds a value while the org bundle is being fetched
	recorder recorder
}

// New returns a guard. It reads nothing until it is asked something.
func New(dir home.Dir, options Options) *Guard {
	g := &Guard{home: dir, options: options, system: systemConfig{path: systemConfigPath()}, fetching: make(chan struct{}, 1)}
	g.projects.Size, g.places.Size = keptProjects, keptProjects
	g.draft = sync.OnceValues(func() (*layer.Layer, error) {
		files, err := layer.ReadDir(options.Draft)
		if err != nil {
			return nil, err
		}
		return layer.Compile(files, options.Draft)
	})
	return g
}

// Prepare does ahead of time what would otherwise slow the next decision. In a
// service it also starts sending the records that wait for the collector.
func (g *Guard) Prepare() error {
	_, err := layer.Builtin()
	g.loadUser()
	return errors.Join(err, g.Audit(func(*audit.Log) error { return nil }))
}

// Decide judges a request and records the decision. Whatever goes wrong, the
// answer is a deny that names the cause. A decision under a draft is not recorded.
func (g *Guard) Decide(ctx context.Context, request policy.Request) policy.Decision {
	began := time.Now()
	entry := audit.Entry{Request: request}
	entry.Decision = safely(func() (policy.Decision, error) { return g.decide(ctx, &entry) })
	if g.options.Draft != "" {
		return entry.Decision
	}
	entry.Duration = time.Since(began)
	return g.record(ctx, entry)
}

// Refuse records and denies a request that could not be read.
func (g *Guard) Refuse(ctx context.Context, request policy.Request, cause error) policy.Decision {
	return g.record(ctx, audit.Entry{Request: request, Decision: policy.Failure(cause)})
}

// decide fills in the entry as it goes, so that a failure is recorded with what was known by then.
func (g *Guard) decide(ctx context.Context, entry *audit.Entry) (policy.Decision, error) {
	request := entry.Request
	s, err := g.stackFor(ctx, request)
	if err != nil {
		return policy.Decision{}, err
	}
	entry.Request.Mode, entry.Context = s.mode, s.base
	facts, err := s.facts(request)
	if err != nil {
		return policy.Decision{}, err
	}
	entry.Actions = facts.actions
	judged, err := s.judge(ctx, facts)
	if err != nil {
		return policy.Decision{}, err
	}
	decision := s.decision(judged)
	if decision.Verdict == policy.Defer {
		decision.Unjudged = judged.unjudged(facts.actions)
	}
	if g.options.Draft == "" {
		decision, entry.Note = g.withPasses(s, decision, judged.locked(), request)
	}
	return decision, nil
}

// Facts is a call as it was recorded.
type Facts struct {
	Actions []policy.Action
	Context policy.Context // before the layers added to it
	Mode    policy.Mode
}

// Judge decides on recorded facts under the layers as they are now. It records
// nothing, and neither a pause nor a pass counts.
func (g *Guard) Judge(ctx context.Context, recorded Facts) policy.Decision {
	return safely(func() (policy.Decision, error) {
		s, err := g.stack(ctx, recorded.Context, recorded.Mode)
		if err != nil {
			return policy.Decision{}, err
		}
		judged, err := s.judge(ctx, facts{actions: recorded.Actions})
		return s.decision(judged), err
	})
}

// Input returns what the built-in layer is given for a request.
func (g *Guard) Input(ctx context.Context, request policy.Request) ([]policy.Action, policy.Context, error) {
	s, err := g.stackFor(ctx, request)
	if err != nil {
		return nil, policy.Context{}, err
	}
	facts, err := s.facts(request)
	return facts.actions, s.context, err
}

// stackFor checks a request and gathers the layers that it falls under.
func (g *Guard) stackFor(ctx context.Context, request policy.Request) (*stack, error) {
	if !filepath.IsAbs(request.Cwd) {
		return nil, fmt.Errorf("the request's folder %q is not an absolute path", request.Cwd)
	}
	if request.Preset != "" && !slices.Contains(layer.Presets, request.Preset) {
		return nil, nearest.Unknown("preset", request.Preset, layer.Presets)
	}
	mode, err := policy.ParseMode(cmp.Or(string(request.Mode), request.Env["TTW_PERMISSION_MODE"]))
	if err != nil {
		return nil, err
	}
	base, err := g.surroundings(request)
	if err != nil {
		return nil, err
	}
	return g.stack(ctx, base, mode)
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
