package conversation

import (
	"context"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// panelLinger is how long an idle agent, and whatever it runs in the background,
// outlives a closed side panel. One whose terminal has gone is ended at once.
const panelLinger = 20 * time.Minute

// loginAge spares a new session the wait for a login shell that has only just run.
const loginAge = time.Minute

// view is a connection that shows one conversation at a time.
type view struct {
	conn *rpc.Conn
	sink session.View // conn, as its session knows it

	mu       sync.Mutex
	terminal *wire.Terminal // nil for one of the extension's pages
	shown    *session.Session
}

// environment is the view's own: a terminal's, or a browser's, which is nil over the WebSocket link.
func (c *conversations) environment(v *view) []string {
	if terminal := v.inTerminal(); terminal != nil {
		return terminal.Env
	}
	return c.clients.Describe(v.conn).Env
}

// agentEnv is the environment that the agent of a view's new session gets.
func (c *conversations) agentEnv(v *view) []string {
	if v.inTerminal() != nil {
		return c.environment(v)
	}
	return c.manager.LoginEnv(c.environment(v), loginAge)
}

func (c *conversations) viewOf(ctx context.Context) *view {
	conn := rpc.Peer(ctx)
	inBrowser := c.clients.Describe(conn).Profile != ""
	return c.views.Ensure(conn, func() *view {
		v := &view{conn: conn, sink: conn}
		if inBrowser {
			v.sink = session.InParts(conn)
		}
		context.AfterFunc(conn.Context(), func() {
			v.show(nil, nil)
			c.views.Remove(conn)
		})
		return v
	})
}

func (v *view) introduce(terminal *wire.Terminal) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if terminal != nil {
		v.terminal = terminal
	}
}

func (v *view) inTerminal() *wire.Terminal {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.terminal
}

func (v *view) showing() *session.Session {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.shown
}

// show moves the view to a session, or to none.
func (v *view) show(s *session.Session, env []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.conn.Err() != nil {
		s = nil // it closed while its request was being served
	}
	if v.shown != nil && v.shown != s {
		linger := panelLinger
		if v.terminal != nil {
			linger = 0
		}
		v.shown.Detach(v.sink, linger)
	}
	v.shown = s
	if s != nil {
		s.Attach(v.sink, env, v.terminal != nil)
	}
}
