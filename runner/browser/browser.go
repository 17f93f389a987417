package browser

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Browser is a connected browser, shared by all the sessions that use it. It
// knows which session owns which tab. Make a new one for each connection.
type Browser struct {
	link        Link
	workerSends *lru.Cache[string, bool] // that have been let through; each tab of a site may see them

	mu   sync.Mutex
	tabs map[TabID]*Tab // those that a client owns
}

// New takes over a link's events.
func New(link Link) *Browser {
	b := &Browser{link: link, tabs: map[TabID]*Tab{}}
	b.workerSends, _ = lru.New[string, bool](maxRequests) // it fails only for a size below 1
	link.Listen(b.dispatch)
	return b
}

func (b *Browser) dispatch(event Event) {
	switch event.Kind {
	case Disconnected:
		for _, tab := range b.owned(nil) {
			tab.end(ErrDisconnected)
		}
	case TabOpened:
		if opener := b.tab(event.Opener); opener != nil {
			if tab, err := b.claim(event.Tab, opener.client); err == nil {
				tab.inherit(opener)
				tab.update(func() { tab.opener = opener })
				opener.update(func() { opener.changes.opened = append(opener.changes.opened, event.Tab) })
			}
		}
	case TabClosed:
		if tab := b.tab(event.Tab); tab != nil {
			b.forget(tab)
			tab.end(ErrNoTab)
		}
	case Detached, CDPEvent:
		if tab := b.tab(event.Tab); tab != nil {
			tab.handle(event)
		}
	}
}

func (b *Browser) tab(id TabID) *Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.tabs[id]
}

// owned lists the tabs of a client, or of all clients for nil.
func (b *Browser) owned(client *Client) []*Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(b.tabs)), func(tab *Tab) bool {
		return client != nil && tab.client != client
	})
}

// claim gives a tab to a client, unless another has it.
func (b *Browser) claim(id TabID, client *Client) (*Tab, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	tab := b.tabs[id]
	if tab == nil {
		tab = newTab(id, client)
		b.tabs[id] = tab
	}
	if tab.client != client {
		return nil, fmt.Errorf("tab %d is in use by another session. Open your own with browser_navigate", id)
	}
	return tab, nil
}

func (b *Browser) forget(tab *Tab) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.tabs[tab.ID] == tab {
		delete(b.tabs, tab.ID)
	}
}

// Tabs lists the open tabs, and wakes none.
func (b *Browser) Tabs(ctx context.Context) ([]TabInfo, error) { return b.link.Tabs(ctx) }

// Groups lists the tab groups.
func (b *Browser) Groups(ctx context.Context) ([]Group, error) { return b.link.Groups(ctx) }

// Withheld reports whether the person keeps an origin from the extension.
func (b *Browser) Withheld(ctx context.Context, origin string) (bool, error) {
	if !IsWeb(origin) {
		return false, nil
	}
	return b.link.Withheld(ctx, origin)
}

// Info describes one tab, or fails with [ErrNoTab].
func (b *Browser) Info(ctx context.Context, id TabID) (TabInfo, error) {
	tabs, err := b.link.Tabs(ctx)
	if err != nil {
		return TabInfo{}, err
	}
	if i := slices.IndexFunc(tabs, func(tab TabInfo) bool { return tab.ID == id }); i >= 0 {
		return tabs[i], nil
	}
	return TabInfo{}, ErrNoTab
}
