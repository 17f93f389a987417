package service

import (
	"bufio"
	"context"
	"errors"
	"log"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/hookcall"
	"github.com/terminal-to-web/ttw/internal/stack"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard"
	"github.com/terminal-to-web/ttw/policy/hook"
)

const (
	// maxCall leaves room for the variables beside a payload that is over its limit, which the guard refuses by name.
	maxCall = 2 * hook.MaxPayload

	readLimit   = time.Minute           // for a hook's call, or the head of an HTTP request
	acceptAgain = 50 * time.Millisecond // after a fault, such as a lack of file descriptors
)

// hookListener answers the calls of ttw's own hook, and is a listener for the socket's other connections.
type hookListener struct {
	*daemon.Listener
	guard  *guard.Guard
	others chan net.Conn
	closed chan struct{}
	calls  sync.WaitGroup
}

func listenForHooks(socket *daemon.Listener, g *guard.Guard) *hookListener {
	l := &hookListener{Listener: socket, guard: g, others: make(chan net.Conn), closed: make(chan struct{})}
	l.calls.Go(l.takeOne)
	return l
}

func (l *hookListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.others:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// finish waits for the calls in flight, once the socket is closed.
func (l *hookListener) finish(ctx context.Context) {
	ctx, done := context.WithCancel(ctx)
	go func() { l.calls.Wait(); done() }()
	<-ctx.Done()
}

// takeOne serves the next connection itself, with a stack that it has made ready while nobody waited.
func (l *hookListener) takeOne() {
	stack.Grow()
	reader := bufio.NewReader(nil)
	conn, err := l.Listener.Accept()
	for ; err != nil; conn, err = l.Listener.Accept() {
		if errors.Is(err, net.ErrClosed) {
			close(l.closed)
			return
		}
		log.Print(err)
		time.Sleep(acceptAgain)
	}
	l.calls.Go(l.takeOne)

	reader.Reset(conn)
	_ = conn.SetReadDeadline(time.Now().Add(readLimit)) // the HTTP server sets its own
	if first, err := reader.Peek(1); err == nil && !hookcall.Starts(first[0]) {
		select {
		case l.others <- peekedConn{conn, reader}:
			return
		case <-l.closed:
		}
	} else if call, err := hookcall.Read(reader, maxCall); err == nil {
		_ = conn.SetReadDeadline(time.Time{})
		l.answer(conn, call)
	}
	conn.Close()
}

func (l *hookListener) answer(conn net.Conn, call hookcall.Call) {
	defer l.Busy()()
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("crashed on a hook's call: %v\n%s", cause, debug.Stack())
		}
	}()
	if call.Kind == hookcall.Ended {
		_ = endCalls(l.guard, call.Env, call.Payload) // that hook never fails
		return
	}
	ctx, hookHasGone := context.WithCancel(context.Background())
	go func() {
		defer hookHasGone()
		_, _ = conn.Read(make([]byte, 1)) // it returns when either side closes
	}()
	base := policy.Request{Agent: call.Agent, Preset: call.Preset, Mode: policy.Mode(call.Mode), Cwd: call.Cwd, Env: call.Env}
	answer := l.guard.Answer(ctx, base, call.Payload)
	data, _ := answer.MarshalBinary()
	_, _ = conn.Write(data) // fails only when the hook has gone
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(into []byte) (int, error) { return c.reader.Read(into) }
