package repl

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/runner/client"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
)

// ownID marks the proxy's own requests, whose answers the program never sees.
const ownID = `"ttw-proxy"`

// slowMethods may wait for an approval, so the requests after them must not wait for them.
var slowMethods = []string{"ttw.browserTool.call", "ttw.tools.call"}

var errServiceGone = errors.New("the runner service stopped; start again with --resume to go on with the session")

// envelope is what the proxy reads of a message.
type envelope struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Error  *rpc.Error      `json:"error"`
	Params struct {
		State session.State `json:"state"`
	} `json:"params"`
}

// peek reads a message or a batch as far as it can. Judging it is the service's job.
func peek(data []byte) []envelope {
	messages := make([]envelope, 1)
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		_ = json.Unmarshal(data, &messages)
	} else {
		_ = json.Unmarshal(data, &messages[0])
	}
	return messages
}

func (e envelope) awaitsReply() bool {
	return e.Method != "" && len(e.ID) > 0 && bytes.ContainsAny(e.ID[:1], `"-0123456789`)
}

// proxy passes lines between a program and the service.
type proxy struct {
	program, service rpc.Transport
	fromService      <-chan []byte
	frozen           <-chan error    // gets each time that the service is found not to answer
	pending          map[string]bool // by id: whether later requests wait for it
	status           string
	quiet            bool // the program is not to hear the notifications that come now
}

// ServeRPC opens a session and serves JSON-RPC on a program's pipes. Requests are
// passed on one at a time, so that they take effect in the order written. At the
// end of the input it waits for the turn, unless that needs an answer.
func ServeRPC(ctx context.Context, opts Options, in io.Reader, out io.WriteCloser) error {
	starting, cancel := context.WithTimeout(ctx, client.StartTime)
	defer cancel()
	conn, err := daemon.Runner(opts.Home).Connect(starting)
	if err != nil {
		return err
	}
	p := &proxy{program: rpc.Lines(in, out), service: rpc.Lines(conn, conn), pending: map[string]bool{}, quiet: !opts.Resume}
	defer p.service.Close()
	p.fromService, _ = pump(p.service)
	watching, stop := context.WithCancel(ctx)
	defer stop()
	if p.frozen, err = watch(watching, opts); err != nil {
		return err
	}
	if err := p.call(ctx, opts.method(), opts.Opening); err != nil {
		return err
	}
	p.quiet = false
	fromProgram, readErr := pump(p.program)
	if err := p.run(ctx, fromProgram); err != nil || ctx.Err() != nil {
		return err
	}
	// The answer to this follows the errors for any lines that were not requests. It waits for the
	// session too, which says that it is idle just before it says that its turn has ended.
	err = p.call(ctx, "ttw.getState", nil)
	if _, noSession := errors.AsType[*rpc.Error](err); err != nil && !noSession {
		return err
	}
	if errors.Is(*readErr, io.EOF) {
		return nil
	}
	return *readErr
}

// watch sends heartbeats on a connection of its own, whose answers the program never sees.
func watch(ctx context.Context, opts Options) (<-chan error, error) {
	conn, err := client.Connect(ctx, opts.Home, nil)
	if err != nil {
		return nil, err
	}
	frozen := make(chan error)
	go func() {
		defer conn.Close()
		for err := client.Watch(ctx, conn); err != nil; err = client.Watch(ctx, conn) {
			select {
			case frozen <- err:
			case <-ctx.Done():
			}
		}
	}()
	return frozen, nil
}

// pump reads a transport into a channel. The error is set once that is closed.
func pump(transport rpc.Transport) (<-chan []byte, *error) {
	messages, failure := make(chan []byte), new(error)
	go func() {
		defer close(messages)
		for {
			data, err := transport.Read()
			if err != nil {
				*failure = err
				return
			}
			messages <- bytes.Clone(data)
		}
	}()
	return messages, failure
}

func (p *proxy) run(ctx context.Context, fromProgram <-chan []byte) error {
	for fromProgram != nil || len(p.pending) > 0 || p.status != session.Idle {
		next := fromProgram
		if p.held() {
			next = nil
		}
		if fromProgram == nil && p.status == session.Waiting {
			return p.call(ctx, "ttw.abort", nil)
		}
		var err error
		select {
		case <-ctx.Done():
			return nil
		case frozen := <-p.frozen:
			if len(p.pending) > 0 || p.status != session.Idle {
				err = frozen
			}
		case data, ok := <-p.fromService:
			err = p.deliver(data, ok)
		case data, ok := <-next:
			if !ok {
				fromProgram = nil
				continue
			}
			err = p.send(data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *proxy) held() bool {
	for _, holds := range p.pending {
		if holds {
			return true
		}
	}
	return false
}

func (p *proxy) send(data []byte) error {
	for _, message := range peek(data) {
		if message.awaitsReply() {
			p.pending[string(message.ID)] = !slices.Contains(slowMethods, message.Method)
		}
	}
	if p.service.Write(data) != nil {
		return errServiceGone
	}
	return nil
}

// call makes a request of the proxy's own, and passes on what else comes meanwhile.
func (p *proxy) call(ctx context.Context, method string, params any) error {
	data, err := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": json.RawMessage(ownID), "method": method, "params": params})
	if err == nil {
		err = p.send(data)
	}
	for err == nil && p.pending[ownID] {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err = <-p.frozen:
		case data, ok := <-p.fromService:
			err = p.deliver(data, ok)
		}
	}
	return err
}

func (p *proxy) deliver(data []byte, ok bool) error {
	if !ok {
		return errServiceGone
	}
	for _, message := range peek(data) {
		switch {
		case message.Method == "ttw.state" || message.Method == "ttw.snapshot":
			p.status = message.Params.State.Status
			if p.quiet {
				return nil
			}
		case message.Method != "":
		case string(message.ID) == ownID && message.Error != nil:
			return message.Error
		case string(message.ID) == ownID:
			delete(p.pending, ownID)
			return nil
		default:
			delete(p.pending, string(message.ID))
		}
	}
	if err := p.program.Write(data); err != nil {
		return fmt.Errorf("cannot write to standard output: %w", err)
	}
	return nil
}
