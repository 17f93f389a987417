//go:build linux || darwin

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/terminal-to-web/ttw/internal/slowdown"
)

const (
	// Pulse is how often a supervisor shows that it is alive.
	Pulse = time.Second

	// missedPulses are counted one by one, so that a wrapper which was stopped itself blames nobody.
	missedPulses = 6 * slowdown.Factor
)

var errFrozen = errors.New("its supervisor does not answer, and `ttw-guard jobs --stop` ends it")

// watchdog ends the wrapper when its supervisor has frozen.
type watchdog struct {
	mu        sync.Mutex
	pid       int // of the command, once it has started
	sandboxed bool
	exit      *int
}

func (w *watchdog) running(pid int, sandboxed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pid, w.sandboxed = pid, sandboxed
}

func (w *watchdog) ended(exit int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.exit = &exit
}

func (w *watchdog) listen(pulse *os.File) {
	defer pulse.Close()
	for missed, beats := 0, make([]byte, 64); ; {
		_ = pulse.SetReadDeadline(time.Now().Add(Pulse)) // a pipe takes one
		switch _, err := pulse.Read(beats); {
		case err == nil:
			missed = 0
		case !errors.Is(err, os.ErrDeadlineExceeded):
			return
		default:
			missed++
			if missed >= missedPulses {
				w.giveUp()
			}
		}
	}
}

// giveUp lets a command outside the sandbox run to its end, as it needs the supervisor only for its output.
func (w *watchdog) giveUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	fate := "the command was not run"
	switch {
	case w.exit != nil:
		fate = fmt.Sprintf("the command exited with %d, but its output may be lost", *w.exit)
	case w.sandboxed:
		fate = "the command was stopped"
		_ = syscall.Kill(w.pid, syscall.SIGKILL) // it may just have ended
	case w.pid != 0:
		return
	}
	fmt.Fprintf(os.Stderr, "ttw: %s, as %v. Tell the user.\n", fate, errFrozen)
	os.Exit(NotRun) //nolint:gocritic // The lock ends with the process.
}

// Jobs lists what the session's sandboxed commands have left running. It fails if the supervisor has frozen.
func (s Session) Jobs(ctx context.Context) (jobs []Job, err error) {
	conn, err := s.Supervisor().Dial(ctx)
	if err != nil {
		return nil, nil //nolint:nilerr // Nothing outlives a supervisor.
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(missedPulses * Pulse / 2)) // a socket takes one
	if err = Send(conn.(*net.UnixConn), Start{Jobs: true}); err == nil {
		_, err = Receive(conn.(*net.UnixConn), &jobs)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, fmt.Errorf("no command of the session %s can run, as %w", s, errFrozen)
	}
	return jobs, nil
}
