package browser

import (
	"cmp"
	"context"
	"errors"
	"time"
)

// How long an action waits for what it has set off. Events end each wait early.
const (
	startLimit  = 2 * time.Second // for a navigation, tab or download that the page has announced
	commitLimit = 20 * time.Second
	parseLimit  = 10 * time.Second
	loadLimit   = 2 * time.Second // for images and the like, once the document is parsed
)

// act does one action on a document, then waits for what that sets off. A
// dialog ends the wait, and is no failure: [Tab.TakeChanges] tells of it.
func (d *Document) act(ctx context.Context, do func() error) error {
	return d.actAndRead(ctx, do, nil, nil)
}

// actAndRead is act for typing: the page reads a field back as it settles, and says how it differs.
func (d *Document) actAndRead(ctx context.Context, do func() error, readBack Args, difference *string) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	t := d.Tab
	mark := t.mark(d.frame)
	defer t.beginAction(ctx, d.Origin)()
	if err := do(); err != nil {
		return interruption(err)
	}
	seen, err := d.settle(ctx, mark, readBack)
	if seen.Difference != nil && difference != nil {
		*difference = *seen.Difference
	}
	if fatal(err) {
		return cutOff{err}
	}
	t.awaitSends(ctx, mark)
	d.awaitResponses(ctx, mark)
	if seen.Missed != "" {
		return Refusal(seen.Missed)
	}
	t.update(func() {
		t.changes.acted, t.changes.remark = true, cmp.Or(seen.Remark, t.changes.remark)
		t.changes.content = t.changes.content || seen.Changed
		t.changes.requests += t.network.sent - mark.requests
	})
	t.follow(ctx, mark, seen.Download)
	if err := locked(t, t.obstacle); fatal(err) {
		return cutOff{err}
	}
	return nil
}

// fatal reports whether the browser or the page has died, and with it all word of what an action did.
func fatal(err error) bool { return errors.Is(err, ErrDisconnected) || errors.Is(err, errCrashed) }

// interruption is what an error in the middle of an action means to the caller.
func interruption(err error) error {
	if _, ok := errors.AsType[*Dialog](err); ok {
		return nil
	}
	if _, ok := errors.AsType[Refusal](err); ok {
		return err
	}
	return cutOff{err}
}

// mark is the state of a tab before an action.
type mark struct {
	frameID    string
	top, frame frame
	requests   int
	downloads  int
}

func (t *Tab) mark(frameID string) mark {
	return locked(t, func() mark {
		return mark{frameID, *t.frame(t.top), *t.frame(frameID), t.network.sent, len(t.changes.downloads)}
	})
}

// observed is what the page script saw of an action.
type observed struct {
	Changed, Download bool
	Missed            string  // why a click did not reach its target
	Remark            string  // what else kept the action from its effect
	Difference        *string // of a field that was read back
}

// settle lets the page finish what the action queued. The events that this
// causes arrive before its answer, so afterwards all that was set off is known.
func (d *Document) settle(ctx context.Context, before mark, readBack Args) (observed, error) {
	t := d.Tab
	ctx, cancel := t.whileStaying(ctx, before)
	defer cancel()
	var seen observed
	err := d.run(ctx, "settle", Args{"readBack": readBack}, &seen)
	if _, dialog := errors.AsType[*Dialog](err); !dialog { // behind a dialog, keys may still be queued
		t.update(func() { t.sends.inputDue = false })
	}
	if err != nil {
		// The action itself is done. Unless a navigation has taken over, whatever kept the answer away is a change.
		seen.Changed = ctx.Err() == nil
	}
	return seen, err
}

// follow waits for the navigation, tabs and download that an action has set off.
// It gives up quietly: the changes then say how far things have come.
func (t *Tab) follow(ctx context.Context, before mark, download bool) {
	now := t.mark(before.frameID)
	switch {
	case now.top.starts > before.top.starts:
		t.awaitLoad(ctx)
		download = download || locked(t, func() bool {
			top := t.frame(t.top)
			return top.commits == before.top.commits && !top.navigating && t.changes.blocked == nil
		})
	case now.frame.starts > before.frame.starts:
		_, _ = t.await(ctx, frameLimit, func() bool { return t.frame(before.frameID).idle() })
	}
	_, _ = t.await(ctx, startLimit, func() bool { return len(t.changes.opened) >= len(t.changes.opening) })
	if download {
		_, _ = t.await(ctx, startLimit, func() bool { return len(t.changes.downloads) > before.downloads })
	}
	_, _ = t.await(ctx, startLimit, func() bool {
		return len(t.changes.downloads) == 0 || t.changes.downloads[len(t.changes.downloads)-1].State != downloading
	})
}

func (f *frame) idle() bool { return !f.requested && !f.navigating && !f.loading }

// awaitLoad waits for the top frame's navigation, stage by stage.
func (t *Tab) awaitLoad(ctx context.Context) {
	for _, stage := range []struct {
		limit time.Duration
		done  func(*frame) bool
	}{
		{startLimit, func(f *frame) bool { return !f.requested }},
		{commitLimit, func(f *frame) bool { return !f.navigating }},
		{parseLimit, func(f *frame) bool { return !f.navigating && !f.parsing }},
		{loadLimit, (*frame).idle},
	} {
		if ok, _ := t.await(ctx, stage.limit, func() bool { return stage.done(t.frame(t.top)) }); !ok {
			t.update(func() { t.frame(t.top).requested = false })
			return
		}
	}
}

// Do runs a method of the page script that changes the page, and waits for what that sets off.
func (d *Document) Do(ctx context.Context, method string, args Args, result any) error {
	if !d.Live() {
		return ErrGone
	}
	return d.act(ctx, func() error { return d.run(ctx, method, args, result) })
}
