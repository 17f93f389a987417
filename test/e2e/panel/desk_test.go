// Package panel_test drives the real side panel, in real Chromium, with real Claude Code on a scripted model.
package panel_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

var screenshots = flag.String("screenshots", "", "save a picture of each state in this `folder`")

const signUpPage = `<!doctype html><title>Newsletter</title>
<style>body{font:34px system-ui;margin:70px 120px}input,button{font:inherit;padding:8px 18px}</style>
<h1>Release notes by email</h1>
<form method=post action=/subscribe><label>Email <input id=email name=email></label> <button>Subscribe</button></form>`

// A desk is a person's set-up: a browser on a sign-up form, and an agent.
type desk struct {
	*harness.User
	t       *testing.T
	claude  *agents.Client
	browser *chrome.Browser
	site    string

	mu        sync.Mutex
	submitted []string
}

func newDesk(t *testing.T, options chrome.Options) *desk {
	t.Helper()
	d := &desk{User: harness.NewUser(t), t: t}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			d.mu.Lock()
			defer d.mu.Unlock()
			d.submitted = append(d.submitted, r.FormValue("email"))
		}
		fmt.Fprint(w, signUpPage)
	}))
	t.Cleanup(site.Close)
	d.site, options.URL = site.URL, site.URL
	d.Write("~/.bash_profile", "PATH=/usr/bin:/bin\n") // /etc/profile would add folders that may hold a real agent
	d.claude = agents.Setup(t, d.User, "claude")
	d.browser = chrome.Start(t, d.User, options)
	return d
}

func (d *desk) tool(name string, input ...any) agents.Step {
	return d.claude.MCP("ttw", "browser_"+name, input...)
}

func (d *desk) wantSubmitted(want ...string) {
	d.t.Helper()
	d.mu.Lock()
	defer d.mu.Unlock()
	if !slices.Equal(d.submitted, want) {
		d.t.Fatalf("the server received %q, want %q", d.submitted, want)
	}
}

// openPanel opens the side panel, and waits until it can take a task.
func (d *desk) openPanel() *chrome.Page {
	d.t.Helper()
	panel := d.browser.OpenPanel()
	awaitReady(panel)
	return panel
}

// useProject picks the user's project as the workspace.
func (d *desk) useProject(panel *chrome.Page) {
	d.t.Helper()
	choose(panel, "#workspace", "")
	panel.Click("#folder-path", "")
	panel.Eval(`document.activeElement.select()`)
	panel.Type(d.Project)
	panel.Press("Enter")
	panel.WaitFor(fmt.Sprintf(`!document.querySelector("dialog[open]") && document.querySelector("#workspace").value === %q`, d.Project))
}

func awaitReady(panel *chrome.Page) {
	panel.WaitFor(`document.querySelector("#send").matches(":enabled:not([hidden])") && document.querySelector("#agent").length > 1`)
}

func awaitAnswer(panel *chrome.Page, text string) {
	panel.WaitText(text)
	awaitReady(panel)
}

func sendTask(panel *chrome.Page, task string) {
	panel.Click("#message", "")
	panel.Type(task)
	panel.Press("Enter")
}

// choose picks an option of a select, whose list is a window that CDP cannot reach.
func choose(panel *chrome.Page, selector, value string) {
	panel.Eval(fmt.Sprintf(`{ const s = document.querySelector(%q); s.value = %q; s.dispatchEvent(new Event("change")) }`, selector, value))
}

func transcript(panel *chrome.Page) string {
	return fmt.Sprint(panel.Eval(`document.querySelector("#timeline").innerText`))
}

// inspect checks one state of a page, light at 400 px and dark at 320 px:
// nothing sticks out sideways, and axe-core has no serious finding.
func inspect(t *testing.T, page *chrome.Page, state string) {
	t.Helper()
	if page.Eval(`typeof axe`) == "undefined" {
		axe, err := os.ReadFile(filepath.Join(harness.Root(), "node_modules", "axe-core", "axe.min.js"))
		if err != nil {
			t.Fatal(err)
		}
		page.Eval(string(axe) + ";0")
	}
	natural := page.Eval("innerWidth")
	for scheme, width := range map[string]int{"light": 400, "dark": 320} {
		page.Call("Emulation.setEmulatedMedia", chrome.Params{"features": []chrome.Params{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
		setWidth(page, width)
		problems, _ := page.Eval(`axe.run({preload: false}).then(({violations}) => [
			...violations.filter(v => v.impact === "serious" || v.impact === "critical").map(v => v.id + ": " + v.nodes.map(n => n.html + n.failureSummary)),
			...[document.documentElement, ...document.querySelectorAll("#scroller, #approvals, dialog")]
				.filter(e => e.scrollWidth > e.clientWidth).map(e => "too wide: " + (e.id || e.tagName))])`).([]any)
		if len(problems) > 0 {
			text, _ := json.MarshalIndent(problems, "", " ")
			t.Errorf("%s, %s: %s", state, scheme, text)
		}
		saveScreenshot(t, page, state+"-"+scheme)
	}
	page.Call("Emulation.clearDeviceMetricsOverride", nil, nil)
	page.WaitFor(fmt.Sprint("innerWidth === ", natural)) // or the next click is aimed at a layout that is about to change
}

func setWidth(page *chrome.Page, width int) {
	page.Call("Emulation.setDeviceMetricsOverride", chrome.Params{"width": width, "height": 0, "deviceScaleFactor": 0, "mobile": false}, nil)
	page.WaitFor(fmt.Sprint("innerWidth === ", width))
}

func saveScreenshot(t *testing.T, page *chrome.Page, name string) {
	t.Helper()
	if *screenshots == "" {
		return
	}
	page.WaitFor(`!document.querySelector("#stop:disabled:not([hidden]), :is(.approval, #grants) button:disabled")`)
	if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), page.Screenshot(), 0o600); err != nil {
		t.Fatal(err)
	}
}
