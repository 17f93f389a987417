package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// Summary counts records.
type Summary struct {
	Decisions int   `json:"decisions"`
	Approvals int   `json:"approvals"`
	Verdicts  tally `json:"verdicts"`
	Agents    tally `json:"agents"`
	Rules     tally `json:"rules"`           // those that asked or denied
	Trial     tally `json:"trial,omitempty"` // what the layers with `enforce: false` would have changed, and by which rules
}

type tally map[string]int

// NewSummary makes an empty summary.
func NewSummary() *Summary {
	return &Summary{Verdicts: tally{}, Agents: tally{}, Rules: tally{}, Trial: tally{}}
}

// Add counts a record.
func (s *Summary) Add(r audit.Record) {
	if r.Event == audit.EventApproval {
		s.Approvals++
	}
	if r.Event != audit.EventDecision {
		return
	}
	s.Decisions++
	s.Verdicts[string(r.Verdict)]++
	s.Agents[cmp.Or(r.Agent, "-")]++
	if r.Trial != nil {
		s.Trial[fmt.Sprintf("%s -> %s%s", r.Verdict, r.Trial.Verdict, ruleList(r.Trial.Verdict, r.Trial.Findings))]++
	}
	if r.Verdict.Stricter(policy.Defer) {
		for _, rule := range deciding(r.Verdict, r.Findings) {
			s.Rules[rule]++
		}
	}
}

// Line gives the totals.
func (s *Summary) Line() string {
	line := fmt.Sprintf("%s: %d allow, %d defer, %d ask, %d deny; %s", plural(s.Decisions, "decision"),
		s.Verdicts["allow"], s.Verdicts["defer"], s.Verdicts["ask"], s.Verdicts["deny"], plural(s.Approvals, "approval"))
	changed := 0
	for _, count := range s.Trial {
		changed += count
	}
	if changed > 0 {
		line += fmt.Sprintf("; %d would change if all were enforced", changed)
	}
	return line
}

// String gives the totals, and the tables.
func (s *Summary) String() string {
	return s.Line() + "\n" + s.Agents.table("By agent") + s.Rules.table("Rules that asked or denied") +
		s.Trial.table("What the layers and rules in audit mode would have changed")
}

// ranked lists the keys, most frequent first.
func (t tally) ranked() []string {
	return slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], cmp.Compare(a, b)) })
}

func (t tally) table(title string) string {
	if len(t) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s\n", title)
	for _, key := range t.ranked() {
		fmt.Fprintf(&b, "%7d  %s\n", t[key], terminal.Inert(key))
	}
	return b.String()
}
