// Package cdplink is the [browser.Link] that speaks CDP to a browser's
// debugging port, with no extension. It makes page targets look like tabs.
package cdplink

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

// writeTime ends the link to a browser that has stopped reading.
const writeTime = 15 * time.Second

// maxEvent is above what Chrome sends. A paused request comes with its body twice, and losing the link would let it go.
const maxEvent = 1 << 30

var errNoExtension = errors.New("this needs the ttw extension, which --cdp does not use")

// Link is one connection to a debugging port.
type Link struct {
	endpoint  *url.URL
	socket    *websocket.Conn
	transport rpc.Transport
	writing   sync.Mutex
	attaching sync.Mutex
	asked     sync.Map // the targets to which a session is being opened

	mu        sync.Mutex
	receive   func(browser.Event)
	lost      bool
	lastID    int64
	waiting   map[int64]pending
	lastTab   browser.TabID
	byTarget  map[string]*tab
	sessions  map[string]*tab // those of tabs, and of their children
	groups    []browser.Group
	downloads []download // newest last
}

// pending is a command that has no reply yet.
type pending struct {
	session string
	reply   chan browser.Reply
}

type args map[string]any

type command struct {
	ID      int64  `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Method  string `json:"method"`
	Params  any    `json:"params,omitempty"`
}

// incoming is a reply or an event.
type incoming struct {
	ID      int64           `json:"id"`
	Session string          `json:"sessionId"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   *rpc.Error      `json:"error"`
}

// Listen sets the receiver of events.
func (l *Link) Listen(receive func(browser.Event)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.receive = receive
}

// Lost reports whether the connection has ended.
func (l *Link) Lost() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lost
}

// Close ends the connection, and leaves the browser running.
func (l *Link) Close() { _ = l.transport.Close() }

// Send writes one command to an attached tab or a child of it.
func (l *Link) Send(id browser.TabID, session, method string, params json.RawMessage) <-chan browser.Reply {
	found, err := l.tab(id)
	if err == nil && found.session == "" {
		err = errors.New("the debugger is not attached to the tab")
	}
	if err != nil {
		return failed(err)
	}
	if session == "" {
		session = found.session
	}
	if len(params) == 0 {
		return l.send(session, method, nil)
	}
	return l.send(session, method, params)
}

// Withheld reports false: Site access belongs to the extension.
func (l *Link) Withheld(context.Context, string) (bool, error) { return false, nil }

// RunScript fails. It is never needed, as no extension's frame keeps this debugger out.
func (l *Link) RunScript(context.Context, browser.TabID, string, json.RawMessage) (json.RawMessage, error) {
	return nil, errNoExtension
}

// Capture fails, like RunScript.
func (l *Link) Capture(context.Context, browser.TabID) ([]byte, error) { return nil, errNoExtension }

func failed(err error) <-chan browser.Reply {
	reply := make(chan browser.Reply, 1)
	reply <- browser.Reply{Err: err}
	return reply
}

func (l *Link) send(session, method string, params any) <-chan browser.Reply {
	l.writing.Lock()
	defer l.writing.Unlock()
	data, err := json.Marshal(command{ID: l.lastID + 1, Session: session, Method: method, Params: params})
	if err != nil {
		return failed(err)
	}
	reply, ok := l.expect(session)
	if !ok {
		return failed(browser.ErrDisconnected)
	}
	if l.socket.SetWriteDeadline(time.Now().Add(writeTime)) != nil || l.transport.Write(data) != nil {
		l.Close() // the reader then fails every command, this one too
	}
	return reply
}

func (l *Link) expect(session string) (chan browser.Reply, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lost {
		return nil, false
	}
	l.lastID++
	l.waiting[l.lastID] = pending{session, make(chan browser.Reply, 1)}
	return l.waiting[l.lastID].reply, true
}

// call sends a command to the browser itself, and waits.
func (l *Link) call(ctx context.Context, method string, params, result any) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case reply := <-l.send("", method, params):
		if reply.Err != nil || result == nil {
			return reply.Err
		}
		return json.Unmarshal(reply.Result, result)
	}
}

func (l *Link) read() {
	defer l.end()
	for {
		data, err := l.transport.Read()
		if err != nil {
			return
		}
		var message incoming
		if json.Unmarshal(data, &message) != nil {
			return
		}
		l.mu.Lock()
		receive, events := l.receive, l.handle(message)
		l.mu.Unlock()
		for _, event := range events {
			receive(event)
		}
	}
}

func (l *Link) end() {
	l.Close()
	l.mu.Lock()
	l.lost = true
	receive, waiting := l.receive, l.waiting
	l.waiting = nil
	l.mu.Unlock()
	receive(browser.Event{Kind: browser.Disconnected})
	for _, command := range waiting {
		command.reply <- browser.Reply{Err: browser.ErrDisconnected}
	}
}
