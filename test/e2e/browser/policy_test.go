package browser_test

import (
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

var siteCases = []func(*agent){deniedDestinations, deniedFramesAndPopups, aTabThatThePersonTookToADeniedSite}

func deniedDestinations(a *agent) {
	denied := on(deniedHost, a.site.page("Private"))
	hop := a.site.server.URL + "/redirect?to=" + denied
	here := a.visit(`<a id=link href="` + denied + `">Link</a><a id=hop href="` + hop + `">Hop</a>
		<button id=script onclick="location = '` + denied + `'">Script</button><form action="` + denied + `"><button id=send>Send</button></form>`)
	for _, url := range []string{denied, hop, "file:///etc/hostname", "chrome://version", "javascript:note(1)", " JaVa\tScript:note(1)", "data:text/html,x", "view-source:" + here} {
		a.refused("navigate", args{"url": url}).has("denied by policy")
	}
	for _, selector := range []string{"#link", "#hop", "#script", "#send"} {
		a.refused("click", css(selector)).has("denied by policy (rule denied-site)")
	}
	a.do("snapshot", nil).has("URL: " + here)
	if n := a.site.requested(deniedHost); n > 0 {
		a.t.Errorf("the denied site got %d requests", n)
	}
	a.saw()
}

func deniedFramesAndPopups(a *agent) {
	denied := on(deniedHost, a.site.page(`<title>Private title</title><button onclick="note('pressed')">Private button</button>
		<script>console.error("Private log"); fetch("/status/418"); document.querySelector("button").focus()</script>`))
	a.visit(`<form></form><iframe src="` + denied + `"></iframe><a id=pop role=link onclick="window.pop = window.open('` + denied + `')">Pop</a><a id=shut role=link onclick="pop.close()">Shut</a>`)
	a.readEverything().has("Left out by site policy: 1 frame").lacks("Private", deniedHost, "status/418")
	a.refused("click", args{"role": "button", "name": "Private button"}).has("No element matches")
	a.refused("click", css("iframe#none, button")).lacks("Private")

	a.do("click", css("#pop")).has("opened a tab that policy denies").lacks(deniedHost)
	harness.Eventually(a.t, "the popup", func() bool { return len(a.browser.Targets("page", deniedHost)) == 1 })
	a.do("get_tabs", nil).has("Hidden by site policy: 1 tab").lacks("Private", deniedHost)
	a.do("get_tab_groups", nil).lacks("Private", deniedHost)
	a.refused("switch_tab", args{"urlPattern": "denied"}).has("no tab matches")
	a.do("click", css("a#shut"))
	a.saw()
}

func aTabThatThePersonTookToADeniedSite(a *agent) {
	denied := on(deniedHost, a.site.page(`<title>Private title</title><form><button onclick="note('pressed')">Private button</button></form>`))
	tab := a.browser.Open(denied)
	defer tab.Call("Page.close", nil, nil)
	tab.WaitText("Private button")
	late := a.connect(a.t, "full-auto", nil)
	for tool, arguments := range map[string]args{"snapshot": nil, "screenshot": nil, "click": css("button"), "read_network": nil, "press_key": {"key": "Enter"}} {
		late.refused(tool, arguments).has("denied by policy").lacks("Private")
	}
	late.do("navigate", args{"url": a.site.page("Mine")}).has("Opened tab")
	late.do("close_tab", nil)
	tab.WaitText("Private button")
	a.saw()
}
