package browser_test

import (
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

var waitCases = []func(*agent){waitsEndWhenThePageChanges, waitsForTheNetwork}

func waitsEndWhenThePageChanges(a *agent) {
	next := on("localhost", a.site.page(`<p>Moved on`))
	url := a.visit(`<p id=spinner>Loading</p><button id=go disabled>Go</button><input id=out><i id=shy hidden></i>`)
	tab := a.browser.Page(url)
	defer tab.Detach()
	for _, c := range []struct {
		condition args
		change    string
	}{
		{args{"kind": "element", "selector": "#late", "state": "attached"}, `shy.id = "late"`},
		{args{"kind": "element", "selector": "#late"}, `late.hidden = false; late.textContent = "Here"`},
		{args{"kind": "element", "ref": a.ref(`button "Go"`), "state": "enabled"}, `go.disabled = false`},
		{args{"kind": "text", "text": "Here", "state": "hidden"}, `late.hidden = true`},
		{args{"kind": "text", "selector": "#spinner", "text": "Load", "match": "equals"}, `spinner.textContent = "Load"`},
		{args{"kind": "element", "selector": "#spinner", "state": "hidden"}, `spinner.remove()`},
		{args{"kind": "value", "selector": "#out", "value": "42"}, `out.value = "is 42"`},
		{args{"kind": "url", "url": "#done"}, `location.hash = "done"`},
		{args{"kind": "text", "text": "Moved on"}, `location = "` + next + `"`},
	} {
		a.refused("wait_for", args{"condition": c.condition, "timeout": 0}).has("timed out")
		tab.Eval(`setTimeout(() => {` + c.change + `}, 100)`)
		a.do("wait_for", args{"condition": c.condition, "timeout": 25_000})
	}
	a.do("wait_for_element", css("p"))
	a.refused("wait_for_element", args{"selector": "#never", "timeout": 50}).has("timed out after 50 ms", "#never")
}

func waitsForTheNetwork(a *agent) {
	a.visit(`<img src=/held><button onclick="fetch('/status/500')">Unread</button>`)
	harness.Eventually(a.t, "the request for the image", func() bool { return a.site.requested("/held") > 0 })
	idle, load := args{"kind": "network_idle", "idleMs": 50}, args{"kind": "load"}
	a.refused("wait_for", args{"condition": idle, "timeout": 200}).has("network to be idle")
	a.refused("wait_for", args{"condition": load, "timeout": 200}).has("page to load")
	a.site.release <- struct{}{}
	a.do("wait_for", args{"condition": load, "timeout": 25_000})
	a.do("click", css("button"))
	a.do("wait_for", args{"condition": idle, "timeout": 25_000})
}
