package browser_test

import (
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

var problemCases = []func(*agent){badArguments, closedTab, chromePage}

func badArguments(a *agent) {
	a.visit(`<button onclick="note('clicked')">Go</button>`)
	for _, c := range []struct {
		tool      string
		arguments args
		want      string
	}{
		{"clik", nil, `did you mean "browser_click"`},
		{"print_page", nil, "unknown tool"},
		{"navigate", nil, `"url" is missing`},
		{"navigate", args{"url": []string{"a"}}, `"url" must be a string`},
		{"navigate", args{"url": "two words"}, "not a web address"},
		{"click", nil, "target is missing"},
		{"click", args{"selecter": "button"}, `"selector"`},
		{"click", css("button:contains(Go)"), "not a valid CSS selector"},
		{"click", args{"ref": "Go"}, "not a ref"},
		{"click", args{"ref": "e99999999"}, "stale"},
		{"scroll", args{"direction": "sideways"}, "up, down, left, right"},
		{"snapshot", args{"maxElements": "many"}, "must be a number"},
		{"snapshot", args{"cursor": "next"}, "not a cursor"},
		{"find_element", nil, "Give a selector"},
		{"wait_for", args{"condition": args{"kind": "text"}}, `"text"`},
		{"wait_for_element", css("a["), "not a valid CSS selector"},
	} {
		a.refused(c.tool, c.arguments).has(c.want)
	}
	a.do("click", css("button"))
	a.saw("clicked")
}

func closedTab(a *agent) {
	url := a.visit(`<button>Go</button>`)
	a.browser.Page(url).Call("Page.close", nil, nil)
	harness.Eventually(a.t, "the tab to close", func() bool { return len(a.browser.Targets("page", url)) == 0 })
	a.refused("click", css("button")).has("tab is closed", "browser_navigate")
	a.do("navigate", args{"url": url}).has("Opened tab")
	a.do("click", css("button"))
	a.do("close_tab", nil)
}

func chromePage(a *agent) {
	tab := a.browser.Open("chrome://version")
	tab.WaitText("Chromium")
	tab.Detach()
	late := a.connect(a.t, "full-auto", nil)
	late.refused("snapshot", nil).has("chrome:", "browser_navigate")
	late.visit(`<h1>A web page</h1>`)
	late.do("snapshot", nil).has("A web page")
	late.do("close_tab", nil)
}

func crashedPage(a *agent) {
	// It has a site of its own, so that no other tab shares its process.
	url := on("crash.localhost", a.site.page(`<h1>Alive</h1>`))
	a.do("navigate", args{"url": url})
	a.do("snapshot", nil)
	a.browser.InWorker(`chrome.tabs.query({url: "http://crash.localhost/*"}).then(([tab]) => void chrome.debugger.sendCommand({tabId: tab.id}, "Page.crash").catch(() => {}))`)
	a.untilItSays("snapshot", nil, "crashed")
	a.refused("snapshot", nil).has("crashed", "browser_navigate")
	a.do("navigate", args{"url": url})
	a.do("snapshot", nil).has("Alive")
}

func frozenPage(a *agent) {
	url := on("frozen.localhost", a.site.page(`<h1>Alive</h1><button onclick="note('once'); for (;;);">Freeze</button>`))
	a.do("navigate", args{"url": url})
	a.refused("click", css("button")).has("outcome is unknown", "frozen", "browser_navigate")
	a.do("get_tabs", nil).has(url) // listing asks no page
	a.do("navigate", args{"url": url})
	a.do("snapshot", nil).has("Alive")
	a.saw("once")
}

// pageThatFrozeUnseen leaves a page that no call has found frozen yet, for its own site and for another.
func pageThatFrozeUnseen(a *agent) {
	for _, host := range []string{"unseen.localhost", "other.localhost"} {
		frozen := a.site.page(`<script>onbeforeunload = () => {}; setTimeout(() => { note("frozen"); for (;;); }, 1000)</script>`)
		a.do("navigate", args{"url": on("unseen.localhost", frozen)})
		a.saw("frozen")
		a.do("navigate", args{"url": on(host, a.site.page(`<title>Next</title><h1>Alive</h1>`))}).has(`"Next"`)
		a.do("snapshot", nil).has("Alive")
	}
}
