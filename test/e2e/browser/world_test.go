// Package browser_test drives the browser tools as an agent does: by MCP, in real Chromium.
package browser_test

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

const (
	deniedHost      = "denied.localhost"
	developmentHost = "dev.localhost"
)

// world is a user with a browser, and a site to use it on.
type world struct {
	user    *harness.User
	browser *chrome.Browser
	site    *site
	flags   []string // that choose the way to the browser
}

func newWorld(t testing.TB, options chrome.Options) *world {
	w := &world{user: harness.NewUser(t), site: newSite(t)}
	w.user.Write("~/.ttw/config.json", `{"features": {"experimentalBrowserToolsV2": true}}`)
	w.user.Write("~/.ttw/policy/policy.yaml", "sites:\n  deny: ["+deniedHost+"]\n  development: ["+developmentHost+"]\n")
	w.browser = chrome.Start(t, w.user, options)
	return w
}

// person answers an approval's text with a choice.
type person func(question string) string

// agent is one MCP session, used by one test.
type agent struct {
	*world
	t       testing.TB
	session *sdk.ClientSession
}

func (w *world) connect(t testing.TB, mode string, answer person) *agent {
	t.Helper()
	options := &sdk.ClientOptions{}
	if answer != nil {
		options.ElicitationHandler = func(_ context.Context, request *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			return &sdk.ElicitResult{Action: "accept", Content: map[string]any{"choice": answer(request.Params.Message)}}, nil
		}
	}
	command := w.user.Command("runner", append([]string{"mcp", "--permission-mode", mode}, w.flags...)...)
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, options).
		Connect(t.Context(), &sdk.CommandTransport{Command: command}, &sdk.ClientSessionOptions{ProtocolVersion: "2025-06-18"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return &agent{w, t, session}
}

// run runs each case as a subtest with its own session, which starts in a fresh tab.
func (w *world) run(t *testing.T, cases ...func(*agent)) {
	for _, each := range cases {
		name := runtime.FuncForPC(reflect.ValueOf(each).Pointer()).Name()
		t.Run(name[strings.LastIndex(name, ".")+1:], func(t *testing.T) {
			a := w.connect(t, "full-auto", nil)
			tab := a.do("open_tab", args{"url": "about:blank", "active": true}).find(`Opened tab \[(\d+)\]`)
			w.site.reset()
			each(a)
			a.try("close_tab", args{"tabId": tab})
		})
	}
}

type args map[string]any

// result is a tool's answer.
type result struct {
	t      testing.TB
	text   string
	image  *sdk.ImageContent
	failed bool
}

// try calls a tool, named without its prefix.
func (a *agent) try(tool string, arguments args) result {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), harness.Timeout)
	defer cancel()
	answer, err := a.session.CallTool(ctx, &sdk.CallToolParams{Name: "browser_" + tool, Arguments: arguments})
	if err != nil {
		a.t.Fatalf("%s: %v", tool, err)
	}
	r := result{t: a.t, failed: answer.IsError}
	for _, content := range answer.Content {
		switch content := content.(type) {
		case *sdk.TextContent:
			r.text += content.Text
		case *sdk.ImageContent:
			r.image = content
		}
	}
	if len(r.text) > 24_000 {
		a.t.Errorf("%s gave %d bytes, more than the cap", tool, len(r.text))
	}
	if _, test := a.t.(*testing.T); test {
		sent, _ := json.Marshal(arguments)
		a.t.Logf("%s %.200s\n%.1500s", tool, sent, r.text)
	}
	return r
}

// do calls a tool that has to succeed.
func (a *agent) do(tool string, arguments args) result {
	a.t.Helper()
	r := a.try(tool, arguments)
	if r.failed {
		a.t.Fatalf("%s failed: %s", tool, r.text)
	}
	return r
}

// refused calls a tool that has to fail.
func (a *agent) refused(tool string, arguments args) result {
	a.t.Helper()
	r := a.try(tool, arguments)
	if !r.failed {
		a.t.Fatalf("%s did not fail: %s", tool, r.text)
	}
	return r
}

// untilItSays repeats a call until its result has a text.
func (a *agent) untilItSays(tool string, arguments args, text string) {
	a.t.Helper()
	harness.Eventually(a.t, tool+" to say "+text, func() bool { return strings.Contains(a.try(tool, arguments).text, text) })
}

// visit loads some HTML in the current tab, and returns its address.
func (a *agent) visit(html string) string {
	a.t.Helper()
	url := a.site.page(html)
	a.do("navigate", args{"url": url})
	return url
}

// ref returns the ref of the element whose snapshot line has a text.
func (a *agent) ref(line string) string {
	a.t.Helper()
	return a.do("snapshot", args{"query": line}).find(regexp.QuoteMeta(line) + `.*?\[ref=(e\d+)\]`)
}

// saw waits until the pages have reported exactly these notes since the last time.
func (a *agent) saw(notes ...string) {
	a.t.Helper()
	harness.Eventually(a.t, fmt.Sprintf("the notes %q", notes), func() bool { return len(a.site.noted()) >= len(notes) })
	if got := a.site.noted(); !slices.Equal(got, notes) {
		a.t.Errorf("the page reported %q, want %q", got, notes)
	}
	a.site.reset()
}

func (r result) has(parts ...string) result {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.text, part) {
			r.t.Errorf("the result lacks %q", part)
		}
	}
	return r
}

func (r result) lacks(parts ...string) result {
	r.t.Helper()
	for _, part := range parts {
		if strings.Contains(r.text, part) {
			r.t.Errorf("the result has %q", part)
		}
	}
	return r
}

// find returns the first group of a pattern.
func (r result) find(pattern string) string {
	r.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.text)
	if match == nil {
		r.t.Fatalf("the result does not match %s", pattern)
	}
	return match[1]
}

func css(selector string) args { return args{"selector": selector} }

// TestTools runs the same cases through the extension and through --cdp. Those that are about the
// page script alone run once, as it is the same by either link.
func TestTools(t *testing.T) {
	cases := slices.Concat(navigationCases, readingCases, targetCases, inputCases, waitCases,
		dialogCases, fileCases, debugCases, developCases, secretCases, siteCases, tabCases, problemCases,
		changeCases, batchCases, historyCases)
	t.Run("extension", func(t *testing.T) {
		newWorld(t, chrome.Options{}).run(t, slices.Concat(cases, formCases, everydayCases, widgetCases, extensionCases)...)
	})
	t.Run("cdp", func(t *testing.T) {
		w := newWorld(t, chrome.Options{NoHost: true})
		w.flags = []string{"--cdp", w.browser.CDP}
		w.run(t, append(cases, aSandboxedFrameKeepsItsSite, pagesThatDoNotArrive, aReloadSendsNoFormAgain)...)
	})
}
