package session

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/agent"
)

// clearCommand, as a prompt, makes the agent forget the conversation.
const clearCommand = "/clear"

// diff gives edits as a unified diff, redacted and cut to size.
func (s *Session) diff(edits []agent.Edit) string {
	var all strings.Builder
	for _, edit := range edits {
		name := s.oneLine(s.inWorkspace(edit.Path))
		before, context := "a/"+name, udiff.DefaultContextLines
		if edit.Created {
			before = "/dev/null"
		}
		if edit.Excerpt { // one hunk, as its line numbers are not the file's
			edit.Old, edit.New, context = wholeLines(edit.Old), wholeLines(edit.New), len(edit.Old)
		}
		text, _ := udiff.ToUnified(before, "b/"+name, edit.Old, udiff.Lines(edit.Old, edit.New), context) // its own edits always apply
		all.WriteString(s.redactDiff(text, edit))
	}
	return clip(all.String(), maxDiff)
}

// redactDiff masks each line as the whole text would be masked, since a hunk may start in the middle of a key.
// No line goes, so a change to a secret still shows as one.
func (s *Session) redactDiff(diff string, edit agent.Edit) string {
	const headerLines = 2
	shown := map[string]bool{}
	for line := range strings.SplitSeq(s.browser.Redact(edit.Old)+"\n"+s.browser.Redact(edit.New), "\n") {
		shown[line] = true
	}
	lines := strings.Split(diff, "\n")
	for i, line := range lines {
		if i < headerLines || strings.IndexAny(line, "+- ") != 0 || shown[line[1:]] {
			continue
		}
		masked := s.browser.Redact(line[1:])
		if !shown[masked] {
			masked = secrets.Marker
		}
		lines[i] = line[:1] + masked
	}
	return strings.Join(lines, "\n")
}

func wholeLines(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}

// inWorkspace shortens a path, whose end would not fit in a narrow view.
func (s *Session) inWorkspace(path string) string {
	return strings.TrimPrefix(path, s.header.Workspace+string(filepath.Separator))
}

func (h host) Todos(change func([]agent.Todo) []agent.Todo) {
	defer h.lock()()
	todos := change(slices.Clone(h.s.header.Todos)) // a view may still be reading the old list
	for i, todo := range todos {
		todos[i].Text = headline(h.s.browser.Redact(todo.Text), maxSummary)
	}
	if !slices.Equal(todos, h.s.header.Todos) {
		h.s.header.Todos = todos
		h.s.changed()
	}
}

// dropDoneTodos ends a list that has nothing left to do.
func (s *Session) dropDoneTodos() {
	if !slices.ContainsFunc(s.header.Todos, func(todo agent.Todo) bool { return todo.Status != agent.Completed }) {
		s.header.Todos = nil
	}
}

func (h host) Cleared() {
	defer h.lock()()
	h.s.noteCleared()
}

func (s *Session) noteCleared() {
	s.header.ContextPercent, s.header.Todos = 0, nil
	s.note(KindNotice, "Cleared: the agent no longer remembers the turns above.", "")
}

// clear starts the agent's conversation afresh, which not every agent has a command for. It takes the lock.
func (s *Session) clear() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteCleared()
	if s.background > 0 {
		s.note(KindNotice, "Its background commands have been ended.", "")
	}
	s.header.Conversation, s.background = "", 0
	s.dismiss()
}
