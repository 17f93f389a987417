package client

import (
	"context"
	"errors"
	"time"

	"github.com/terminal-to-web/ttw/runner/rpc"
)

const (
	// silence is how long the service may take over a heartbeat before it counts as frozen.
	silence = 10 * time.Second
	// pulse is the pause between heartbeats while a call waits.
	pulse = 5 * time.Second
)

// The errors of a service that is there, and does not answer.
var (
	ErrNotSent = errors.New("the runner service does not answer, so nothing was done. If it stays so, run `runner stop` in a terminal")
	ErrFrozen  = errors.New("the runner service stopped answering during this call, so its outcome is unknown. " +
		"If it stays so, run `runner stop` in a terminal")
)

// Call makes a call that may take any time, as long as the service is alive. It is sent
// only to a service that has just answered: a frozen one would carry it out when it thaws.
func Call(ctx context.Context, conn *rpc.Conn, method string, params, result any) error {
	if frozen(ctx, conn) {
		return ErrNotSent
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() { cancel(Watch(ctx, conn)) }()
	err := conn.Call(ctx, method, params, result)
	if err != nil && errors.Is(context.Cause(ctx), ErrFrozen) {
		return ErrFrozen
	}
	return err
}

// Watch returns [ErrFrozen] when the service stops answering, or nil when ctx ends.
func Watch(ctx context.Context, conn *rpc.Conn) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pulse):
			if frozen(ctx, conn) {
				return ErrFrozen
			}
		}
	}
}

func frozen(ctx context.Context, conn *rpc.Conn) bool {
	waiting, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	return errors.Is(conn.Call(waiting, "ttw.link.heartbeat", nil, nil), context.DeadlineExceeded) && ctx.Err() == nil
}
