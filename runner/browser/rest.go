package browser

import (
	"context"
	"errors"
	"slices"
	"time"
)

// How long a page that has done nothing yet is given to start.
const (
	lingerAfterResponse = 30 * time.Millisecond
	lingerAfterNoEffect = 250 * time.Millisecond
)

// Answers reports whether the page can be asked something now, without attaching to it.
func (t *Tab) Answers() bool {
	return locked(t, func() bool { return t.obstacle() == nil && !t.frame(t.top).navigating })
}

// Rest waits for the page's requests, and then until it stops changing. It reports false if
// the page has meanwhile made more requests or been replaced. Typed says that text was just entered.
func (d *Document) Rest(ctx context.Context, typed bool) (still bool, err error) {
	t := d.Tab
	before := t.mark(d.frame)
	leaving := func() bool { return t.frame(t.top).starts > before.top.starts }
	var linger time.Duration
	if locked(t, t.changes.hadNoEffect) {
		linger = lingerAfterNoEffect
	}
	if open := slices.DeleteFunc(locked(t, t.network.takeUnawaited), t.isDone); len(open) > 0 {
		linger = lingerAfterResponse
		_, _ = t.await(ctx, responseLimit, func() bool {
			return leaving() || !slices.ContainsFunc(open, func(r *Request) bool { return !r.done })
		})
	}
	var page struct{ Changed, Closing bool }
	staying, cancel := t.whileStaying(ctx, before)
	defer cancel()
	err = d.run(staying, "comeToRest", Args{"lingerMs": linger.Milliseconds(), "typed": typed}, &page)
	t.update(func() { t.changes.content = t.changes.content || page.Changed })
	switch {
	case page.Closing:
		t.AwaitClosed(ctx)
	case locked(t, leaving):
		t.awaitLoad(ctx)
		return false, nil
	}
	return locked(t, func() bool { return len(t.network.unawaited()) == 0 }), err
}

func (t *Tab) isDone(r *Request) bool { return locked(t, func() bool { return r.done }) }

func (c *changes) hadNoEffect() bool {
	return c.acted && !c.content && !c.navigated && c.requests == 0 && len(c.opened)+len(c.downloads) == 0
}

// unawaited lists the requests that a page may be about to draw, and that no call has waited for.
func (l *networkLog) unawaited() []*Request {
	latest := l.requests[max(0, len(l.requests)-(l.sent-l.awaited)):]
	return slices.DeleteFunc(slices.Clone(latest), func(r *Request) bool {
		return r.Type != "fetch" && r.Type != "xhr" && r.Type != "script"
	})
}

func (l *networkLog) takeUnawaited() []*Request {
	requests := l.unawaited()
	l.awaited = l.sent
	return requests
}

// whileStaying returns a context that ends when the tab starts to leave its page, which then answers late or never.
func (t *Tab) whileStaying(ctx context.Context, before mark) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		left, _ := t.await(ctx, answerLimit, func() bool {
			top := t.frame(t.top)
			return top.navigating && top.starts > before.top.starts
		})
		if left {
			cancel()
		}
	}()
	return ctx, cancel
}

// MayBeClosing reports whether a tab that does not answer is a pop-up, with no dialog or page load to explain that.
func (t *Tab) MayBeClosing() bool {
	return t.Opener() != nil && locked(t, func() bool { return t.dialog == nil && (t.access != debugged || !t.frame(t.top).navigating) })
}

// AwaitClosed waits a moment for word that the tab has closed, which comes after its page has stopped answering.
func (t *Tab) AwaitClosed(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	return poll(ctx, t.Closed) == nil
}

// Opener returns the tab whose page opened this one, if the client still has it.
func (t *Tab) Opener() *Tab {
	opener := locked(t, func() *Tab { return t.opener })
	if opener == nil || opener.Closed() || opener.HandedOver() {
		return nil
	}
	return opener
}

// IsCutOff reports whether an error ended an action half-way.
func IsCutOff(err error) bool {
	_, is := errors.AsType[cutOff](err)
	return is
}

// AwaitChange waits until the page may have changed, and tells nothing of it.
func (d *Document) AwaitChange(ctx context.Context) error { return d.run(ctx, "nextChange", nil, nil) }

// Ready reports whether the element shows, is enabled, stands still and is not covered.
func (e *Element) Ready(ctx context.Context) (ready bool, err error) {
	err = e.Document.run(ctx, "isReady", e.Args(nil), &ready)
	return ready, err
}
