package runner

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/terminal-to-web/ttw/runner/rpc"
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

	tools    *toolSession // of `runner mcp` and `runner tool`
	settings Settings     // what it opened them with

	host    hostHello     // of the native host between us and an extension
	offer   offer         // what the extension can do
	profile *profile      // of an extension, or of the extension that a page belongs to
	pages   map[int]*page // an extension's open pages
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
type peers struct {
	mu   sync.Mutex
	open map[*rpc.Conn]*peer
}

func (ps *peers) of(conn *rpc.Conn) *peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if known := ps.open[conn]; known != nil {
		return known
	}
	if ps.open == nil {
		ps.open = map[*rpc.Conn]*peer{}
	}
	added := &peer{conn: conn}
	ps.open[conn] = added
	added.onClose(func() {
		ps.mu.Lock()
		defer ps.mu.Unlock()
		delete(ps.open, conn)
	})
	return added
}

// caller returns the peer whose request or notification is being handled.
func (ps *peers) caller(ctx context.Context) *peer { return ps.of(rpc.Peer(ctx)) }

func (ps *peers) all() []*peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.Collect(maps.Values(ps.open))
}

func (ps *peers) closeAll() {
	var closing sync.WaitGroup
	for _, p := range ps.all() {
		closing.Go(func() { _ = p.conn.Close() })
	}
	closing.Wait()
}
