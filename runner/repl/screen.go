package repl

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/spinner"
	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/terminal-to-web/ttw/runner/session"
)

// screen is the REPL on a terminal. Finished lines go to the terminal's own
// scrollback; only what may still change is drawn, above the input.
type screen struct {
	*repl
	ctx     context.Context //nolint:containedctx // Bubble Tea passes none to Update
	input   textarea.Model
	spinner spinner.Model
	history *history

	width, height int
	asking        string // names the question that selected belongs to
	selected      int    // negative while keys still go to a draft
	leaving       bool   // Ctrl+C was pressed once with nothing to stop
	printing      bool
	spinning      bool
}

type (
	linkEvent struct{ event any }
	printed   struct{}
)

func runScreen(ctx context.Context, r *repl) error {
	s := &screen{
		repl: r, ctx: ctx, input: newInput(), history: loadHistory(r.home.Path("history.json")),
		spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot), spinner.WithStyle(accent)),
		width:   80, height: 24,
	}
	_, err := tea.NewProgram(s, tea.WithContext(ctx)).Run()
	if r.state.Status == session.Processing || r.state.Status == session.Waiting {
		fmt.Println("The turn goes on. To see it or stop it: runner --resume=" + r.state.ID)
	}
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}

func newInput() textarea.Model {
	input := textarea.New()
	input.ShowLineNumbers, input.DynamicHeight = false, true
	input.MinHeight, input.MaxHeight, input.MaxContentHeight, input.MaxWidth = 1, 8, 10000, 0
	input.Placeholder = "Type a task, or /help"
	input.KeyMap.InsertNewline = key.NewBinding(key.WithKeys("ctrl+j", "shift+enter", "alt+enter"))
	input.SetPromptFunc(2, func(info textarea.PromptInfo) string {
		if info.LineNumber == 0 {
			return "❯ "
		}
		return "  "
	})
	look := textarea.StyleState{Prompt: accent, Placeholder: dim, Selection: plain.Reverse(true)}
	input.SetStyles(textarea.Styles{Focused: look, Blurred: look})
	input.SetVirtualCursor(false)
	input.SetHeight(1)
	input.Focus()
	return input
}

func (s *screen) Init() tea.Cmd { return s.listen }

func (s *screen) listen() tea.Msg { return linkEvent{<-s.link.events} }

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case linkEvent:
		s.receive(s.ctx, msg.event)
		cmd = s.listen
	case printed:
		s.printing = false
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			s.width, s.height = max(msg.Width, 20), msg.Height
		}
		s.input.SetWidth(s.width - frameWidth)
	case spinner.TickMsg:
		if s.spinning = s.working(); s.spinning {
			s.spinner, cmd = s.spinner.Update(msg)
		}
	case tea.KeyPressMsg:
		cmd = s.press(msg)
	default:
		s.input, cmd = s.input.Update(msg)
	}
	s.trackQuestion()
	return s, tea.Batch(cmd, s.spin(), s.flush())
}

func (s *screen) spin() tea.Cmd {
	if s.spinning || !s.working() {
		return nil
	}
	s.spinning = true
	return s.spinner.Tick
}

// flush prints one batch of lines at a time, since commands run in no fixed order.
func (s *screen) flush() tea.Cmd {
	switch {
	case s.printing:
		return nil
	case len(s.out) > 0:
		s.printing = true
		text := lipgloss.Sprint(fold(s.takeOutput(), s.width-1)) // Println would not honour NO_COLOR
		if text == "" {
			text = " " // an empty text prints no line
		}
		return tea.Sequence(tea.Println(text), func() tea.Msg { return printed{} })
	case s.quit:
		return tea.Quit
	}
	return nil
}

// trackQuestion resets the selection for a new question. One that comes while
// the person is typing, or from another session, selects nothing, so that their next key approves nothing.
func (s *screen) trackQuestion() {
	m := s.question()
	if m == nil {
		s.asking = ""
		return
	}
	if s.asking == m.request+m.lines[0] {
		return
	}
	s.asking, s.selected = m.request+m.lines[0], 0
	if s.input.Value() != "" || m.foreign {
		s.selected = -1
	}
	if !s.fits(m) {
		s.print(m.lines...)
	}
}

func (s *screen) press(msg tea.KeyPressMsg) tea.Cmd {
	name, leaving := msg.String(), s.leaving
	s.leaving = false
	if m := s.question(); m != nil && s.choose(m, name) {
		return nil
	}
	text := s.input.Value()
	switch {
	case (name == "ctrl+c" || name == "esc") && s.working():
		s.interrupt(s.ctx)
	case name == "ctrl+c" && text != "":
		s.input.Reset()
	case name == "ctrl+c":
		s.quit, s.leaving = leaving, true
	case name == "ctrl+d" && text == "":
		s.quit = true
	case name == "enter":
		s.enter(text)
	case name == "tab":
		if matches := completions(text); len(matches) > 0 {
			s.input.SetValue(matches[0].name() + " ")
		}
	case name == "up" && s.input.Line() == 0:
		s.input.SetValue(s.history.move(-1, text))
	case name == "down" && s.input.Line() == s.input.LineCount()-1:
		s.input.SetValue(s.history.move(1, text))
	default:
		var cmd tea.Cmd
		s.input, cmd = s.input.Update(msg)
		return cmd
	}
	return nil
}

// choose handles a key that is meant for a question, and reports whether it was.
func (s *screen) choose(m *menu, name string) bool {
	count := len(m.choices)
	switch {
	case name == "up":
		s.selected = (max(s.selected, 0) + count - 1) % count
	case name == "down" || name == "tab":
		s.selected = (s.selected + 1) % count
	case name == "esc", name == "ctrl+c" && m.request == "":
		s.answer(s.ctx, m, -1)
	case s.selected < 0:
		return name == "enter"
	case name == "enter":
		s.answer(s.ctx, m, s.selected)
	case len(name) == 1 && m.find(name) >= 0:
		s.answer(s.ctx, m, m.find(name))
	case m.request == "": // typing on leaves a menu
		s.answer(s.ctx, m, -1)
		return false
	default:
		s.selected = -1
		return false
	}
	return true
}

func (s *screen) enter(text string) {
	text = strings.TrimSpace(text)
	if text == "" || !isCommand(text) && s.state.Status != session.Idle {
		return // the draft stays until the turn has ended
	}
	s.input.Reset()
	s.history.add(text)
	if name, _ := cutWord(text); isCommand(text) && name != "/tool" {
		s.print(paragraph(accent.Render("❯ "), bold, text)...)
	}
	s.submit(s.ctx, text)
}

// completions gives the commands that a text is the start of.
func completions(text string) (matches []command) {
	for _, c := range commands() {
		if text != "" && strings.HasPrefix(c.usage, text) {
			matches = append(matches, c)
		}
	}
	return matches
}
