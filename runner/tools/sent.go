package tools

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/browser"
)

const (
	maxUntold = 200 // requests that wait for a result
	maxNamed  = 8   // of each outcome, in one result
)

// stoppedSend is the error of a request that was held, and not let through.
type stoppedSend struct{ error }

func (s stoppedSend) Unwrap() error { return s.error }

// sentRequest is what has become of one or more like requests.
type sentRequest struct {
	by          *call
	name        string // method, address and operation
	origin, url string
	own         bool  // it is the page's own traffic
	kept        bool  // the page that sent it may still hold it
	err         error // nil if it was sent
	times       int
}

// sentLog holds the outcomes that no result has told of.
type sentLog struct {
	mu      sync.Mutex
	untold  []*sentRequest
	dropped int
	toldOwn map[string]bool // polls are named once
}

func (l *sentLog) add(h *heldSend, outcome error) {
	_, byPolicy := errors.AsType[denied](outcome)
	added := &sentRequest{
		by: h.by, name: cutTo(h.key, 300), origin: h.Origin, url: h.URL, err: outcome, times: 1,
		own: h.own || byPolicy && h.unasked(), kept: h.Type != browser.SendDocument && !h.reloads.Load(),
	}
	if h.reloads.Load() {
		added.err = fmt.Errorf("%w. They had the page reloaded", outcome)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	alike := slices.IndexFunc(l.untold, func(other *sentRequest) bool {
		return other.name == added.name && other.own == added.own && fmt.Sprint(other.err) == fmt.Sprint(added.err) && (other.by == h.by || other.own)
	})
	switch {
	case added.own && (l.toldOwn[added.name] && h.Background || errors.Is(outcome, browser.ErrAbandoned)):
	case alike >= 0:
		l.untold[alike].times++
	case len(l.untold) >= maxUntold && (outcome == nil || len(l.untold) >= 2*maxUntold):
		l.dropped++
	default:
		l.untold = append(l.untold, added)
	}
}

func (l *sentLog) take() (untold []*sentRequest, dropped int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.toldOwn == nil || len(l.toldOwn) > maxUntold {
		l.toldOwn = map[string]bool{}
	}
	for _, request := range l.untold {
		l.toldOwn[request.name] = request.own
	}
	untold, dropped = l.untold, l.dropped
	l.untold, l.dropped = nil, 0
	return untold, dropped
}

// fails reports whether a request's outcome makes a call fail.
func (r *sentRequest) fails(c *call) bool {
	return (r.by == c || c.batch != nil && r.by.batch == c.batch) && r.err != nil && !r.own && !errors.Is(r.err, browser.ErrAbandoned)
}

func (r *sentRequest) String() string {
	if r.times > 1 {
		return fmt.Sprintf("%s (%d times)", r.name, r.times)
	}
	return r.name
}

func (r *sentRequest) failure() error {
	if errors.Is(r.err, browser.ErrEscaped) {
		return fmt.Errorf("the outcome of the page's request %s is unknown: %w", r, r.err)
	}
	return fmt.Errorf("the page's request %s was not sent, whatever the page shows: %w", r, r.err)
}

// sendWasStopped reports whether a request of this call has been refused.
func (c *call) sendWasStopped() bool {
	l := &c.session.sent
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.untold, func(r *sentRequest) bool { return r.fails(c) })
}

// describeSends lists what the session's tabs have and have not sent since the last result. The
// error is for the first request of this call that was stopped.
func (c *call) describeSends(ctx context.Context) (text string, failure error) {
	untold, dropped := c.session.sent.take()
	var stopped, sent, own []string
	kept, here := false, ""
	if tab := c.workingTab(); tab != nil {
		here = browser.Origin(tab.LastURL())
	}
	for _, r := range untold {
		if _, byPolicy := errors.AsType[denied](r.err); byPolicy && (!c.listable(ctx, r.origin) || r.own && !c.listable(ctx, r.url)) {
			continue
		}
		switch {
		case r.err == nil && r.own:
			own = append(own, strings.Replace(r.String(), " "+here+"/", " /", 1))
		case r.err == nil:
			sent = append(sent, r.String())
		case failure == nil && r.fails(c):
			failure = r.failure()
		case r.by != c:
			stopped = append(stopped, "After an earlier action, "+sentence(r.failure().Error()))
		default:
			stopped = append(stopped, "Note that "+sentence(r.failure().Error()))
		}
		kept = kept || r.kept && !r.own && r.err != nil && !errors.Is(r.err, browser.ErrEscaped) && !errors.Is(r.err, browser.ErrAbandoned)
	}
	told := stopped[:min(len(stopped), maxNamed)]
	if more := len(stopped) - len(told); more > 0 {
		told = append(told, fmt.Sprintf("%s more were not sent.", count(more, "request")))
	}
	if kept {
		told = append(told, "The page may still hold the change, and try again: that stays denied, unless you repeat your action and the user agrees. Reloading the page drops the change.")
	}
	told = append(told, nameList("Sent: ", sent), nameList("Sent by the page itself: ", own))
	if dropped > 0 {
		told = append(told, fmt.Sprintf("%s more are not listed: see browser_read_network.", count(dropped, "request")))
	}
	for _, tab := range c.session.client.TakeUnwatched() {
		told = append(told, fmt.Sprintf("Tab [%d] began to load before ttw could watch it, so what it sent first is unknown.", tab))
	}
	return lines(told...), failure
}

func nameList(label string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	if len(names) > maxNamed {
		names = append(names[:maxNamed], fmt.Sprintf("and %d more", len(names)-maxNamed))
	}
	return label + strings.Join(names, ", ")
}
