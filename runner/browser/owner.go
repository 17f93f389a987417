package browser

import (
	"context"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// sendWatch knows whose doing a tab's sends are. A tab is the agent's from its first action
// there until the person clicks or types in it, or enters an address.
type sendWatch struct {
	judge     SendJudge // of the last action
	secrets   []string
	agents    bool
	inputs    int // of the person, so far
	documents int // that the top frame has loaded
	count     int // of sends, so far

	// Of the running action.
	inputDue  bool // input that the page reports may still be the action's
	confirmed bool // it has accepted a dialog, and no request has followed yet

	// Of the top frame's next navigation.
	entered bool // it goes to a new address, which may have been typed
	led     bool // a tool or a page has asked for it

	// Of the top document.
	loading        bool   // it has loaded under the debugger, and is untouched
	touched        bool   // the agent or the person has acted on it
	refused        bool   // a send of it has been denied
	postsElsewhere bool   // a form of it has posted to another frame or tab
	discarding     bool   // the person has asked to reload it
	workersOf      string // the origin whose shared workers are watched
	background     backgroundTraffic

	paused map[string]string // by request: the origin that it last went to
}

// OnSend makes the tab the agent's, and sets the judge of what it sends from now on.
func (t *Tab) OnSend(judge SendJudge) {
	t.update(func() { t.sends.judge, t.sends.agents = judge, true })
}

// beginAction notes that an action starts on a page of an origin, and returns what notes its end.
func (t *Tab) beginAction(ctx context.Context, origin string) (end func()) {
	w := &t.sends
	if locked(t, func() bool { return t.access == debugged && w.workersOf != origin }) {
		t.watchSharedWorkers(ctx, origin)
	}
	t.update(func() {
		w.agents, w.touched, w.loading, w.workersOf = true, true, false, origin
		w.inputDue = true
	})
	return func() {
		t.update(func() {
			w.confirmed = false
			w.inputDue = w.inputDue && t.dialog != nil // behind a dialog, keys may still be queued
		})
	}
}

// lead notes that a tool is about to load a page.
func (w *sendWatch) lead() { w.agents, w.led = true, true }

// personLeaves reports whether the navigation under way is the person's, from the address bar or a bookmark.
func (w *sendWatch) personLeaves() bool { return w.entered && !w.led }

// turnPage forgets what was known of the document that has been replaced.
func (w *sendWatch) turnPage() {
	w.documents++
	w.postsElsewhere = false
	w.agents = w.agents && !w.personLeaves()
	w.entered, w.led, w.inputDue, w.confirmed = false, false, false, false
	w.loading, w.touched, w.refused, w.workersOf, w.background = true, false, false, "", nil
}

// The input script runs in a world of its own in every frame, where the page can neither see nor call it.
const (
	inputWorld    = "ttw-input"
	inputBinding  = "ttwInput"
	formElsewhere = "form" // a report that a form may post to a new tab
	inputScript   = `{
		const report = (event) => event.isTrusted && ` + inputBinding + `("");
		let lastKey = -Infinity;
		addEventListener("pointerdown", report, true);
		addEventListener("formdata", ({target: form}) => {
			if (form.matches("[method=post i][target]")) ` + inputBinding + `("` + formElsewhere + `");
		}, true);
		addEventListener("keydown", (event) => {
			// No person types as fast as an action does, so one report will do for a burst.
			if (/^(Shift|Control|Alt|Meta)$/.test(event.key) || event.timeStamp - lastKey < 30) return;
			lastKey = event.timeStamp;
			report(event);
		}, true);
	}`
)

// reportInput has a target's frames report each click and key, so that the person's can be told from an action's.
func (t *Tab) reportInput(session string) {
	t.post(session, runtime.CommandAddBinding, runtime.AddBindingParams{Name: inputBinding, ExecutionContextName: inputWorld})
	t.post(session, page.CommandAddScriptToEvaluateOnNewDocument, Args{"source": inputScript, "worldName": inputWorld, "runImmediately": true})
}

// bindingCalled hears from the scripts that watch input and WebSockets. An action's own input is reported before the page settles.
func (t *Tab) bindingCalled(session string, e *runtime.EventBindingCalled) {
	switch w := &t.sends; {
	case e.Name == socketBinding:
		t.messageHeld(scriptContext{session, e.ExecutionContextID}, e.Payload)
	case e.Name == inputBinding && e.Payload == formElsewhere:
		w.postsElsewhere = true
	case e.Name == inputBinding && !w.inputDue:
		w.agents, w.touched, w.loading = false, true, false
		w.inputs++
	}
}

// linger keeps the debugger on a page that may try a denied send again, after its client has gone. It reports whether there is need to.
func (t *Tab) linger(ctx context.Context) (needed bool) {
	t.stopHeld(ctx)
	t.update(func() {
		needed = t.sends.refused && t.access == debugged && t.ended == nil
		t.lingers, t.sends.agents = needed, false
	})
	return needed
}

// isAgents reports whether the tab is the agent's, or still holds back what was refused while it was.
func (t *Tab) isAgents() bool {
	return locked(t, func() bool { return t.sends.agents || t.sends.refused })
}
