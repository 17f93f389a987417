// Package client talks to the guard's decision service, and starts it on demand.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
)

// timeout bounds a call, the start of the service included.
const timeout = 15 * time.Second

// Client is a connection to the guard of one ttw home. It is safe for concurrent use.
type Client struct {
	home home.Dir
	http *http.Client
}

// New returns a client for the ttw home at an absolute path. It connects at its first call.
func New[Path ~string](dir Path) *Client {
	service := daemon.Guard(home.Dir(dir))
	transport := &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, timeout) // the transport's own context never ends
			defer cancel()
			return service.Connect(ctx)
		},
		MaxIdleConnsPerHost: 16,
		IdleConnTimeout:     time.Minute,
	}
	return &Client{home: home.Dir(dir), http: &http.Client{Transport: transport, Timeout: timeout}}
}

// Close drops the client's idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Decide judges a request. When the guard cannot be asked, the answer is a deny that says why.
func (c *Client) Decide(ctx context.Context, request policy.Request) policy.Decision {
	return c.DecideAll(ctx, []policy.Request{request})[0]
}

// DecideAll judges many requests in one call, each as [Client.Decide] would.
func (c *Client) DecideAll(ctx context.Context, requests []policy.Request) []policy.Decision {
	if len(requests) == 0 {
		return nil
	}
	var decisions []policy.Decision
	err := c.call(ctx, http.MethodPost, "/v1/decide", requests, &decisions)
	if err == nil && len(decisions) != len(requests) {
		err = fmt.Errorf("the guard gave %d decisions for %d requests", len(decisions), len(requests))
	}
	if err != nil {
		decisions = make([]policy.Decision, len(requests))
		for i := range decisions {
			decisions[i] = policy.Failure(err)
		}
	}
	return decisions
}

// Started tells the guard that a call really starts now, after any wait for approval.
func (c *Client) Started(ctx context.Context, request policy.Request) error {
	return c.call(ctx, http.MethodPost, "/v1/started", request, &struct{}{})
}

// Ended tells the guard that a call is over, and returns its output with secrets masked.
// After an error that output must not reach the model.
func (c *Client) Ended(ctx context.Context, outcome policy.Outcome) (policy.Ending, error) {
	var ending policy.Ending
	err := c.call(ctx, http.MethodPost, "/v1/outcome", outcome, &ending)
	return ending, err
}

// Read adds what a browser call has read and typed to its session's history, and returns the call's
// output with known secrets masked. After an error that output must not reach the model.
func (c *Client) Read(ctx context.Context, reading policy.Reading) (string, error) {
	var output string
	err := c.call(ctx, http.MethodPost, "/v1/read", reading, &output)
	return output, err
}

// HandOver asks whether a command of a sandboxed call may run outside. When the guard cannot be asked, the answer is a deny.
func (c *Client) HandOver(ctx context.Context, handover policy.Handover) (passage policy.Passage) {
	if err := c.call(ctx, http.MethodPost, "/v1/handover", handover, &passage); err != nil {
		return policy.Passage{Decision: policy.Failure(err)}
	}
	return passage
}

// Record adds a person's answer to the audit log.
func (c *Client) Record(ctx context.Context, approval policy.Approval) error {
	return c.call(ctx, http.MethodPost, "/v1/record", approval, &struct{}{})
}

// Status returns the state of the guard. With a folder, it covers that project's policy too.
func (c *Client) Status(ctx context.Context, cwd string) (policy.Status, error) {
	var status policy.Status
	err := c.call(ctx, http.MethodGet, "/v1/status?cwd="+url.QueryEscape(cwd), nil, &status)
	return status, err
}

// AllowOnce lets the call that was blocked with this code pass once, and
// records where the person said so. Only a person's own answer may lead here.
func (c *Client) AllowOnce(ctx context.Context, code, via string) error {
	block, err := unblock.Find(c.home, code)
	if err != nil {
		return err
	}
	if err := c.Record(ctx, policy.Approval{Decision: block.Decision, Session: block.Session, Tool: block.Tool, Choice: "once", Via: via}); err != nil {
		return err
	}
	return unblock.Grant(c.home, block)
}

func (c *Client) call(ctx context.Context, method, path string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	send := func() (*http.Response, error) {
		request, err := http.NewRequestWithContext(ctx, method, "http://guard"+path, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		return c.http.Do(request)
	}
	response, err := send()
	if failure, ok := errors.AsType[*url.Error](err); ok && !failure.Timeout() && ctx.Err() == nil {
		c.Close() // the service may have exited under these connections; asking twice does no harm
		response, err = send()
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("cannot ask the guard: %w", failure.Err)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		return fmt.Errorf("cannot read the guard's answer: %w", err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the guard refused the call: %s", bytes.TrimSpace(reply))
	}
	return json.Unmarshal(reply, out)
}
