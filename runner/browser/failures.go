package browser

import (
	"context"
	"net/http"
	"slices"
	"time"
)

const (
	maxFailures = 20
	// responseLimit is how long an action waits for the requests that it has made, so that its result can tell of their failure.
	responseLimit = time.Second
)

// failed reports whether a request went wrong in a way that its page's author would want to hear of.
func (r *Request) failed() bool {
	givenUp := r.Error == "net::ERR_ABORTED" || r.Error == "net::ERR_BLOCKED_BY_CLIENT"
	return (r.Status >= http.StatusBadRequest || r.Status == 0 && r.Error != "" && !givenUp) && !slices.Contains([]string{"document", "other", "ping"}, r.Type)
}

// noteIfFailed keeps a request for the next changes. The caller holds the lock.
func (t *Tab) noteIfFailed(r *Request) {
	if r.failed() && len(t.changes.failed) < maxFailures && !slices.Contains(t.changes.failed, r) {
		t.changes.failed = append(t.changes.failed, r)
	}
}

// awaitResponses waits a little for the answers to an action's scripted requests, and for what the page makes of them.
func (d *Document) awaitResponses(ctx context.Context, before mark) {
	t := d.Tab
	made := locked(t, func() []*Request {
		t.network.awaited = max(t.network.awaited, before.requests) // an earlier one may be a poll that hangs
		latest := t.network.requests[max(0, len(t.network.requests)-(t.network.sent-before.requests)):]
		return slices.DeleteFunc(slices.Clone(latest), func(r *Request) bool { return r.Type != "fetch" && r.Type != "xhr" })
	})
	if len(made) == 0 {
		return
	}
	leaving := func() bool { return t.frame(t.top).starts > before.top.starts }
	answered, _ := t.await(ctx, responseLimit, func() bool {
		return leaving() || !slices.ContainsFunc(made, func(r *Request) bool { return !r.done })
	})
	if !answered {
		t.update(func() { t.network.awaited = t.network.sent })
	}
	if answered && !locked(t, leaving) {
		_ = d.run(ctx, "afterResponses", nil, nil) // what the page throws meanwhile arrives before the answer
	}
}
