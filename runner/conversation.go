package runner

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
)

func init() {
	parts = append(parts, func(s *service) func() {
		c := &conversations{service: s, manager: session.NewManager(s.home, conversationServices{s}), views: map[*rpc.Conn]*view{}}
		c.serveSessions()
		c.serveTurns()
		c.serveHandoffs()
		return c.manager.Close
	})
}

// conversations serves the methods of docs/rpc.md.
type conversations struct {
	*service
	manager *session.Manager

	mu    sync.Mutex
	views map[*rpc.Conn]*view
}

// Opening is the params of ttw.session.start and ttw.session.attach.
type Opening struct {
	SessionID string `json:"sessionId,omitempty"`
	session.Settings
	Terminal *Terminal `json:"terminal,omitempty"`
}

// SessionList is the result of ttw.session.list.
type SessionList struct {
	Sessions   []session.State `json:"sessions"`
	Workspaces []string        `json:"workspaces"`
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

// handleIn serves a method that acts on the session that it names, or else on the caller's.
func handleIn[P interface{ ref() string }, R any](c *conversations, name string, handler func(context.Context, *session.Session, P) (R, error)) {
	rpc.Handle(&c.mux, name, func(ctx context.Context, params P) (none R, err error) {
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
	rpc.Handle(&c.mux, "ttw.session.start", c.start)
	rpc.Handle(&c.mux, "ttw.session.attach", c.attach)
	rpc.Handle(&c.mux, "ttw.session.detach", func(ctx context.Context, _ struct{}) (success, error) {
		c.viewOf(ctx).show(nil, nil)
		return success{true}, nil
	})
	rpc.Handle(&c.mux, "ttw.session.list", func(context.Context, struct{}) (SessionList, error) {
		states := c.manager.List()
		return SessionList{Sessions: states, Workspaces: session.Workspaces(states)}, nil
	})
	rpc.Handle(&c.mux, "ttw.session.delete", c.delete)
	handleIn(c, "ttw.session.set", func(_ context.Context, s *session.Session, params setParams) (session.State, error) {
		return set(s, params.Settings)
	})
	handleIn(c, "ttw.reset", func(ctx context.Context, s *session.Session, _ sessionRef) (session.State, error) {
		s.Abort()
		return c.startIn(c.viewOf(ctx), s.State().Settings())
	})
	rpc.Handle(&c.mux, "ttw.agents.list", c.listAgents)
}

func set(s *session.Session, settings session.Settings) (session.State, error) {
	before := s.State()
	after, err := s.Set(settings)
	if err == nil {
		bridgeOf(s).follow(before, after)
	}
	return after, err
}

func (c *conversations) start(ctx context.Context, opening Opening) (session.State, error) {
	v := c.viewOf(ctx)
	v.introduce(opening.Terminal)
	if terminal := v.inTerminal(); terminal != nil && opening.Workspace == "" {
		opening.Workspace = terminal.Dir
	}
	return c.startIn(v, opening.Settings)
}

func (c *conversations) startIn(v *view, settings session.Settings) (session.State, error) {
	s, err := c.manager.Start(settings, c.environment(v))
	if err != nil {
		return session.State{}, err
	}
	return c.join(v, s), nil
}

// delete gives each view that was showing the session a new one in its place.
func (c *conversations) delete(_ context.Context, params sessionRef) (success, error) {
	if err := c.manager.Delete(params.SessionID); err != nil {
		return success{}, err
	}
	c.mu.Lock()
	views := slices.Collect(maps.Values(c.views))
	c.mu.Unlock()
	for _, v := range views {
		if s := v.showing(); s != nil && s.State().ID == params.SessionID {
			_, _ = c.startIn(v, s.State().Settings()) // failing that, its next prompt is told to start one
		}
	}
	return success{true}, nil
}

func (c *conversations) attach(ctx context.Context, opening Opening) (session.State, error) {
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
		bridgeOf(s).choose(Settings{Profile: terminal.Browser.Profile, CDP: terminal.Browser.CDP, Launch: terminal.Browser.Launch})
		if terminal.Browser.Launch != nil && s.State().Browser {
			bridgeOf(s).open() // the person expects to see the browser now
		}
	}
	c.showApprovals(v.conn, via)
	return s.State()
}
