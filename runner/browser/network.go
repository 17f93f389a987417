package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
)

const (
	maxRequests = 500
	maxBody     = 16 << 10
	maxURL      = 2000
)

// Request is a request that a tab has made. Nothing in it is masked yet.
type Request struct {
	Source
	ID     int
	Method string // "?" where the page's own records do not tell
	URL    string
	Type   string
	Status int    // zero while there is no response
	Error  string // why it failed
	Mocked bool
	Took   time.Duration // until its end, or else until its response began
	Size   int           // bytes over the wire, once it has ended
	Past   bool          // from before the tab was attached: nothing more is known of it

	RequestHeaders, ResponseHeaders map[string]any
	Body                            string
	Messages                        []string // the last of a WebSocket or an event stream

	wire             network.RequestID
	loader           cdp.LoaderID
	session          string
	began            float64 // seconds, by the browser's clock
	done, redirected bool
	sentOnWire       bool // the headers are the complete ones, cookies included
	receivedOnWire   bool
}

type networkLog struct {
	requests []*Request
	early    map[network.RequestID]map[string]any // headers that came before their request
	lastID   int
	sent     int
	awaited  int // of those sent, the first so many
	activity time.Time
	failures []pastRequest // that only the console has told of
	recalled *Document     // whose past requests are in the log
}

func (t *Tab) watchNetwork(session string) {
	t.post(session, network.CommandEnable, network.EnableParams{
		MaxTotalBufferSize:    new(int64(20 << 20)),
		MaxResourceBufferSize: new(int64(2 << 20)),
		MaxPostDataSize:       new(int64(maxBody)),
	})
}

func (l *networkLog) find(id network.RequestID) *Request {
	for _, request := range slices.Backward(l.requests) {
		if request.wire == id && !request.Past {
			return request
		}
	}
	return nil
}

// statusOf returns the status with which the current page was loaded from an address, or 0.
func (l *networkLog) statusOf(address string) int {
	for _, request := range slices.Backward(l.requests) {
		if request.Type == "document" && !request.Earlier && request.URL == upTo(address, "#") {
			return request.Status
		}
	}
	return 0
}

// abandon ends requests whose last event will never come.
func (l *networkLog) abandon(lost func(*Request) bool) {
	for _, request := range l.requests {
		request.done = request.done || lost(request)
	}
}

// turnPage marks all but a new document's own requests as those of an earlier page.
func (l *networkLog) turnPage(loader cdp.LoaderID) {
	l.failures = nil
	for _, request := range l.requests {
		if request.loader != loader {
			request.Earlier, request.done = true, true
		}
	}
}

func (t *Tab) requestSent(session string, e *network.EventRequestWillBeSent) {
	l := &t.network
	if !IsWeb(e.Request.URL) {
		return
	}
	if previous := l.find(e.RequestID); previous != nil && e.RedirectResponse != nil {
		previous.respond(e.RedirectResponse)
		previous.done, previous.redirected = true, true
	}
	l.lastID++
	l.sent++
	request := &Request{
		Source: Source{Page: Origin(t.url), Frame: Origin(e.DocumentURL)},
		ID:     l.lastID, Method: e.Request.Method, URL: clip(e.Request.URL, maxURL), Type: strings.ToLower(string(e.Type)),
		RequestHeaders: e.Request.Headers, Body: bodyOf(e.Request),
		wire: e.RequestID, loader: e.LoaderID, session: session, began: float64(e.Timestamp),
		done: e.Type == network.ResourceTypeEventSource || e.Type == network.ResourceTypeMedia, // these may never end
	}
	if e.Type == network.ResourceTypeDocument && string(e.FrameID) == t.top {
		request.Page = Origin(request.URL)
	}
	if !IsWeb(request.Frame) {
		request.Frame = request.Page
	}
	if headers, ok := l.early[e.RequestID]; ok {
		request.RequestHeaders, request.sentOnWire = headers, true
		delete(l.early, e.RequestID)
	}
	l.requests, l.activity = keepLast(append(l.requests, request), maxRequests), time.Now()
}

func bodyOf(request *network.Request) string {
	var body []byte
	for _, entry := range request.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	if request.HasPostData && len(body) == 0 {
		return "(not kept: it is large, or holds a file)"
	}
	return clip(readable(body), maxBody)
}

func readable(body []byte) string {
	if slices.Contains(body[:min(len(body), maxBody)], 0) {
		return fmt.Sprintf("(%d bytes of binary data)", len(body))
	}
	return string(body)
}

// wireHeaders is an event with the headers as they went over the wire.
type wireHeaders struct {
	RequestID network.RequestID `json:"requestId"`
	Headers   map[string]any    `json:"headers"`
}

func (t *Tab) requestHeadersSent(_ string, e *wireHeaders) {
	l := &t.network
	if request := l.find(e.RequestID); request != nil && !request.sentOnWire {
		request.RequestHeaders, request.sentOnWire = e.Headers, true
		return
	}
	if l.early == nil || len(l.early) > maxRequests {
		l.early = map[network.RequestID]map[string]any{}
	}
	l.early[e.RequestID] = e.Headers
}

func (r *Request) respond(response *network.Response) {
	r.Status = int(response.Status)
	if !r.receivedOnWire {
		r.ResponseHeaders = response.Headers
	}
}

func (t *Tab) responseReceived(_ string, e *network.EventResponseReceived) {
	if request := t.network.find(e.RequestID); request != nil {
		request.respond(e.Response)
		request.Mocked, request.Took = t.overrides.mocked[e.RequestID], request.since(float64(e.Timestamp))
		request.Size = int(e.Response.EncodedDataLength)
		t.noteIfFailed(request)
		// A fetch whose body the page never reads is never reported as finished.
		request.done, t.network.activity = request.done || e.Type == network.ResourceTypeFetch, time.Now()
	}
}

// responseHeadersReceived fills the first hop that lacks them, as a redirect's hops share one id.
func (t *Tab) responseHeadersReceived(_ string, e *wireHeaders) {
	for _, request := range t.network.requests {
		if request.wire == e.RequestID && !request.receivedOnWire {
			request.ResponseHeaders, request.receivedOnWire = e.Headers, true
			return
		}
	}
}

func (r *Request) since(seconds float64) time.Duration {
	return time.Duration((seconds - r.began) * float64(time.Second))
}

// requestEnded takes the event of a finished request, or of a failed one.
func (t *Tab) requestEnded(_ string, e *struct {
	network.EventLoadingFailed
	Size float64 `json:"encodedDataLength"`
},
) {
	if request := t.network.find(e.RequestID); request != nil {
		request.done, request.Error = true, e.ErrorText
		request.Mocked, request.Took, request.Size = t.overrides.mocked[e.RequestID], request.since(float64(e.Timestamp)), max(request.Size, int(e.Size))
		t.noteIfFailed(request)
		t.network.activity = time.Now()
	}
	for held := range t.held {
		if held.wire == e.RequestID {
			held.cancel(ErrAbandoned)
		}
	}
}

// ResponseBody returns a response's body, unmasked. Of one that is still streaming, it returns what has come so far.
func (t *Tab) ResponseBody(ctx context.Context, request Request) (string, error) {
	if err := permitted(ctx); err != nil {
		return "", err
	}
	if request.Past || request.redirected || !t.Debugged() {
		return "", errors.New("the browser has not kept it")
	}
	response, err := command(ctx, t, request.session, network.GetResponseBody, network.GetResponseBodyParams{RequestID: request.wire})
	if err != nil {
		var streamed network.StreamResourceContentResult
		streamed, err = command(ctx, t, request.session, network.StreamResourceContent, network.StreamResourceContentParams{RequestID: request.wire})
		response.Body = streamed.BufferedData
	}
	return readable(response.Body), err
}

// AwaitIdle waits until no request has been under way for a time, and returns false at the limit.
func (t *Tab) AwaitIdle(ctx context.Context, quiet, limit time.Duration) (bool, error) {
	if t.Synthetic() {
		return false, needsDebugger("watching the network")
	}
	start := time.Now()
	left := func() time.Duration { return limit - time.Since(start) }
	for left() > 0 {
		var last time.Time
		idle, err := t.await(ctx, left(), func() bool {
			last = t.network.activity
			return !slices.ContainsFunc(t.network.requests, func(r *Request) bool { return !r.done })
		})
		if !idle {
			return false, err
		}
		// Counted from the call at the earliest: a request may be just about to start.
		needed := quiet - min(time.Since(last), time.Since(start))
		inTime := needed <= left()
		stirred, err := t.await(ctx, min(needed, left()), func() bool { return t.network.activity.After(last) })
		if !stirred {
			return inTime && err == nil, err
		}
	}
	return false, nil
}
