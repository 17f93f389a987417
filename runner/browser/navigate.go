package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// ErrStuck says that a tab cannot be made to leave its page. Another tab will do.
var ErrStuck = errors.New("the tab cannot be made to leave its page. Open another with browser_open_tab")

// errResend stops a reload from being a submit that nobody has judged. The debugger skips Chrome's own question.
var errResend = errors.New("this page is the answer to a form, which would be sent again. Use browser_navigate to load its address afresh")

// pollEvery paces the few waits for which no event exists: those without the debugger.
const pollEvery = 50 * time.Millisecond

// Navigate loads an address, and waits for the page.
func (t *Tab) Navigate(ctx context.Context, url string) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	if err := t.prepareToLeave(ctx); err != nil {
		return err
	}
	t.update(t.sends.lead)
	before := t.mark("")
	var result page.NavigateResult
	err := t.receiveWithin(ctx, commitLimit, t.post("", page.CommandNavigate, page.NavigateParams{URL: url}), &result)
	switch {
	case errors.Is(err, errPending):
		t.post("", page.CommandStopLoading, nil)
		return fmt.Errorf("the server did not answer within %s, so the navigation was stopped. Check that it is running", commitLimit)
	case errors.Is(err, ErrDetached): // the new page is one that the debugger may not stay in
	case err != nil:
		return interruption(err)
	case result.IsDownload:
		t.follow(ctx, before, true)
		return nil
	case locked(t, func() bool { return t.changes.blocked != nil }):
		return nil
	case result.ErrorText != "" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		t.awaitLoad(ctx)
		t.update(func() { t.changes.navigated = false })
		return fmt.Errorf("the page did not load: %s. %s", result.ErrorText, loadAdvice(result.ErrorText))
	}
	t.arrive(ctx, before)
	return nil
}

func loadAdvice(failure string) string {
	switch {
	case strings.Contains(failure, "_AUTH_"):
		return "The server wants a sign-in. Ask the user to open the page"
	case strings.Contains(failure, "_CERT_"):
		return "The browser does not trust its certificate. Ask the user what to do"
	case failure == "net::ERR_ABORTED":
		return "The server sent no page, or another navigation took over. Check where the tab is"
	}
	return "Check the address, and that its server is running"
}

// arrive waits for a navigation that this package has begun.
func (t *Tab) arrive(ctx context.Context, before mark) {
	t.update(func() { t.changes.acted = true })
	_, _ = t.await(ctx, commitLimit, func() bool {
		return t.frame(t.top).commits > before.top.commits || t.changes.blocked != nil || len(t.changes.downloads) > before.downloads
	})
	t.awaitLoad(ctx)
	t.update(func() { t.changes.navigated = t.changes.navigated || t.changes.blocked == nil && t.dialog == nil })
}

// prepareToLeave gets the debugger onto a page that answers, so that each
// redirect can be judged. Where that fails, it starts from a blank page.
func (t *Tab) prepareToLeave(ctx context.Context) error {
	err := t.attach(ctx)
	if err == nil && t.Debugged() {
		err = t.wake(ctx)
	}
	_, blocked := errors.AsType[*Dialog](err)
	switch {
	case err == nil && t.Debugged():
		return nil
	case blocked, errors.Is(err, ErrNoTab), errors.Is(err, ErrDisconnected), errors.Is(err, errCanceled), ctx.Err() != nil:
		return err
	}
	t.detach(ctx)
	ctx, cancel := context.WithTimeoutCause(ctx, frameLimit, ErrStuck)
	defer cancel()
	if err := t.client.link.BlankTab(ctx, t.ID); err != nil {
		return ErrStuck
	}
	return poll(ctx, func() bool {
		url, err := t.URL(ctx)
		return err == nil && url == blankPage && t.attach(ctx) == nil && t.Debugged()
	})
}

// wake checks that the page answers, and stops a script that never ends.
func (t *Tab) wake(ctx context.Context) error {
	if locked(t, func() bool { return t.obstacle() == nil && t.frame(t.top).navigating }) {
		return nil // it could not answer, and the new navigation replaces this one
	}
	ping := t.post("", runtime.CommandEvaluate, runtime.EvaluateParams{Expression: "0"})
	if err := t.receiveWithin(ctx, frameLimit, ping, nil); !errors.Is(err, errFrozen) {
		return err
	}
	t.post("", runtime.CommandTerminateExecution, nil)
	return t.receiveWithin(ctx, frameLimit, ping, nil)
}

func poll(ctx context.Context, done func() bool) error {
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for !done() {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// Stop is an entry of a tab's history.
type Stop struct {
	URL string // empty if it cannot be known beforehand

	step  int
	entry int64
}

// Stop returns where going back (-1), reloading (0) or going forward (1) would lead.
func (t *Tab) Stop(ctx context.Context, step int) (Stop, error) {
	if err := t.attach(ctx); err != nil {
		return Stop{}, err
	}
	if step == 0 {
		url, err := t.URL(ctx)
		return Stop{URL: url}, err
	}
	if t.Synthetic() {
		return Stop{step: step}, nil
	}
	history, err := command(ctx, t, "", page.GetNavigationHistory, none)
	if err != nil {
		return Stop{}, err
	}
	index := int(history.CurrentIndex) + step
	if index < 0 || index >= len(history.Entries) {
		return Stop{}, errors.New("the tab's history has no page in that direction. Use browser_navigate")
	}
	return Stop{URL: history.Entries[index].URL, step: step, entry: history.Entries[index].ID}, nil
}

// Travel goes to a stop, and waits for the page.
func (t *Tab) Travel(ctx context.Context, stop Stop) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	if t.Synthetic() {
		return t.travelByScript(ctx, stop.step)
	}
	if errors.Is(locked(t, t.obstacle), errCrashed) {
		return t.Navigate(ctx, stop.URL)
	}
	if err := t.wake(ctx); err != nil {
		return err
	}
	request := message{page.CommandReload, nil}
	if stop.step != 0 {
		request = message{page.CommandNavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: stop.entry}}
	}
	t.update(func() {
		t.revisit = upTo(stop.URL, "#")
		t.sends.lead()
	})
	defer t.endRevisit()
	before := t.mark("")
	if err := t.receiveWithin(ctx, commitLimit, t.post("", request.method, request.params), nil); err != nil {
		return interruption(err)
	}
	t.arrive(ctx, before)
	return nil
}

// endRevisit ends the watch for a form that is sent again, unless a dialog still holds the travel up.
func (t *Tab) endRevisit() {
	t.update(func() {
		if t.dialog == nil || !t.dialog.HoldsLeaving() {
			t.revisit = ""
		}
	})
}

func (t *Tab) travelByScript(ctx context.Context, step int) error {
	top, err := t.Top(ctx)
	if err != nil {
		return err
	}
	if err := top.Do(ctx, "historyGo", Args{"step": step}, nil); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	_ = poll(ctx, func() bool { return top.run(ctx, "verify", nil, nil) != nil }) // within one document it never ends early
	return nil
}

// AwaitLoaded waits until the page has loaded, and returns false at the limit.
func (t *Tab) AwaitLoaded(ctx context.Context, limit time.Duration) (bool, error) {
	return t.await(ctx, limit, func() bool { return t.frame(t.top).idle() })
}

// AwaitURL waits until the tab's address passes a test, and returns false at the limit.
func (t *Tab) AwaitURL(ctx context.Context, limit time.Duration, test func(url string) bool) (bool, error) {
	if t.Debugged() {
		return t.await(ctx, limit, func() bool { return test(t.url) })
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return poll(ctx, func() bool {
		url, err := t.URL(ctx)
		return err == nil && test(url)
	}) == nil, nil
}

// HoldsLeaving reports whether the dialog asks if the page may be left.
func (d *Dialog) HoldsLeaving() bool { return d.Type == string(page.DialogTypeBeforeunload) }

// Asks reports whether the dialog is a confirm or a prompt, whose answer the page's script gets.
func (d *Dialog) Asks() bool { return d.Type != string(page.DialogTypeAlert) && !d.HoldsLeaving() }

// Answer accepts or dismisses a dialog, if it is still the open one, and waits for what that sets off.
func (t *Tab) Answer(ctx context.Context, dialog *Dialog, accept bool, text string) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	var top *Document
	same := false
	t.update(func() {
		if same = t.dialog == dialog; same {
			t.dialog, top = nil, t.frame(t.top).document
			t.sends.confirmed = accept && dialog.Asks()
		}
	})
	if !same {
		return Refusal("That dialog has closed meanwhile, so nothing was answered.")
	}
	defer t.endRevisit()
	answer := func() error {
		_, err := command(ctx, t, dialog.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: text})
		return err
	}
	if top != nil && !dialog.HoldsLeaving() {
		return top.act(ctx, answer)
	}
	if dialog.Asks() {
		defer t.beginAction(ctx, dialog.Origin)()
	}
	closes := locked(t, func() bool { return t.closing }) && accept && dialog.HoldsLeaving()
	t.update(func() { t.closing = false })
	err := answer() // it held up a page that is loading, or being left
	if closes && t.awaitClosed(ctx) {
		t.update(func() { t.changes.acted = true })
		return nil
	}
	if err != nil {
		return interruption(err)
	}
	t.awaitLoad(ctx)
	return nil
}
