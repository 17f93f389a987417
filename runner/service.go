// Package runner is the per-user service that stands between an agent and the
// browser, and the clients that reach it. The service holds the connected
// browsers, the sessions that use them and the queue of approvals.
package runner

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"time"

	"github.com/terminal-to-web/ttw/internal/chrome"
	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

// idleTime is how long the service stays with no client. It outlasts the codes of `runner approve`.
const idleTime = 30 * time.Minute

// parts are the service's groups of methods. A file adds its own from init. A
// part puts its methods on s.mux, and may return a function to call at exit.
var parts []func(s *service) (stop func())

type service struct {
	home  home.Dir
	mux   rpc.Mux
	guard *client.Client
	// busy keeps the service from exiting by itself until done is called.
	busy func() (done func())

	peers     peers
	profiles  *profiles
	endpoints endpoints
	sessions  toolSessions
	approvals approval.Queue
	grants    *approval.Grants
	webSocket webSocketLink
}

// success is the result of a method that has nothing else to say.
type success struct {
	Success bool `json:"success"`
}

// Serve runs the service until ctx ends, it has long been idle, or its program is replaced.
func Serve(ctx context.Context, dir home.Dir) error {
	listener, err := daemon.Runner(dir).Listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	if err := chrome.Tidy(dir); err != nil {
		slog.Warn("cannot bring the browser's files up to date", "error", err)
	}

	s := &service{home: dir, guard: client.New(dir), busy: listener.Busy, profiles: loadProfiles(dir), grants: approval.NewGrants(dir)}
	defer s.peers.closeAll()
	defer s.sessions.closeAll()
	for _, part := range parts {
		if stop := part(s); stop != nil {
			defer stop()
		}
	}
	go s.accept(listener)
	s.webSocket.start(s)
	defer s.webSocket.stop()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go s.stayWhileConnected(ctx)
	slog.Info("exiting", "reason", listener.Wait(ctx, idleTime))
	// No new client may reach a service that is shutting down, but the lock is kept until it has.
	return listener.Listener.Close()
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
		s.serve(rpc.Lines(conn, conn))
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
			if len(s.peers.all()) > 0 {
				s.busy()()
			}
		}
	}
}
