package mcp

import (
	"context"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/runner/rpc"
)

// drainTime is how long the requests in progress may go on after the input has ended.
const drainTime = 5 * time.Second

// lines is MCP's stdio transport. The SDK's own ends the session at the first
// line that it cannot read, and drops the answers that are due when input ends.
type lines struct {
	transport rpc.Transport
	incoming  chan jsonrpc.Message
	closed    context.Context
	close     context.CancelFunc

	mu       sync.Mutex // also orders the writes
	due      int
	answered chan struct{} // signals each answer
}

func newLines(in io.Reader, out io.WriteCloser) *lines {
	l := &lines{transport: rpc.Lines(in, out), incoming: make(chan jsonrpc.Message), answered: make(chan struct{}, 1)}
	l.closed, l.close = context.WithCancel(context.Background())
	return l
}

func (l *lines) Connect(context.Context) (sdk.Connection, error) {
	go l.pump()
	return l, nil
}

func (l *lines) SessionID() string { return "" }

func (l *lines) Close() error {
	l.close()
	return nil
}

func (l *lines) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-l.incoming:
		return message, nil
	case <-l.closed.Done():
		return nil, io.EOF
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l *lines) Write(_ context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if _, ok := message.(*jsonrpc.Response); ok {
		l.due--
		select {
		case l.answered <- struct{}{}:
		default:
		}
	}
	return l.transport.Write(data)
}

func (l *lines) pump() {
	defer l.close()
	defer l.drain()
	for {
		data, err := l.transport.Read()
		if err != nil {
			return
		}
		message, err := jsonrpc.DecodeMessage(data)
		if err != nil {
			l.refuse(data)
			continue
		}
		if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
			l.count(1)
		}
		select {
		case l.incoming <- message:
		case <-l.closed.Done():
			return
		}
	}
}

func (l *lines) refuse(line []byte) {
	reply := `{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":"the line is not JSON"}}`
	if json.Valid(line) {
		reply = `{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"send one JSON-RPC 2.0 object a line"}}`
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.transport.Write([]byte(reply)) // a client that has gone shows at the next read
}

func (l *lines) count(change int) (due int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.due += change
	return l.due
}

func (l *lines) drain() {
	for timeout := time.After(drainTime); l.count(0) > 0; {
		select {
		case <-l.answered:
		case <-timeout:
			return
		}
	}
}
