package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/internal/toolsession"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/tools"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// lastingTime is how long the session of `runner tool` outlives its last call.
const lastingTime = 20 * time.Minute

func (s *service) serveTools() {
	methods := &toolMethods{service: s, lasting: map[string]*lastingSession{}}
	rpc.Handle(&s.mux, "ttw.tools.open", methods.open)
	rpc.Handle(&s.mux, "ttw.tools.list", methods.list)
	rpc.Handle(&s.mux, "ttw.tools.call", methods.call)
	rpc.Handle(&s.mux, "ttw.tools.close", methods.close)
}

// toolMethods serves `runner mcp` and `runner tool`.
type toolMethods struct {
	*service

	mu      sync.Mutex
	lasting map[string]*lastingSession // by choice of browser
	latest  string
}

// lastingSession is shared by the calls of `runner tool` that choose the same browser.
type lastingSession struct {
	*toolsession.Session
	expiry *time.Timer
}

func (m *toolMethods) open(ctx context.Context, settings wire.Settings) (wire.Success, error) {
	p := m.peers.caller(ctx)
	var session *toolsession.Session
	switch {
	case settings.Session != "":
		joined, err := m.sessions.Get(settings.Session)
		if err != nil {
			return wire.Success{}, err
		}
		session = joined
	case settings.Lasting:
		session = m.resume(settings)
	default:
		session = m.sessions.Open(newSessionID("mcp"), settings, toolsession.NoOwner)
		p.onClose(session.Close)
	}
	session.Join(p.conn)
	p.update(func(state *peerState) { state.tools, state.settings = session, settings })
	return wire.OK, nil
}

// resume returns the lasting session for a choice of browser; for no choice, the one used last.
func (m *toolMethods) resume(settings wire.Settings) *toolsession.Session {
	m.mu.Lock()
	defer m.mu.Unlock()
	if key := settings.BrowserKey(); key != "" || m.lasting[m.latest] == nil {
		m.latest = key
	}
	session := m.lasting[m.latest]
	if session == nil {
		opened := m.sessions.Open(newSessionID("tool"), settings, toolsession.NoOwner)
		session = &lastingSession{opened, time.AfterFunc(lastingTime, func() { m.end(opened) })}
		m.lasting[m.latest] = session
	}
	session.expiry.Reset(lastingTime)
	session.Configure(settings)
	return session.Session
}

func (m *toolMethods) end(session *toolsession.Session) {
	m.mu.Lock()
	for key, lasting := range m.lasting {
		if lasting.Session == session {
			lasting.expiry.Stop()
			delete(m.lasting, key)
		}
	}
	m.mu.Unlock()
	session.Close()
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
	return state.tools.List(ctx), nil
}

func (m *toolMethods) call(ctx context.Context, params wire.CallParams) (wire.CallResult, error) {
	state, err := m.opened(ctx)
	if err != nil {
		return wire.CallResult{}, err
	}
	var prompt approval.Prompt
	settings := state.settings
	if settings.Session != "" {
		settings = state.tools.Settings() // its own views ask the person, and set the mode
	} else if params.Prompt {
		prompt = promptThrough(rpc.Peer(ctx))
	}
	result := state.tools.Call(ctx, settings, prompt, params.Name, params.Arguments)
	return wire.CallResult{Result: result, Profile: state.tools.Profile()}, nil
}

// close ends a client's session before it answers, so that no browser outlives the client.
func (m *toolMethods) close(ctx context.Context, _ struct{}) (wire.Success, error) {
	state, err := m.opened(ctx)
	if err == nil && state.settings.Session == "" {
		m.end(state.tools)
	}
	return wire.OK, err
}

func promptThrough(conn *rpc.Conn) approval.Prompt {
	return func(ctx context.Context, request approval.Request) (approval.Answer, bool) {
		var answer approval.Answer
		err := conn.Call(ctx, "ttw.tools.prompt", request, &answer)
		return answer, err == nil && answer.Choice != ""
	}
}

func newSessionID(kind string) string {
	return fmt.Sprintf("%s-%s", kind, strings.ToLower(rand.Text()[:10]))
}
