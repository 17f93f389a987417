package browsers

import (
	"context"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/cdplink"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// Source supplies a session's browser, again after each loss of the connection.
type Source interface {
	// Find returns the browser and what it can do. Its error names the broken hop and the fix.
	Find(ctx context.Context) (*browser.Browser, Offer, error)
	// Expect says what the browser will be able to do, and waits for it only briefly.
	Expect(ctx context.Context) Offer
	// Bind fixes the profile, where there is one to choose, and Bound gives its id.
	Bind(profile string)
	Bound() string
	Release()
}

// Source gives the browser that settings choose. The caller must release it.
func (r *Registry) Source(settings wire.Settings) Source {
	switch {
	case settings.Launch != nil:
		return r.launch(*settings.Launch)
	case settings.CDP != "":
		return r.endpoints.use(settings.CDP)
	}
	return &chosenProfile{registry: r, name: settings.Profile}
}

// endpoints shares one connection to each --cdp address, so that its sessions know of each other's tabs.
type endpoints struct {
	mu    sync.Mutex
	inUse map[string]*endpoint
}

type endpoint struct {
	all     *endpoints
	address string
	users   int // under all.mu

	mu      sync.Mutex
	link    *cdplink.Link
	browser *browser.Browser
}

func (es *endpoints) use(address string) *endpoint {
	if parsed, err := cdplink.Parse(address); err == nil { // Dial reports a bad one
		address = strings.TrimSuffix(parsed.String(), "/")
	}
	es.mu.Lock()
	defer es.mu.Unlock()
	if es.inUse == nil {
		es.inUse = map[string]*endpoint{}
	}
	if es.inUse[address] == nil {
		es.inUse[address] = &endpoint{all: es, address: address}
	}
	es.inUse[address].users++
	return es.inUse[address]
}

func (e *endpoint) Find(ctx context.Context) (*browser.Browser, Offer, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.link == nil || e.link.Lost() {
		link, err := cdplink.Dial(ctx, e.address)
		if err != nil {
			return nil, Offer{}, err
		}
		e.link, e.browser = link, browser.New(link)
	}
	return e.browser, ownOffer, nil
}

func (e *endpoint) Expect(context.Context) Offer { return ownOffer }

func (e *endpoint) Bind(string) {}

func (e *endpoint) Bound() string { return "" }

func (e *endpoint) Release() {
	e.all.mu.Lock()
	e.users--
	unused := e.users == 0
	if unused {
		delete(e.all.inUse, e.address)
	}
	e.all.mu.Unlock()

	e.mu.Lock()
	defer e.mu.Unlock()
	if unused && e.link != nil {
		e.link.Close()
	}
}
