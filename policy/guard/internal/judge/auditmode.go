package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/facts"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// withTrial notes in a decision what it would have been with the layers and rules in audit mode in force, if that is another verdict.
func withTrial(ctx context.Context, d policy.Decision, trial *layer.Stack, call facts.Facts) policy.Decision {
	if trial == nil {
		return d
	}
	if call.Trial != nil {
		call = *call.Trial
	}
	result, err := Judge(ctx, trial, call)
	if err != nil {
		d.Warnings = append(slices.Clip(d.Warnings), fmt.Sprintf("with what is in audit mode enforced, this call would be denied: %v", err))
	} else if would := result.Decision; would.Verdict != d.Verdict {
		d.Trial = &policy.Trial{Verdict: would.Verdict, Findings: would.Findings, Revisions: would.Revisions}
	}
	return d
}
