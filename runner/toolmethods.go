package runner

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/tools"
)

// lastingTime is how long the session of `runner tool` outlives its last call.
const lastingTime = 20 * time.Minute

func init() {
	parts = append(parts, func(s *service) func() {
		methods := &toolMethods{service: s, lasting: map[string]*lastingSession{}}
		rpc.Handle(&s.mux, "ttw.tools.open", methods.open)
		rpc.Handle(&s.mux, "ttw.tools.list", methods.list)
		rpc.Handle(&s.mux, "ttw.tools.call", methods.call)
		rpc.Handle(&s.mux, "ttw.tools.close", methods.close)
		return nil
	})
}

type callParams struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Prompt    bool            `json:"prompt,omitempty"` // the client serves ttw.tools.prompt
}

type callResult struct {
	tools.Result
	Profile string // the one that the session is bound to, if any
}

// toolMethods serves the clients of [Tools].
type toolMethods struct {
	*service

	mu      sync.Mutex
	lasting map[string]*lastingSession // by choice of browser
	latest  string
}

// lastingSession is shared by the calls of `runner tool` that choose the same browser.
type lastingSession struct {
	*toolSession
	expiry *time.Timer
}

func (m *toolMethods) open(ctx context.Context, settings Settings) (success, error) {
	p := m.peers.caller(ctx)
	var session *toolSession
	switch {
	case settings.Session != "":
		joined, err := m.sessions.get(settings.Session)
		if err != nil {
			return success{}, err
		}
		session = joined
	case settings.Lasting:
		session = m.resume(settings)
	default:
		session = m.openTools(newSessionID("mcp"), settings, noOwner)
		p.onClose(session.close)
	}
	session.readFlag()
	p.update(func(state *peerState) { state.tools, state.settings = session, settings })
	return success{true}, nil
}

// resume returns the lasting session for a choice of browser; for no choice, the one used last.
func (m *toolMethods) resume(settings Settings) *toolSession {
	m.mu.Lock()
	defer m.mu.Unlock()
	if key := settings.browserKey(); key != "" || m.lasting[m.latest] == nil {
		m.latest = key
	}
	session := m.lasting[m.latest]
	if session == nil {
		opened := m.openTools(newSessionID("tool"), settings, noOwner)
		session = &lastingSession{opened, time.AfterFunc(lastingTime, func() { m.end(opened) })}
		m.lasting[m.latest] = session
	}
	session.expiry.Reset(lastingTime)
	session.configure(func(current *Settings) { *current = settings })
	return session.toolSession
}

func (m *toolMethods) end(session *toolSession) {
	m.mu.Lock()
	for key, lasting := range m.lasting {
		if lasting.toolSession == session {
			lasting.expiry.Stop()
			delete(m.lasting, key)
		}
	}
	m.mu.Unlock()
	session.close()
}

func (m *toolMethods) opened(ctx context.Context) (peerState, error) {
	state := m.peers.caller(ctx).state()
	if state.tools == nil {
		return state, errors.New("call ttw.tools.open first")
	}
	return state, nil
}

func (m *toolMethods) list(ctx context.Context, _ struct{}) ([]tools.Declaration, error) {
	state, err := m.opened(ctx)
	if err != nil {
		return nil, err
	}
	return state.tools.list(ctx), nil
}

func (m *toolMethods) call(ctx context.Context, params callParams) (callResult, error) {
	state, err := m.opened(ctx)
	if err != nil {
		return callResult{}, err
	}
	call := &toolCall{settings: state.settings}
	if state.settings.Session != "" {
		call.settings = state.tools.current() // its own views ask the person, and set the mode
	} else if params.Prompt {
		call.prompt = promptThrough(rpc.Peer(ctx))
	}
	result := callResult{Result: state.tools.run(ctx, call, params.Name, params.Arguments)}
	if chosen, ok := state.tools.source.(*chosenProfile); ok {
		result.Profile = chosen.boundID()
	}
	return result, nil
}

// close ends a client's session before it answers, so that no browser outlives the client.
func (m *toolMethods) close(ctx context.Context, _ struct{}) (success, error) {
	state, err := m.opened(ctx)
	if err == nil && state.settings.Session == "" {
		m.end(state.tools)
	}
	return success{true}, err
}

func promptThrough(conn *rpc.Conn) approval.Prompt {
	return func(ctx context.Context, request approval.Request) (approval.Answer, bool) {
		var answer approval.Answer
		err := conn.Call(ctx, "ttw.tools.prompt", request, &answer)
		return answer, err == nil && answer.Choice != ""
	}
}

// toolsChanged tells the clients that their list of tools may be different now.
func (s *service) toolsChanged() {
	for _, p := range s.peers.all() {
		if p.state().tools != nil {
			_ = p.conn.Notify("ttw.tools.changed", nil) // a client that has gone needs no list
		}
	}
}

func newSessionID(kind string) string {
	return fmt.Sprintf("%s-%s", kind, strings.ToLower(rand.Text()[:10]))
}
