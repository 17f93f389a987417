package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// access is how a tab's page is reached.
type access int

const (
	unattached access = iota
	debugged
	scripted // by content script, as Chrome refuses the debugger
)

// evictionGrace is how long the debugger stays away after Chrome has detached it.
// That happens as another extension's frame starts to load. Attached again before
// the frame is there, it could neither send commands nor detach, and the tab's
// next navigation would wait for it forever.
const evictionGrace = 5 * time.Second

// Tab is a tab that a client owns. Its methods are not for concurrent use.
type Tab struct {
	ID     TabID
	client *Client

	attaching sync.Mutex // a new tab is attached while a call may be running

	mu      sync.Mutex
	changed chan struct{} // closed and replaced whenever a field below changes
	access  access
	ended   error // the tab or the link is gone for good
	problem error // the page has crashed, or the user has cancelled the debugging
	evicted time.Time
	top     string
	url     string
	frames  map[string]*frame
	dialog  *Dialog
	held    map[*heldRequest]bool
	revisit string // the address that is being reloaded or gone back to
	changes changes
	opener  *Tab // whose page opened this tab

	chooser        *page.EventFileChooserOpened
	dragged        rawJSON // what the page has begun to drag
	downloads      []*Download
	console        consoleLog
	network        networkLog
	sends          sendWatch
	overrides      overrides
	sheets         map[cdp.StyleSheetID]*css.StyleSheetHeader // while styles are being read
	trace          *trace
	workers        map[string]worker // by session
	workerSessions []string          // of workers of any kind, in which the socket script runs
	lingers        bool              // its client has gone, and the debugger goes with the page
	closing        bool              // its dialog asks whether it may be closed
	unwatched      bool              // it is new, and its page was there before the debugger
}

func newTab(id TabID, client *Client) *Tab {
	return &Tab{ID: id, client: client, changed: make(chan struct{}), frames: map[string]*frame{}, held: map[*heldRequest]bool{}}
}

// update changes the tab's state, and wakes whatever waits on it.
func (t *Tab) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	close(t.changed)
	t.changed = make(chan struct{})
}

// locked reads something of the tab's state.
func locked[T any](t *Tab, read func() T) T {
	t.mu.Lock()
	defer t.mu.Unlock()
	return read()
}

// obstacle is why the page cannot answer now. The caller holds the lock.
func (t *Tab) obstacle() error {
	switch {
	case t.ended != nil:
		return t.ended
	case t.problem != nil:
		return t.problem
	case t.access == unattached:
		return ErrDetached
	case t.dialog != nil:
		return t.dialog
	}
	return nil
}

// await waits until done, which runs under the lock, reports true. It returns
// false at the limit, which does not run out while a request is being judged.
func (t *Tab) await(ctx context.Context, limit time.Duration, done func() bool) (bool, error) {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		t.mu.Lock()
		ok, err, changed := done(), t.obstacle(), t.changed
		t.mu.Unlock()
		if ok {
			return true, nil
		}
		if err != nil {
			return false, err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false, context.Cause(ctx)
		case <-timer.C:
			if !t.beingJudged() {
				return false, nil
			}
			timer.Reset(limit)
		}
	}
}

func (t *Tab) beingJudged() bool { return locked(t, func() bool { return len(t.held) > 0 }) }

// Closed reports whether the tab is known to be closed.
func (t *Tab) Closed() bool { return locked(t, func() bool { return errors.Is(t.ended, ErrNoTab) }) }

// Debugged reports whether the debugger is attached.
func (t *Tab) Debugged() bool { return locked(t, func() bool { return t.access == debugged }) }

// Synthetic reports whether the tab is worked by content script, with input that pages can tell from a person's.
func (t *Tab) Synthetic() bool { return locked(t, func() bool { return t.access == scripted }) }

// Dialog returns the open dialog, or nil.
func (t *Tab) Dialog() *Dialog { return locked(t, func() *Dialog { return t.dialog }) }

// LastURL returns the address that the tab had when it was last seen.
func (t *Tab) LastURL() string { return locked(t, func() string { return t.url }) }

// URL returns the tab's address, without attaching or waking it.
func (t *Tab) URL(ctx context.Context) (string, error) {
	if t.Debugged() && !t.Closed() {
		return t.LastURL(), nil
	}
	info, err := t.client.Info(ctx, t.ID)
	return info.URL, err
}

// attach makes the page reachable: by the debugger, or else by content script.
func (t *Tab) attach(ctx context.Context) error {
	t.attaching.Lock()
	defer t.attaching.Unlock()
	if err := t.takeLastingError(); err != nil || t.Debugged() {
		return err
	}
	url, err := t.URL(ctx)
	if err != nil {
		return err
	}
	err = ErrForeignFrame
	if !IsWeb(url) || locked(t, func() bool { return time.Since(t.evicted) > evictionGrace }) {
		err = t.client.link.Attach(ctx, t.ID)
	}
	switch {
	case errors.Is(err, ErrForeignFrame):
		t.update(func() { t.access, t.url = scripted, url })
		return nil
	case errors.Is(err, ErrNoTab), errors.Is(err, ErrDisconnected):
		return err
	case err != nil:
		return fmt.Errorf("the browser does not let tools into this tab (%w). Use browser_navigate to open a web page", err)
	}
	t.update(func() {
		t.reset(debugged)
		t.evicted = time.Time{}
		t.url, t.console = url, consoleLog{} // the page replays its messages
	})
	if _, err := t.enable(ctx); err != nil {
		t.detach(context.WithoutCancel(ctx))
		return err
	}
	return nil
}

// takeLastingError returns what no attaching can fix. A cancel is told once.
func (t *Tab) takeLastingError() (err error) {
	t.update(func() {
		if err = t.ended; err == nil && errors.Is(t.problem, errCanceled) {
			err, t.problem = t.problem, nil
		}
	})
	return err
}

// enable turns on the events of a newly attached tab, and returns its top frame.
func (t *Tab) enable(ctx context.Context) (*cdp.Frame, error) {
	t.post("", inspector.CommandEnable, nil)
	// A background tab would otherwise take five seconds over each mouse move.
	t.post("", emulation.CommandSetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	intercepting := t.observe("")
	t.post("", runtime.CommandRunIfWaitingForDebugger, nil) // a new tab may wait
	tree, err := command(ctx, t, "", page.GetFrameTree, none)
	if err != nil {
		return nil, err
	}
	t.update(func() {
		t.top = string(tree.FrameTree.Frame.ID)
		t.url = addressOf(tree.FrameTree.Frame)
		t.changes.thrown = nil // the page has replayed its old errors by now
	})
	return tree.FrameTree.Frame, t.receive(ctx, intercepting, nil)
}

// observe asks for the events of the tab, or of a frame in another process. The reply says that its requests are intercepted.
func (t *Tab) observe(session string) <-chan Reply {
	intercepting := t.intercept(session)
	t.post(session, page.CommandEnable, nil)
	t.post(session, runtime.CommandEnable, nil)
	t.reportInput(session)
	t.holdMessages(session)
	t.post(session, log.CommandEnable, nil)
	t.watchNetwork(session)
	t.attachChildren(session)
	return intercepting
}

// attachChildren makes a target's frames and workers wait for the debugger. A filter would
// not do: Chrome makes the workers that it leaves out wait too, with no way to start them.
func (t *Tab) attachChildren(session string) {
	t.post(session, target.CommandSetAutoAttach, Args{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
}

// reset forgets all that belonged to the last attachment. The caller holds the lock.
func (t *Tab) reset(to access) {
	t.access, t.problem, t.dialog = to, nil, nil
	t.top, t.frames = "", map[string]*frame{}
	t.network.abandon(func(*Request) bool { return true })
	t.sends, t.workers, t.workerSessions = sendWatch{judge: t.sends.judge, refused: t.sends.refused, inputs: t.sends.inputs, documents: t.sends.documents}, map[string]worker{}, nil
	t.overrides = overrides{}
	t.cancelHeld(ErrEscaped)
}

// end notes that the tab or the link is gone for good.
func (t *Tab) end(cause error) {
	t.update(func() {
		t.ended = cause
		t.cancelHeld(ErrEscaped)
	})
}

func (t *Tab) detach(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	t.stopHeld(ctx)
	if t.Debugged() {
		t.stopHoldingMessages()
		_ = t.client.link.Detach(ctx, t.ID) // fails only if the tab or the link is gone
	}
	t.update(func() { t.reset(unattached) })
}
