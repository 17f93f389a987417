package repl

import (
	"cmp"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/session"
)

// diffLines is how much of an edit its row shows. A card shows all of it.
const diffLines = 20

var toolMarks = map[string]string{
	session.Running:   accent.Render("●"),
	session.Done:      good.Render("✓"),
	session.Failed:    bad.Render("✗"),
	session.Denied:    bad.Render("⊘"),
	session.Cancelled: dim.Render("✗"),
}

var approvalWords = map[approval.Outcome]string{
	approval.Waiting:  "waiting for you",
	approval.Allowed:  "allowed by you",
	approval.Denied:   "denied by you",
	approval.TimedOut: "timed out",
	approval.Unasked:  "nobody to ask",
	session.ByMode:    "allowed by full-auto",
	session.ByGrant:   "allowed earlier",
	session.Skipped:   "skipped",
}

func drawTool(tool session.Tool) []string {
	head := toolMarks[tool.Status] + " " + bold.Render(oneLine(tool.Name))
	if tool.Summary != "" {
		head += " " + oneLine(tool.Summary)
	}
	blocked := tool.Verdict == policy.Deny
	switch words := approvalWords[tool.Approval]; {
	case blocked && tool.Approval != approval.Denied:
		head += "  " + bad.Render(oneLine("blocked "+tool.Rule))
	case words != "":
		head += "  " + dim.Render(words)
	case tool.Status == session.Cancelled:
		head += dim.Render("  cancelled")
	case tool.Verdict == policy.Allow:
		head += "  " + dim.Render(oneLine("allowed "+tool.Rule))
	}
	lines := []string{head}
	switch {
	case tool.Status == session.Cancelled:
	case blocked && tool.Reason != "":
		lines = append(lines, paragraph("  ", plain, tool.Reason)...)
		if tool.Hint != "" {
			lines = append(lines, paragraph("  ", dim, "Safer: "+tool.Hint)...)
		}
	case tool.Status == session.Done && tool.Diff != "":
		diff := drawDiff(tool.Diff)
		if len(diff) > diffLines {
			diff = append(diff[:diffLines], dim.Render("  …"))
		}
		lines = append(lines, diff...)
	case tool.Approval == session.Answered, tool.Status != session.Done && tool.Output != "":
		output := paragraph("  ", dim, tool.Output)
		lines = append(lines, output[:min(len(output), 4)]...)
	}
	if tool.AllowOnce == session.Offered {
		lines = append(lines, dim.Render("  /allow lets this call run once."))
	}
	return lines
}

func drawDiff(diff string) (lines []string) {
	for line := range strings.Lines(inert(diff)) {
		style := dim
		switch line[0] {
		case '+':
			style = good
		case '-':
			style = bad
		}
		lines = append(lines, "  "+style.Render(strings.TrimSuffix(line, "\n")))
	}
	return lines
}

var todoMarks = map[string]string{"in_progress": accent.Render("▸"), agent.Completed: good.Render("✓")}

func drawTodos(todos []agent.Todo) (lines []string) {
	for _, todo := range todos {
		lines = append(lines, "  "+cmp.Or(todoMarks[todo.Status], dim.Render("○"))+" "+oneLine(todo.Text))
	}
	return lines
}
