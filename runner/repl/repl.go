// Package repl is the terminal's view of a session: an interactive screen, plain
// lines where there is no terminal, and the JSON-RPC pipes of `runner --mode rpc`.
package repl

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// Options says which session to show.
type Options struct {
	Home    home.Dir
	Opening wire.Opening
	Resume  bool // attach to Opening's session, or the latest, instead of starting one
}

func (o Options) method() string {
	if o.Resume {
		return "ttw.session.attach"
	}
	return "ttw.session.start"
}

// Run holds a conversation on the standard streams until the person leaves.
func Run(ctx context.Context, opts Options) error {
	link, err := dial(ctx, opts)
	if err != nil {
		return err
	}
	defer link.close()
	r := &repl{link: link, home: opts.Home}
	if term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("TERM") != "dumb" {
		return runScreen(ctx, r)
	}
	return runPlain(ctx, r, os.Stdin, os.Stdout)
}

// repl is all that the screen and the plain lines have in common. One goroutine owns it.
type repl struct {
	link *link
	home home.Dir

	state    session.State
	feed     feed
	requests []approval.Request
	menu     *menu
	out      []string             // lines that are ready to print
	busy     int                  // actions under way
	stops    []context.CancelFunc // theirs
	prompted bool                 // one of them is a prompt, whose turn may have begun without our knowing yet
	quit     bool
}

// An action is the slow part of a command. It runs on its own goroutine, and must not touch the repl.
type action func(ctx context.Context) outcome

// outcome is the event that ends an action.
type outcome struct {
	lines []string
	menu  *menu
	err   error
}

func say(format string, args ...any) outcome {
	return outcome{lines: strings.Split(inert(fmt.Sprintf(format, args...)), "\n")}
}

// done is the outcome of an action that says one thing, unless it has failed.
func done(err error, format string, args ...any) outcome {
	if err != nil {
		return outcome{err: err}
	}
	return say(format, args...)
}

// start runs an action, which may be nil.
func (r *repl) start(ctx context.Context, act action) {
	if act == nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	r.busy, r.stops = r.busy+1, append(r.stops, cancel)
	go func() {
		defer cancel()
		r.link.events <- act(ctx)
	}()
}

func (r *repl) working() bool { return r.busy > 0 || r.state.Status != session.Idle }

// interrupt stops the commands and the turn that are running.
func (r *repl) interrupt(ctx context.Context) {
	for _, stop := range r.stops {
		stop()
	}
	if r.prompted || r.state.Status != session.Idle {
		r.start(ctx, r.link.abort)
	}
}

// receive takes in one event from the link.
func (r *repl) receive(ctx context.Context, event any) {
	switch event := event.(type) {
	case snapshot:
		if event.State.ID != r.state.ID {
			r.feed = feed{}
			r.print(banner(event.State)...)
		}
		r.state, r.feed.entries, r.requests = event.State, event.Entries, nil
	case update:
		if event.State != nil {
			r.state = *event.State
		} else {
			r.feed.put(event.Entry)
		}
	case approval.Request:
		if !slices.ContainsFunc(r.requests, func(known approval.Request) bool { return known.ID == event.ID }) {
			r.requests = append(r.requests, event)
		}
	case resolved:
		r.dropRequest(event.ID)
	case lost:
		r.requests, r.state.Status = nil, session.Idle
		r.print(warning.Render("Lost the runner service; connecting again."))
		r.start(ctx, r.link.reconnect(r.state))
	case outcome:
		r.finish(event)
	}
	r.out = append(r.out, r.feed.take()...)
}

func (r *repl) finish(o outcome) {
	if r.busy--; r.busy == 0 {
		r.stops, r.prompted = nil, false
	}
	if o.err != nil {
		o.lines = append(o.lines, problem(o.err.Error(), "")...)
	}
	r.print(o.lines...)
	if o.menu != nil {
		r.menu = o.menu
	}
}

// print adds a paragraph to the output.
func (r *repl) print(lines ...string) {
	if len(lines) > 0 {
		r.out = append(append(r.out, ""), lines...)
		r.feed.afterTool = false
	}
}

func (r *repl) takeOutput() []string {
	lines := r.out
	r.out = nil
	return lines
}

func (r *repl) dropRequest(id string) {
	r.requests = slices.DeleteFunc(r.requests, func(request approval.Request) bool { return request.ID == id })
}

// submit acts on a line that the person has entered.
func (r *repl) submit(ctx context.Context, line string) {
	line = strings.TrimSpace(line)
	switch {
	case line == "":
	case isCommand(line):
		r.start(ctx, r.command(cutWord(line)))
	default:
		r.prompted = true
		r.start(ctx, r.link.prompt(line))
	}
}

// isCommand tells "/help" from a prompt such as "/etc/hosts is wrong".
func isCommand(line string) bool {
	name, _ := cutWord(line)
	return strings.LastIndex(name, "/") == 0
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexAny(text, " \t\n"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

func banner(state session.State) []string {
	return []string{
		accent.Bold(true).Render("ttw") + " " + dim.Render(version.Version) + "  " + oneLine(state.Agent) + dim.Render(" in ") + oneLine(tilde(state.Workspace)),
		dim.Render("Type a task, /browser to work in Chrome, or /help."),
	}
}

// tilde shortens a path in the home folder.
func tilde(path string) string {
	if user, err := os.UserHomeDir(); err == nil {
		if rest, ok := strings.CutPrefix(path, user); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
			return "~" + rest
		}
	}
	return path
}

// params are those of a request.
type params = map[string]any

// arguments reads the JSON that follows a tool's name, with or without a shell's quotes.
func arguments(text string) (json.RawMessage, error) {
	text = strings.Trim(text, "'")
	if text == "" {
		text = "{}"
	}
	if err := json.Unmarshal([]byte(text), new(params)); err != nil {
		return nil, fmt.Errorf(`the arguments are not a JSON object (%w); write, for example, /tool browser_navigate {"url": "example.com"}`, err)
	}
	return json.RawMessage(text), nil
}
