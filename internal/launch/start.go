package launch

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/gofrs/flock"
)

// Connect dials the service, and starts it if need be.
// It waits for a service that is starting until ctx ends.
func Connect[T any](ctx context.Context, s Service, dial func(socket string) (T, error)) (none T, err error) {
	if conn, err := AtSocket(s, dial); err == nil {
		return conn, nil
	}
	if _, err := s.home.Make("run"); err != nil {
		return none, fmt.Errorf("cannot start %s: %w", s.program, err)
	}
	// Of many callers, the holder of this lock starts the service and the rest wait.
	starting := flock.New(s.file(".start"))
	defer starting.Close()
	var exited <-chan error
	for {
		mine, err := starting.TryLock()
		if err != nil {
			return none, fmt.Errorf("cannot start %s: %w", s.program, err)
		}
		gone := len(exited) > 0
		if conn, err := AtSocket(s, dial); err == nil {
			return conn, nil
		}
		if gone {
			log, _ := os.ReadFile(s.Log())
			return none, fmt.Errorf("%s ended as it started (%w): %s", s.program, <-exited, strings.TrimSpace(string(log)))
		}
		if mine && exited == nil && !s.Running() {
			if exited, err = s.start(); err != nil {
				return none, fmt.Errorf("cannot start %s: %w", s.program, err)
			}
		}
		if err := pause(ctx); err != nil {
			return none, fmt.Errorf("%s does not answer (%w): see %s, or run `%[1]s stop`", s.program, err, s.Log())
		}
	}
}

// start runs the service detached, with no pipe, folder or setting of its caller.
func (s Service) start() (exited <-chan error, err error) {
	program, err := Program(s.program)
	if err != nil {
		return nil, err
	}
	log, err := os.OpenFile(s.Log(), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	cmd := exec.Command(program, s.args...)
	cmd.Dir = string(s.home)
	cmd.Stderr = log
	cmd.Env = []string{}
	for _, name := range []string{"HOME", "SHELL", "USERPROFILE", "SYSTEMROOT", "LOCALAPPDATA", "PROGRAMDATA", "GORACE"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	done := make(chan error, 1)
	go func() {
		err := cmd.Wait()
		if err == nil {
			err = os.ErrProcessDone
		}
		done <- err
	}()
	return done, nil
}
