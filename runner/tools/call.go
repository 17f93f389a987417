package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// callLimit bounds a call, not counting the time that a person takes. Clients give up at 60 seconds.
const callLimit = 50 * time.Second

// maxTries is how often a call starts over on a page that keeps being replaced.
const maxTries = 3

const restarted = "The browser has restarted or reconnected since the last call, and this session's tab is gone. " +
	"An action that was under way then may or may not have taken effect."

var errDeadline = fmt.Errorf("the call took more than %s. Check the page before you go on", callLimit)

// call is one use of a tool, on its way along the path.
type call struct {
	session   *Session
	gate      Gate
	name      string
	arguments json.RawMessage
	browser   *browser.Browser
	v2        bool
	ran       bool     // the guard has let it through
	looked    string   // the origin of the page that planning has looked at
	notice    string   // what the model must know first
	paths     []string // of uploads; only their base names may be shown
	reads     bool     // its tool leaves the page as it is
	restless  bool     // its page had not come to rest by the end
	room      int      // for its result, in bytes

	batch                     *call // that it is a step of, or nil
	followsStep, precedesStep bool

	recorded testStep          // what it does, for an exported test
	heldIn   *browser.Document // where its wait's condition was met

	// What planning has found, for a person who is asked.
	target     string           // the element that the call acts on
	submitter  *browser.Element // of the form that it submits
	submitted  *shownForm       // that form, once a person has approved it
	findFields func()           // finds the fields that it would type into

	// For the session's history.
	kind   Kind
	origin string                       // that it works on
	framed map[*browser.Document]string // the lines that it shows of frames

	ctx    context.Context
	cancel context.CancelCauseFunc
	unlink func() bool

	quietSends sync.Map // by key: the guard has allowed it as background traffic

	mu       sync.Mutex // navigations and sends are judged on other goroutines
	inTab    *browser.Tab
	ended    time.Time
	screened map[[2]string]error
	passed   map[string]bool // origins and addresses that this call may go to
	typed    map[string]bool // text for a field, and whether a secret one
	verdict  policy.Verdict
	rule     string
}

func newCall(ctx context.Context, s *Session, gate Gate, name string, arguments json.RawMessage) *call {
	c := &call{session: s, gate: gate, name: name, arguments: arguments, screened: map[[2]string]error{}, passed: map[string]bool{}, typed: map[string]bool{}}
	c.room = maxResult
	c.ctx, c.cancel = context.WithCancelCause(ctx)
	c.unlink = context.AfterFunc(s.life, func() { c.cancel(errClosed) })
	return c
}

func (c *call) finish() {
	c.mu.Lock()
	c.ended = time.Now()
	c.mu.Unlock()
	c.unlink()
	c.cancel(nil)
}

func (c *call) workIn(tab *browser.Tab) {
	c.mu.Lock()
	c.inTab = tab
	c.mu.Unlock()
	c.session.mu.Lock()
	defer c.session.mu.Unlock()
	maps.DeleteFunc(c.session.lastIn, func(_ browser.TabID, earlier *call) bool {
		return earlier.workingTab().Closed()
	})
	c.session.lastIn[tab.ID] = c
}

// workingTab is inTab, for another goroutine than the call's.
func (c *call) workingTab() *browser.Tab {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.inTab
}

// endedAt is zero while the call runs.
func (c *call) endedAt() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ended
}

// perform is the one path that every call takes.
func (c *call) perform() (outcome report, err error) {
	defer func() {
		if cause := recover(); cause != nil { // one page must not end every session
			err = fmt.Errorf("ttw failed inside (%v), so the outcome is unknown. Check the page before you go on", cause)
		}
	}()
	t, args, err := c.prepare()
	if err != nil {
		return report{}, err
	}
	defer c.session.clock.limit(callLimit, func() { c.cancel(errDeadline) })()

	if tab := c.session.current(); tab != nil { // the page is seen as it is once the person has answered
		tab.AwaitHeld(c.ctx)
	}
	outcome, err = c.attempt(t, args)
	for tries := 1; tries < maxTries && (pageMoved(err) || errors.Is(err, errFormChanged)) && (!c.ran || t.kind.ReadOnly()); tries++ { // never an action
		outcome, err = c.attempt(t, args)
	}
	return c.conclude(t, outcome, err)
}

// conclude adds what has come of a call: in the tab, over the network, and on the page.
func (c *call) conclude(t tool, outcome report, err error) (report, error) {
	var actedIn browser.TabID
	shows := c.followsStep && !c.ran // where the steps before it have led
	if c.inTab != nil && c.ran {
		if c.closedItsPopup(t, err) {
			err = nil
		}
		actedIn = c.inTab.ID
		c.inTab.AwaitHeld(c.ctx)
		shows = c.showsChanges(t, outcome, err) && c.comeToRest(c.ctx)
		if back := c.returnToOpener(); back != "" {
			outcome.summary, shows = lines(outcome.summary, back), c.comeToRest(c.ctx)
		}
		outcome.changes = c.describeChanges(c.ctx, c.inTab, t.kind)
	} else if dialog, ok := errors.AsType[*browser.Dialog](err); ok { // other changes wait for a call that is let through
		outcome.changes.text = c.describeDialog(c.ctx, dialog)
	} else if errors.Is(err, browser.ErrNoTab) {
		if back := c.returnToOpener(); back != "" {
			c.notice, err = back, errPopupClosed
		}
	}
	var stopped error
	if c.ran || c.followsStep {
		outcome.sends, stopped = c.describeSends(c.ctx)
	}
	for _, blocked := range []error{stopped, outcome.changes.blocked} {
		if err == nil {
			err = blocked
		} else if blocked != nil {
			outcome.sends = lines("Also, "+sentence(blocked.Error()), outcome.sends)
		}
	}
	if err == nil || c.recorded.stands && stopped == nil {
		c.keepRecorded(actedIn, outcome.changes.opened)
	}
	var differences []difference
	if shows && (!c.precedesStep || err != nil) { // a batch shows them once, where it ends
		differences = c.compare(c.ctx)
	}
	return c.withChanges(outcome, differences), err
}

// prepare finds the browser and the tool, and validates the arguments.
func (c *call) prepare() (tool, json.RawMessage, error) {
	s := c.session
	b, unreachable := s.options.Browser(c.ctx)
	c.browser, c.v2 = b, s.options.V2()
	t, err := lookUp(c.name, c.v2)
	if err != nil {
		if _, unknown := lookUp(c.name, true); unknown == nil && unreachable != nil {
			err = unreachable // without a browser, nobody knows whether V2 is on
		}
		return t, nil, err
	}
	c.name, c.reads = namePrefix+t.name, t.kind.ReadOnly()
	args, err := validate(t.params, c.arguments)
	if err != nil {
		return t, nil, err
	}
	if unreachable != nil {
		return t, args, unreachable
	}
	if t.name == batchName { // its first step finds the tab
		return t, args, nil
	}
	needsItsPage := !t.kind.ReadOnly() && t.kind != KindNavigate
	if lostTab := s.connect(c.ctx, b); lostTab {
		c.notice = restarted
		if needsItsPage {
			return t, args, errors.New("nothing was done. " + howToGetATab)
		}
	} else if c.notice = c.returnToOpener(); c.notice != "" && needsItsPage && !namesItsTab(t, args) {
		return t, args, errPopupClosed
	}
	return t, args, nil
}

// attempt plans, asks and runs. The page script checks the target and its document
// again when it is used.
func (c *call) attempt(t tool, args json.RawMessage) (report, error) {
	step, err := t.plan(c.ctx, c, args)
	if err != nil {
		return report{}, c.disclose(err)
	}
	if c.followsStep && c.inTab != nil { // an earlier step's request may have come while this one waited for its target
		c.inTab.AwaitHeld(c.ctx)
	}
	if c.followsStep && c.sendWasStopped() {
		return report{}, errEarlierStep
	}
	if len(step.actions) > 0 {
		c.kind, c.origin = t.kind, step.actions[0].Origin
	}
	if err := c.settle(c.decideOn(c.ctx, c.composed(t, args), step.actions...), step.actions); err != nil {
		return report{}, err
	}
	c.ran, c.recorded = true, testStep{}
	if c.inTab != nil {
		c.recorded.start = c.inTab.LastURL()
	}
	if c.inTab != nil && !t.kind.ReadOnly() {
		c.target = step.actions[0].Target
		c.session.uploaded.forget()
		c.inTab.OnSend(c.judgeSend)
		if t.kind != KindDialog { // a form may wait on its confirm()
			c.session.submitted.Store(c.submitted)
		}
	}
	return step.run(browser.Permit(c.ctx))
}

// pageMoved reports whether the page was replaced under a call.
func pageMoved(err error) bool {
	return errors.Is(err, browser.ErrGone) || errors.Is(err, browser.ErrDetached)
}

// disclose lets an error from planning out only if its page may be read: even
// that an element is missing tells something of a page.
func (c *call) disclose(err error) error {
	_, refused := errors.AsType[browser.Refusal](err)
	_, blocked := errors.AsType[*browser.Dialog](err)
	if !refused && !blocked || c.looked == "" {
		return err
	}
	var withheld error
	if c.session.hasCleared(c.looked) {
		withheld = c.screen(c.ctx, KindRead, c.looked)
	} else {
		withheld = c.authorize(onSite(KindRead, c.looked))
	}
	if withheld != nil {
		return withheld
	}
	return err
}
