// Package record is the last step of a decision: it applies a pause or a one-time approval,
// and writes the audit record before the caller has its answer.
package record

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// Recorder holds the audit log that suits the config. It is safe for concurrent use.
type Recorder struct {
	Home    home.Dir
	Config  func() (_ config.Config, fixedCollector bool)
	DryRun  bool // a one-time approval counts but is not used up
	Service bool // the process lives long enough to talk to a collector

	mu       sync.RWMutex
	log      *audit.Log
	settings config.Audit
	network  config.Network
}

func (r *Recorder) suits(settings config.Audit, network config.Network) bool {
	return r.log != nil && r.network == network && r.settings.RetentionDays == settings.RetentionDays &&
		r.settings.OTLP.Endpoint == settings.OTLP.Endpoint && maps.Equal(r.settings.OTLP.Headers, settings.OTLP.Headers)
}

// Audit calls use with the audit log, which stays open for that long.
func (r *Recorder) Audit(use func(*audit.Log) error) error {
	current, fixedCollector := r.Config()
	settings := current.Audit
	r.mu.RLock()
	if r.suits(settings, current.Network) {
		defer r.mu.RUnlock()
		return use(r.log)
	}
	r.mu.RUnlock()

	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.suits(settings, current.Network) {
		if old := r.log; old != nil {
			go old.Close(context.Background()) // what its collector does not take stays in the outbox
		}
		r.settings, r.network = settings, current.Network
		r.log = audit.Open(audit.Options{
			Home: r.Home, Retention: time.Duration(settings.RetentionDays) * 24 * time.Hour,
			Endpoint: settings.OTLP.Endpoint, Headers: settings.OTLP.Headers, Network: current.Network,
			// A service that was started on demand has none of the variables.
			Service: r.Service, FromEnv: r.Service && !fixedCollector,
		})
	}
	return use(r.log)
}

// Close hands the last records to the collector, if there is one.
func (r *Recorder) Close(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	log := r.log
	r.log = nil
	if log == nil {
		return nil
	}
	return log.Close(ctx)
}

// Decision writes the entry, and returns its decision as the caller should have it.
func (r *Recorder) Decision(ctx context.Context, entry audit.Entry) policy.Decision {
	return r.finish(ctx, entry, (*audit.Log).Decision)
}

// Draft is [Recorder.Decision] for a caller that writes the record's line itself.
func (r *Recorder) Draft(ctx context.Context, entry audit.Entry) (decision policy.Decision, line []byte, export bool) {
	decision = r.finish(ctx, entry, func(log *audit.Log, entry audit.Entry) (err error) {
		line, export, err = log.Draft(entry)
		return err
	})
	return decision, line, export
}

func (r *Recorder) finish(ctx context.Context, entry audit.Entry, write func(*audit.Log, audit.Entry) error) policy.Decision {
	if ctx.Err() != nil {
		return policy.Failure(context.Cause(ctx)) // the caller has gone, so nobody is told anything
	}
	if entry.Decision.ID == "" {
		entry.Decision.ID = audit.NewID()
	}
	decision := entry.Decision
	if decision.Code != "" {
		if err := offerPass(r.Home, entry); err != nil {
			decision.Code = ""
		}
	}
	if err := r.Audit(func(log *audit.Log) error { return write(log, entry) }); err != nil {
		return Unrecorded(decision, err)
	}
	return decision
}

// Unrecorded is what becomes of a decision whose record cannot be written.
func Unrecorded(decision policy.Decision, cause error) policy.Decision {
	warning := cause.Error() + "; nothing is allowed without a record, so the agent's own permissions decide"
	decision.Warnings = append(slices.Clip(decision.Warnings), warning)
	if decision.Verdict == policy.Allow {
		decision.Verdict = policy.Defer
	}
	return decision
}
