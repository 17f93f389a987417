package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// frame is what events have told of a frame.
type frame struct {
	session  string // of a frame that has a process of its own
	document *Document

	starts, commits int
	requested       bool // the page has asked for a navigation that has not begun
	navigating      bool // one has begun, and has neither committed nor ended
	parsing         bool
	loading         bool
}

// frame returns the record of a frame. The caller holds the lock.
func (t *Tab) frame(id string) *frame {
	if t.frames[id] == nil {
		t.frames[id] = &frame{}
	}
	return t.frames[id]
}

// handler applies one event to a tab.
type handler func(t *Tab, event Event)

// on makes a handler that decodes the event, then runs under the tab's lock.
func on[E any](apply func(t *Tab, session string, event *E)) handler {
	return func(t *Tab, event Event) {
		var decoded E
		if jsonv2.Unmarshal(event.Params, &decoded, lenient) == nil {
			t.update(func() { apply(t, event.Session, &decoded) })
		}
	}
}

// frameEvent is any event of which little but the frame matters.
type frameEvent struct {
	FrameID        string `json:"frameId"`
	NavigationType string `json:"navigationType"`
}

var handlers = map[string]handler{
	"Page.frameRequestedNavigation": on((*Tab).navigationRequested),
	"Page.frameStartedNavigating":   on((*Tab).navigationStarted),
	"Page.frameStartedLoading":      on((*Tab).loadingStarted),
	"Page.frameNavigated":           on((*Tab).navigated),
	"Page.navigatedWithinDocument":  on((*Tab).navigatedWithin),
	"Page.domContentEventFired":     on((*Tab).parsed),
	"Page.frameStoppedLoading":      on((*Tab).loadingStopped),
	"Page.frameDetached":            on((*Tab).frameDetached),
	"Target.attachedToTarget":       on((*Tab).childAttached),
	"Target.detachedFromTarget":     on((*Tab).childDetached),
	"Fetch.requestPaused":           on((*Tab).mockOrJudge),

	"Page.javascriptDialogOpening": on((*Tab).dialogOpened),
	"Page.javascriptDialogClosed":  on(func(t *Tab, _ string, _ *cdp.Empty) { t.dialog = nil }),
	"Page.windowOpen":              on(func(t *Tab, _ string, e *page.EventWindowOpen) { t.changes.opening = append(t.changes.opening, e.URL) }),
	"Page.fileChooserOpened":       on(func(t *Tab, _ string, e *page.EventFileChooserOpened) { t.chooser = e }),
	"Page.downloadWillBegin":       on((*Tab).downloadBegan),
	"Page.downloadProgress":        on((*Tab).downloadProgressed),
	"Input.dragIntercepted":        on((*Tab).dragBegan),

	"Inspector.targetCrashed":            on((*Tab).crashed),
	"Inspector.targetReloadedAfterCrash": on(func(t *Tab, _ string, _ *cdp.Empty) { t.problem = nil }),

	"Runtime.executionContextCreated":   on((*Tab).contextCreated),
	"Runtime.executionContextDestroyed": on((*Tab).contextDestroyed),
	"Runtime.consoleAPICalled":          on((*Tab).consoleCalled),
	"Runtime.exceptionThrown":           on((*Tab).exceptionThrown),
	"Runtime.bindingCalled":             on((*Tab).bindingCalled),
	"Log.entryAdded":                    on((*Tab).browserLogged),

	"Network.requestWillBeSent":          on((*Tab).requestSent),
	"Network.requestWillBeSentExtraInfo": on((*Tab).requestHeadersSent),
	"Network.responseReceived":           on((*Tab).responseReceived),
	"Network.responseReceivedExtraInfo":  on((*Tab).responseHeadersReceived),
	"Network.loadingFinished":            on((*Tab).requestEnded),
	"Network.loadingFailed":              on((*Tab).requestEnded),

	"Network.webSocketCreated":                   on((*Tab).socketCreated),
	"Network.webSocketHandshakeResponseReceived": on((*Tab).socketAnswered),
	"Network.webSocketFrameError":                on((*Tab).socketAnswered),
	"Network.webSocketFrameSent":                 socketFrame("sent"),
	"Network.webSocketFrameReceived":             socketFrame("received"),
	"Network.eventSourceMessageReceived":         on((*Tab).eventReceived),

	"CSS.styleSheetAdded":     on((*Tab).sheetAdded),
	"Tracing.dataCollected":   on((*Tab).traceCollected),
	"Tracing.tracingComplete": on((*Tab).traceComplete),
}

func (t *Tab) handle(event Event) {
	if event.Kind == Detached {
		t.update(func() {
			t.reset(unattached)
			if event.Reason == "canceled_by_user" {
				t.problem = errCanceled
			} else {
				t.evicted = time.Now()
			}
		})
	} else if handle := handlers[event.Method]; handle != nil {
		handle(t, event)
	}
}

func (t *Tab) navigationRequested(_ string, e *page.EventFrameRequestedNavigation) {
	if e.Disposition == page.ClientNavigationDispositionCurrentTab {
		f := t.frame(string(e.FrameID))
		f.starts++
		f.requested = true
		t.sends.led = t.sends.led || string(e.FrameID) == t.top
	}
}

func (t *Tab) navigationStarted(_ string, e *frameEvent) {
	f := t.frame(e.FrameID)
	f.starts++
	f.requested, f.navigating = false, true
	if e.FrameID == t.top {
		t.sends.entered = e.NavigationType == "differentDocument"
	}
}

// loadingStarted stands in for navigationStarted in a browser that lacks that event.
func (t *Tab) loadingStarted(session string, e *frameEvent) {
	if t.frame(e.FrameID).requested {
		t.navigationStarted(session, e)
	}
}

// addressOf gives an error page the address that failed to load.
func addressOf(f *cdp.Frame) string {
	if f.UnreachableURL != "" {
		return f.UnreachableURL
	}
	return f.URL + f.URLFragment
}

func (t *Tab) navigated(session string, e *page.EventFrameNavigated) {
	f := t.frame(string(e.Frame.ID))
	fresh := e.Type != page.NavigationTypeBackForwardCacheRestore
	*f = frame{session: f.session, starts: f.starts, commits: f.commits + 1, parsing: fresh, loading: fresh}
	if session == "" && e.Frame.ParentID == "" {
		t.top, t.url, t.changes.navigated = string(e.Frame.ID), addressOf(e.Frame), true
		t.network.turnPage(e.Frame.LoaderID)
		t.sends.turnPage()
		if t.lingers {
			go t.client.drop(context.Background(), t)
		}
		for i := range t.console.messages {
			t.console.messages[i].Earlier = true
		}
	}
}

func (t *Tab) navigatedWithin(_ string, e *page.EventNavigatedWithinDocument) {
	f := t.frame(string(e.FrameID))
	f.commits++
	f.requested, f.navigating = false, false
	if string(e.FrameID) == t.top && e.URL != t.url {
		t.url, t.changes.navigated = e.URL, true
	}
}

func (t *Tab) parsed(session string, _ *cdp.Empty) {
	if session == "" {
		t.frame(t.top).parsing = false
	}
}

func (t *Tab) loadingStopped(_ string, e *frameEvent) {
	f := t.frame(e.FrameID)
	f.navigating, f.parsing, f.loading = false, false, false
}

func (t *Tab) frameDetached(_ string, e *page.EventFrameDetached) {
	if e.Reason == page.FrameDetachedReasonRemove {
		delete(t.frames, string(e.FrameID))
	}
}

func (t *Tab) childAttached(_ string, e *target.EventAttachedToTarget) {
	session, kind := string(e.SessionID), e.TargetInfo.Type
	switch kind {
	case "iframe":
		f := t.frame(string(e.TargetInfo.TargetID))
		*f = frame{session: session, starts: f.starts, commits: f.commits + 1}
	case "service_worker":
		t.workers[session] = worker{script: e.TargetInfo.URL}
	}
	go func() { // the child waits, so that it can send nothing unseen
		switch kind {
		case "iframe":
			t.observe(session)
			if t.Emulation() != (Emulation{}) {
				t.emulateIn(session)
			}
		case "worker":
			t.watchNetwork(session)
			t.holdWorkerMessages(session)
			t.attachChildren(session)
		case "service_worker": // the requests of other workers are paused with their page's
			t.intercept(session)
			t.holdWorkerMessages(session)
		}
		t.post(session, runtime.CommandRunIfWaitingForDebugger, nil)
	}()
}

func (t *Tab) childDetached(_ string, e *target.EventDetachedFromTarget) {
	for id, f := range t.frames {
		if f.session == string(e.SessionID) {
			delete(t.frames, id)
		}
	}
	delete(t.workers, string(e.SessionID))
	t.network.abandon(func(r *Request) bool { return r.session == string(e.SessionID) })
}

func (t *Tab) crashed(session string, _ *cdp.Empty) {
	if session == "" {
		t.problem, t.dialog = errCrashed, nil
		t.cancelHeld(ErrAbandoned)
	}
}

func (t *Tab) dialogOpened(session string, e *page.EventJavascriptDialogOpening) {
	if t.sends.discarding && e.Type == page.DialogTypeBeforeunload { // the person has answered that already
		go t.post(session, page.CommandHandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		return
	}
	origin := Origin(e.URL)
	if !IsWeb(origin) {
		origin = Origin(t.url)
	}
	t.dialog = &Dialog{Type: string(e.Type), Message: e.Message, Default: e.DefaultPrompt, Origin: origin, session: session}
}
