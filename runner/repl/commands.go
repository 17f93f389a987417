package repl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// maxListed keeps each past session in the menu within reach of one digit.
const maxListed = 9

type command struct {
	usage string
	help  string
	run   func(r *repl, argument string) action
}

func (c command) name() string { return strings.Fields(c.usage)[0] }

func (c command) line() string { return "  " + accent.Render(fmt.Sprintf("%-21s", c.usage)) + c.help }

func commands() []command {
	return []command{
		{"/browser", "Show the connection to Chrome, and open this session there", (*repl).browser},
		{"/browser disconnect", "Close the browser bridge, and switch it off", (*repl).browser},
		{"/tool NAME [JSON]", "Call a browser tool; with no name, list them", (*repl).tool},
		{"/mode [MODE]", "Show or set the mode: interactive, restricted or full-auto", (*repl).mode},
		{"/agent [NAME]", "List the agents, or change to one", (*repl).agent},
		{"/allow", "Let the call that the guard blocked last run once", (*repl).allow},
		{"/undo [turn|FILE…]", "Take back the last call that changed files, or its turn", (*repl).undo},
		{"/clear", "Make the agent forget the turns so far", func(r *repl, _ string) action { return r.link.prompt("/clear") }},
		{"/new", "Start a new session", func(r *repl, _ string) action { return r.link.action("ttw.reset", nil) }},
		{"/resume", "Go back to an earlier session", (*repl).resume},
		{"/help", "Show this list", (*repl).help},
		{"/exit", "Leave", func(r *repl, _ string) action { r.quit = true; return nil }},
	}
}

func (r *repl) command(name, argument string) action {
	if name == "/quit" {
		name = "/exit"
	}
	var names []string
	for _, c := range commands() {
		if c.name() == name {
			return c.run(r, argument)
		}
		names = append(names, c.name())
	}
	return r.refuse(fmt.Errorf("unknown command %s: did you mean %s? /help lists them all", name, nearest.Word(name, names)))
}

func (r *repl) refuse(err error) action {
	r.print(problem(err.Error(), "")...)
	return nil
}

func (r *repl) help(string) action {
	var lines []string
	for _, c := range commands() {
		lines = append(lines, c.line())
	}
	r.print(append(lines, "", dim.Render("  Ctrl+C stops a turn · Ctrl+J adds a line · ↑ ↓ history · Ctrl+D leaves"))...)
	return nil
}

func (r *repl) tool(argument string) action {
	name, text := cutWord(argument)
	if name == "" {
		return r.link.listTools
	}
	args, err := arguments(text)
	if err != nil {
		return r.refuse(err)
	}
	return func(ctx context.Context) outcome {
		var reply wire.ToolReply
		err := r.link.call(ctx, "ttw.browserTool.call", params{"name": name, "arguments": args}, &reply)
		if err != nil || !reply.Success {
			return outcome{err: err} // the call's entry says why it failed
		}
		return outcome{lines: paragraph("  ", plain, reply.Text)}
	}
}

func (l *link) listTools(ctx context.Context) outcome {
	var list wire.ToolList
	o := outcome{err: l.call(ctx, "ttw.browserTool.list", nil, &list)}
	for _, tool := range list.Tools {
		first, _, _ := strings.Cut(tool.Description, ". ")
		o.lines = append(o.lines, "  "+accent.Render(fmt.Sprintf("%-35s", tool.Name))+strings.TrimSuffix(first, "."))
	}
	return o
}

func (r *repl) mode(name string) action {
	return func(ctx context.Context) outcome {
		var state session.State
		err := r.link.call(ctx, "ttw.session.set", session.Settings{Mode: name}, &state)
		return done(err, "The mode is %s.", state.Mode)
	}
}

func (r *repl) agent(name string) action {
	current := r.state.Agent
	return func(ctx context.Context) outcome {
		if name != "" {
			return done(r.link.call(ctx, "ttw.session.set", session.Settings{Agent: name}, nil), "The agent is %s.", name)
		}
		var list wire.AgentList
		o := outcome{err: r.link.call(ctx, "ttw.agents.list", nil, &list)}
		for _, a := range list.Agents {
			mark, where := "  ", dim.Render("not found")
			if a.Name == current {
				mark = accent.Render("● ")
			}
			if a.Found {
				where = oneLine(tilde(a.Path))
			}
			o.lines = append(o.lines, fmt.Sprintf("%s%-12s%s", mark, oneLine(a.Name), where))
		}
		return o
	}
}

// allow shows the call before it lifts the block, as an agent could have had another blocked meanwhile.
func (r *repl) allow(string) action {
	for _, entry := range slices.Backward(r.feed.entries) {
		tool := entry.Tool
		if tool.AllowOnce != session.Offered {
			continue
		}
		grant := func(ctx context.Context) outcome {
			err := r.link.call(ctx, "ttw.allowOnce", params{"entryId": entry.ID}, nil)
			return done(err, "That call may now run once. Ask the agent to try it again.")
		}
		r.menu = &menu{
			lines: slices.Concat([]string{bold.Render("Let this call run once?")},
				row("Tool", tool.Name), row("Input", tool.Summary), row("Blocked", tool.Reason), row("Rule", tool.Rule)),
			choices: []choice{{label: "Allow once", words: []string{"y", "yes"}, act: grant}, {label: "Cancel", words: []string{"n", "no"}}},
		}
		return nil
	}
	return r.refuse(errors.New("the guard has blocked no call here that can be allowed"))
}

func (r *repl) resume(string) action {
	current := r.state.ID
	return func(ctx context.Context) outcome {
		var list wire.SessionList
		if err := r.link.call(ctx, "ttw.session.list", nil, &list); err != nil {
			return outcome{err: err}
		}
		m := &menu{lines: []string{bold.Render("Earlier sessions")}}
		for _, s := range list.Sessions {
			if s.ID != current && s.MessageCount > 0 && len(m.choices) < maxListed {
				m.choices = append(m.choices, choice{
					label: oneLine(fmt.Sprintf("%s  %s (%s)", s.Updated.Local().Format("Jan _2 15:04"), s.Title, tilde(s.Workspace))),
					act:   r.link.action("ttw.session.attach", params{"sessionId": s.ID}),
				})
			}
		}
		if len(m.choices) == 0 {
			return say("There is no earlier session.")
		}
		return outcome{menu: m}
	}
}
