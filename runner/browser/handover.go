package browser

import (
	"context"
	"errors"
)

// ErrHandedOver ends a tab that its client has given to another.
var ErrHandedOver = errors.New("another session has taken this tab over")

// Yield is asked when another client wants a tab; insist is true if the person has
// pointed at it. A client that can spare it calls give, and does not use it meanwhile.
type Yield func(tab TabID, insist bool, give func())

// TakeOver is Claim, for a tab that its client can spare too.
func (c *Client) TakeOver(ctx context.Context, id TabID, insist bool) (*Tab, error) {
	var before sendWatch
	if tab := c.tab(id); tab != nil && tab.client != c && tab.client.Yield != nil {
		tab.client.Yield(id, insist, func() {
			before = locked(tab, func() sendWatch { return tab.sends })
			c.drop(ctx, tab)
			tab.update(func() { tab.ended = ErrHandedOver })
		})
	}
	tab, err := c.Claim(id)
	if err == nil && before.refused { // its last judge stays until this client acts
		tab.update(func() { tab.sends.judge, tab.sends.refused, tab.sends.inputs = before.judge, true, before.inputs })
		_ = tab.attach(ctx) // a call that needs the page says why it failed
	}
	return tab, err
}

// Taken reports whether another client has the tab, and cannot spare it.
func (c *Client) Taken(id TabID) bool {
	tab := c.tab(id)
	taken := tab != nil && tab.client != c
	if taken && tab.client.Yield != nil {
		tab.client.Yield(id, false, func() { taken = false })
	}
	return taken
}

// HandedOver reports whether the tab has gone to another client.
func (t *Tab) HandedOver() bool {
	return locked(t, func() bool { return errors.Is(t.ended, ErrHandedOver) })
}
