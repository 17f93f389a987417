package repl

import (
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/runner/session"
)

// feed turns a transcript that changes into lines that do not, since a terminal
// cannot take back what has scrolled away.
type feed struct {
	entries   []session.Entry
	next      int  // the first entry that is not wholly printed
	printed   int  // how many of its lines are
	afterTool bool // the last thing printed was a tool call
}

func (f *feed) put(entry session.Entry) {
	switch {
	case entry.ID == len(f.entries)+1:
		f.entries = append(f.entries, entry)
	case entry.ID >= 1 && entry.ID <= len(f.entries):
		if entry.ID-1 == f.next && entry.Kind != f.entries[f.next].Kind {
			f.printed = 0 // the notice that an answer was discarded follows what was printed of it
		}
		f.entries[entry.ID-1] = entry
	}
}

// take returns the lines that have become final.
func (f *feed) take() (lines []string) {
	for f.next < len(f.entries) {
		entry := f.entries[f.next]
		if entry.Tool.Status == session.Running {
			break
		}
		all := draw(entry)
		if entry.Streaming {
			all = all[:len(all)-1]
		}
		if f.printed < len(all) {
			if f.printed == 0 && !f.follows(entry) {
				lines = append(lines, "")
			}
			lines = append(lines, all[f.printed:]...)
			f.printed, f.afterTool = len(all), entry.Kind == session.KindTool
		}
		if entry.Streaming {
			break
		}
		f.next, f.printed = f.next+1, 0
	}
	return lines
}

// follows reports whether an entry needs no blank line before it.
func (f *feed) follows(entry session.Entry) bool {
	return f.afterTool && entry.Kind == session.KindTool
}

// live returns the lines that may still change.
func (f *feed) live() []string {
	rest := *f
	rest.entries = slices.Clone(f.entries[min(f.next, len(f.entries)):])
	var lines []string
	for i, entry := range rest.entries {
		all := draw(entry)
		if i == 0 && f.printed > 0 {
			all = all[min(f.printed, len(all)):]
		} else if !rest.follows(entry) {
			lines = append(lines, "")
		}
		lines, rest.afterTool = append(lines, all...), entry.Kind == session.KindTool
	}
	return lines
}

// draw gives at least one line.
func draw(entry session.Entry) []string {
	switch entry.Kind {
	case session.KindUser:
		lines := paragraph(accent.Render("❯ "), bold, entry.Text)
		if entry.Context != nil && entry.Context.URL != "" {
			lines = append(lines, dim.Render("  on "+oneLine(entry.Context.URL)))
		}
		return lines
	case session.KindAssistant:
		return drawAnswer(entry)
	case session.KindTool:
		return drawTool(entry.Tool)
	case session.KindError:
		return problem(entry.Text, entry.Fix)
	}
	return paragraph(warning.Render("! "), warning, strings.TrimSpace(entry.Text+" "+entry.Fix))
}

// drawAnswer indents every line, so that a model cannot pass its text off as a tool call or a prompt.
func drawAnswer(entry session.Entry) []string {
	text := inert(entry.Text)
	if !entry.Streaming {
		text = strings.TrimRight(text, "\n")
	}
	var p prose
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = "  " + p.style(line)
	}
	return lines
}
