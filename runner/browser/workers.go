package browser

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// worker is a service worker or a shared worker. It serves all the tabs of its site, and its requests are not paused with theirs.
type worker struct {
	script string // the address of a service worker
}

// mayStartWorker reports whether a request may be for a shared worker's script, which waits for it.
func mayStartWorker(e *fetch.EventRequestPaused) bool {
	headers := headersOf(e)
	return e.ResourceType == network.ResourceTypeOther && !strings.Contains(headers.Get("Accept"), "image/") && headers.Get("Service-Worker") == ""
}

// watchSharedWorkers holds what the shared workers of an origin send. Chrome attaches no page's debugger to them.
func (t *Tab) watchSharedWorkers(ctx context.Context, origin string) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	sessions, _ := t.client.link.AttachWorkers(ctx, t.ID, origin) // it fails if the tab or the link is gone
	for _, session := range sessions {
		t.update(func() {
			if _, known := t.workers[session]; !known {
				t.workers[session] = worker{}
			}
		})
		t.holdWorkerMessages(session)
		select {
		case <-t.intercept(session):
		case <-ctx.Done():
		}
	}
}

// workerCheck lets through what another of the debugger's sessions has let through, and
// what a service worker passes on for a page that is not in this tab.
func (t *Tab) workerCheck(from worker, id string, send Send, judge check) check {
	referrer, request := send.Headers.Get("Referer"), id+" "+send.URL
	forSomePage := from.script != "" && referrer != from.script && referrer != "" && referrer != Origin(referrer)+"/"
	return func(ctx context.Context, release Release) {
		if t.client.workerSends.Contains(request) || forSomePage && referrer != upTo(t.LastURL(), "#") && !t.hasMade(send) {
			_ = release(nil)
			return
		}
		judge(ctx, func(refusal error) error {
			if refusal == nil && id != "" {
				t.client.workerSends.Add(request, true)
			}
			return release(refusal)
		})
	}
}

// hasMade reports whether the page has such a request under way. Word of it may come after that of the service worker.
func (t *Tab) hasMade(send Send) bool {
	same := func(r *Request) bool { return !r.done && r.Method == send.Method && r.URL == clip(send.URL, maxURL) }
	timeout := time.After(startLimit)
	for {
		t.mu.Lock()
		made, changed := slices.ContainsFunc(t.network.requests, same), t.changed
		t.mu.Unlock()
		if made {
			return true
		}
		select {
		case <-changed:
		case <-timeout:
			return false
		}
	}
}
