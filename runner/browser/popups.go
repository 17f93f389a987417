package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/runtime"
)

// inherit makes a tab that one of the agent's has opened the agent's too. Chrome does not make the tab
// wait for an extension's debugger, so its page may be there first: [Client.TakeUnwatched] then tells.
func (t *Tab) inherit(opener *Tab) {
	from := locked(opener, func() sendWatch { return opener.sends })
	if !t.attaching.TryLock() {
		return
	}
	if from.agents { // before its first event
		origin := Origin(opener.LastURL())
		t.update(func() {
			t.reset(debugged)
			t.url, t.sends = origin, sendWatch{judge: from.judge, secrets: from.secrets, agents: true, led: true}
		})
	}
	go func() {
		defer t.attaching.Unlock()
		ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
		defer cancel()
		if !from.agents { // the link may have attached it, and detaching alone would leave it waiting
			t.post("", runtime.CommandRunIfWaitingForDebugger, nil)
			_ = t.client.link.Detach(ctx, t.ID)
			return
		}
		if err := t.client.link.Attach(ctx, t.ID); err != nil {
			t.update(func() {
				t.reset(unattached)
				t.unwatched = !errors.Is(err, ErrNoTab)
			})
			return
		}
		top, err := t.enable(ctx) // if the page is slow to come, its requests are held all the same
		// The extension cannot stop the form of a frame that has no origin.
		posted := locked(opener, func() bool { return opener.sends.postsElsewhere })
		t.update(func() {
			t.unwatched = err == nil && IsWeb(top.URL) && (t.frame(t.top).commits == 0 || posted && len(t.sends.paused) == 0)
			t.changes.navigated = false // it is told of as a new tab
		})
	}()
}

// TakeUnwatched lists, once, the new tabs that may have sent something before the debugger was there.
func (c *Client) TakeUnwatched() (tabs []TabID) {
	for _, t := range c.owned(c) {
		t.update(func() {
			if t.unwatched {
				tabs = append(tabs, t.ID)
			}
			t.unwatched = false
		})
	}
	return tabs
}
