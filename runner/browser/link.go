// Package browser drives the tabs of one connected browser: frames, elements,
// input and events. It decides nothing; package tools asks the guard first.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
)

// TabID names a tab for as long as its browser runs. It is above zero.
type TabID int

// Link is one connected browser: a CDP endpoint, or the extension.
// Its methods are called from many goroutines. Once the connection is lost,
// every waiting and later call fails with [ErrDisconnected].
type Link interface {
	// Listen sets the one receiver of events, before any other method is called.
	// The link calls it in the order of arrival, and an event that arrived before a
	// reply is handed over before that reply is. The receiver does not block.
	Listen(receive func(Event))

	// Attach starts debugging a tab, without waiting for its page. It succeeds
	// if the tab is attached already. It fails with [ErrNoTab], [ErrForeignFrame],
	// or Chrome's own words.
	Attach(ctx context.Context, tab TabID) error
	// Detach stops debugging a tab. No [Detached] event follows.
	Detach(ctx context.Context, tab TabID) error
	// Send writes one CDP command and returns without waiting for the answer, so
	// that commands can be pipelined: they reach Chrome in the order of the calls.
	// The channel is buffered and gets one reply; nobody need read it. The session
	// is empty for the tab itself, or the id that Target.attachedToTarget gave a child.
	Send(tab TabID, session, method string, params json.RawMessage) <-chan Reply
	// AttachWorkers attaches to the shared workers of an origin as children of an attached tab, and
	// returns their sessions.
	AttachWorkers(ctx context.Context, tab TabID, origin string) ([]string, error)

	// Tabs lists the open tabs without waking or attaching any.
	Tabs(ctx context.Context) ([]TabInfo, error)
	// OpenTab opens about:blank. Window zero means the window last used.
	OpenTab(ctx context.Context, window int, active bool) (TabID, error)
	// BlankTab sends a tab to about:blank, also one that cannot be attached. It need not wait.
	BlankTab(ctx context.Context, tab TabID) error
	// CloseTab closes a tab.
	CloseTab(ctx context.Context, tab TabID) error
	// ActivateTab brings a tab to the front of its window.
	ActivateTab(ctx context.Context, tab TabID) error

	// Groups lists the tab groups. A link with no access to Chrome's keeps its own in memory.
	Groups(ctx context.Context) ([]Group, error)
	// GroupTabs moves tabs into the group with that ID, or into a new one if the ID
	// is zero or gone. It sets Collapsed, and Title and Color unless empty, and returns the ID.
	GroupTabs(ctx context.Context, tabs []TabID, group Group) (int, error)

	// SavePNG puts an image in the download folder, overwriting nothing, and returns its path.
	SavePNG(ctx context.Context, name string, image []byte) (string, error)
	// DownloadPath returns the path of the newest download from an address, once it is complete; else "".
	DownloadPath(ctx context.Context, url string) (string, error)
	// Withheld reports whether the person keeps an http(s) origin from the extension
	// in Chrome's "Site access". It is asked on every call, so it should be cached.
	Withheld(ctx context.Context, origin string) (bool, error)

	// RunScript awaits call(method, args) of extension/page/main.js, as a content script
	// in the tab's top frame, and returns its value. It is used only after [ErrForeignFrame].
	RunScript(ctx context.Context, tab TabID, method string, args json.RawMessage) (json.RawMessage, error)
	// Capture returns a PNG of what the tab shows, without the debugger. It fails if the
	// tab is not the active one of its window. It is used only after [ErrForeignFrame].
	Capture(ctx context.Context, tab TabID) ([]byte, error)
}

// Batcher is a [Link] on which each message is costly, as it passes through other processes.
type Batcher interface {
	// SendBatch is Send for several commands, in order. The reply is the first error, or else the last result.
	SendBatch(tab TabID, session string, commands []Command) <-chan Reply
}

// Command is one CDP command.
type Command struct {
	Method string          `json:"method"`
	Params json.RawMessage `json:"params,omitempty"`
}

// Events lists the CDP events that this package uses. A [Link] may drop all others.
func Events() []string { return slices.Sorted(maps.Keys(handlers)) }

// Errors that a [Link] returns, wrapped or not.
var (
	ErrDisconnected = errors.New("the connection to the browser was lost")
	ErrNoTab        = errors.New("the tab is closed")
	ErrForeignFrame = errors.New("another extension has a frame in this page, so Chrome refuses the debugger")
)

// Reply is the answer to a CDP command. The text of a CDP error is its message.
type Reply struct {
	Result json.RawMessage
	Err    error
}

// TabInfo describes an open tab.
type TabInfo struct {
	ID      TabID  `json:"id"`
	Window  int    `json:"window"`  // zero if unknown
	Group   int    `json:"group"`   // zero for none
	URL     string `json:"url"`     // the pending address, if nothing has loaded yet
	Pending bool   `json:"pending"` // nothing has loaded yet
	Title   string `json:"title"`
	Active  bool   `json:"active"` // the one tab that the person is on: active, in the window last used
}

// Group is a tab group.
type Group struct {
	ID        int    `json:"id"`
	Title     string `json:"title"`
	Color     string `json:"color"`
	Collapsed bool   `json:"collapsed"`
}

// EventKind tells which fields of an [Event] are in use.
type EventKind string

// The kinds of event.
const (
	CDPEvent     EventKind = "cdp"          // from an attached tab or its children: Session, Method, Params
	Detached     EventKind = "detached"     // Chrome ended the debugging of a tab: Reason
	TabOpened    EventKind = "opened"       // a page opened a tab, which is attached if Opener is
	TabClosed    EventKind = "closed"       // any tab was closed
	Disconnected EventKind = "disconnected" // the link is lost; the last event
)

// Event is something that happened in the browser.
type Event struct {
	Kind    EventKind       `json:"kind"`
	Tab     TabID           `json:"tab"`
	Session string          `json:"session,omitempty"` // as in Send
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Reason  string          `json:"reason,omitempty"` // Chrome's: target_closed or canceled_by_user
	Opener  TabID           `json:"opener,omitempty"`
}
