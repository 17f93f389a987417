// Package explain lays out a decision for a person at a terminal.
package explain

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

const (
	maxFindings = 10
	margin      = 30 // columns of a long line that are shown on each side of the underlined part
	maxSpan     = 100
)

var meanings = map[policy.Verdict]string{
	policy.Allow: "this runs without a prompt",
	policy.Defer: "the agent's own permissions decide",
	policy.Ask:   "a person has to approve this",
	policy.Deny:  "this is blocked",
}

// Decision shows the verdict on a command and, for each finding that made it,
// the part of the command underlined, the rule and the safer way.
func Decision(command string, d policy.Decision) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", d.Verdict, meanings[d.Verdict])
	row := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&b, "  %s%s\n", label, terminal.Inert(text))
		}
	}
	shown := 0
	for _, f := range d.Findings {
		if f.Verdict != d.Verdict {
			continue
		}
		if shown++; shown > maxFindings {
			b.WriteString("\n  There are more findings; --json lists them.\n")
			break
		}
		b.WriteString("\n" + underline(command, f.Position))
		if s := f.Source; s != nil {
			row("", fmt.Sprintf("%s:%d: %s", s.File, s.Line, secrets.Text(s.Text)))
		}
		if f.Layer != "" {
			f.Rule += " (" + f.Layer + ")"
		}
		row("", f.Rule+": "+f.Reason)
		row("Safer: ", f.Hint)
	}
	for _, at := range d.Unjudged[:min(len(d.Unjudged), maxFindings)] {
		b.WriteString("\n" + underline(command, &at))
		row("", "No rule allows this, and none objects.")
	}
	if d.Trial != nil {
		b.WriteString("\nWith `enforce: false` taken out, it would be " + Decision(command, policy.Decision{Verdict: d.Trial.Verdict, Findings: d.Trial.Findings}))
	}
	if d.Code != "" || d.Regrade != "" {
		b.WriteString("\n")
	}
	row("To pass it once: ttw-guard allow-once ", d.Code)
	row("To override the rule, add to "+terminal.Inert(d.RegradeIn)+": ", d.Regrade)
	for _, warning := range d.Warnings {
		b.WriteString("\nwarning: " + terminal.Inert(warning) + "\n")
	}
	return b.String()
}

// underline shows the line on which a span starts, with marks under the span.
func underline(command string, at *policy.Position) string {
	if at == nil || at.Start < 0 || at.Start > at.End || at.Start >= len(command) {
		return ""
	}
	start := strings.LastIndexByte(command[:at.Start], '\n') + 1
	line, _, _ := strings.Cut(command[at.Start:], "\n")
	line = strings.TrimSuffix(line, "\r")
	length := min(at.End-at.Start, len(line))
	show := func(text string) string { return terminal.Inert(strings.ReplaceAll(text, "\t", " ")) }

	before, span, after := show(command[start:at.Start]), show(line[:length]), show(line[length:])
	if extra := ansi.StringWidth(before) - 2*margin; extra > 0 {
		before = ansi.TruncateLeft(before, extra+margin, "…")
	}
	if strings.Contains(strings.TrimSpace(command), "\n") {
		before = fmt.Sprintf("%d | %s", 1+strings.Count(command[:start], "\n"), before)
	}
	span, after = ansi.Truncate(span, maxSpan, "…"), ansi.Truncate(after, margin, "…")
	return fmt.Sprintf("  %s%s%s\n  %s%s\n", before, span, after,
		strings.Repeat(" ", ansi.StringWidth(before)), strings.Repeat("^", max(1, ansi.StringWidth(span))))
}
