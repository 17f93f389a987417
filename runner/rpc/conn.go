package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"
	"time"
)

const (
	maxServing = 1024           // requests of one peer in progress, and entries in a batch
	maxQueued  = 2 * maxMessage // bytes that wait for a peer that does not read
	flushTime  = 2 * time.Second
)

// ErrClosed is in the chain of every error that comes from a lost connection.
// A call that fails with it may or may not have been carried out.
var ErrClosed = errors.New("connection closed")

type outcome func(json.RawMessage, error)

// Conn is one end of a connection. Its methods are safe for concurrent use.
type Conn struct {
	transport Transport
	mux       *Mux
	ctx       context.Context // ends with the connection
	end       context.CancelCauseFunc
	wake      chan struct{} // tells the writer that the queue has grown
	flushed   chan struct{}

	mu      sync.Mutex
	lastID  int64
	waiting map[string]outcome            // our calls, by id
	serving map[string]context.CancelFunc // the peer's calls, by id
	running int
	queue   [][]byte
	queued  int
}

// NewConn starts to serve mux on a transport, which it then owns.
func NewConn(transport Transport, mux *Mux) *Conn {
	c := &Conn{
		transport: transport,
		mux:       mux,
		wake:      make(chan struct{}, 1),
		flushed:   make(chan struct{}),
		waiting:   map[string]outcome{},
		serving:   map[string]context.CancelFunc{},
	}
	c.ctx, c.end = context.WithCancelCause(context.WithValue(context.Background(), peerKey{}, c))
	context.AfterFunc(c.ctx, c.failWaiting)
	go c.read()
	go c.write()
	return c
}

// Call sends a request and decodes its result into result, which may be nil.
// When ctx ends first, the peer is told to cancel.
func (c *Conn) Call(ctx context.Context, method string, params, result any) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var raw json.RawMessage
	answered := make(chan error, 1)
	id := c.start(method, params, func(result json.RawMessage, err error) {
		raw = result
		answered <- err
	})
	select {
	case <-ctx.Done():
		c.forget(id)
		_ = c.Notify(cancelMethod, cancelParams{ID: json.RawMessage(id)}) // a closed connection cancels too
		return ctx.Err()
	case err := <-answered:
		if err != nil {
			return err
		}
	}
	if err := decode(raw, result); err != nil {
		return fmt.Errorf("read the result of %s: %w", method, err)
	}
	return nil
}

// Go queues a request and returns at once, so that requests can be pipelined.
// It calls done once with the outcome; done must not block.
func (c *Conn) Go(method string, params any, done func(json.RawMessage, error)) {
	c.start(method, params, done)
}

// Notify queues a notification and never blocks. Messages leave in the order
// queued. A peer that falls too far behind is disconnected.
func (c *Conn) Notify(method string, params any) error { return c.post("", method, params) }

// Close sends what is queued and ends the connection.
func (c *Conn) Close() error {
	c.end(ErrClosed)
	<-c.flushed
	return nil
}

// Done is closed when the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.ctx.Done() }

// Context ends with the connection.
func (c *Conn) Context() context.Context { return c.ctx }

// Err tells why the connection ended; it is nil until then.
func (c *Conn) Err() error { return context.Cause(c.ctx) }

func (c *Conn) fail(cause error) {
	if errors.Is(cause, io.EOF) {
		c.end(ErrClosed)
		return
	}
	c.end(fmt.Errorf("%w: %w", ErrClosed, cause))
}

func (c *Conn) start(method string, params any, done outcome) (id string) {
	c.mu.Lock()
	c.lastID++
	id = strconv.FormatInt(c.lastID, 10)
	c.waiting[id] = done
	c.mu.Unlock()
	if err := c.post(id, method, params); err != nil {
		c.forget(id)(nil, err)
	}
	return id
}

// forget takes a call off the waiting list and returns what to tell its outcome to.
func (c *Conn) forget(id string) outcome {
	c.mu.Lock()
	defer c.mu.Unlock()
	done, ok := c.waiting[id]
	if !ok {
		return func(json.RawMessage, error) {}
	}
	delete(c.waiting, id)
	return done
}

func (c *Conn) failWaiting() {
	c.mu.Lock()
	waiting := c.waiting
	c.waiting = map[string]outcome{}
	c.mu.Unlock()
	for _, done := range waiting {
		done(nil, c.Err())
	}
}

func (c *Conn) post(id, method string, params any) error {
	data, err := request(id, method, params)
	if err != nil {
		return err
	}
	c.send(data)
	return c.Err()
}

func (c *Conn) send(data []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.queued > maxQueued {
		c.fail(errors.New("the peer has stopped reading"))
	}
	if c.Err() != nil {
		return
	}
	c.queue, c.queued = append(c.queue, data), c.queued+len(data)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Conn) write() {
	defer close(c.flushed)
	defer c.transport.Close()
	// Closing the transport frees a write that a silent peer would block for good.
	context.AfterFunc(c.ctx, func() { time.AfterFunc(flushTime, func() { _ = c.transport.Close() }) })
	for open := true; open; {
		select {
		case <-c.wake:
		case <-c.Done():
			open = false
		}
		c.mu.Lock()
		batch := c.queue
		c.queue, c.queued = nil, 0
		c.mu.Unlock()
		for _, data := range batch {
			if err := c.transport.Write(data); err != nil {
				c.fail(err)
				return
			}
		}
	}
}
