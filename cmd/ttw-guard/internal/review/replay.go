package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// A Judge decides on a record's actions, in its context and mode. It fails when the policy does.
type Judge func(audit.Record) (policy.Decision, error)

// Flip is a call that two policies answer differently.
type Flip struct {
	Call     string           `json:"call"`
	From     policy.Verdict   `json:"from"`
	To       policy.Verdict   `json:"to"`
	Count    int              `json:"count"`
	IDs      []string         `json:"ids"`      // of the records
	Before   []policy.Finding `json:"before"`   // under today's policy
	Findings []policy.Finding `json:"findings"` // under the proposed one
}

// Replay compares two policies on recorded decisions. The recorded verdict plays
// no part, so what flips is due to the proposal and not to changes made since.
type Replay struct {
	Today, Proposed Judge

	replayed, skipped int
	flips             map[[3]string]*Flip
}

// Add replays one record.
func (p *Replay) Add(r audit.Record) error {
	if r.Event != audit.EventDecision {
		return nil
	}
	if !judgeable(r) {
		p.skipped++
		return nil
	}
	before, err := p.Today(r)
	if err != nil {
		return fmt.Errorf("today's policy cannot judge record %s: %w", r.ID, err)
	}
	after, err := p.Proposed(r)
	if err != nil {
		return fmt.Errorf("the proposed policy cannot judge record %s: %w", r.ID, err)
	}
	p.replayed++
	if before.Verdict == after.Verdict {
		return nil
	}
	if p.flips == nil {
		p.flips = map[[3]string]*Flip{}
	}
	key := [3]string{subject(r), string(before.Verdict), string(after.Verdict)}
	flip := cmp.Or(p.flips[key], &Flip{Call: key[0], From: before.Verdict, To: after.Verdict, Before: before.Findings, Findings: after.Findings})
	flip.Count, flip.IDs = flip.Count+1, append(flip.IDs, r.ID)
	p.flips[key] = flip
	return nil
}

func judgeable(r audit.Record) bool { return len(r.Actions) > 0 && r.Context != nil }

// Flips lists what would change: first what gets looser, which needs the closer look, then by frequency.
func (p *Replay) Flips() []*Flip {
	var flips []*Flip
	for _, flip := range p.flips {
		flips = append(flips, flip)
	}
	stricter := func(f *Flip) int {
		if f.To.Stricter(f.From) {
			return 1
		}
		return 0
	}
	slices.SortFunc(flips, func(a, b *Flip) int {
		return cmp.Or(stricter(a)-stricter(b), b.Count-a.Count, cmp.Compare(a.Call, b.Call), cmp.Compare(a.From+a.To, b.From+b.To))
	})
	return flips
}

// String lists the flips and sums them up.
func (p *Replay) String() string {
	var b strings.Builder
	var looser, stricter int
	for _, f := range p.Flips() {
		if f.To.Stricter(f.From) {
			stricter += f.Count
		} else {
			looser += f.Count
		}
		rules := ruleList(f.To, f.Findings)
		if was := deciding(f.From, f.Before); rules == "" && len(was) > 0 {
			rules = "  [was " + strings.Join(was, ", ") + "]"
		}
		fmt.Fprintf(&b, "%-5s -> %-5s %4dx  %s\n", f.From, f.To, f.Count, terminal.Inert(f.Call+rules))
	}
	fmt.Fprintf(&b, "%d of %s would flip: %d looser, %d stricter.\n", looser+stricter, plural(p.replayed, "decision"), looser, stricter)
	if p.skipped > 0 {
		fmt.Fprintf(&b, "Left out: %s with no actions to judge.\n", plural(p.skipped, "record"))
	}
	return b.String()
}
