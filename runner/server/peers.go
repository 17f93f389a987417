package server

import (
	"context"
	"sync"

	"github.com/terminal-to-web/ttw/runner/internal/browsers"
	"github.com/terminal-to-web/ttw/runner/internal/conversation"
	"github.com/terminal-to-web/ttw/runner/internal/live"
	"github.com/terminal-to-web/ttw/runner/internal/toolsession"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// peer is what the service knows about one connection.
type peer struct {
	conn *rpc.Conn

	mu sync.Mutex
	peerState
}

type peerState struct {
	via       string // names this view in the record of its answers
	stopWatch func() // ends its view of the approvals

	tools    *toolsession.Session // of `runner mcp` and `runner tool`
	settings wire.Settings        // what it opened them with

	host    wire.HostHello       // of the native host between us and an extension
	offer   browsers.Offer       // what the extension can do
	profile *browsers.Connection // of an extension, or of the extension that a page belongs to
	pages   map[int]*page        // an extension's open pages
}

func (p *peer) state() peerState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.peerState
}

func (p *peer) update(change func(*peerState)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.peerState)
}

// onClose runs cleanup, on its own goroutine, when the connection has ended.
func (p *peer) onClose(cleanup func()) { context.AfterFunc(p.conn.Context(), cleanup) }

// peers lists the open connections.
type peers struct{ live.Set[*rpc.Conn, *peer] }

func (ps *peers) of(conn *rpc.Conn) *peer {
	return ps.Ensure(conn, func() *peer {
		added := &peer{conn: conn}
		added.onClose(func() { ps.Remove(conn) })
		return added
	})
}

// caller returns the peer whose request or notification is being handled.
func (ps *peers) caller(ctx context.Context) *peer { return ps.of(rpc.Peer(ctx)) }

// Describe implements [conversation.Clients].
func (s *service) Describe(conn *rpc.Conn) conversation.Client {
	state := s.peers.of(conn).state()
	client := conversation.Client{Via: state.via, Env: state.host.Env}
	if state.profile != nil {
		client.Profile = state.profile.ID
	}
	return client
}
