package browser

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// intercept makes the browser pause a target's navigations, the requests with which a script can
// send something, and the scripts of workers. CDP cannot pick them by method.
func (t *Tab) intercept(session string) <-chan Reply {
	return t.post(session, fetch.CommandEnable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{
		{ResourceType: network.ResourceTypeDocument},
		{ResourceType: network.ResourceTypeXHR},
		{ResourceType: network.ResourceTypeFetch},
		{ResourceType: network.ResourceTypePing},
		{ResourceType: network.ResourceTypeOther},
	}})
}

// check decides whether something that is held may go on, and releases it. It may take as long as a person does.
type check func(context.Context, Release)

func unchecked(_ context.Context, release Release) { _ = release(nil) }

// heldRequest is a paused request, or a WebSocket message, whose check is running.
type heldRequest struct {
	navigates bool
	wire      network.RequestID
	cancel    context.CancelCauseFunc
	released  chan struct{} // closed once it has gone on, or been stopped
}

// hold runs a check. The caller holds the lock.
func (t *Tab) hold(held *heldRequest, run check, release Release) {
	ctx, cancel := context.WithCancelCause(context.Background())
	held.cancel, held.released = cancel, make(chan struct{})
	t.held[held] = true
	go func() {
		run(ctx, func(refusal error) error { return release(cmp.Or(context.Cause(ctx), refusal)) })
		t.update(func() { delete(t.held, held) })
		close(held.released)
		cancel(nil)
	}()
}

// requestPaused holds a send, and a navigation of the top frame, until they are judged.
// Other frames may load: they are judged before they are read.
func (t *Tab) requestPaused(session string, e *fetch.EventRequestPaused) {
	navigates := e.ResourceType == network.ResourceTypeDocument && string(e.FrameID) == t.top
	release := func(refusal error) error { return t.release(session, e.RequestID, refusal) }
	var run check
	if navigates && e.Request.URL == t.revisit && e.Request.Method == http.MethodPost {
		run = func(_ context.Context, release Release) { _ = release(errResend) }
	} else {
		run = t.sendCheck(session, e, navigates)
	}
	switch {
	case navigates:
		release = t.afterNavigationCheck(e, release)
		if run == nil {
			run = unchecked
		}
	case run == nil && t.sends.agents && mayStartWorker(e):
		run = func(ctx context.Context, release Release) {
			t.watchSharedWorkers(ctx, Origin(e.Request.URL))
			_ = release(nil)
		}
	case run == nil:
		go t.post(session, fetch.CommandContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	t.hold(&heldRequest{navigates: navigates, wire: e.NetworkID}, run, release)
}

// afterNavigationCheck puts the judge of navigations before a release. The caller holds the lock.
func (t *Tab) afterNavigationCheck(e *fetch.EventRequestPaused, release Release) Release {
	w := &t.sends
	t.revisit, w.discarding = "", false
	w.led = w.led || headersOf(e).Get("Referer") != ""
	agents := w.agents && !w.personLeaves()
	earlier := slices.DeleteFunc(slices.Collect(maps.Keys(t.held)), func(held *heldRequest) bool { return held.navigates })
	return func(refusal error) error {
		if refusal != nil {
			if !errors.Is(refusal, ErrAbandoned) && !errors.Is(refusal, ErrEscaped) {
				t.update(func() { t.changes.blocked = refusal })
			}
			return release(refusal)
		}
		for _, held := range earlier { // leaving the page would drop what it has just sent
			<-held.released
		}
		if refusal = t.client.judge(t.ID, e.Request.URL+e.Request.URLFragment, agents); refusal != nil {
			t.update(func() { t.changes.blocked = refusal })
		}
		return release(refusal)
	}
}

// release lets a paused request go on, or stops it. Only Chrome's answer tells that it has done so.
func (t *Tab) release(session string, id fetch.RequestID, refusal error) error {
	command := message{fetch.CommandContinueRequest, fetch.ContinueRequestParams{RequestID: id}}
	if refusal != nil { // unlike other reasons, this one keeps the current page
		command = message{fetch.CommandFailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: network.ErrorReasonAborted}}
	}
	select {
	case reply := <-t.post(session, command.method, command.params):
		switch {
		case reply.Err == nil:
			return refusal
		case isGivenUp(reply.Err) && !errors.Is(refusal, ErrEscaped):
			return cmp.Or(refusal, ErrAbandoned)
		}
	case <-time.After(answerLimit):
	}
	return ErrEscaped
}

// isGivenUp tells Chrome's answer for a request that its page has cancelled from that for a target which is gone.
func isGivenUp(err error) bool { return err.Error() == "Invalid InterceptionId." }

// AwaitHeld waits until the requests that are held now have been judged. If the context ends first, they are stopped.
func (t *Tab) AwaitHeld(ctx context.Context) {
	all := locked(t, func() []*heldRequest { return slices.Collect(maps.Keys(t.held)) })
	defer context.AfterFunc(ctx, func() {
		for _, held := range all {
			held.cancel(context.Cause(ctx))
		}
	})()
	for _, held := range all {
		<-held.released
	}
}

// cancelHeld ends the checks of all held requests. The caller holds the lock.
func (t *Tab) cancelHeld(cause error) {
	for held := range t.held {
		held.cancel(cause)
	}
}

// stopHeld stops all held requests, before something that would make Chrome let them go.
func (t *Tab) stopHeld(ctx context.Context) {
	t.update(func() { t.cancelHeld(errReleased) })
	t.AwaitHeld(ctx)
}
