package runner_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

var (
	send  = args{"selector": "#send"}
	count = args{"selector": "#count"}
)

const (
	needsApproval = "needs the user's approval"
	denied        = "the user denied this"
)

// person answers elicitations from a list, and cancels when it has run out, as a client with nobody at it does.
type person chan *sdk.ElicitResult

func (p person) chooses(choice string) {
	p <- &sdk.ElicitResult{Action: "accept", Content: args{"choice": choice}}
}

func (p person) client() *sdk.ClientOptions {
	return &sdk.ClientOptions{ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
		select {
		case answer := <-p:
			return answer, nil
		default:
			return &sdk.ElicitResult{Action: "cancel"}, nil
		}
	}}
}

// onTerminal runs runner on a terminal where a line has been typed, and returns all that it showed.
func onTerminal(t *testing.T, user *harness.User, typed string, arguments ...string) string {
	t.Helper()
	cmd := user.Command("runner", arguments...)
	terminal, err := pty.Start(cmd)
	must(t, err)
	defer terminal.Close()
	_, err = io.WriteString(terminal, typed+"\n")
	must(t, err)
	shown, _ := io.ReadAll(terminal) // it ends in an error when the program does
	_ = cmd.Wait()
	return string(shown)
}

func audit(t *testing.T, user *harness.User) (text string) {
	t.Helper()
	files, err := filepath.Glob(user.TTW.Path("audit", "*.jsonl"))
	must(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		must(t, err)
		text += string(data)
	}
	return text
}

func TestApprovals(t *testing.T) {
	user := harness.NewUser(t)
	browser := chrome.Start(t, user, chrome.Options{})
	// The browser is headless, so nobody can be asked through it until the last case opens its panel.
	for _, test := range []struct {
		name string
		run  func(*testing.T, *harness.User, *site)
	}{
		{"by a code", byCode},
		{"on the terminal of runner tool", byRunnerTool},
		{"by elicitation", byElicitation},
		{"with progress meanwhile", withProgress},
		{"for a session", forASession},
		{"for always", forAlways},
		{"for a development site", forDevelopment},
		{"by the mode", byTheMode},
		{"in a view", inAView},
		{"in the side panel", func(t *testing.T, user *harness.User, web *site) { t.Helper(); inThePanel(t, user, web, browser) }},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, user, newSite(t)) })
	}
}

// withProgress answers only once the client has heard that the call is alive, which keeps it from cancelling.
func withProgress(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	p := make(person, 9)
	a := newAgent(t, user, &sdk.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *sdk.ProgressNotificationClientRequest) { p.chooses("once") },
		ElicitationHandler:          func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) { return <-p, nil },
	})
	ctx, cancel := context.WithTimeout(t.Context(), harness.Timeout)
	defer cancel()
	_, err := a.CallTool(ctx, &sdk.CallToolParams{Meta: sdk.Meta{"progressToken": 7}, Name: "browser_navigate", Arguments: args{"url": web.URL + "/page"}})
	must(t, err)
	web.expect(t, "/page", 1)
}

func byCode(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	a, open := newAgent(t, user, nil), args{"url": web.URL + "/page"}
	code := regexp.MustCompile(`runner approve (\w+)`).FindStringSubmatch(a.refused("navigate", open, "runner approve "))[1]
	if piped := user.Feed("y\n", "runner", "approve", code); piped.Code != 1 {
		t.Fatalf("it took an answer from a pipe: %v", piped)
	}
	a.refused("navigate", open, code)
	contains(t, onTerminal(t, user, "y", "approve", code), web.URL, "Approved")
	a.refused("navigate", args{"url": web.URL + "/other"}, needsApproval)
	web.expect(t, "/page", 0)
	a.do("navigate", open)
	a.refused("navigate", open, needsApproval)
	web.expect(t, "/page", 1)
	contains(t, onTerminal(t, user, "y", "approve", code), "no request has the code")
	contains(t, audit(t, user), `"terminal"`)
}

func byRunnerTool(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	call := []string{"tool", "browser_navigate", `{"url": "` + web.URL + `/page"}`, "--end"}
	contains(t, onTerminal(t, user, "n", call...), denied)
	web.expect(t, "/page", 0)
	onTerminal(t, user, "1", call...)
	web.expect(t, "/page", 1)
}

func byElicitation(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	p := make(person, 1)
	a, open := newAgent(t, user, p.client()), args{"url": web.URL + "/page"}
	for _, noAnswer := range []*sdk.ElicitResult{
		{Action: "cancel"},
		{Action: "decline", Content: args{"choice": "once"}},
		{Action: "accept"},
		{Action: "accept", Content: args{"choice": "sure"}},
	} {
		p <- noAnswer
		a.refused("navigate", open, "runner approve ")
	}
	p.chooses("deny")
	a.refused("navigate", open, denied)
	web.expect(t, "/page", 0)
	p.chooses("once")
	a.do("navigate", open)
	web.expect(t, "/page", 1)
	contains(t, audit(t, user), `"elicitation"`)
}

func forASession(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	p := make(person, 1)
	a, open := newAgent(t, user, p.client()), args{"url": web.URL}
	p.chooses("session")
	a.do("navigate", open)
	a.do("click", count)
	a.do("get_page_context", nil)
	a.refused("click", send, needsApproval) // no site grant covers a submit
	a.refused("navigate", args{"url": newSite(t).URL}, needsApproval)
	newAgent(t, user, nil).refused("navigate", open, needsApproval)
	web.expect(t, "/submit", 0)

	contains(t, user.Must("runner", "grants"), web.URL)
	must(t, a.Close())
	contains(t, user.Must("runner", "grants"), "No site has a grant")
}

func forAlways(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	p, open := make(person, 1), args{"url": web.URL}
	p.chooses("always")
	newAgent(t, user, p.client()).do("navigate", open)

	a := newAgent(t, user, nil)
	a.do("navigate", open)
	a.do("click", count)
	a.do("get_page_context", nil)
	a.refused("click", send, needsApproval)
	user.Must("runner", "grants", "revoke", web.URL)
	a.refused("click", count, needsApproval)
	web.expect(t, "/count", 1)
}

func forDevelopment(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	p := make(person, 1)
	a := newAgent(t, user, p.client())
	p.chooses("development")
	a.do("navigate", args{"url": web.URL})
	a.do("click", send)
	web.expect(t, "/submit", 1)
}

func byTheMode(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	must(t, config.Set(user.TTW, "permissionMode", "yolo"))
	defer func() { must(t, config.Set(user.TTW, "permissionMode", "interactive")) }()
	a := newAgent(t, user, nil)
	a.do("navigate", args{"url": web.URL})
	a.do("click", send)

	// The flag outranks the config, and no answer can lift what restricted denies.
	p := make(person, 2)
	p.chooses("session")
	p.chooses("once")
	a = newAgent(t, user, p.client(), "--permission-mode", "restricted")
	a.do("navigate", args{"url": web.URL})
	if a.refused("click", send); len(p) != 1 {
		t.Errorf("the person was asked %d times, want once", 2-len(p))
	}
	web.expect(t, "/submit", 1)
}

func inAView(t *testing.T, user *harness.User, web *site) {
	t.Helper()
	var mux rpc.Mux
	requests, resolved := make(chan approval.Request, 9), make(chan approval.Request, 9)
	rpc.On(&mux, "ttw.permissionRequest", func(_ context.Context, r approval.Request) { requests <- r })
	rpc.On(&mux, "ttw.permissionResolved", func(_ context.Context, r approval.Request) { resolved <- r })
	view := dial(t, user, &mux)
	must(t, view.Call(t.Context(), "ttw.permissionWatch", nil, nil))
	answer := func(id, decision string) error {
		return view.Call(t.Context(), "ttw.permissionResponse", args{"requestId": id, "decision": decision}, nil)
	}

	// The client cancels its elicitation, and the call goes on waiting for the view.
	a := newAgent(t, user, make(person).client())
	done := a.start(t.Context(), "navigate", args{"url": web.URL})
	must(t, answer((<-requests).ID, "allow_session"))
	if got := <-done; got.failed {
		t.Fatal(got.text)
	}
	<-resolved

	ctx, cancel := context.WithCancel(t.Context())
	a.start(ctx, "click", send)
	request := <-requests
	contains(t, request.Summary(), "Submit a form", web.URL, `button "Send"`)
	cancel()
	if (<-resolved).ID != request.ID || answer(request.ID, "once") == nil {
		t.Error("a cancelled call could still be approved")
	}
	web.expect(t, "/submit", 0)
}

func inThePanel(t *testing.T, user *harness.User, web *site, browser *chrome.Browser) {
	t.Helper()
	panel := browser.OpenPanel()
	panel.WaitFor(`document.querySelector("textarea:enabled")`)
	alerts := func(want string) {
		t.Helper()
		harness.Eventually(t, "the badge and the count of notifications to be "+want, func() bool {
			return want == browser.InWorker(`(async () =>
				await chrome.action.getBadgeText({}) + "," + Object.keys(await chrome.notifications.getAll()).length)()`)
		})
	}
	a := newAgent(t, user, nil)
	for _, button := range []string{"Deny", "Allow once"} {
		alerts(",0")
		done := a.start(t.Context(), "navigate", args{"url": web.URL + "/page"})
		alerts("1,0") // a notification would cover the card
		panel.Click("button", button)
		if got := <-done; strings.Contains(got.text, denied) != (button == "Deny") {
			t.Fatalf("after %s: %s", button, got.text)
		}
	}
	web.expect(t, "/page", 1)
	contains(t, audit(t, user), `"panel"`)
}
