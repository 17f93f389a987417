package toolsession

import (
	"cmp"
	"fmt"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/browsers"
	"github.com/terminal-to-web/ttw/runner/internal/live"
	"github.com/terminal-to-web/ttw/runner/tools"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// Registry holds the open sessions, and what they share. Set the fields before the first use.
type Registry struct {
	Home      home.Dir
	Guard     *client.Client
	Browsers  *browsers.Registry
	Approvals *approval.Queue
	Grants    *approval.Grants
	// Busy keeps the service from exiting by itself until done is called.
	Busy func() (done func())

	open live.Set[string, *Session]
}

// Open starts a session, which the caller must close.
func (r *Registry) Open(id string, settings wire.Settings, by Owner) *Session {
	t := &Session{id: id, registry: r, source: r.Browsers.Source(settings), owner: by, settings: settings}
	t.tools = tools.NewSession(tools.Options{
		Name: "ttw: " + cmp.Or(settings.Agent, "runner"), Dir: settings.Dir, Browser: t.browser, V2: t.v2, Typed: by.Typed,
		Moved: func(tab browser.TabID) { by.Moved(t.Profile(), int(tab)) },
	})
	t.readFlag()
	r.open.Put(id, t)
	return t
}

// Get finds an open session.
func (r *Registry) Get(id string) (*Session, error) {
	if t := r.open.Get(id); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("session %s has ended: the user can send a new prompt to go on", id)
}

// All lists the open sessions.
func (r *Registry) All() []*Session { return r.open.All() }

// Close closes every session.
func (r *Registry) Close() { r.open.Each((*Session).Close) }

// ToolsChanged tells every client that its list of tools may be different now.
func (r *Registry) ToolsChanged() {
	for _, t := range r.All() {
		t.toolsChanged()
	}
}

// V2Enabled reads the experiment's flag. A broken config leaves it off; the guard reports that.
func (r *Registry) V2Enabled() bool {
	settings, err := config.Load(r.Home)
	return err == nil && settings.Features.ExperimentalBrowserToolsV2
}
