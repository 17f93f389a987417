package approval

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	timeout  = 4 * time.Minute  // under the timeout of the MCP clients that progress does not keep waiting
	codeLife = 10 * time.Minute // to approve a refused call, and then to repeat it
	maxLate  = 256              // refused calls that are remembered
)

// View shows requests to a person. Its functions are called in order, with the
// queue locked: they must return quickly and must not call the queue.
type View struct {
	Added    func(Request)
	Resolved func(Request) // answered somewhere, or withdrawn
}

// Prompt puts one request to a person by a way of the caller's own. It reports
// false when that gave no answer, and must return when ctx ends.
type Prompt func(ctx context.Context, request Request) (Answer, bool)

// UnansweredError refuses a call that nobody answered.
type UnansweredError struct {
	Why  string
	Code string // for `runner approve`; empty when the request had no Call
}

func (e *UnansweredError) Error() string {
	if e.Code == "" {
		return "this needs the user's approval, and " + e.Why
	}
	return fmt.Sprintf("this needs the user's approval, and %s. It was held back. "+
		"Ask the user to run `runner approve %s` in their own terminal within 10 minutes, then repeat this same call", e.Why, e.Code)
}

// Queue is the one list of open requests. The first answer wins. The zero value is ready.
type Queue struct {
	mu      sync.Mutex
	entries []*entry // oldest first
	views   []*View
}

// entry is a request whose call is waiting, or one whose call was refused for want of an answer.
type entry struct {
	Request
	answered chan Answer // nil once the call has been refused
	expires  time.Time   // of a refused call
	granted  *Answer     // given after the refusal, and not yet used

	settling sync.Mutex // held while an answer is applied, which may wait on the disk and the guard; taken before the queue's lock
}

// Ask waits for a person's answer. It gives an [UnansweredError] at once when
// there is no way to reach them, and otherwise after four minutes. The prompt may be nil.
func (q *Queue) Ask(ctx context.Context, request Request, prompt Prompt) (Answer, error) {
	if answer, ok := q.useGrant(request.Call); ok {
		return answer, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	request, answered := q.add(request)
	prompted := make(chan struct{})
	go func() {
		defer close(prompted)
		if prompt == nil {
			return
		}
		if answer, ok := prompt(ctx, request); ok {
			_ = q.Answer(request.ID, answer) // a late or unusable answer counts as none
		}
	}()
	wait := cmp.Or(request.Timeout, timeout)
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	for {
		select {
		case answer := <-answered:
			return answer, nil
		case <-ctx.Done():
			q.withdraw(request.ID)
			return Answer{}, ctx.Err()
		case <-timeout.C:
			return q.refuse(request, answered, fmt.Sprintf("%s %.0f minutes", whyTimedOut, wait.Minutes()))
		case <-prompted:
			prompted = nil
			if !q.watched() {
				return q.refuse(request, answered, "there is no side panel, REPL or browser toolbar to ask through")
			}
		}
	}
}

// Answer settles a request, whether its call still waits or has been refused.
func (q *Queue) Answer(id string, answer Answer) error {
	found := q.settle(id)
	if found == nil {
		return fmt.Errorf("no request %q is open: it was answered or withdrawn, or it is over 10 minutes old", id)
	}
	defer found.settling.Unlock()
	if !found.offers(answer.Choice) {
		return fmt.Errorf("%q is not a choice for this request: use one of %s", answer.Choice, found.choices())
	}
	if found.Apply != nil {
		if err := found.Apply(answer); err != nil {
			return err
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case found.answered != nil:
		found.answered <- answer
		q.remove(found)
	case answer.Choice == Once:
		found.granted, found.expires = &answer, time.Now().Add(codeLife)
	default: // a wider grant lets the call through by itself, and can be revoked
		q.remove(found)
	}
	return nil
}

// settle returns the open request with an id, or nil. Nobody else can settle it until the caller unlocks it.
func (q *Queue) settle(id string) *entry {
	open := func() *entry {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.expire()
		if found := q.find(id); found != nil && found.granted == nil {
			return found
		}
		return nil
	}
	for found := open(); found != nil; found = open() {
		found.settling.Lock()
		if open() == found {
			return found
		}
		found.settling.Unlock()
	}
	return nil
}

// Pending lists the requests whose calls are waiting, oldest first.
func (q *Queue) Pending() []Request {
	return q.list(func(e *entry) bool { return e.answered != nil })
}

// Refused lists the requests that got no answer in time and can still be approved.
func (q *Queue) Refused() []Request {
	return q.list(func(e *entry) bool { return e.answered == nil && e.granted == nil })
}

// Watch tells a view of the requests that wait and of all later ones, until
// stop is called. While a view watches, calls wait for their answers.
func (q *Queue) Watch(view View) (stop func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.views = append(q.views, &view)
	for _, e := range q.entries {
		if e.answered != nil {
			view.Added(e.Request)
		}
	}
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.views = slices.DeleteFunc(q.views, func(other *View) bool { return other == &view })
	}
}

func (q *Queue) add(request Request) (Request, chan Answer) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.expire()
	request.ID, request.Time = q.newCode(), time.Now().UTC()
	// A model that repeats a refused call must not make the code that it passed on useless.
	if earlier := q.refusedAs(request.Call); earlier != nil {
		request.ID = earlier.ID
		q.remove(earlier)
	}
	if len(request.Options) == 0 {
		request.Options = []Option{allowOnce, deny}
	}
	added := &entry{Request: request, answered: make(chan Answer, 1)}
	q.entries = append(q.entries, added)
	for _, view := range q.views {
		view.Added(request)
	}
	return request, added.answered
}

// refuse gives up the wait, unless the answer has just come.
func (q *Queue) refuse(request Request, answered chan Answer, why string) (Answer, error) {
	waiting := q.settle(request.ID)
	if waiting == nil {
		return <-answered, nil
	}
	defer waiting.settling.Unlock()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.remove(waiting)
	if request.Call == "" {
		return Answer{}, &UnansweredError{Why: why}
	}
	q.entries = append(q.entries, &entry{Request: request, expires: time.Now().Add(codeLife)})
	if oldest := slices.IndexFunc(q.entries, func(e *entry) bool { return e.answered == nil }); len(q.entries) > maxLate {
		q.remove(q.entries[oldest])
	}
	return Answer{}, &UnansweredError{Why: why, Code: request.ID}
}

func (q *Queue) withdraw(id string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if found := q.find(id); found != nil {
		q.remove(found)
	}
}

func (q *Queue) useGrant(call string) (Answer, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.expire()
	for _, e := range q.entries {
		if e.granted != nil && e.Call == call {
			q.remove(e)
			return *e.granted, true
		}
	}
	return Answer{}, false
}

func (q *Queue) watched() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.views) > 0
}

func (q *Queue) list(keep func(*entry) bool) []Request {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.expire()
	requests := []Request{}
	for _, e := range q.entries {
		if keep(e) {
			requests = append(requests, e.Request)
		}
	}
	return requests
}

// The methods below need the lock.

func (q *Queue) find(id string) *entry {
	return q.first(func(e *entry) bool { return strings.EqualFold(e.ID, id) })
}

func (q *Queue) refusedAs(call string) *entry {
	return q.first(func(e *entry) bool { return e.answered == nil && e.granted == nil && e.Call == call })
}

func (q *Queue) first(match func(*entry) bool) *entry {
	if i := slices.IndexFunc(q.entries, match); i >= 0 {
		return q.entries[i]
	}
	return nil
}

func (q *Queue) remove(gone *entry) {
	listed := slices.Contains(q.entries, gone) // it may have been withdrawn while its answer was applied
	q.entries = slices.DeleteFunc(q.entries, func(e *entry) bool { return e == gone })
	if listed && gone.answered != nil {
		for _, view := range q.views {
			view.Resolved(gone.Request)
		}
	}
}

func (q *Queue) expire() {
	q.entries = slices.DeleteFunc(q.entries, func(e *entry) bool { return e.answered == nil && time.Now().After(e.expires) })
}

func (q *Queue) newCode() string {
	for {
		if code := rand.Text()[:6]; q.find(code) == nil {
			return code
		}
	}
}
