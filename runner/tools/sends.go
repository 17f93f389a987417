package tools

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/payload"
)

// heldSend is a request or a WebSocket message on its way through the gate.
type heldSend struct {
	browser.Send
	ctx     context.Context // ends if the page gives it up
	by      *call           // the last action in its tab
	action  policy.Action
	key     string // method, address and operation: what a grant covers
	values  func() []Value
	content func() digest

	question Question
	arrived  func() // see [cards.expect]
	answer   chan error
	own      bool        // the guard has let it through as the page's own traffic
	reloads  atomic.Bool // the person wants its page reloaded
}

// addressOf leaves out the query, which holds values.
func addressOf(url string) string {
	address, _, _ := strings.Cut(url, "#")
	address, _, _ = strings.Cut(address, "?")
	return address
}

// sendAction describes a send to the guard.
func (c *call) sendAction(send browser.Send) policy.Action {
	action := onSite(KindSend, send.Origin)
	action.Method, action.Destination, action.Target = send.Method, addressOf(send.URL), c.target
	action.RequestType, action.Background, action.Loading = send.Type, send.Background, send.Loading
	page := addressOf(send.Tab.LastURL())
	action.Page = c.session.Redact(strings.TrimPrefix(page, browser.Origin(page)))
	if send.Type == browser.SendSocket {
		action.Operation, action.GraphQL = payload.MessageOperation(send.URL, send.Body)
	} else {
		action.Operation = payload.Operation(send.URL, send.Headers, send.Body)
		if !send.Incomplete {
			action.GraphQL = payload.GraphQL(send.Headers.Get("Content-Type"), send.Body)
		}
	}
	for i, word := range action.Operation {
		action.Operation[i] = c.session.Redact(word)
	}
	return action
}

// judgeSend is asked about all that a tab sends after the call's action, also once the call has ended.
func (c *call) judgeSend(ctx context.Context, send browser.Send, release browser.Release) {
	s := c.session
	h := &heldSend{Send: send, ctx: ctx, by: c, action: c.sendAction(send)}
	h.key = strings.Join(append([]string{send.Method, c.maskAddress(h.action.Destination)}, h.action.Operation...), " ")
	h.values = sync.OnceValue(func() []Value { return s.sentValues(send) })
	h.content = sync.OnceValue(func() digest { return digestOf(send) })
	if send.Persons && !s.denials.has(h) {
		_ = release(nil)
		return
	}
	var refusal error
	if err := c.authorizeSend(h); err != nil {
		refusal = stoppedSend{err}
	}
	outcome := release(refusal)
	if stopped, ok := errors.AsType[stoppedSend](outcome); ok {
		outcome = stopped.error
	}
	s.sent.add(h, outcome)
	if h.reloads.Load() {
		send.Tab.Discard()
	}
}

func (c *call) authorizeSend(h *heldSend) error {
	s := c.session
	if err := s.denials.standing(h); err != nil {
		return err
	}
	if h.Type != browser.SendSocket && s.denials.concern(h) { // the page may have kept the change, to send it with its own traffic
		h.action.Loading = false
		if h.Type == browser.SendBeacon {
			h.action.RequestType = browser.SendFetch
		}
	}
	quiet := h.action.Background && !s.denials.has(h)
	if _, known := c.quietSends.Load(h.key); known && quiet { // a poll is recorded once
		h.own = true
		return nil
	}
	h.arrived = s.cards.expect()
	defer h.arrived()
	decision := c.decideOn(context.WithoutCancel(h.ctx), sentBy(h.Send), h.action)
	h.question = c.question(decision, h.action)
	err := c.settleSend(h, decision)
	switch {
	case err == nil && h.own && quiet:
		c.quietSends.Store(h.key, true)
	case err == nil:
		s.denials.lift(h)
	}
	if err == nil && h.Type == browser.SendDocument { // so that its navigation is not asked about as well
		c.mu.Lock()
		defer c.mu.Unlock()
		c.passed[browser.Origin(h.URL)] = true
	}
	return err
}

func (c *call) settleSend(h *heldSend, decision policy.Decision) error {
	s := c.session
	switch {
	case h.Persons: // only they know whether it is their own doing
		h.question.Reason = "This request was denied while the agent had the tab. The page is trying it again, unless you have just sent it yourself."
		return s.cards.ask(h)
	case decision.Verdict == policy.Allow:
		h.own = slices.ContainsFunc(decision.Findings, func(f policy.Finding) bool { return f.Rule == "quiet-request" })
		return nil
	case decision.Verdict.Stricter(policy.Ask):
		if !h.unasked() {
			c.note(decision)
			s.denials.add(h, refusal(decision))
		}
		return refusal(decision)
	}
	c.note(decision)
	h.question.Requests = []string{h.grant()}
	if h.Type != browser.SendSocket || len(h.action.Operation) > 0 {
		h.question.Operations = []string{h.key}
	}
	if h.Redirected || OnlyAsksAsSend(decision) && s.approvedBefore(h) || c.gate.Granted(h.question) {
		return nil
	}
	return s.cards.ask(h)
}

// unasked reports whether the page sends this by itself, so that a refusal by policy is no failure of the action.
func (h *heldSend) unasked() bool {
	return h.Background || h.Type == browser.SendBeacon || h.action.Loading && (h.Method == http.MethodPost || h.Type == browser.SendSocket)
}

// grant is what an answer for the session covers: one operation, or all the messages of a connection.
func (h *heldSend) grant() string {
	if h.Type == browser.SendSocket {
		return h.Method + " " + h.question.Destination + " *"
	}
	return h.key
}

// approvedBefore reports whether a send is that of a form or an upload which the person has just approved.
func (s *Session) approvedBefore(h *heldSend) bool {
	if form := s.submitted.Load(); form != nil && form.covers(h.Send, h.values()) && s.submitted.CompareAndSwap(form, nil) {
		return true
	}
	return s.uploaded.take(h.Send)
}
