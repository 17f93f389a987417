package repl

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/session"
)

// frameWidth is what a frame's borders and padding take.
const frameWidth = 4

var frame = plain.Border(lipgloss.RoundedBorder()).Padding(0, 1).BorderForeground(lipgloss.BrightBlack)

func (s *screen) View() tea.View {
	if s.quit {
		return tea.NewView("")
	}
	var above []string
	if live := s.feed.live(); len(live) > 0 {
		above = append(above, fold(live, s.width-1))
	}
	above = append(above, "")
	question := s.question()
	if question == nil && len(s.state.Todos) > 0 {
		above = append(above, fold(drawTodos(s.state.Todos), s.width-1))
	}
	if question != nil {
		above = append(above, s.card(question))
	}
	if question != nil && s.selected >= 0 {
		return tea.NewView(lastLines(strings.Join(append(above, s.footer(question)), "\n"), s.height))
	}
	below := frame.Width(s.width).Render(s.input.View()) + "\n" + s.footer(question)
	top := lastLines(strings.Join(above, "\n"), max(1, s.height-lipgloss.Height(below)))
	view := tea.NewView(top + "\n" + below)
	if view.Cursor = s.input.Cursor(); view.Cursor != nil {
		view.Cursor.X += frameWidth / 2
		view.Cursor.Y += lipgloss.Height(top) + 1
	}
	return view
}

func (s *screen) card(m *menu) string {
	border := frame.Width(s.width)
	if m.request != "" {
		border = border.BorderForeground(lipgloss.Yellow)
	}
	if !s.fits(m) {
		m = &menu{lines: []string{m.lines[0], "It is too long for this screen: read all of it above."}, choices: m.choices}
	}
	return border.Render(fold(m.draw(s.selected), s.width-frameWidth))
}

// fits reports whether the screen has room for a whole question, with the frames and the footer.
func (s *screen) fits(m *menu) bool {
	return lipgloss.Height(fold(m.draw(0), s.width-frameWidth))+6 <= s.height
}

func lastLines(text string, count int) string {
	lines := strings.Split(text, "\n")
	return strings.Join(lines[max(0, len(lines)-count):], "\n")
}

// footer says what the keys do now, and what the session is set to.
func (s *screen) footer(question *menu) string {
	hint := ""
	switch matches := completions(s.input.Value()); {
	case question != nil && s.selected < 0:
		hint = dim.Render("Press ↑ or ↓ to answer")
	case question != nil && question.request != "":
		hint = dim.Render("↑↓ choose · Enter confirms · Esc denies")
	case question != nil:
		hint = dim.Render("↑↓ choose · Enter confirms · Esc closes")
	case len(matches) > 0:
		var lines []string
		for _, c := range matches {
			lines = append(lines, ansi.Truncate(c.line(), s.width, "…"))
		}
		return strings.Join(lines, "\n")
	case s.leaving:
		hint = warning.Render("Press Ctrl+C again to leave")
	case s.state.Retry != "":
		hint = s.spinner.View() + " " + warning.Render(oneLine(s.state.Retry))
	case s.working():
		hint = s.spinner.View() + dim.Render(" Working · Ctrl+C stops")
	}
	status := statusLine(s.state)
	gap := s.width - lipgloss.Width(hint) - lipgloss.Width(status) - 4
	if gap < 1 && hint != "" {
		status = ""
	}
	return ansi.Truncate("  "+hint+strings.Repeat(" ", max(gap, 0))+status, s.width, "…")
}

func statusLine(state session.State) string {
	mode, browser := dim, "browser off"
	if state.Mode == policy.FullAuto {
		mode = warning
	}
	if state.Browser {
		browser = "browser on"
	}
	if state.ContextPercent > 0 {
		browser += fmt.Sprintf(" · %d%% context", state.ContextPercent)
	}
	return dim.Render(oneLine(state.Agent)+" · ") + mode.Render(string(state.Mode)) + dim.Render(" · "+browser)
}
