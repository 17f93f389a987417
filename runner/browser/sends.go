package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

// maxSendSize is the largest body that is read. The extension leaves larger ones out too.
const maxSendSize = 8 << 20

// What can become of a held request before it is judged.
var (
	ErrAbandoned = errors.New("the page gave the request up while it was held")
	// ErrEscaped says that Chrome has let a held request go, as it does when the tab closes or the debugger is taken away.
	ErrEscaped = errors.New("the tab closed or its debugging ended while the request was held, so it may have been sent. Check before you repeat the action")
)

// The types of [Send].
const (
	SendDocument = "document"
	SendFetch    = "fetch"
	SendBeacon   = "beacon"
	SendSocket   = "websocket"
)

// Send is a request other than GET, HEAD or OPTIONS, a WebSocket message, or whatever request
// an accepted dialog sets off. Nothing in it is masked yet.
type Send struct {
	Tab         *Tab
	Document    int    // tells the tab's pages apart
	Number      int    // gives the order of a tab's sends
	Method, URL string // of a message: WEBSOCKET, and the socket's address as http or https
	Origin      string // of the document that sends it
	Type        string
	Headers     http.Header
	Body        []byte
	Incomplete  bool // not all of the body is shown: it is a file or a stream, or too large

	Loading    bool // nobody has acted on the page since it loaded
	Background bool // the page was sending its like before, by itself
	Redirected bool // it has been let through, and its server passes it on within the origin
	// Persons is set when the tab is no longer the agent's. Such a send is judged only after [Tab.KeepDenying].
	Persons bool
	Inputs  int // counts the person's clicks and keys in the tab

	Secrets []string // what the secret fields of the document held before the action
}

// Release ends a hold: with nil the request goes on, and with an error it is stopped.
// It returns nil if the request has gone on, and else what has become of it.
type Release func(refusal error) error

// SendJudge is asked while a send is held. It must call release once, at the latest when the context ends.
type SendJudge func(ctx context.Context, send Send, release Release)

func sends(method string) bool {
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

// judged completes a send, and returns its check, or nil if it is not the agent's. The caller holds the lock.
func (t *Tab) judged(send Send) check {
	w := &t.sends
	w.count++
	send.Tab, send.Number, send.Secrets = t, w.count, w.secrets
	send.Document, send.Loading, send.Background = w.documents, send.Loading && w.loading, w.background.has(send)
	learns := !w.touched && (!w.agents || send.Loading && (send.Method == http.MethodPost || send.Type == SendSocket))
	if w.judge == nil || !w.agents && !w.refused {
		if learns {
			w.background.learn(send)
		}
		return nil
	}
	send.Persons, send.Inputs = !w.agents, w.inputs
	judge := w.judge
	return func(ctx context.Context, release Release) {
		judge(ctx, send, func(refusal error) error {
			if learns && refusal == nil {
				t.update(func() { w.background.learn(send) })
			}
			return release(refusal)
		})
	}
}

// sendCheck returns the check of a paused request, or nil if it is no send of the agent's. The caller holds the lock.
func (t *Tab) sendCheck(session string, e *fetch.EventRequestPaused, navigates bool) check {
	w, send := &t.sends, t.sendOf(e)
	confirmed := w.confirmed && send.Method != http.MethodOptions && send.Type != SendBeacon && e.ResourceType != network.ResourceTypeOther
	if !sends(send.Method) && !confirmed {
		return nil
	}
	w.confirmed = w.confirmed && !confirmed
	if w.paused == nil || len(w.paused) > maxRequests {
		w.paused = map[string]string{}
	}
	send.Redirected = e.RedirectedRequestID != "" && w.paused[string(e.NetworkID)] == Origin(send.URL)
	w.paused[string(e.NetworkID)] = Origin(send.URL)
	send.Loading = !navigates // a form that submits itself is no part of loading
	judge := t.judged(send)
	if worker, shared := t.workers[session]; shared && judge != nil {
		return t.workerCheck(worker, string(e.NetworkID), send, judge)
	}
	return judge
}

func (t *Tab) sendOf(e *fetch.EventRequestPaused) Send {
	types := map[network.ResourceType]string{network.ResourceTypeDocument: SendDocument, network.ResourceTypePing: SendBeacon}
	send := Send{Method: e.Request.Method, URL: e.Request.URL, Origin: Origin(t.url), Type: cmp.Or(types[e.ResourceType], SendFetch), Headers: headersOf(e)}
	if origin := send.Headers.Get("Origin"); IsWeb(origin) {
		send.Origin = origin
	}
	send.Incomplete = e.Request.HasPostData && len(e.Request.PostDataEntries) == 0
	for _, entry := range e.Request.PostDataEntries {
		if entry.Bytes == nil || len(send.Body)+len(entry.Bytes) > maxSendSize {
			send.Incomplete = true
		} else {
			send.Body = append(send.Body, entry.Bytes...)
		}
	}
	return send
}

func headersOf(e *fetch.EventRequestPaused) http.Header {
	headers := http.Header{}
	for name, value := range e.Request.Headers {
		headers.Set(name, fmt.Sprint(value))
	}
	return headers
}

// awaitSends waits until what an action has sent so far is judged. The page announces a request before the browser pauses it.
func (t *Tab) awaitSends(ctx context.Context, before mark) {
	announced := locked(t, func() []*Request {
		made := t.network.requests[max(0, len(t.network.requests)-(t.network.sent-before.requests)):]
		return slices.DeleteFunc(slices.Clone(made), func(r *Request) bool { return !sends(r.Method) || r.Type == "ping" })
	})
	_, _ = t.await(ctx, startLimit, func() bool {
		return !slices.ContainsFunc(announced, func(r *Request) bool { return !r.done && r.Status == 0 && t.sends.paused[string(r.wire)] == "" })
	})
	t.AwaitHeld(ctx)
}

// KeepDenying has the page's sends judged until it is left, whoever has the tab by then, as it may try a denied one again.
func (t *Tab) KeepDenying() { t.update(func() { t.sends.refused = true }) }

// Discard reloads the page for the person, so that it drops a change which they have denied. It does not wait.
func (t *Tab) Discard() {
	t.update(func() { t.revisit, t.sends.discarding, t.sends.led = upTo(t.url, "#"), true, true })
	t.post("", page.CommandReload, nil)
}

// LastLoaded returns the body of the page's last GET of an address, whatever its query, or "". It needs no permit, as it is for the person.
func (t *Tab) LastLoaded(ctx context.Context, address string) string {
	loaded := locked(t, func() (last Request) {
		for _, r := range t.network.requests {
			if r.Method == http.MethodGet && r.Status == http.StatusOK && !r.Earlier && upTo(r.URL, "?") == address && r.Size >= last.Size/2 {
				last = *r // a much smaller one has only facts about the content
			}
		}
		return last
	})
	if loaded.ID == 0 {
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, startLimit) // the page may be waiting for the request that is held
	defer cancel()
	body, _ := t.ResponseBody(Permit(ctx), loaded)
	return body
}
