package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/tools"
)

var errBrowserOff = errors.New("the browser is switched off for this session: the user can switch it on with /browser")

// toolSession is one agent's use of one browser, and the gate before its actions.
type toolSession struct {
	id      string
	service *service
	source  source
	tools   *tools.Session
	owner   owner
	lastID  atomic.Int64

	mu       sync.Mutex
	settings Settings
	flag     bool  // the V2 experiment, as the config had it when a client last opened the session
	offer    offer // of the browser that the last call found
}

// owner is how a conversation follows the calls of its session.
type owner struct {
	observe func(callEvent)
	// during ends a call with the turn that made it, as not every agent cancels its calls.
	during func(context.Context) (context.Context, context.CancelFunc)
}

// noOwner is for a session that belongs to no conversation.
var noOwner = owner{observe: func(callEvent) {}, during: context.WithCancel}

// openTools starts a session, which the caller must close.
func (s *service) openTools(id string, settings Settings, by owner) *toolSession {
	t := &toolSession{id: id, service: s, source: s.sourceFor(settings), owner: by, settings: settings}
	t.tools = tools.NewSession(tools.Options{
		Name: "ttw: " + cmp.Or(settings.Agent, "runner"), Dir: settings.Dir, Gate: t, Browser: t.browser, V2: t.v2,
	})
	t.readFlag()
	s.sessions.add(t)
	return t
}

// mcpCommand gives the program and arguments of an MCP server whose calls belong to this session.
func (t *toolSession) mcpCommand() (program string, args []string, err error) {
	program, err = daemon.Program("runner")
	return program, []string{"mcp", "--home", string(t.service.home), "--session", t.id}, err
}

// configure changes the agent, folder, mode, environment or BrowserOff. The choice of browser stays.
func (t *toolSession) configure(change func(*Settings)) {
	t.mu.Lock()
	change(&t.settings)
	dir := t.settings.Dir
	t.mu.Unlock()
	t.tools.SetDir(dir)
	t.readFlag()
	t.service.toolsChanged()
}

// startBeside makes the session work in the browser that a side panel is in,
// starting on the given tab unless that is zero. For any other view it does nothing.
func (t *toolSession) startBeside(view *rpc.Conn, tab int) {
	panel := t.service.peers.of(view).state().profile
	if chosen, ok := t.source.(*chosenProfile); ok && panel != nil {
		chosen.bind(panel.ID)
		if tab != 0 {
			t.tools.StartOn(browser.TabID(tab))
		}
	}
}

func (t *toolSession) close() {
	if !t.service.sessions.remove(t) {
		return
	}
	t.tools.Close()
	t.source.release()
	t.service.grants.EndSession(t.id)
}

// call runs one tool under the session's own settings.
func (t *toolSession) call(ctx context.Context, name string, arguments json.RawMessage) tools.Result {
	return t.run(ctx, &toolCall{settings: t.current()}, name, arguments)
}

func (t *toolSession) run(ctx context.Context, call *toolCall, name string, arguments json.RawMessage) tools.Result {
	defer t.service.busy()()
	ctx, cancel := t.owner.during(ctx)
	defer cancel()
	call.observe = t.owner.observe
	call.event = callEvent{ID: t.lastID.Add(1), Name: name, Arguments: t.tools.RedactArguments(name, arguments)}
	call.observe(call.event)
	result := t.tools.Call(context.WithValue(ctx, callKey{}, call), name, arguments)
	call.end(result)
	return result
}

// list returns the tools on offer. With V2 on, it waits briefly for an extension to negotiate.
func (t *toolSession) list(ctx context.Context) []tools.Declaration {
	if t.current().BrowserOff {
		return nil
	}
	return tools.List(t.flagged() && t.source.expect(ctx).v2())
}

func (t *toolSession) browser(ctx context.Context) (*browser.Browser, error) {
	if t.current().BrowserOff {
		return nil, errBrowserOff
	}
	found, can, err := t.source.find(ctx)
	if err != nil {
		return nil, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.offer = can
	return found, nil
}

func (t *toolSession) v2() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.flag && t.offer.v2()
}

func (t *toolSession) readFlag() {
	on := t.service.v2Enabled()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.flag = on
}

func (t *toolSession) flagged() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.flag
}

func (t *toolSession) current() Settings {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.settings
}

// v2Enabled reads the experiment's flag. A broken config leaves it off; the guard reports that fault.
func (s *service) v2Enabled() bool {
	settings, err := config.Load(s.home)
	return err == nil && settings.Features.ExperimentalBrowserToolsV2
}

// toolSessions lists the open sessions by id.
type toolSessions struct {
	mu   sync.Mutex
	open map[string]*toolSession
}

func (ts *toolSessions) add(t *toolSession) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.open == nil {
		ts.open = map[string]*toolSession{}
	}
	ts.open[t.id] = t
}

func (ts *toolSessions) remove(t *toolSession) (wasOpen bool) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if wasOpen = ts.open[t.id] == t; wasOpen {
		delete(ts.open, t.id)
	}
	return wasOpen
}

func (ts *toolSessions) get(id string) (*toolSession, error) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t := ts.open[id]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("session %s has ended: the user can send a new prompt to go on", id)
}

func (ts *toolSessions) all() []*toolSession {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return slices.Collect(maps.Values(ts.open))
}

func (ts *toolSessions) closeAll() {
	var closing sync.WaitGroup
	for _, t := range ts.all() {
		closing.Go(t.close)
	}
	closing.Wait()
}
