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
	maxQueued  = 2 * MaxMessage // bytes that wait for a peer that does not read
	flushTime  = 2 * time.Second
)

// ErrClosed is in the chain of every error that comes from a lost connection.
// A call that fails with it may or may not have been carried out.
var ErrClosed = errors.New("connection closed")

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
	waiting map[string]chan message       // our calls, by id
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
		waiting:   map[string]chan message{},
		serving:   map[string]context.CancelFunc{},
	}
	c.ctx, c.end = context.WithCancelCause(context.WithValue(context.Background(), peerKey{}, c))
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
	id, reply := c.expect()
	defer c.forget(id)
	if err := c.post(id, method, params); err != nil {
		return err
	}
	var answer message
	select {
	case answer = <-reply:
	case <-ctx.Done():
		_ = c.Notify(cancelMethod, cancelParams{ID: json.RawMessage(id)}) // a closed connection cancels too
		return ctx.Err()
	case <-c.Done():
		select {
		case answer = <-reply: // the peer's last words
		default:
			return c.Err()
		}
	}
	if answer.Error != nil {
		return answer.Error
	}
	if err := decode(answer.Result, result); err != nil {
		return fmt.Errorf("read the result of %s: %w", method, err)
	}
	return nil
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

func (c *Conn) expect() (string, chan message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	id, reply := strconv.FormatInt(c.lastID, 10), make(chan message, 1)
	c.waiting[id] = reply
	return id, reply
}

// forget returns the channel of a call that was still waiting, or nil.
func (c *Conn) forget(id string) chan message {
	c.mu.Lock()
	defer c.mu.Unlock()
	reply := c.waiting[id]
	delete(c.waiting, id)
	return reply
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
