// Package client reaches the runner service, and starts it when need be.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/internal/cdplink"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/tools"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// StartTime bounds the wait for a service that is starting.
const StartTime = 20 * time.Second

// Connect connects to the service, which it starts if need be. Mux takes the
// service's notifications, and may be nil.
func Connect(ctx context.Context, dir home.Dir, mux *rpc.Mux) (*rpc.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, StartTime)
	defer cancel()
	conn, err := daemon.Runner(dir).Connect(ctx)
	if err != nil {
		return nil, err
	}
	return rpc.NewConn(rpc.Lines(conn, conn), mux), nil
}

// Check refuses a choice of browser that can never work.
func Check(settings wire.Settings) error {
	if settings.CDP == "" {
		return nil
	}
	_, err := cdplink.Parse(settings.CDP)
	return err
}

// Tools is a client's session of browser tools. When the service has gone, the
// next use starts another; a call that was cut off is never sent again.
// Set the fields before the first use.
type Tools struct {
	Home     home.Dir
	Settings wire.Settings
	Prompt   approval.Prompt // this client's way to ask the person, or nil
	Changed  func()          // the list of tools may have changed; may be nil, and must not block

	mu   sync.Mutex
	conn *rpc.Conn
}

// List returns the tools that the session offers.
func (t *Tools) List(ctx context.Context) ([]tools.Declaration, error) {
	var list []tools.Declaration
	err := t.request(ctx, "ttw.tools.list", nil, &list)
	return list, err
}

// Call runs one tool. Every failure comes back as a result that a model can act on.
func (t *Tools) Call(ctx context.Context, name string, arguments json.RawMessage) tools.Result {
	var result wire.CallResult
	err := t.request(ctx, "ttw.tools.call", wire.CallParams{Name: name, Arguments: arguments, Prompt: t.Prompt != nil}, &result)
	if errors.Is(err, rpc.ErrClosed) {
		return tools.Result{IsError: true, Text: "The runner service stopped during this call, so its outcome is unknown. " +
			"It was not repeated. The next call starts the service again: look at the page before you repeat an action."}
	}
	if err != nil {
		return tools.Result{IsError: true, Text: err.Error()}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if result.Profile != "" {
		t.Settings.Profile = result.Profile // a new service must not pick another
	}
	return result.Result
}

// Name sets the agent's name, for a client that learns it late. It counts from the next connection.
func (t *Tools) Name(agent string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.Settings.Agent = agent
}

// Open connects now and not at the first use, so that a launched browser starts early.
func (t *Tools) Open(ctx context.Context) error {
	_, err := t.connection(ctx)
	return err
}

// End closes the session, a lasting one too, and waits until its tabs and browser are released.
func (t *Tools) End(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.conn == nil || t.conn.Err() != nil {
		return nil
	}
	return errors.Join(Call(ctx, t.conn, "ttw.tools.close", nil, nil), t.conn.Close())
}

func (t *Tools) request(ctx context.Context, method string, params, result any) error {
	conn, err := t.connection(ctx)
	if err != nil {
		return err
	}
	return Call(ctx, conn, method, params, result)
}

func (t *Tools) connection(ctx context.Context) (*rpc.Conn, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.conn != nil && t.conn.Err() == nil {
		return t.conn, nil
	}
	conn, err := t.dial(ctx)
	if errors.Is(err, rpc.ErrClosed) {
		conn, err = t.dial(ctx) // that service was on its way out, and nothing has been done yet
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach the runner service: %s", err.Error())
	}
	t.conn = conn
	return conn, nil
}

func (t *Tools) dial(ctx context.Context) (*rpc.Conn, error) {
	var mux rpc.Mux
	rpc.On(&mux, "ttw.tools.changed", func(context.Context, struct{}) {
		if t.Changed != nil {
			t.Changed()
		}
	})
	if t.Prompt != nil {
		rpc.Handle(&mux, "ttw.tools.prompt", func(ctx context.Context, request approval.Request) (approval.Answer, error) {
			if answer, ok := t.Prompt(ctx, request); ok {
				return answer, nil
			}
			return approval.Answer{}, nil
		})
	}
	conn, err := Connect(ctx, t.Home, &mux)
	if err != nil {
		return nil, err
	}
	if err := Call(ctx, conn, "ttw.tools.open", t.Settings, nil); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}
