package browser_test

import (
	"fmt"
	"sync"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

var tabCases = []func(*agent){tabsAndGroups, popups, sessionsKeepToTheirOwnTabs, backgroundTabsStayBehind}

func tabsAndGroups(a *agent) {
	a.visit(`<title>Alpha page</title>`)
	alpha := a.do("get_tabs", nil).find(`(?m)^\[(\d+)\] "Alpha page" http.*current`)
	url := a.site.page(`<title>Beta page</title>`)
	beta := a.do("open_tab", args{"url": url}).has(url).find(`Opened tab \[(\d+)\]`)
	a.do("snapshot", nil).has("Beta page")
	a.refused("switch_tab", args{"titlePattern": "a page"}).has("ambiguous")
	a.do("switch_tab", args{"titlePattern": "alpha"})
	a.do("snapshot", nil).has("Alpha page")
	a.do("switch_tab", args{"tabId": beta, "active": true})
	a.do("get_tabs", nil).find(`(\[` + beta + `\].*in front)`)

	a.do("group_tabs", args{"tabIds": []string{alpha, beta}, "title": "Both", "color": "green"})
	a.do("get_tab_groups", nil).find(`"Both" \(green\)\n(\[` + alpha + `\].*\n\[` + beta + `\]|\[` + beta + `\].*\n\[` + alpha + `\])`)
	a.do("close_tab", nil).has("The current tab is " + alpha)
	a.refused("switch_tab", args{"tabId": beta}).has("no tab " + beta)
	if left := a.browser.Targets("page", url); len(left) > 0 {
		a.t.Errorf("the closed tab is still there: %v", left)
	}
}

func popups(a *agent) {
	popup := a.site.page(`<button onclick="opener.document.body.append('Signed in'); window.close()">Done</button>`)
	a.visit(`<a target=_blank rel=opener href="` + popup + `">Details</a><button onclick="note('opener')">Pay</button>`)
	enter := func() string {
		id := a.do("click", css("a")).has(popup).find(`new tab: \[(\d+)\]`)
		a.do("switch_tab", args{"tabId": id})
		a.do("wait_for_element", args{"selector": "button", "timeout": 25_000})
		return id
	}
	id := enter()
	a.do("click", css("button")).has("The pop-up ["+id+"] has closed", "back on its opener", "Signed in")
	a.do("click", css("button"))
	a.saw("opener")

	// One that closes between calls must not pass its click on to the opener.
	enter()
	a.browser.Page(popup).Call("Page.close", nil, nil)
	harness.Eventually(a.t, "the pop-up to close", func() bool { return len(a.browser.Targets("page", popup)) == 0 })
	a.refused("click", css("button"))
	a.do("snapshot", nil).has(`button "Pay"`)
	a.saw()
}

func sessionsKeepToTheirOwnTabs(a *agent) {
	a.visit(`<title>Taken</title>`)
	taken := a.do("get_tabs", nil).find(`\[(\d+)\] "Taken"`)
	others := []*agent{a.connect(a.t, "full-auto", nil), a.connect(a.t, "full-auto", nil)}
	others[0].refused("snapshot", nil).has("in use by another session", "browser_navigate")
	others[0].do("get_tabs", nil).has("in use by another session")
	for _, tool := range []string{"switch_tab", "close_tab"} {
		others[0].refused(tool, args{"tabId": taken}).has("in use by another session")
	}
	var working sync.WaitGroup
	for i, other := range others {
		working.Go(func() {
			other.try("navigate", args{"url": a.site.page(fmt.Sprintf(`<title>Own %d</title><input>`, i))}).has("Opened tab")
			other.try("type", args{"selector": "input", "text": fmt.Sprint("text of session ", i)})
			other.try("snapshot", nil).has(fmt.Sprintf(`value="text of session %d"`, i))
		})
	}
	working.Wait()
	groups := a.do("get_tab_groups", nil)
	if groups.find(`Group (\d+) ".+".*\n.*"Own 0"`) == groups.find(`Group (\d+) ".+".*\n.*"Own 1"`) {
		a.t.Error("two sessions share a group")
	}
	a.do("snapshot", nil).has("Title: Taken")
	for _, other := range others {
		other.do("close_tab", nil)
	}
}

func backgroundTabsStayBehind(a *agent) {
	a.visit(`<title>The person's</title>`)
	a.do("open_tab", args{"url": a.site.page(`<body style="background:#00f"><input id=i><button onmouseover="note('over')" onclick="note(i.value)">Go</button>`)})
	a.do("type", args{"selector": "input", "text": "behind"})
	a.do("hover", css("button"))
	a.do("click", css("button"))
	a.saw("over", "behind")
	if got := colourAt(a.do("screenshot", nil).picture("png"), 300, 300); got != "#0000ff" {
		a.t.Errorf("the background tab is drawn %s, want blue", got)
	}
	a.do("get_tabs", nil).find(`("The person's".*in front)`)
	a.do("close_tab", nil)
}
