// Package server is the runner service: it accepts connections, and serves all methods on each.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"os"
	"time"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/internal/browsers"
	"github.com/terminal-to-web/ttw/runner/internal/conversation"
	"github.com/terminal-to-web/ttw/runner/internal/live"
	"github.com/terminal-to-web/ttw/runner/internal/toolsession"
	"github.com/terminal-to-web/ttw/runner/nativehost"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// idleTime is how long the service stays with no client. It outlasts the codes of `runner approve`.
const idleTime = 30 * time.Minute

// upgradeTime bounds the wait for a program that is being replaced.
const upgradeTime = time.Minute

type service struct {
	home home.Dir
	mux  rpc.Mux
	// busy keeps the service from exiting by itself until done is called.
	busy func() (done func())

	peers     peers
	browsers  *browsers.Registry
	sessions  *toolsession.Registry
	approvals approval.Queue
	grants    *approval.Grants
	webSocket webSocketLink
	kept      live.Set[string, json.RawMessage] // by profile: what its extension takes back after it has reloaded
}

// Serve runs the service until ctx ends, it has long been idle, or its program is replaced.
func Serve(ctx context.Context, dir home.Dir) error {
	needsSuccessor, err := run(ctx, dir)
	if err != nil || !needsSuccessor {
		return err
	}
	return startSuccessor(ctx, dir)
}

// startSuccessor starts the new program, which may still be on its way to the disk.
func startSuccessor(ctx context.Context, dir home.Dir) error {
	ctx, cancel := context.WithTimeout(ctx, upgradeTime)
	defer cancel()
	for {
		conn, err := daemon.Runner(dir).Connect(ctx)
		if err == nil {
			return conn.Close()
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(time.Second):
		}
	}
}

// run reports whether the service has ended for an upgrade with the WebSocket link on, over which no browser can start it again.
func run(ctx context.Context, dir home.Dir) (needsSuccessor bool, err error) {
	listener, err := daemon.Runner(dir).Listen(ctx)
	if err != nil {
		return false, err
	}
	defer listener.Close()
	if err := chrome.Tidy(dir); err != nil {
		slog.Warn("cannot bring the browser's files up to date", "error", err)
	}

	s := &service{home: dir, busy: listener.Busy, grants: approval.NewGrants(dir)}
	s.browsers = browsers.Load(dir, s.webSocket.status)
	s.sessions = &toolsession.Registry{
		Home: dir, Guard: client.New(dir), Browsers: s.browsers, Approvals: &s.approvals, Grants: s.grants, Busy: s.busy,
	}
	defer s.peers.Each(func(p *peer) { _ = p.conn.Close() })
	defer s.sessions.Close()
	s.serveApprovals()
	s.serveExtensions()
	s.servePages()
	s.servePairing()
	s.serveTools()
	rpc.Handle(&s.mux, "ttw.status", s.status)
	rpc.Handle(&s.mux, "ttw.options.check", s.checkOptions)
	defer conversation.Serve(&s.mux, s, s.sessions)()

	go s.accept(listener)
	s.webSocket.start(s)
	defer s.webSocket.stop()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go s.stayWhileConnected(ctx)
	reason := listener.Wait(ctx, idleTime)
	slog.Info("exiting", "reason", reason)
	// No new client may reach a service that is shutting down, but the lock is kept until it has.
	return reason == daemon.Replaced && s.webSocket.status().Address != "", listener.Listener.Close()
}

func (s *service) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			slog.Warn("cannot accept a client", "error", err)
			time.Sleep(time.Second) // out of file descriptors, most likely
			continue
		}
		go func() { s.serve(nativehost.Accept(conn)) }()
	}
}

// serve offers all of the service's methods on a transport.
func (s *service) serve(transport rpc.Transport) *peer {
	return s.peers.of(rpc.NewConn(transport, &s.mux))
}

// stayWhileConnected restarts the idle clock while anyone is connected. It is
// not work in flight, so an upgrade can still replace the service.
func (s *service) stayWhileConnected(ctx context.Context) {
	for tick := time.Tick(time.Minute); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if len(s.peers.All()) > 0 {
				s.busy()()
			}
		}
	}
}

func (s *service) status(context.Context, struct{}) (wire.Status, error) {
	return wire.Status{
		Version: version.Version, PID: os.Getpid(), Profiles: s.browsers.Status(s.sessions.V2Enabled()),
		Sessions: len(s.sessions.All()), Waiting: len(s.approvals.Pending()), WebSocket: s.webSocket.status(),
	}, nil
}
