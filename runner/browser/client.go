package browser

import (
	"context"
	"sync"
)

// Client is one session's share of a browser: the tabs that it owns. Its methods
// are not for concurrent use.
type Client struct {
	*Browser
	Yield Yield // set before the first claim; nil never gives a tab up

	name  string
	judge Judge
	group int
}

// Judge is asked before an attached tab loads an address, on each redirect too.
// An error stops the navigation. It may take as long as a person does. With agents
// false, the tab or the navigation is the person's.
type Judge func(tab TabID, url string, agents bool) error

// NewClient lets a session use the browser. The name titles the group of the tabs that it opens.
func (b *Browser) NewClient(name string, judge Judge) *Client {
	return &Client{Browser: b, name: name, judge: judge}
}

// Claim takes a tab for this client, unless another has it. It does not attach.
func (c *Client) Claim(id TabID) (*Tab, error) { return c.claim(id, c) }

// Open opens a blank tab in the client's group.
func (c *Client) Open(ctx context.Context, window int, active bool) (*Tab, error) {
	if err := permitted(ctx); err != nil {
		return nil, err
	}
	id, err := c.link.OpenTab(ctx, window, active)
	if err != nil {
		return nil, err
	}
	tab, err := c.Claim(id)
	if err == nil {
		c.addToGroup(ctx, id)
	}
	return tab, err
}

// addToGroup moves a tab into the client's group. Not every window can have groups,
// and a tab is as useful without one.
func (c *Client) addToGroup(ctx context.Context, id TabID) {
	if group, err := c.link.GroupTabs(ctx, []TabID{id}, Group{ID: c.group, Title: c.name}); err == nil {
		c.group = group
	}
}

// Group puts tabs into a new group and returns its id.
func (c *Client) Group(ctx context.Context, tabs []TabID, group Group) (int, error) {
	if err := permitted(ctx); err != nil {
		return 0, err
	}
	return c.link.GroupTabs(ctx, tabs, group)
}

// Activate brings a tab to the front.
func (c *Client) Activate(ctx context.Context, id TabID) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	return c.link.ActivateTab(ctx, id)
}

// SavePNG puts an image in the browser's download folder and returns its path.
func (c *Client) SavePNG(ctx context.Context, name string, image []byte) (string, error) {
	if err := permitted(ctx); err != nil {
		return "", err
	}
	return c.link.SavePNG(ctx, name, image)
}

// DetachIdle takes the debugger off the tabs that are not the agent's, and keeps them all. It reports whether any is.
func (c *Client) DetachIdle(ctx context.Context) (left bool) {
	var detaching sync.WaitGroup
	for _, tab := range c.owned(c) {
		if tab.isAgents() {
			left = true
		} else {
			detaching.Go(func() { tab.detach(ctx) })
		}
	}
	detaching.Wait()
	return left
}

// Release detaches from the client's tabs and gives them up. One with a denied send is watched until its page is left.
func (c *Client) Release(ctx context.Context) {
	var releasing sync.WaitGroup
	for _, tab := range c.owned(c) {
		releasing.Go(func() {
			if !tab.linger(ctx) {
				c.drop(ctx, tab)
			}
		})
	}
	releasing.Wait()
}

func (c *Client) drop(ctx context.Context, tab *Tab) {
	tab.detach(ctx)
	c.forget(tab)
}
