package browser_test

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

// askAlways leaves every tool's own action to a person, but for loading the page that the test starts from.
const askAlways = `package ttw

# METADATA
# title: ask-always
# description: The test wants to be asked.
ask contains rego.metadata.rule() if {
	input.kind == "browser"
	not _screens_a_tab
	not endswith(object.get(input, "destination", ""), "?setup")
}

_screens_a_tab if {
	input.act == "list"
	input.origin
}
`

// watchedPage notes whatever is done to it.
const watchedPage = `<title>Watched</title><p>Confidential</p><a href=/x>Confidential link</a>
	<form onsubmit="return false"><input id=i aria-label=Confidential><select id=s><option>A<option>B</select><input id=f type=file></form>
	<button id=b>B</button><p id=far style="margin-top:3000px">Far</p><script>
	console.log("Confidential"); getSelection().selectAllChildren(document.querySelector("p")); window.effects = [];
	for (const type of ["pointermove", "pointerdown", "keydown", "input", "change", "focusin", "scroll", "submit", "reset", "hashchange"])
		addEventListener(type, () => effects.push(type), true);
	</script>`

// everyTool has a call of each tool that would succeed on watchedPage.
func everyTool(w *world) map[string]args {
	elsewhere := w.site.page("Elsewhere")
	return map[string]args{
		"navigate": {"url": elsewhere}, "open_tab": {"url": elsewhere}, "go_back": nil, "go_forward": nil, "reload": nil,
		"handle_dialog": {"action": "accept"},
		"snapshot":      nil, "get_page_context": nil, "get_element": css("#i"), "find_element": css("p"), "read_page_interactive": nil,
		"read_page_all": nil, "get_selected_text": nil, "extract_links": nil, "read_console": nil, "read_network": nil, "get_runtime_state": nil,
		"screenshot": {"save": true}, "take_full_page_screenshot": {"save": true},
		"click": css("#b"), "type": {"selector": "#i", "text": "x"}, "press_key": {"key": "x"}, "scroll": css("#far"), "hover": css("#far"),
		"drag": {"source": css("#b"), "destination": css("#i")}, "select_option": {"selector": "#s", "index": 1},
		"upload_file": {"selector": "#f", "paths": w.user.Write("upload.txt", "text")},
		"wait_for":    {"condition": args{"kind": "load"}}, "wait_for_element": css("#b"), "wait_for_download": {"timeout": 0},
		"inspect_form": nil, "validate_form": nil, "submit_form": nil, "reset_form": nil,
		"fill_form": {"assignments": []args{{"kind": "text", "selector": "#i", "text": "x"}}},
		"emulate":   {"width": 390, "height": 844}, "execute_js": {"code": "effects.push(1)"}, "mock_request": {"urlPattern": "/x", "status": 500}, "measure_page": nil,
		"batch": steps(step("click", css("#b")), step("snapshot", nil)), "export_test": nil,
		"get_tabs": nil, "get_tab_groups": nil, "switch_tab": {"titlePattern": "Watched", "active": true}, "close_tab": nil, "group_tabs": {"title": "Made"},
	}
}

// TestNoToolActsBeforeTheGuardHasAnswered has the guard hold back every tool. In
// restricted and full-auto mode that is a deny. In interactive mode the browser is
// checked while the question is open, and again after the person has said no.
func TestNoToolActsBeforeTheGuardHasAnswered(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	w.user.Write("~/.ttw/policy/ask.rego", askAlways)
	w.user.Write("~/.ttw/policy/policy.yaml", "sites: {development: [127.0.0.1]}") // elsewhere, scripts and mocks are denied outright
	calls := everyTool(w)
	for _, mode := range []string{"interactive", "restricted", "full-auto"} {
		t.Run(mode, func(t *testing.T) {
			var whileAsked atomic.Pointer[func()]
			a := w.connect(t, mode, func(question string) string {
				if strings.Contains(question, "browser_navigate") && strings.Contains(question, "?setup") {
					return "once"
				}
				(*whileAsked.Load())()
				return "deny"
			})
			for tool, err := range a.session.Tools(t.Context(), nil) {
				if err != nil {
					t.Fatal(err)
				}
				if _, ok := calls[strings.TrimPrefix(tool.Name, "browser_")]; !ok {
					t.Errorf("the table lacks %s", tool.Name)
				}
			}
			url := a.site.page(watchedPage) + "?setup"
			state, tab := a.watch(url)
			for tool, arguments := range calls {
				if tool == "handle_dialog" {
					continue // last, as a dialog would stop the others
				}
				before, asked := state(), atomic.Bool{}
				unchanged := func() {
					if now := state(); now != before {
						t.Errorf("%s has acted: %s, and before %s", tool, now, before)
					}
				}
				whileAsked.Store(new(func() { asked.Store(true); unchanged() }))
				r := a.refused(tool, arguments).has("denied").lacks("Confidential", "Watched", "/page/")
				if unchanged(); r.image != nil || asked.Load() != (mode == "interactive") {
					t.Errorf("%s: gave an image: %v; the person was asked: %v", tool, r.image != nil, asked.Load())
				}
			}
			whileAsked.Store(new(func() {}))
			tab.Call("Page.enable", nil, nil)
			tab.Eval(`setTimeout(() => window.answer = confirm("Sure?"))`)
			a.untilItSays("navigate", args{"url": url + "#?setup"}, "dialog blocks the page")
			a.refused("handle_dialog", calls["handle_dialog"]).has("denied")
			tab.Call("Page.handleJavaScriptDialog", chrome.Params{"accept": false}, nil)
			tab.WaitFor(`window.answer === false`)
		})
	}
}

// watch loads watchedPage in the middle of a tab's history. The function describes all that a tool could change.
func (a *agent) watch(url string) (func() string, *chrome.Page) {
	a.do("navigate", args{"url": url})
	tab := a.browser.Page(url)
	tab.Eval(`history.replaceState(0, "", "#1"); history.pushState(0, "", "#2"); history.pushState(0, "", "#3"); history.back(); window.mark = Math.random()`)
	tab.WaitFor(`location.hash == "#2" && effects.includes("hashchange")`)
	return func() string {
		saved, _ := os.ReadDir(a.user.Path("~/Downloads")) // it may not exist
		return fmt.Sprint(
			tab.Eval(`JSON.stringify([window.mark, location.hash, effects, innerWidth, scrollY, i.value, s.value, f.value])`),
			a.browser.InWorker(`chrome.tabs.query({}).then((tabs) => tabs.map((tab) => [tab.id, tab.groupId, tab.active]).join(" "))`),
			len(saved), a.site.requested("/page/"))
	}, tab
}

// TestTheGuardSeesWhatAnActionReallyIs grants the site, so that only risky actions ask.
func TestTheGuardSeesWhatAnActionReallyIs(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	w.user.Write("~/.ttw/policy/policy.yaml", "sites:\n  allow: [127.0.0.1]\n")
	questions := make(chan string, 10)
	var meanwhile atomic.Pointer[func()]
	a := w.connect(t, "interactive", func(question string) string {
		questions <- question
		if change := meanwhile.Swap(nil); change != nil {
			(*change)()
			return "once"
		}
		return "deny"
	})
	url := a.visit(`<form id=f method=post action=/form><input id=i><input id=up type=file><textarea id=t></textarea><button id=send><b id=bold>Send</b></button>
		<input id=clear type=reset><button id=plain type=button>Plain</button></form><button id=far form=f>Far</button><label id=label for=send>Label</label>`)
	file := w.user.Write("upload.txt", "text")
	enter, space := args{"key": "Enter"}, args{"key": " "}
	tab := w.browser.Page(url)
	for _, c := range []struct {
		focus, tool string
		arguments   args
		asks        string
	}{
		{"", "click", css("#plain"), ""},
		{"", "type", args{"selector": "#i", "text": "one\n"}, ""},
		{"t", "press_key", enter, ""},
		{"i", "press_key", space, ""},
		{"i", "press_key", enter, "Submit"},
		{"i", "press_key", args{"key": "\n"}, "Submit"},
		{"send", "press_key", space, "Submit"},
		{"clear", "press_key", enter, "Reset"},
		{"", "click", css("#bold"), "Submit"},
		{"", "click", css("#far"), "Submit"},
		{"", "click", css("#label"), "Submit"},
		{"", "drag", args{"source": css("#send"), "destination": css("#bold")}, "Submit"},
		{"", "click", css("#clear"), "Reset"},
		{"", "fill_form", args{"assignments": []args{{"kind": "files", "selector": "#up", "paths": file}}}, "Upload"},
		{"", "navigate", args{"url": w.site.server.URL + "/redirect?to=" + on("localhost", url)}, "Open a page"},
	} {
		if c.focus != "" {
			tab.Eval(`document.getElementById("` + c.focus + `").focus()`)
		}
		r, asked := a.try(c.tool, c.arguments), ""
		if len(questions) > 0 {
			asked = <-questions
		}
		if r.failed != (c.asks != "") || !strings.HasPrefix(asked, c.asks) || (asked == "") != (c.asks == "") {
			t.Errorf("%s %v: failed is %v and the question %q, want %q", c.tool, c.arguments, r.failed, asked, c.asks)
		}
	}

	// What was approved must still be what happens.
	for _, change := range []string{`f.action = "/form/other"`, `label.textContent = "Delete"`, `location.reload()`} {
		meanwhile.Store(new(func() {
			tab.Eval(`window.old = true;` + change)
			if change == `location.reload()` {
				tab.WaitFor(`!window.old`)
			}
		}))
		a.refused("click", css("#send")).has("stale")
	}
	a.saw()
}
