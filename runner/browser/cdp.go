package browser

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
)

type rawJSON = json.RawMessage

// answerLimit is how long a page may take over one command before it counts as frozen.
const answerLimit = 12 * time.Second

var (
	none cdp.Empty
	// lenient lets half of a surrogate pair through, which a page's text may hold.
	lenient = jsonv2.AllowInvalidUTF8(true)
)

// post sends a command without waiting, so that several can be on their way at once.
func (t *Tab) post(session, method string, params any) <-chan Reply {
	return t.postAll(session, message{method, params})[0]
}

// postAll is post for several commands, which travel as one message where the link can do that.
func (t *Tab) postAll(session string, messages ...message) (replies []<-chan Reply) {
	var commands []Command
	for _, m := range messages {
		if m.params == nil {
			m.params = none
		}
		params, err := jsonv2.Marshal(m.params, lenient)
		if err != nil {
			failed := make(chan Reply, 1)
			failed <- Reply{Err: err}
			return append(replies, failed)
		}
		commands = append(commands, Command{m.method, params})
	}
	if batcher, ok := t.client.link.(Batcher); ok && len(commands) > 1 {
		return append(replies, batcher.SendBatch(t.ID, session, commands))
	}
	for _, c := range commands {
		replies = append(replies, t.client.link.Send(t.ID, session, c.Method, c.Params))
	}
	return replies
}

// receive waits for a reply, but not behind a dialog, a crash or a frozen page.
func (t *Tab) receive(ctx context.Context, replies <-chan Reply, result any) error {
	return t.receiveWithin(ctx, answerLimit, replies, result)
}

func (t *Tab) receiveWithin(ctx context.Context, limit time.Duration, replies <-chan Reply, result any) error {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	for {
		t.mu.Lock()
		obstacle, changed := t.obstacle(), t.changed
		t.mu.Unlock()
		if obstacle != nil && len(replies) == 0 {
			return obstacle
		}
		select {
		case reply := <-replies:
			return t.decode(reply, result)
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-timer.C:
			if !t.beingJudged() {
				return t.silence()
			}
			timer.Reset(limit)
		}
	}
}

func (t *Tab) decode(reply Reply, result any) error {
	if errors.Is(reply.Err, ErrForeignFrame) { // if the frame came while the tab was being attached, no event tells
		t.update(func() { t.reset(unattached) })
	}
	if reply.Err != nil {
		if obstacle := locked(t, t.obstacle); obstacle != nil {
			return obstacle // says more than Chrome's words for it
		}
		return reply.Err
	}
	if result == nil {
		return nil
	}
	return jsonv2.Unmarshal(reply.Result, result, lenient)
}

// silence explains a missing answer. Chrome holds commands back while a navigation is pending.
func (t *Tab) silence() error {
	if locked(t, func() bool { return t.frame(t.top).navigating }) {
		return errPending
	}
	return errFrozen
}

// command runs one CDP command.
func command[P, R any](ctx context.Context, t *Tab, session string, c cdp.Command[P, R], params P) (R, error) {
	var result R
	if err := locked(t, t.obstacle); err != nil {
		return result, err // or the command would wait in the page, and run unasked later
	}
	err := t.receive(ctx, t.post(session, c.Method, params), &result)
	return result, err
}

// message is a command that is yet to be sent.
type message struct {
	method string
	params any
}

// pipeline sends commands at once, and waits for them all.
func (t *Tab) pipeline(ctx context.Context, session string, messages ...message) error {
	if err := locked(t, t.obstacle); err != nil {
		return err
	}
	for _, reply := range t.postAll(session, messages...) {
		if err := t.receive(ctx, reply, nil); err != nil {
			return err
		}
	}
	return nil
}
