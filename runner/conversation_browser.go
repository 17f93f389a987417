package runner

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/internal/redact"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/tools"
)

// conversationServices is the service, as package session needs it.
type conversationServices struct{ *service }

func (s conversationServices) Busy() func() { return s.busy() }

func (s conversationServices) Browser(conversation *session.Session) session.Browser {
	return &bridge{service: s.service, conversation: conversation, calls: map[int64]*bridgeCall{}}
}

func (s conversationServices) Ask(ctx context.Context, request approval.Request, decisionID string) (approval.Answer, error) {
	request.Apply = func(answer approval.Answer) error {
		s.record(request.Session, tools.Question{Tool: request.Tool, Decision: policy.Decision{ID: decisionID}}, answer)
		return nil
	}
	return s.approvals.Ask(ctx, request, nil)
}

// bridge joins a conversation to the browser tools, which it opens at their
// first use. The conversation calls Redact while it is locked, so nothing here
// may call the conversation while it holds mu.
type bridge struct {
	service      *service
	conversation *session.Session
	opening      sync.Mutex

	mu     sync.Mutex
	choice Settings         // of browser
	tools  *toolSession     // nil while released
	typed  []*tools.Session // all that were ever opened: each knows the secrets that it typed
	calls  map[int64]*bridgeCall
}

type bridgeCall struct {
	end     func(session.Outcome)
	stopped func() // ends its wait for a person; nil if it never waited
}

func bridgeOf(conversation *session.Session) *bridge { return conversation.Browser().(*bridge) }

func (b *bridge) current() *toolSession {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tools
}

// choose sets the browser that the next opening uses.
func (b *bridge) choose(choice Settings) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.choice = choice
}

// open returns the conversation's tools, with its present settings.
func (b *bridge) open() *toolSession {
	b.opening.Lock()
	defer b.opening.Unlock()
	state, env := b.conversation.State(), b.conversation.Env()
	b.mu.Lock()
	t, settings := b.tools, b.choice
	b.mu.Unlock()

	if !state.Browser {
		settings = Settings{} // launch nothing
	}
	settings.Agent, settings.Dir, settings.Mode, settings.BrowserOff = state.Agent, state.Workspace, state.Mode, !state.Browser
	settings.Env = policy.Environ(func(name string) string { return agent.Getenv(env, name) })
	settings.Env["TTW_WORKSPACE"], settings.Env["TTW_PERMISSION_MODE"] = state.Workspace, string(state.Mode)
	if t != nil {
		t.configure(func(current *Settings) { *current = settings })
		return t
	}
	t = b.service.openTools(state.ID, settings, owner{observe: b.observe, during: b.conversation.During})
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tools, b.typed = t, append(b.typed, t.tools)
	return t
}

// follow applies a change of the conversation's settings to its open tools.
func (b *bridge) follow(before, after session.State) {
	if b.current() != nil {
		b.open() // an MCP server that is running must hear of it, even if the tools then close
	}
	if before.Browser != after.Browser || before.Workspace != after.Workspace {
		b.Release()
	}
}

func (b *bridge) Command() ([]string, error) {
	program, args, err := b.open().mcpCommand()
	return append([]string{program}, args...), err
}

func (b *bridge) Loaded() bool {
	t := b.current()
	return t != nil && slices.ContainsFunc(b.service.peers.all(), func(p *peer) bool { return p.state().tools == t })
}

func (b *bridge) Redact(text string) string {
	b.mu.Lock()
	typed := b.typed
	b.mu.Unlock()
	for _, t := range typed {
		text = t.Redact(text)
	}
	return redact.Text(text)
}

func (b *bridge) Release() {
	b.opening.Lock()
	defer b.opening.Unlock()
	b.mu.Lock()
	t := b.tools
	b.tools = nil
	b.mu.Unlock()
	if t != nil {
		t.close()
	}
}

// observe writes a call into the transcript. The events of one call come one after another.
func (b *bridge) observe(event callEvent) {
	b.mu.Lock()
	call := b.calls[event.ID]
	b.mu.Unlock()
	if call == nil {
		call = &bridgeCall{end: b.conversation.BrowserCall(event.Name, event.Arguments)}
	}
	if event.Decision != nil && event.Result == nil && call.stopped == nil {
		call.stopped = b.conversation.Waiting()
	}
	if event.Result != nil {
		if call.stopped != nil {
			call.stopped()
		}
		call.end(outcomeOf(event))
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.calls[event.ID] = call; event.Result != nil {
		delete(b.calls, event.ID)
	}
}

func outcomeOf(event callEvent) session.Outcome {
	result := event.Result
	outcome := session.Outcome{Status: session.Done, Text: result.Text, Image: result.Image, MIME: result.MIME}
	if event.Decision != nil {
		outcome.Decision = *event.Decision
	}
	switch {
	case !result.IsError:
	case result.Verdict == policy.Deny || strings.Contains(result.Text, errDenied.Error()):
		outcome.Status = session.Denied
	default:
		outcome.Status = session.Failed
	}
	return outcome
}
