// Package extlink is the [browser.Link] that goes through the extension. Each of
// its methods is one call to the extension's worker.
package extlink

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

const prefix = "ttw.browser."

// Link drives a browser over the connection to its extension.
type Link struct {
	conn *rpc.Conn

	events  sync.Mutex
	receive func(browser.Event) // nil once the link is lost

	access   sync.Mutex
	withheld *sync.Map // by origin; replaced when the person changes Site access
}

type args map[string]any

// New returns the link for a connection. Its owner passes on the extension's events to Receive.
func New(conn *rpc.Conn) *Link { return &Link{conn: conn, withheld: new(sync.Map)} }

// Listen sets the receiver of events.
func (l *Link) Listen(receive func(browser.Event)) {
	l.events.Lock()
	defer l.events.Unlock()
	l.receive = receive
	context.AfterFunc(l.conn.Context(), func() { l.Receive(browser.Event{Kind: browser.Disconnected}) })
}

// Receive hands over an event from the extension.
func (l *Link) Receive(event browser.Event) {
	l.events.Lock()
	defer l.events.Unlock()
	if l.receive != nil {
		l.receive(event)
	}
	if event.Kind == browser.Disconnected {
		l.receive = nil
	}
}

// Attach starts debugging a tab.
func (l *Link) Attach(ctx context.Context, tab browser.TabID) error {
	return l.do(ctx, "attach", args{"tab": tab, "events": browser.Events()})
}

// Detach stops debugging a tab.
func (l *Link) Detach(ctx context.Context, tab browser.TabID) error {
	return l.do(ctx, "detach", args{"tab": tab})
}

// AttachWorkers attaches to the shared workers of an origin, as children of a tab.
func (l *Link) AttachWorkers(ctx context.Context, tab browser.TabID, origin string) ([]string, error) {
	return call[[]string](ctx, l, "attachWorkers", args{"tab": tab, "origin": origin})
}

// ShowOverrides tells the side panel what is emulated and mocked in a tab.
func (l *Link) ShowOverrides(tab browser.TabID, text string) {
	_ = l.conn.Notify(prefix+"overrides", args{"tab": tab, "text": text}) // with the link gone, so are they
}

// Send queues one CDP command.
func (l *Link) Send(tab browser.TabID, session, method string, params json.RawMessage) <-chan browser.Reply {
	return l.SendBatch(tab, session, []browser.Command{{Method: method, Params: params}})
}

// SendBatch queues several CDP commands as one message.
func (l *Link) SendBatch(tab browser.TabID, session string, commands []browser.Command) <-chan browser.Reply {
	reply := make(chan browser.Reply, 1)
	l.conn.Go(prefix+"send", args{"tab": tab, "session": session, "commands": commands}, func(result json.RawMessage, err error) {
		reply <- browser.Reply{Result: result, Err: translate(err)}
	})
	return reply
}

// Tabs lists the open tabs.
func (l *Link) Tabs(ctx context.Context) ([]browser.TabInfo, error) {
	return call[[]browser.TabInfo](ctx, l, "tabs", nil)
}

// OpenTab opens about:blank.
func (l *Link) OpenTab(ctx context.Context, window int, active bool) (browser.TabID, error) {
	return call[browser.TabID](ctx, l, "openTab", args{"window": window, "active": active})
}

// BlankTab sends a tab to about:blank.
func (l *Link) BlankTab(ctx context.Context, tab browser.TabID) error {
	return l.do(ctx, "blankTab", args{"tab": tab})
}

// CloseTab closes a tab.
func (l *Link) CloseTab(ctx context.Context, tab browser.TabID) error {
	return l.do(ctx, "closeTab", args{"tab": tab})
}

// ActivateTab brings a tab to the front of its window.
func (l *Link) ActivateTab(ctx context.Context, tab browser.TabID) error {
	return l.do(ctx, "activateTab", args{"tab": tab})
}

// Groups lists Chrome's tab groups.
func (l *Link) Groups(ctx context.Context) ([]browser.Group, error) {
	return call[[]browser.Group](ctx, l, "groups", nil)
}

// GroupTabs moves tabs into a group, and returns its id.
func (l *Link) GroupTabs(ctx context.Context, tabs []browser.TabID, group browser.Group) (int, error) {
	return call[int](ctx, l, "groupTabs", args{"tabs": tabs, "group": group})
}

// SavePNG has Chrome download an image, and returns its path.
func (l *Link) SavePNG(ctx context.Context, name string, image []byte) (string, error) {
	return call[string](ctx, l, "savePNG", args{"name": name, "image": image})
}

// DownloadPath returns the path of the newest download from an address.
func (l *Link) DownloadPath(ctx context.Context, url string) (string, error) {
	return call[string](ctx, l, "downloadPath", args{"url": url})
}

// Withheld reports whether Chrome's Site access keeps an origin from the extension.
func (l *Link) Withheld(ctx context.Context, origin string) (bool, error) {
	l.access.Lock()
	cache := l.withheld
	l.access.Unlock()
	if known, ok := cache.Load(origin); ok {
		return known == true, nil
	}
	withheld, err := call[bool](ctx, l, "withheld", args{"origin": origin})
	if err == nil {
		cache.Store(origin, withheld)
	}
	return withheld, err
}

// ForgetSiteAccess makes Withheld ask Chrome again.
func (l *Link) ForgetSiteAccess() {
	l.access.Lock()
	defer l.access.Unlock()
	l.withheld = new(sync.Map)
}

// RunScript calls the page script as a content script.
func (l *Link) RunScript(ctx context.Context, tab browser.TabID, method string, arguments json.RawMessage) (json.RawMessage, error) {
	// Chrome drops nulls from objects that it passes to a script and back, so both travel as text.
	value, err := call[string](ctx, l, "runScript", args{"tab": tab, "method": method, "json": string(arguments)})
	return json.RawMessage(value), err
}

// Capture returns a PNG of the active tab, without the debugger.
func (l *Link) Capture(ctx context.Context, tab browser.TabID) ([]byte, error) {
	return call[[]byte](ctx, l, "capture", args{"tab": tab})
}

func (l *Link) do(ctx context.Context, method string, params args) error {
	return translate(l.conn.Call(ctx, prefix+method, params, nil))
}

func call[R any](ctx context.Context, l *Link, method string, params args) (result R, err error) {
	err = l.conn.Call(ctx, prefix+method, params, &result)
	return result, translate(err)
}

// translate turns Chrome's words into the errors of package browser.
func translate(err error) error {
	if errors.Is(err, rpc.ErrClosed) {
		return browser.ErrDisconnected
	}
	failure, ok := errors.AsType[*rpc.Error](err)
	if !ok {
		return err
	}
	var cdp struct{ Message string } // a CDP error comes as JSON inside the message
	switch {
	case failure.Code == rpc.CodeMethodNotFound:
		return errors.New("the ttw extension is older than the runner: the user must reload it on chrome://extensions")
	case json.Unmarshal([]byte(failure.Message), &cdp) == nil && cdp.Message != "":
		return errors.New(cdp.Message)
	case strings.HasPrefix(failure.Message, "No tab with"):
		return browser.ErrNoTab
	case strings.Contains(failure.Message, "URL of different extension"):
		return browser.ErrForeignFrame
	}
	return err
}
