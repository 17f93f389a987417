package browser

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

const maxMocks = 20

// Mock answers, delays or fails some of a page's requests in the server's place.
type Mock struct {
	Pattern string // a part of the address, in which * stands for any text
	Status  int    // with none and no Abort, the request goes on after the delay
	Body    string
	Delay   time.Duration
	Abort   bool

	origin  string // of the only pages that it holds for
	matcher *regexp.Regexp
}

func (m Mock) String() string {
	outcome := fmt.Sprint(m.Status)
	if m.Abort {
		outcome = "a network error"
	} else if m.Status == 0 {
		outcome = "the real answer"
	}
	if m.Delay > 0 {
		outcome += " after " + m.Delay.String()
	}
	return clip(m.Pattern, 100) + " with " + outcome
}

// Mock adds a mock for the pages of this document's origin, in place of one with the same pattern.
func (d *Document) Mock(ctx context.Context, mock Mock) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	t := d.Tab
	if t.Synthetic() {
		return needsDebugger("mocking a request")
	}
	var err error
	if mock.matcher, err = regexp.Compile(strings.ReplaceAll(regexp.QuoteMeta(mock.Pattern), `\*`, ".*")); err != nil {
		return err
	}
	mock.origin = d.Origin
	t.update(func() {
		t.overrides.mocks = slices.DeleteFunc(t.overrides.mocks, func(m *Mock) bool { return m.Pattern == mock.Pattern })
		if len(t.overrides.mocks) >= maxMocks {
			err = fmt.Errorf("the tab has %d mocks already. Clear some first", maxMocks)
		} else {
			t.overrides.mocks = append(t.overrides.mocks, &mock)
		}
	})
	defer t.showOverrides()
	everything := message{fetch.CommandEnable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: "*"}}}}
	return cmp.Or(err, t.pipeline(ctx, "", everything))
}

// ClearMocks removes the mock with a pattern, or with "" all of them.
func (t *Tab) ClearMocks(ctx context.Context, pattern string) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	left := 0
	t.update(func() {
		t.overrides.mocks = slices.DeleteFunc(t.overrides.mocks, func(m *Mock) bool { return pattern == "" || m.Pattern == pattern })
		left = len(t.overrides.mocks)
	})
	t.showOverrides()
	if left > 0 || !t.Debugged() {
		return nil
	}
	return t.receive(ctx, t.intercept(""), nil)
}

// mockOrJudge gives a paused request to the newest mock that fits it, and any other to the judge. Only the top frame's
// requests are mocked, and no other site's page: that would run a script of the agent's there.
func (t *Tab) mockOrJudge(session string, e *fetch.EventRequestPaused) {
	page := Origin(t.url)
	if e.ResourceType == network.ResourceTypeDocument {
		page = Origin(e.Request.URL)
	}
	for _, mock := range slices.Backward(t.overrides.mocks) {
		if mock.origin == page && string(e.FrameID) == t.top && mock.matcher.MatchString(e.Request.URL) {
			if t.overrides.mocked == nil || len(t.overrides.mocked) > maxRequests {
				t.overrides.mocked = map[network.RequestID]bool{}
			}
			t.overrides.mocked[e.NetworkID] = true
			time.AfterFunc(mock.Delay, func() { t.answer(session, e, mock) })
			return
		}
	}
	t.requestPaused(session, e)
}

func (t *Tab) answer(session string, e *fetch.EventRequestPaused, mock *Mock) {
	switch {
	case mock.Abort:
		t.post(session, fetch.CommandFailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonConnectionFailed})
	case mock.Status == 0:
		t.update(func() { t.requestPaused(session, e) })
	default:
		status := mock.Status
		headers := map[string]string{
			"Content-Type": mock.contentType(e.ResourceType), "Cache-Control": "no-store",
			"Access-Control-Allow-Origin": mock.origin, "Access-Control-Allow-Credentials": "true",
		}
		for name, value := range e.Request.Headers { // of a preflight, which has to pass for the page to see the mock
			if asked, ok := strings.CutPrefix(http.CanonicalHeaderKey(name), "Access-Control-Request-"); ok {
				status, headers["Access-Control-Allow-"+strings.TrimSuffix(asked, "s")+"s"] = http.StatusOK, fmt.Sprint(value)
			}
		}
		var entries []fetch.HeaderEntry
		for name, value := range headers {
			entries = append(entries, fetch.HeaderEntry{Name: name, Value: value})
		}
		t.post(session, fetch.CommandFulfillRequest, Args{
			"requestId": e.RequestID, "responseCode": status, "responsePhrase": cmp.Or(http.StatusText(status), "Mocked"),
			"responseHeaders": entries, "body": base64.StdEncoding.EncodeToString([]byte(mock.Body)),
		})
	}
}

func (m Mock) contentType(wanted network.ResourceType) string {
	switch {
	case wanted == network.ResourceTypeScript:
		return "text/javascript"
	case wanted == network.ResourceTypeStylesheet:
		return "text/css"
	case json.Valid([]byte(m.Body)):
		return "application/json"
	}
	return http.DetectContentType([]byte(m.Body))
}
