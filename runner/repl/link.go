package repl

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/client"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

const abortTime = 20 * time.Second

// The events of a link, besides [approval.Request] and outcome.
type (
	snapshot struct {
		State   session.State   `json:"state"`
		Entries []session.Entry `json:"entries"`
	}
	update struct {
		State *session.State `json:"state"`
		Entry session.Entry  `json:"entry"`
	}
	resolved struct {
		ID string `json:"requestId"`
	}
	lost struct{}
)

// link is the connection to the service. Its events come in the order in which
// they happened, so an action's outcome follows the changes that it caused.
type link struct {
	opts   Options
	events chan any
	conn   atomic.Pointer[rpc.Conn]
	closed atomic.Bool
}

func dial(ctx context.Context, opts Options) (*link, error) {
	l := &link{opts: opts, events: make(chan any, 1024)}
	return l, l.connect(ctx, func(conn *rpc.Conn) error { return client.Call(ctx, conn, opts.method(), opts.Opening, nil) })
}

func forward[E any](l *link, mux *rpc.Mux, name string) {
	rpc.On(mux, name, func(_ context.Context, event E) { l.events <- event })
}

func (l *link) connect(ctx context.Context, open func(*rpc.Conn) error) error {
	var mux rpc.Mux
	forward[snapshot](l, &mux, "ttw.snapshot")
	forward[update](l, &mux, "ttw.state")
	forward[update](l, &mux, "ttw.entry")
	forward[approval.Request](l, &mux, "ttw.permissionRequest")
	forward[resolved](l, &mux, "ttw.permissionResolved")
	conn, err := client.Connect(ctx, l.opts.Home, &mux)
	if err != nil {
		return err
	}
	if err := open(conn); err != nil {
		_ = conn.Close()
		return err
	}
	l.conn.Store(conn)
	context.AfterFunc(conn.Context(), func() {
		if !l.closed.Load() {
			l.events <- lost{}
		}
	})
	return nil
}

// reconnect starts the service again if need be, and goes back to the same session.
func (l *link) reconnect(state session.State) action {
	return func(ctx context.Context) outcome {
		open := func(conn *rpc.Conn) error {
			again := wire.Opening{SessionID: state.ID, Terminal: l.opts.Opening.Terminal}
			if err := client.Call(ctx, conn, "ttw.session.attach", again, nil); err == nil || state.MessageCount > 0 {
				return err
			}
			// A session in which nothing has happened was never stored.
			again.Settings = state.Settings()
			return client.Call(ctx, conn, "ttw.session.start", again, nil)
		}
		err := l.connect(ctx, open)
		if errors.Is(err, rpc.ErrClosed) {
			err = l.connect(ctx, open) // that service was on its way out
		}
		if err != nil {
			return outcome{err: fmt.Errorf("%w. Leave with /exit, and come back with `runner --resume=%s`", err, state.ID)}
		}
		return say("Connected again.")
	}
}

func (l *link) call(ctx context.Context, method string, params, result any) error {
	err := client.Call(ctx, l.conn.Load(), method, params, result)
	if errors.Is(err, context.Canceled) {
		return errors.New("stopped")
	}
	return err
}

// action calls a method whose effects show by themselves.
func (l *link) action(method string, params any) action {
	return func(ctx context.Context) outcome { return outcome{err: l.call(ctx, method, params, nil)} }
}

// prompt starts a turn. A request that is on its way cannot be taken back, so cancelling it stops the turn.
func (l *link) prompt(message string) action {
	return func(ctx context.Context) outcome {
		err := l.call(context.WithoutCancel(ctx), "ttw.prompt", params{"message": message}, nil)
		if err == nil && ctx.Err() != nil {
			return l.abort(ctx)
		}
		return outcome{err: err}
	}
}

// abort stops the turn, and is not itself stopped by a second Ctrl+C.
func (l *link) abort(ctx context.Context) outcome {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), abortTime)
	defer cancel()
	return outcome{err: l.call(ctx, "ttw.abort", nil, nil)}
}

func (l *link) close() {
	l.closed.Store(true)
	go func() {
		for range l.events { // frees the reader, should it be waiting to deliver
		}
	}()
	_ = l.conn.Load().Close()
}
