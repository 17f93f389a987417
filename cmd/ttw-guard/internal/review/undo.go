package review

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy/undo"
)

// How much is shown: files under a listed call, and the files and lines of an undo, short of --show.
const listedFiles, undoneFiles, diffLines = 5, 200, 200

// Undoable lists calls, oldest first, each with what it changed. A heading marks where a session or a turn begins.
func Undoable(root string, entries []*undo.Entry, total int) string {
	if total == 0 {
		return "No call has changed files in " + terminal.Inert(root) + ".\n"
	}
	var b strings.Builder
	if earlier := total - len(entries); earlier > 0 {
		fmt.Fprintf(&b, "(%d earlier; -n 0 lists all)\n", earlier)
	}
	last := ""
	for _, e := range entries {
		if group := turnOf(e); group != last && !e.Between {
			last = group
			if b.Len() > 0 {
				b.WriteString("\n")
			}
			b.WriteString(group)
		}
		b.WriteString(heading(e) + files(e.Changes(), listedFiles, undo.Change.Kind))
	}
	return b.String() + "\n`ttw-guard undo ID` takes back a call in " + terminal.Inert(root) + ", and with --turn its whole turn.\n"
}

// turnOf is empty for an undo, which is in no session.
func turnOf(e *undo.Entry) string {
	const shortID = 8
	if e.Undoes != "" {
		return ""
	}
	session := []rune(cmp.Or(e.Session, "-"))
	return terminal.Inert(fmt.Sprintf("Session %s, turn %d", string(session[:min(len(session), shortID)]), e.Turn)) + "\n"
}

func heading(e *undo.Entry) string {
	text := firstLine(e.Text)
	if e.Between {
		text = "(between calls: by you, or a background job)"
	}
	if e.Undone {
		text += "  (undone)"
	} else if e.Unsure != "" {
		text += "  (unsure)"
	}
	return terminal.Inert(fmt.Sprintf("%s  %s  %-8s %s", e.ID, e.Time.Local().Format(time.DateTime), cmp.Or(e.Agent, "-"), text)) + "\n"
}

// firstLine leaves out a here-document or a script, which would hide the files.
func firstLine(text string) string {
	if line, _, more := strings.Cut(strings.TrimSpace(text), "\n"); more {
		return line + " …"
	}
	return text
}

// files gives a line to each of the first changes.
func files(changes []undo.Change, limit int, word func(undo.Change) string) string {
	var b strings.Builder
	for _, c := range changes[:min(limit, len(changes))] {
		fmt.Fprintf(&b, "    %-8s %s\n", word(c), terminal.Inert(c.Path))
		for _, line := range c.Details {
			fmt.Fprintf(&b, "             %s\n", terminal.Inert(line))
		}
	}
	if more := len(changes) - limit; more > 0 {
		fmt.Fprintf(&b, "    and %d more\n", more)
	}
	return b.String()
}

// summary gives a plan's calls, the files that it changes and leaves, and its doubts.
func summary(plan undo.Plan, limit int, word func(undo.Change) string) string {
	var b strings.Builder
	for _, e := range plan.Entries {
		b.WriteString(heading(e))
	}
	b.WriteString(files(plan.Changes(), limit, word))
	for _, file := range plan.Left {
		fmt.Fprintf(&b, "    left alone: %s (%s)\n", terminal.Inert(file.Path), terminal.Inert(file.Reason))
	}
	if len(plan.Changes())+len(plan.Left) == 0 {
		b.WriteString("    its files are already as they were\n")
	}
	for _, reason := range plan.Unsure() {
		fmt.Fprintf(&b, "    unsure: %s\n", terminal.Inert(reason))
	}
	return b.String()
}

// UndoPlan shows what an undo would do: the difference, which whole leaves uncut, and then each file.
func UndoPlan(plan undo.Plan, diff string, whole bool) string {
	limit := len(plan.Changes())
	if !whole {
		limit = undoneFiles
		if lines := strings.SplitAfterN(diff, "\n", diffLines+1); len(lines) > diffLines && lines[diffLines] != "" {
			diff = strings.Join(lines[:diffLines], "") + "… (--show prints all of it)\n"
		}
	}
	var b strings.Builder
	for line := range strings.Lines(diff) {
		parts := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for i := range parts {
			parts[i] = terminal.Inert(parts[i])
		}
		b.WriteString(strings.Join(parts, "\t") + "\n")
	}
	if diff != "" {
		b.WriteString("\n")
	}
	return b.String() + summary(plan, limit, undo.Change.Action)
}

// Undone says what an undo did. latest is whether nobody named the call.
func Undone(plan undo.Plan, latest bool) string {
	text := "Nothing was changed for "
	if plan.ID != "" {
		text = "Took back "
	}
	if len(plan.Entries) > 1 {
		text += fmt.Sprintf("%d calls:\n", len(plan.Entries))
	}
	text += summary(plan, undoneFiles, undo.Change.Outcome)
	if plan.ID != "" {
		text += fmt.Sprintf("`ttw-guard undo %s` reverses this.\n", plan.ID)
	}
	if len(plan.Left) > 0 {
		text += "The rest can still be undone."
		if plan.Forcible() {
			text += " --force also replaces what has been edited since, and that too can be reversed."
		}
		text += "\n"
	}
	if latest && len(plan.Later) > 0 {
		text += fmt.Sprintf("Later changes that were no call's stay: `ttw-guard undo %s --show` has the last of them.\n", plan.Later[0].ID)
	}
	return text
}
