// Package conversation serves the methods of docs/rpc.md, by which a view shows and drives a session.
package conversation

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/internal/live"
	"github.com/terminal-to-web/ttw/runner/internal/toolsession"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// Clients is what conversations need to know of the service's connections.
type Clients interface {
	Describe(*rpc.Conn) Client
	// ShowApprovals makes a connection a view of the queue. Via names it in the record of its answers.
	ShowApprovals(conn *rpc.Conn, via string)
}

// Client describes a connection.
type Client struct {
	Via     string   // names it in the record of its answers
	Profile string   // the id of the browser profile that it is a page in, if it is one
	Env     []string // of that browser; nil over the WebSocket link
}

type conversations struct {
	mux     *rpc.Mux
	home    home.Dir
	clients Clients
	tools   *toolsession.Registry
	manager *session.Manager
	views   live.Set[*rpc.Conn, *view]
}

// Serve puts the methods on mux. Stop ends every turn and agent.
func Serve(mux *rpc.Mux, clients Clients, tools *toolsession.Registry) (stop func()) {
	c := &conversations{mux: mux, home: tools.Home, clients: clients, tools: tools, manager: session.NewManager(tools.Home, services{tools})}
	c.serveSessions()
	c.serveTurns()
	c.serveHandoffs()
	c.prune()
	stopped := make(chan struct{})
	go func() {
		for tick := time.Tick(time.Hour); ; {
			select {
			case <-stopped:
				return
			case <-tick:
				c.prune()
			}
		}
	}()
	return func() {
		close(stopped)
		c.manager.Close()
	}
}

func (c *conversations) prune() {
	if err := c.manager.Prune(); err != nil {
		slog.Warn("cannot prune old sessions", "error", err)
	}
}

// sessionRef is embedded in the params of each method that acts on a session.
type sessionRef struct {
	SessionID string `json:"sessionId"`
}

func (r sessionRef) ref() string { return r.SessionID }

type setParams struct {
	sessionRef
	session.Settings
}

type resetParams struct {
	sessionRef
	KeepTurn bool `json:"keepTurn"`
}

// handleIn serves a method that acts on the session that it names, or else on the caller's.
func handleIn[P interface{ ref() string }, R any](c *conversations, name string, handler func(context.Context, *session.Session, P) (R, error)) {
	rpc.Handle(c.mux, name, func(ctx context.Context, params P) (none R, err error) {
		s := c.viewOf(ctx).showing()
		if params.ref() != "" {
			if s, err = c.manager.Get(params.ref()); err != nil {
				return none, err
			}
		}
		if s == nil {
			return none, errors.New("no session is attached: call ttw.session.start or ttw.session.attach first")
		}
		return handler(ctx, s, params)
	})
}

func (c *conversations) serveSessions() {
	rpc.Handle(c.mux, "ttw.session.start", c.start)
	rpc.Handle(c.mux, "ttw.session.attach", c.attach)
	rpc.Handle(c.mux, "ttw.session.detach", func(ctx context.Context, _ struct{}) (wire.Success, error) {
		c.viewOf(ctx).show(nil, nil)
		return wire.OK, nil
	})
	rpc.Handle(c.mux, "ttw.session.list", func(context.Context, struct{}) (wire.SessionList, error) {
		states := c.manager.List()
		return wire.SessionList{Sessions: states, Workspaces: session.Workspaces(states)}, nil
	})
	rpc.Handle(c.mux, "ttw.session.delete", c.delete)
	handleIn(c, "ttw.session.set", func(_ context.Context, s *session.Session, params setParams) (session.State, error) {
		return set(s, params.Settings)
	})
	handleIn(c, "ttw.reset", func(ctx context.Context, s *session.Session, params resetParams) (session.State, error) {
		if !params.KeepTurn {
			s.Abort()
		}
		return c.startAfter(c.viewOf(ctx), s)
	})
	rpc.Handle(c.mux, "ttw.agents.list", c.listAgents)
	rpc.Handle(c.mux, "ttw.agents.check", c.checkAgent)
}

func set(s *session.Session, settings session.Settings) (session.State, error) {
	before := s.State()
	after, err := s.Set(settings)
	if err == nil {
		bridgeOf(s).follow(before, after)
	}
	return after, err
}

func (c *conversations) start(ctx context.Context, opening wire.Opening) (session.State, error) {
	v := c.viewOf(ctx)
	v.introduce(opening.Terminal)
	if terminal := v.inTerminal(); terminal != nil && opening.Workspace == "" {
		opening.Workspace = terminal.Dir
	}
	return c.startIn(v, opening.Settings)
}

func (c *conversations) startIn(v *view, settings session.Settings) (session.State, error) {
	s, err := c.manager.Start(settings, c.agentEnv(v))
	if err != nil {
		return session.State{}, err
	}
	return c.join(v, s), nil
}

// startAfter starts a session like an earlier one. A terminal's flags hold for as long as it
// runs; in a side panel, full-auto and a browser that is off were chosen for one session only.
func (c *conversations) startAfter(v *view, earlier *session.Session) (session.State, error) {
	settings := earlier.State().Settings()
	if c.clients.Describe(v.conn).Profile != "" {
		settings.Browser = nil
		if settings.Mode == string(policy.FullAuto) {
			settings.Mode = ""
		}
	}
	return c.startIn(v, settings)
}

// delete gives each view that was showing the session a new one in its place.
func (c *conversations) delete(_ context.Context, params sessionRef) (wire.Success, error) {
	if err := c.manager.Delete(params.SessionID); err != nil {
		return wire.Success{}, err
	}
	for _, v := range c.views.All() {
		if s := v.showing(); s != nil && s.State().ID == params.SessionID {
			_, _ = c.startAfter(v, s) // failing that, its next prompt is told to start one
		}
	}
	return wire.OK, nil
}

func (c *conversations) attach(ctx context.Context, opening wire.Opening) (session.State, error) {
	v := c.viewOf(ctx)
	v.introduce(opening.Terminal)
	if opening.SessionID == "" {
		// A terminal wants a conversation to go on with, not the empty session of another view.
		// The browser does not join by itself a session that has the browser switched off.
		states := c.manager.List()
		latest := slices.IndexFunc(states, func(state session.State) bool {
			if v.inTerminal() != nil {
				return state.MessageCount > 0
			}
			return state.Browser
		})
		if latest < 0 {
			return c.start(ctx, opening)
		}
		opening.SessionID = states[latest].ID
	}
	s, err := c.manager.Get(opening.SessionID)
	if err == nil && opening.Settings != (session.Settings{}) {
		_, err = set(s, opening.Settings)
	}
	if err != nil {
		return session.State{}, err
	}
	return c.join(v, s), nil
}

// join shows a session in a view, and then the approvals that wait.
func (c *conversations) join(v *view, s *session.Session) session.State {
	v.show(s, c.environment(v))
	via := ""
	if terminal := v.inTerminal(); terminal != nil {
		via = terminal.Via
		bridgeOf(s).choose(wire.Settings{Profile: terminal.Browser.Profile, CDP: terminal.Browser.CDP, Launch: terminal.Browser.Launch})
		if terminal.Browser.Launch != nil && s.State().Browser {
			bridgeOf(s).open() // the person expects to see the browser now
		}
	}
	c.clients.ShowApprovals(v.conn, via)
	return s.State()
}
