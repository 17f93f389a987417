package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"
)

var errStaysOpen = errors.New("the tab has not closed: its page may be asking the user about unsaved changes. Ask them to look at it")

// Close closes the tab as the person would. If its page has unsaved changes, it stays open, and shows a dialog.
func (t *Tab) Close(ctx context.Context) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	attaching, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	_ = t.attach(attaching) // a page that is out of reach, or frozen, is closed from outside
	if dialog := t.Dialog(); dialog != nil && dialog.HoldsLeaving() {
		return nil
	}
	t.stopHeld(ctx)
	if t.Debugged() && locked(t, t.obstacle) == nil {
		t.post("", page.CommandClose, nil)
		if t.awaitClosed(ctx) {
			return nil
		}
		if dialog := t.Dialog(); dialog != nil && dialog.HoldsLeaving() {
			t.update(func() { t.closing = true })
			return nil
		}
	}
	closing, cancel := context.WithTimeoutCause(ctx, frameLimit, errStaysOpen)
	defer cancel()
	if err := t.client.link.CloseTab(closing, t.ID); closing.Err() != nil {
		return context.Cause(closing)
	} else if !errors.Is(err, ErrNoTab) {
		return err
	}
	return nil
}

// awaitClosed waits until the tab has closed, or a dialog keeps it open. The debugger is detached first, so that ends no wait.
func (t *Tab) awaitClosed(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	for {
		t.mu.Lock()
		over, changed := t.ended != nil || t.dialog != nil, t.changed
		t.mu.Unlock()
		if over {
			return t.Closed()
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}
