// Package toolsession joins the browser tools to the rest of the service: each
// session has a browser, and the guard and the person before its actions.
package toolsession

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/browsers"
	"github.com/terminal-to-web/ttw/runner/internal/live"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/tools"
	"github.com/terminal-to-web/ttw/runner/wire"
)

var errBrowserOff = errors.New("the browser is switched off for this session: the user can switch it on with /browser")

// Session is one agent's use of one browser.
type Session struct {
	id       string
	registry *Registry
	source   browsers.Source
	tools    *tools.Session
	owner    Owner
	clients  live.Set[*rpc.Conn, *rpc.Conn]
	closed   atomic.Bool
	lastID   atomic.Int64

	openedOnce atomic.Value // the origin that the person has let it open once, and so read until it goes elsewhere

	mu       sync.Mutex
	settings wire.Settings
	flag     bool           // the V2 experiment, as the config had it when a client last opened the session
	offer    browsers.Offer // of the browser that the last call found
}

// Owner is how a conversation follows the calls of its session.
type Owner struct {
	Conversation bool
	Typed        *secrets.Memory // nil for one that ends with the session

	Observe func(Event)
	// Late hears of a request that was answered, or denied by policy, after the call that led to it had ended.
	Late func(what string, decision policy.Decision, answer approval.Outcome)
	// Moved hears which tab the session works in, and in which profile. Zero means no tab.
	Moved func(profile string, tab int)
	// Waiting marks it as waiting for a person, until done is called.
	Waiting func() (done func())
	// During ends a call with the turn that made it, as not every agent cancels its calls.
	During func(context.Context) (context.Context, context.CancelFunc)
}

// NoOwner is for a session that belongs to no conversation.
var NoOwner = Owner{
	Observe: func(Event) {},
	Late:    func(string, policy.Decision, approval.Outcome) {},
	Moved:   func(string, int) {},
	Waiting: func() func() { return func() {} },
	During:  context.WithCancel,
}

// MCPCommand gives the program and arguments of an MCP server whose calls belong to this session.
func (t *Session) MCPCommand() (program string, args []string, err error) {
	program, err = launch.Program("runner")
	return program, []string{"mcp", "--home", string(t.registry.Home), "--session", t.id}, err
}

// Configure changes the agent, folder, mode, environment or BrowserOff. The choice of browser stays.
func (t *Session) Configure(settings wire.Settings) {
	t.mu.Lock()
	t.settings = settings
	t.mu.Unlock()
	t.tools.SetDir(settings.Dir)
	t.readFlag()
	t.toolsChanged()
}

// StartBeside makes the session work in the profile that a side panel is in, starting on the given
// tab unless that is zero. It reports whether it will: a session with a browser of its own stays there.
func (t *Session) StartBeside(profile string, tab int) bool {
	t.source.Bind(profile)
	if t.source.Bound() != profile || tab == 0 {
		return false
	}
	t.tools.StartOn(browser.TabID(tab))
	return true
}

// SetWorking says that a turn has begun or ended.
func (t *Session) SetWorking(working bool) { t.tools.SetWorking(working) }

// Waiting tells the session's owner of a request that is no call of a browser tool, until done is called.
func (t *Session) Waiting() (done func()) { return t.owner.Waiting() }

// Profile returns the id of the browser profile that the session is bound to, if any.
func (t *Session) Profile() string { return t.source.Bound() }

// Join tells a client, for as long as it is connected, when the list of tools may have changed.
func (t *Session) Join(conn *rpc.Conn) {
	t.readFlag()
	t.clients.Put(conn, conn)
	context.AfterFunc(conn.Context(), func() { t.clients.Remove(conn) })
}

// Joined reports whether a client is connected.
func (t *Session) Joined() bool { return len(t.clients.All()) > 0 }

func (t *Session) toolsChanged() {
	for _, conn := range t.clients.All() {
		_ = conn.Notify("ttw.tools.changed", nil) // a client that has gone needs no list
	}
}

// Close gives up the session's tabs, browser and grants.
func (t *Session) Close() {
	if t.closed.Swap(true) {
		return
	}
	t.registry.open.Remove(t.id)
	t.tools.Close()
	t.source.Release()
	t.registry.Grants.EndSession(t.id)
}

// Call runs one tool under its caller's settings. Prompt is that caller's way to ask the person, or nil.
func (t *Session) Call(ctx context.Context, settings wire.Settings, prompt approval.Prompt, name string, arguments json.RawMessage) tools.Result {
	defer t.registry.Busy()()
	ctx, cancel := t.owner.During(ctx)
	defer cancel()
	c := &call{session: t, settings: settings, prompt: prompt}
	c.announced.Store(announcedAs(name, arguments))
	c.event = Event{ID: t.lastID.Add(1), Name: name, Arguments: t.tools.RedactArguments(name, arguments)}
	t.owner.Observe(c.event)
	result := t.tools.CallWith(ctx, c, name, arguments)
	c.end(result)
	return result
}

// List returns the tools on offer. With V2 on, it waits briefly for an extension to negotiate.
func (t *Session) List(ctx context.Context) []tools.Declaration {
	if t.Settings().BrowserOff {
		return nil
	}
	return tools.List(t.flagged() && t.source.Expect(ctx).V2())
}

func (t *Session) browser(ctx context.Context) (*browser.Browser, error) {
	if t.Settings().BrowserOff {
		return nil, errBrowserOff
	}
	found, can, err := t.source.Find(ctx)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.offer = can
	return found, nil
}

func (t *Session) v2() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.flag && t.offer.V2()
}

func (t *Session) readFlag() {
	on := t.registry.V2Enabled()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.flag = on
}

func (t *Session) flagged() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.flag
}

// Settings returns the session's own settings.
func (t *Session) Settings() wire.Settings {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.settings
}
