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
	encoded, err := encode(params)
	if err != nil {
		return failure(err)
	}
	return t.client.link.Send(t.ID, session, method, encoded)
}

func encode(params any) (rawJSON, error) {
	if params == nil {
		params = none
	}
	return jsonv2.Marshal(params, lenient)
}

func failure(err error) <-chan Reply {
	failed := make(chan Reply, 1)
	failed <- Reply{Err: err}
	return failed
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
	return t.receiveAll(ctx, t.postAll(session, Batch{}, messages...))
}

func (t *Tab) receiveAll(ctx context.Context, replies []<-chan Reply) error {
	for _, reply := range replies {
		if err := t.receive(ctx, reply, nil); err != nil {
			return err
		}
	}
	return nil
}

// postAll sends commands as one batch where the link can, and else one by one.
func (t *Tab) postAll(session string, batch Batch, messages ...message) (replies []<-chan Reply) {
	if len(messages) == 0 {
		return nil
	}
	if reply := t.postBatch(session, batch, messages...); reply != nil {
		return []<-chan Reply{reply}
	}
	for _, m := range messages {
		replies = append(replies, t.post(session, m.method, m.params))
	}
	return replies
}

// postBatch returns nil, and sends nothing, if the link takes no batches.
func (t *Tab) postBatch(session string, batch Batch, messages ...message) <-chan Reply {
	batcher, ok := t.client.link.(Batcher)
	if !ok {
		return nil
	}
	batch.Commands = make([]Command, 0, len(messages))
	for _, m := range messages {
		params, err := encode(m.params)
		if err != nil {
			return failure(err)
		}
		batch.Commands = append(batch.Commands, Command{m.method, params})
	}
	return batcher.SendBatch(t.ID, session, batch)
}

// notify sends a command whose answer is of no interest.
func (t *Tab) notify(session, method string, params any) {
	t.postAll(session, Batch{NoReply: true}, message{method, params})
}
