package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

//go:embed sockets.js
var socketScript string

const (
	socketBinding = "ttwSocket"
	socketControl = `globalThis[Symbol.for("ttw.sockets")]`
	// MethodSocket stands for the method of a WebSocket message.
	MethodSocket = "WEBSOCKET"
)

// holdMessages has a target's frames hold their WebSocket messages, also on sockets that are open already.
func (t *Tab) holdMessages(session string) {
	t.post(session, runtime.CommandAddBinding, runtime.AddBindingParams{Name: socketBinding})
	t.post(session, page.CommandAddScriptToEvaluateOnNewDocument, Args{"source": socketScript, "runImmediately": true})
}

func (t *Tab) holdWorkerMessages(session string) {
	t.post(session, runtime.CommandAddBinding, runtime.AddBindingParams{Name: socketBinding})
	t.post(session, runtime.CommandEvaluate, Args{"expression": socketScript, "silent": true})
	t.update(func() { t.workerSessions = keepLast(append(t.workerSessions, session), maxFrames) })
}

// control calls the socket script in one context, or for a zero id in a worker's only one.
func (t *Tab) control(in scriptContext, call string) <-chan Reply {
	return t.post(in.session, runtime.CommandEvaluate, runtime.EvaluateParams{Expression: socketControl + "?." + call, ContextID: in.id, Silent: new(true)})
}

// messageHeld judges a WebSocket message. The caller holds the lock.
func (t *Tab) messageHeld(in scriptContext, report string) {
	var held struct {
		ID                int
		URL, Origin, Text string
		Bytes             []byte
		Incomplete        bool
	}
	if json.Unmarshal([]byte(report), &held) != nil || held.ID == 0 { // the script asks if it is still watched
		go t.control(in, "resume()")
		return
	}
	send := Send{
		Method: MethodSocket, URL: "http" + strings.TrimPrefix(held.URL, "ws"), Origin: held.Origin, Type: SendSocket,
		Body: append(held.Bytes, held.Text...), Incomplete: held.Incomplete, Loading: true,
	}
	if !IsWeb(send.Origin) {
		send.Origin = Origin(t.url)
	}
	run := t.judged(send)
	if run == nil {
		go t.control(in, fmt.Sprintf("settle(%d, true)", held.ID))
		return
	}
	overtakes := len(send.Body) == 1 && strings.Contains(send.URL, "EIO=") || !t.sends.loading && t.sends.background.has(send)
	t.hold(&heldRequest{}, run, func(refusal error) error {
		ctx, cancel := context.WithTimeout(context.Background(), answerLimit)
		defer cancel()
		var settled runtime.EvaluateResult
		err := t.receive(ctx, t.control(in, fmt.Sprintf("settle(%d, %t, %t)", held.ID, refusal == nil, overtakes)), &settled)
		if _, dialog := errors.AsType[*Dialog](err); dialog || errors.Is(err, context.DeadlineExceeded) {
			return refusal // the page gets to it later
		}
		if err != nil || string(settled.Result.Value) != "true" {
			return cmp.Or(refusal, ErrAbandoned)
		}
		return refusal
	})
}

// stopHoldingMessages spares the page's sockets the wait for a debugger that is about to go.
func (t *Tab) stopHoldingMessages() {
	contexts := locked(t, func() []scriptContext {
		all := slices.Collect(maps.Keys(t.console.origins))
		for _, session := range t.workerSessions {
			all = append(all, scriptContext{session: session})
		}
		return all
	})
	var replies []<-chan Reply
	for _, in := range contexts {
		replies = append(replies, t.control(in, "stop()"))
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	for _, reply := range replies {
		_ = t.receive(ctx, reply, nil) // a page that does not answer finds out by itself
	}
}
