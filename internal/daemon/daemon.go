// Package daemon runs a per-user service on an owner-only Unix socket: started
// on demand, once under a race, and gone when it is no longer needed.
package daemon

import (
	"context"
	"net"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
)

// Service is one of the services of a ttw home, with both ends of its socket.
type Service struct{ launch.Service }

// Guard is the decision service.
func Guard(dir home.Dir) Service { return Service{launch.Guard(dir)} }

// Runner is the browser and session service.
func Runner(dir home.Dir) Service { return Service{launch.Runner(dir)} }

// Supervisor is the supervisor of one agent's contained commands.
func Supervisor(dir home.Dir, session string) Service {
	return Service{launch.Supervisor(dir, session)}
}

// Dial connects to the service if it is running.
func (s Service) Dial(ctx context.Context) (net.Conn, error) {
	return launch.AtSocket(s.Service, dialer(ctx))
}

// Connect connects to the service, and starts it if need be. It waits for a service that is starting until ctx ends.
func (s Service) Connect(ctx context.Context) (net.Conn, error) {
	return launch.Connect(ctx, s.Service, dialer(ctx))
}

func dialer(ctx context.Context) func(socket string) (net.Conn, error) {
	return func(socket string) (net.Conn, error) { return new(net.Dialer).DialContext(ctx, "unix", socket) }
}
