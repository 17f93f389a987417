package tools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/payload"
)

const (
	// gatherTime is how long a card waits for the requests that come with its first. A page can send
	// one and then wait for it, so no event says that all have come.
	gatherTime = 150 * time.Millisecond
	maxOnCard  = 40
)

// cards asks about a session's sends, one card at a time, as an answer may settle those behind it.
type cards struct {
	mu      sync.Mutex
	waiting []*heldSend
	asking  bool

	deciding sync.RWMutex // read-locked for each send until it is settled or waits here
}

// expect makes the next card wait for a send that the guard is judging, however slowly. It returns what ends the wait.
func (q *cards) expect() (arrived func()) {
	q.deciding.RLock()
	return sync.OnceFunc(q.deciding.RUnlock)
}

// ask waits for the person's answer about a send.
func (q *cards) ask(h *heldSend) error {
	defer h.by.session.clock.pause()()
	h.answer = make(chan error, 1)
	q.mu.Lock()
	q.waiting = append(q.waiting, h)
	if !q.asking {
		q.asking = true
		go q.askAll()
	}
	q.mu.Unlock()
	h.arrived()
	select {
	case err := <-h.answer:
		return err
	case <-h.ctx.Done():
		return context.Cause(h.ctx)
	}
}

func (q *cards) askAll() {
	for {
		time.Sleep(gatherTime)
		q.deciding.Lock()
		card := q.next()
		q.deciding.Unlock()
		if card == nil {
			return
		}
		err := askAbout(card)
		if reload, ok := errors.AsType[Reload](err); ok {
			err = reload.Denial
			card[0].reloads.Store(true)
		}
		for _, h := range card {
			if err != nil && h.ctx.Err() == nil {
				h.by.session.denials.add(h, err)
			}
			h.answer <- err
		}
	}
}

// next takes the sends that share the next card, or nil if none waits.
func (q *cards) next() (card []*heldSend) {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting := q.waiting
	q.waiting = nil
	slices.SortStableFunc(waiting, func(a, b *heldSend) int { return cmp.Compare(a.Number, b.Number) })
	for _, h := range waiting {
		switch refused := h.by.session.denials.standing(h); {
		case h.ctx.Err() != nil:
		case refused != nil || !h.Persons && h.by.gate.Granted(h.question):
			h.answer <- refused
		case card == nil || len(card) < maxOnCard && card[0].sharesCard(h):
			card = append(card, h)
		default:
			q.waiting = append(q.waiting, h)
		}
	}
	q.asking = card != nil
	return card
}

func (h *heldSend) sharesCard(other *heldSend) bool {
	a, b := h.question, other.question
	return h.Tab == other.Tab && a.Site == b.Site && a.Reason == b.Reason && a.Decision.Verdict == b.Decision.Verdict &&
		OnlyAsksAsSend(a.Decision) && OnlyAsksAsSend(b.Decision)
}

// askAbout puts one card to the person. It is withdrawn once the page has given all its sends up.
func askAbout(card []*heldSend) error {
	first := card[0]
	c, question := first.by, first.question
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		for _, h := range card {
			select {
			case <-h.ctx.Done():
			case <-ctx.Done():
			}
		}
		cancel()
	}()
	keys := []string{first.key}
	for _, h := range card[1:] {
		keys = append(keys, h.key)
		question.Requests = slices.Concat(question.Requests, h.question.Requests)
		question.Operations = slices.Concat(question.Operations, h.question.Operations)
		question.With = append(question.With, h.question.Decision)
	}
	if len(question.Operations) < len(card) {
		question.Operations = nil
	}
	question.Key, question.Arguments = strings.Join(keys, "\n"), nil
	question.Reloadable = !slices.ContainsFunc(card, func(h *heldSend) bool { return h.Type == browser.SendDocument })
	question.Preview = func() Preview {
		preview := Preview{Page: c.nameOf(ctx, first.Tab), Destination: question.Destination}
		for _, h := range card {
			if h != first {
				preview.Values = append(preview.Values, Value{Text: h.Method + " " + h.question.Destination, Request: true})
			}
			preview.Values = append(preview.Values, c.session.edits.lead(h.key, h.values(), func() []Value { return h.loadedValues(ctx) })...)
		}
		return preview
	}
	return c.gate.Approve(ctx, question)
}

// loadedValues lists what the page has got from the address that it now sends to, masked. An editor mostly sends that back, changed.
func (h *heldSend) loadedValues(ctx context.Context) (values []Value) {
	for _, value := range payload.Values("", []byte(h.Tab.LastLoaded(ctx, addressOf(h.URL)))) {
		if value.Name != "" {
			values = append(values, h.by.session.mask(value))
		}
	}
	return values
}
