// Package review reads the audit log for a person: it shows records, sums them
// up, replays them under another policy, and suggests what to allow.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

const maxShown = 200 // characters of a command in a row; the JSON has it all

// Header names the columns of a [Row].
const Header = "TIME                 VERDICT  AGENT       SESSION   CALL  [RULES]"

// Row shows a record on one line: when, what came of it, agent, session, what, and by which rules.
func Row(r audit.Record) string {
	outcome := cmp.Or(string(r.Verdict), string(r.Event))
	row := fmt.Sprintf("%s  %-8s %-11s %-8.8s  %s",
		r.Time.Local().Format(time.DateTime), outcome, cmp.Or(r.Agent, "-"), cmp.Or(r.Session, "-"), subject(r))
	return terminal.Inert(row + ruleList(r.Verdict, r.Findings) + parenthesis(r) + auditOnly(r.Trial))
}

// Reasons is what follows a row to say why: a line for each reason behind the verdict.
func Reasons(r audit.Record) string {
	var lines []string
	for _, f := range r.Findings {
		if line := "\n    " + terminal.Inert(f.Reason); !r.Verdict.Stricter(f.Verdict) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "")
}

func parenthesis(r audit.Record) string {
	if r.Note == "" || r.Event != audit.EventDecision {
		return ""
	}
	return "  (" + r.Note + ")"
}

func auditOnly(trial *policy.Trial) string {
	if trial == nil {
		return ""
	}
	return "  if enforced: " + string(trial.Verdict) + ruleList(trial.Verdict, trial.Findings)
}

// ruleList names the rules that made a verdict.
func ruleList(verdict policy.Verdict, findings []policy.Finding) string {
	if rules := deciding(verdict, findings); len(rules) > 0 {
		return "  [" + strings.Join(rules, ", ") + "]"
	}
	return ""
}

func deciding(verdict policy.Verdict, findings []policy.Finding) (rules []string) {
	for _, f := range findings {
		if !verdict.Stricter(f.Verdict) && !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// subject says what a record is about.
func subject(r audit.Record) string {
	text := r.Command
	switch {
	case r.Approval != nil:
		a := r.Approval
		text = words(a.Choice, "via", a.Via+":", a.Tool, a.Origin, "for decision", a.Decision)
	case r.Outcome != nil:
		return words(r.Command, result(*r.Outcome))
	case r.Event != audit.EventDecision:
		text = r.Note
	case text == "" && len(r.Actions) > 0:
		var all []string
		for _, a := range r.Actions {
			all = append(all, words(a.Op, cmp.Or(a.Path, a.Written), a.Method, a.URL, a.Server, a.Tool, a.Target, cmp.Or(a.Destination, a.Origin)))
		}
		text = strings.Join(all, "; ")
	case text == "" && len(r.Findings) > 0:
		text = words(r.Tool, r.Findings[0].Reason) // a call that could not be read
	}
	if runes := []rune(text); len(runes) > maxShown {
		return string(runes[:maxShown]) + "…"
	}
	return text
}

// result says what came of a call.
func result(o audit.Outcome) string {
	const few = 10
	text := "done"
	if o.Exit != nil {
		text = fmt.Sprintf("exit status %d", *o.Exit)
	} else if o.Failed {
		text = "failed"
	}
	if o.Approved {
		text = "approved at the agent's prompt; " + text
	}
	if shown := min(len(o.Changed), few); shown > 0 {
		text += "; changed " + strings.Join(o.Changed[:shown], ", ")
		if more := len(o.Changed) - shown + o.More; more > 0 {
			text += fmt.Sprintf(" and %d more", more)
		}
	}
	if len(o.Hosts) > 0 {
		text += "; reached " + strings.Join(o.Hosts, ", ")
	}
	return text
}

func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
