package daemon

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/launch"
)

// Listener is the socket of the one process that serves a home. Closing it
// lets a successor start.
type Listener struct {
	net.Listener
	socket     string
	socketInfo fs.FileInfo
	claim      io.Closer
	closeOnce  sync.Once

	program     string
	programInfo fs.FileInfo

	mu       sync.Mutex
	inFlight int
	lastUsed time.Time
}

// Listen takes the service's socket, replacing a stale one, or returns [launch.ErrRunning].
func (s Service) Listen(ctx context.Context) (*Listener, error) {
	claim, err := s.Claim(ctx)
	if err != nil {
		return nil, err
	}
	l := &Listener{socket: s.Socket(), claim: claim, lastUsed: time.Now()}
	if err := l.bind(ctx, s); err != nil {
		return nil, errors.Join(err, claim.Close())
	}
	l.program, _ = launch.Self()
	l.programInfo, _ = os.Stat(l.program)
	return l, nil
}

func (l *Listener) bind(ctx context.Context, s Service) (err error) {
	_ = os.Remove(l.socket) // stale, as we hold the claim; if it stays, Listen says so
	l.Listener, err = launch.AtSocket(s.Service, func(socket string) (net.Listener, error) {
		return new(net.ListenConfig).Listen(ctx, "unix", socket)
	})
	if err != nil {
		return err
	}
	if unix, ok := l.Listener.(*net.UnixListener); ok {
		unix.SetUnlinkOnClose(false)
	}
	if err := os.Chmod(l.socket, 0o600); err != nil {
		return err
	}
	l.socketInfo, err = os.Stat(l.socket)
	return err
}

// Close removes the socket and gives up the claim.
func (l *Listener) Close() (err error) {
	l.closeOnce.Do(func() {
		if unchanged(l.socket, l.socketInfo) {
			err = os.Remove(l.socket)
		}
		err = errors.Join(err, l.Listener.Close(), l.claim.Close())
	})
	return err
}

// Busy marks work in flight until done is called.
func (l *Listener) Busy() (done func()) {
	l.count(1)
	return sync.OnceFunc(func() { l.count(-1) })
}

func (l *Listener) count(change int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inFlight += change
	l.lastUsed = time.Now()
}

// Replaced is the reason that [Listener.Wait] gives after an upgrade.
const Replaced = "its program was replaced"

// Wait blocks until the service should exit, and says why: ctx has ended, its
// socket is gone, or nothing is in flight and it has been idle for that long
// or its program has been replaced.
func (l *Listener) Wait(ctx context.Context, idle time.Duration) (reason string) {
	tick := time.NewTicker(500 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return "asked to stop"
		case <-tick.C:
		}
		l.mu.Lock()
		quiet, since := l.inFlight == 0, time.Since(l.lastUsed)
		l.mu.Unlock()
		switch {
		case !unchanged(l.socket, l.socketInfo):
			return "its socket was removed"
		case quiet && since > idle:
			return "idle"
		case quiet && l.programInfo != nil && !unchanged(l.program, l.programInfo):
			return Replaced
		}
	}
}

func unchanged(path string, was fs.FileInfo) bool {
	now, err := os.Stat(path)
	return err == nil && os.SameFile(now, was) && now.ModTime().Equal(was.ModTime())
}
