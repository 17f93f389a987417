package repl

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/runner/approval"
)

// menu is a question with numbered answers.
type menu struct {
	lines   []string
	choices []choice
	request string // the id of the approval that it asks for, if it does
	foreign bool   // that comes from another session
}

type choice struct {
	label string
	words []string // other ways to pick it
	act   action
}

// question is what the person is being asked, or nil. An approval goes before a menu.
func (r *repl) question() *menu {
	if len(r.requests) == 0 {
		return r.menu
	}
	request := r.requests[0]
	title := bold.Render(oneLine(request.Description))
	if !strings.HasSuffix(request.Description, "?") && request.Select == "" {
		title = warning.Bold(true).Render("Approve? ") + title
	}
	m := &menu{request: request.ID, lines: []string{title}}
	if m.foreign = request.Session != r.state.ID; m.foreign {
		m.lines = append(m.lines, row("Session", "another: "+request.Session)...)
	}
	if request.Select != "" {
		request.Tool = ""
	}
	if request.Diff != "" {
		m.lines, request.Context.Input = append(m.lines, drawDiff(request.Diff)...), ""
	}
	for _, fact := range request.Facts() {
		m.lines = append(m.lines, row(fact.Label, fact.Text)...)
	}
	shorthand := map[approval.Choice][]string{approval.Once: {"y", "yes"}, approval.Deny: {"n", "no"}}
	for _, option := range request.Options {
		m.choices = append(m.choices, choice{
			label: oneLine(strings.TrimSuffix(option.Label+": "+option.Description, ": ")),
			words: append([]string{string(option.ID), strings.ToLower(option.Label)}, shorthand[option.ID]...),
			act:   r.link.action("ttw.permissionResponse", params{"requestId": request.ID, "decision": option.ID}),
		})
	}
	return m
}

// row is a named value in a menu; an empty value gives no line.
func row(name, value string) []string {
	if value == "" {
		return nil
	}
	return paragraph(label(name), plain, value)
}

func label(name string) string { return dim.Render(fmt.Sprintf("%-12s", name+":")) }

// find gives the index of the choice that a text names, or -1.
func (m *menu) find(text string) int {
	text = strings.ToLower(strings.TrimSpace(text))
	if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= len(m.choices) {
		return n - 1
	}
	return slices.IndexFunc(m.choices, func(c choice) bool {
		return text == strings.ToLower(c.label) || slices.Contains(c.words, text)
	})
}

// draw lists the choices below the question, and marks one unless selected is negative.
func (m *menu) draw(selected int) []string {
	lines := append(slices.Clone(m.lines), "")
	for i, c := range m.choices {
		line := fmt.Sprintf("  %d. %s", i+1, c.label)
		if i == selected {
			line = accent.Bold(true).Render("❯" + line[1:])
		}
		lines = append(lines, line)
	}
	return lines
}

// answer closes a question with a choice. With a negative one, it denies an approval and leaves a menu.
func (r *repl) answer(ctx context.Context, m *menu, index int) {
	if m.request == "" {
		r.menu = nil
	} else if r.dropRequest(m.request); index < 0 {
		index = m.find(string(approval.Deny))
	}
	if index >= 0 {
		r.start(ctx, m.choices[index].act)
	}
}
