package guard

import (
	"context"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/judge"
	"github.com/terminal-to-web/ttw/policy/guard/internal/record"
)

// HandOver judges one command of a sandboxed call that asks to run outside, and records the decision.
// It is an allow if the rules give one, or if the person approved the command as part of its call.
func (g *Guard) HandOver(ctx context.Context, handover policy.Handover) (passage policy.Passage) {
	began := time.Now()
	entry := audit.Entry{Request: handover.Request}
	entry.Decision = safely(func() (policy.Decision, error) {
		layers, err := g.load(ctx, entry.Request)
		if err != nil {
			return policy.Decision{}, err
		}
		entry.Request.Mode, entry.Context = layers.Mode, layers.Base
		entry.Context.Box = policy.BoxOutside
		result, err := g.judge(ctx, layers, &entry)
		switch {
		case err != nil:
			return policy.Decision{}, err
		case !result.Leaves:
			passage.Stay = true
		case result.Decision.Verdict != policy.Allow && judge.Granted(ctx, layers, handover.Grant, result.Decision, entry.Actions):
			result.Decision, entry.Note = record.Approved(result.Decision)
		default:
			result.Decision, entry.Note = g.recorder.Unblocked(result, entry.Request)
		}
		return result.Decision, nil
	})
	entry.Duration = time.Since(began)
	if !passage.Stay {
		passage.Decision = g.recorder.Decision(ctx, entry)
	}
	return passage
}
