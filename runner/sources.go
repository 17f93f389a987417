package runner

import (
	"context"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/cdplink"
)

// source supplies a session's browser, again after each loss of the connection.
type source interface {
	// find returns the browser and what it can do. Its error names the broken hop and the fix.
	find(ctx context.Context) (*browser.Browser, offer, error)
	// expect says what the browser will be able to do, and waits for it only briefly.
	expect(ctx context.Context) offer
	release()
}

func (s *service) sourceFor(settings Settings) source {
	switch {
	case settings.Launch != nil:
		return s.launch(*settings.Launch)
	case settings.CDP != "":
		return s.endpoints.use(settings.CDP)
	}
	return &chosenProfile{service: s, name: settings.Profile}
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

func (e *endpoint) find(ctx context.Context) (*browser.Browser, offer, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.link == nil || e.link.Lost() {
		link, err := cdplink.Dial(ctx, e.address)
		if err != nil {
			return nil, offer{}, err
		}
		e.link, e.browser = link, browser.New(link)
	}
	return e.browser, ownOffer, nil
}

func (e *endpoint) expect(context.Context) offer { return ownOffer }

func (e *endpoint) release() {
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
