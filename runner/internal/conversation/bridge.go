package conversation

import (
	"context"
	"sync"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/internal/toolsession"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/tools"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// services is the service, as package session needs it.
type services struct{ tools *toolsession.Registry }

func (s services) Busy() func() { return s.tools.Busy() }

func (s services) Browser(conversation *session.Session) session.Browser {
	state := conversation.State()
	redactor := newRedactor(s.tools.Home, state.ID, state.Workspace)
	return &bridge{registry: s.tools, conversation: conversation, redactor: redactor, calls: map[int64]*bridgeCall{}}
}

func (s services) Ask(ctx context.Context, request approval.Request, decisionID string) (approval.Answer, error) {
	if request.Select == "" { // an answer to a question approves nothing
		request.Apply = func(answer approval.Answer) error {
			s.tools.Record(request.Session, tools.Question{Tool: request.Tool, Decision: policy.Decision{ID: decisionID}}, answer)
			return nil
		}
	}
	return s.tools.Approvals.Ask(ctx, request, nil)
}

// bridge joins a conversation to the browser tools, which it opens at their
// first use. The conversation calls Redact while it is locked, so nothing here
// may call the conversation while it holds mu.
type bridge struct {
	registry     *toolsession.Registry
	conversation *session.Session
	redactor     *redactor
	opening      sync.Mutex

	mu      sync.Mutex
	choice  wire.Settings        // of browser
	tools   *toolsession.Session // nil while released
	working bool                 // a turn is running
	lastTab session.Tab          // where the agent takes itself to be
	calls   map[int64]*bridgeCall
}

type bridgeCall struct {
	end     func(session.Outcome)
	stopped func() // ends its wait for a person; nil while it does not wait
}

func bridgeOf(conversation *session.Session) *bridge { return conversation.Browser().(*bridge) }

func (b *bridge) current() *toolsession.Session {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tools
}

// choose sets the browser that the next opening uses.
func (b *bridge) choose(choice wire.Settings) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.choice = choice
}

// open returns the conversation's tools, with its present settings.
func (b *bridge) open() *toolsession.Session {
	b.opening.Lock()
	defer b.opening.Unlock()
	state, env := b.conversation.State(), b.conversation.Env()
	b.redactor.lookIn(state.Workspace, env)
	b.mu.Lock()
	t, settings := b.tools, b.choice
	b.mu.Unlock()

	if !state.Browser {
		settings = wire.Settings{} // launch nothing
	}
	settings.Agent, settings.Dir, settings.Mode, settings.BrowserOff = state.Agent, state.Workspace, state.Mode, !state.Browser
	settings.Env = policy.Environ(func(name string) string { return agent.Getenv(env, name) })
	settings.Env["TTW_WORKSPACE"], settings.Env["TTW_PERMISSION_MODE"] = state.Workspace, string(state.Mode)
	if t != nil {
		t.Configure(settings)
		return t
	}
	t = b.registry.Open(state.ID, settings, toolsession.Owner{
		Conversation: true, Typed: &b.redactor.typed, Observe: b.observe, Late: b.late, Moved: b.moved,
		Waiting: b.conversation.Waiting, During: b.conversation.During,
	})
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tools = t
	t.SetWorking(b.working)
	return t
}

// follow applies a change of the conversation's settings to its open tools.
func (b *bridge) follow(before, after session.State) {
	b.redactor.lookIn(after.Workspace, nil)
	if b.current() != nil {
		b.open() // an MCP server that is running must hear of it, even if the tools then close
	}
	if before.Browser != after.Browser || before.Workspace != after.Workspace {
		b.Release()
	}
}

func (b *bridge) Command() ([]string, error) {
	program, args, err := b.open().MCPCommand()
	return append([]string{program}, args...), err
}

func (b *bridge) Loaded() bool {
	t := b.current()
	return t != nil && t.Joined()
}

func (b *bridge) Redact(text string) string { return b.redactor.text(text) }

func (b *bridge) Release() {
	b.opening.Lock()
	defer b.opening.Unlock()
	b.mu.Lock()
	t := b.tools
	b.tools = nil
	b.mu.Unlock()
	if t != nil {
		t.Close()
		b.conversation.SetTab(session.Tab{})
	}
}

// SetWorking implements [session.TurnWatcher].
func (b *bridge) SetWorking(working bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.working = working
	if b.tools != nil {
		b.tools.SetWorking(working)
	}
}

// startBeside makes the conversation work in the browser profile that a side panel is in, starting on the given tab
// unless that is zero. It reports whether the agent was last in another. With no profile, it only opens the tools.
func (b *bridge) startBeside(profile string, tab int) (moved bool) {
	if profile != "" && b.current() == nil {
		b.choose(wire.Settings{}) // a terminal's choice gives way, unless that browser is in use
	}
	if t := b.open(); profile == "" || !t.StartBeside(profile, tab) {
		return false
	}
	start := session.Tab{ID: tab, Profile: profile}
	b.mu.Lock()
	moved = b.lastTab != start && b.lastTab.ID != 0
	if moved {
		b.lastTab = start
	}
	b.mu.Unlock()
	if moved {
		b.conversation.SetTab(session.Tab{}) // until a call has taken the new one
	}
	return moved
}

func (b *bridge) moved(profile string, id int) {
	var tab session.Tab
	if id != 0 {
		tab = session.Tab{ID: id, Profile: profile}
		b.mu.Lock()
		b.lastTab = tab
		b.mu.Unlock()
	}
	b.conversation.SetTab(tab)
}

// observe writes a call into the transcript. The events of one call come one after another.
func (b *bridge) observe(event toolsession.Event) {
	b.mu.Lock()
	call := b.calls[event.ID]
	b.mu.Unlock()
	if call == nil {
		call = &bridgeCall{end: b.conversation.BrowserCall(event.Name, event.Arguments)}
	}
	waiting := event.Approval == approval.Waiting && event.Result == nil
	if waiting && call.stopped == nil {
		call.stopped = b.conversation.Waiting()
	} else if !waiting && call.stopped != nil {
		call.stopped()
		call.stopped = nil
	}
	if event.Result != nil {
		call.end(outcomeOf(event))
	} else if event.Decision != nil {
		call.end(session.Outcome{Status: session.Running, Arguments: event.Arguments, Approval: event.Approval})
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.calls[event.ID] = call
	if event.Result != nil {
		delete(b.calls, event.ID)
	}
}

func (b *bridge) late(what string, decision policy.Decision, answer approval.Outcome) {
	outcome := session.Outcome{Status: session.Denied, Decision: decision, Approval: answer}
	if answer == approval.Allowed {
		outcome.Status = session.Done
	}
	b.conversation.LateRequest(what, outcome)
}

func outcomeOf(event toolsession.Event) session.Outcome {
	result := event.Result
	outcome := session.Outcome{
		Status: session.Done, Approval: event.Approval, Text: result.Text, Image: result.Image, MIME: result.MIME, Arguments: event.Arguments,
	}
	if event.Decision != nil {
		outcome.Decision = *event.Decision
	}
	switch {
	case !result.IsError:
	case event.Denied, event.Approval.Refused():
		outcome.Status = session.Denied
	default:
		outcome.Status = session.Failed
	}
	return outcome
}
