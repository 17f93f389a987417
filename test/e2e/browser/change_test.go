package browser_test

import (
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

var changeCases = []func(*agent){
	resultsShowWhatChanged, resultsWaitForThePage, changesAreCappedAndMasked, changesInFrames, partsOfAPage, dragsByPoints,
}

const renaming = `<nav><a href=/help>Help</a></nav><p id=shown>Old name</p><button onclick="box.showModal()">Rename</button>
	<dialog id=box><input id=field aria-label="New name"><button onclick="box.close(); shown.textContent = field.value; note(field.value)">Save</button></dialog>`

func resultsShowWhatChanged(a *agent) {
	page := a.do("navigate", args{"url": a.site.page(renaming)}).has(`link "Help"`)
	opened := a.do("click", args{"ref": page.find(`button "Rename" \[ref=(e\d+)`)}).lacks("Help", "Old name")
	a.do("type", args{"ref": opened.find(`\+ +textbox "New name" \[ref=(e\d+)`), "text": "Cart"}).find(`(~ +textbox .* value="Cart")`)
	a.do("click", args{"ref": opened.find(`\+ +button "Save" \[ref=(e\d+)`)}).has("~ text: Cart", "- dialog").lacks("Help", "textbox")
	a.saw("Cart")
}

func resultsWaitForThePage(a *agent) {
	a.visit(`<button onclick="fetch('/api').then(() => fetch('/api')).then((r) => r.json()).then((order) => this.after(order.order_id))">Load</button>
		<input type=search oninput="clearTimeout(window.timer); timer = setTimeout(() => {
			for (const row of rows.rows) row.hidden = !row.textContent.includes(this.value) }, 200)">` + strings.Replace(tableOf(30), "<table", "<table id=rows", 1))
	a.do("click", args{"name": "Load"}).has("+ text: ord_48213")
	kept := a.do("type", args{"role": "searchbox", "text": "Member 17"}).has("m17@example.test")
	a.do("click", args{"ref": kept.find(`"Open 17" \[ref=(e\d+)`)})
	a.saw("17")
}

func changesAreCappedAndMasked(a *agent) {
	a.visit(`<input type=password id=secret><button onclick="list.innerHTML = ('<li>Hello ' + secret.value + ', and goodbye').repeat(900)">Go</button><ul id=list></ul>`)
	a.do("type", args{"selector": "input", "text": "oak-Pipit-82"}).lacks("Pipit")
	long := a.do("click", css("button")).has("+ text: Hello [REDACTED]", "Left out: 8").lacks("Pipit")
	if len(long.text) > 2000 {
		a.t.Errorf("the result has %d bytes, want at most 2000", len(long.text))
	}

	a.visit(`<input type=checkbox aria-label=All><button onclick="this.after('Marked')">Mark</button>` + tableOf(1100))
	a.do("click", css("input")).has(`~ checkbox "All"`, "[checked]")
	a.do("click", args{"role": "button", "name": "Mark"}).has("+ text: Marked")
}

func changesInFrames(a *agent) {
	echo := a.site.page(`<script>onmessage = () => document.body.append(location.hostname + " heard it")</script><p>`)
	a.visit(`<button onclick="frames[0].postMessage(1, '*'); frames[1].postMessage(1, '*')">Tell</button>
		<iframe src="` + on("localhost", echo) + `"></iframe><iframe src="` + on(deniedHost, echo) + `"></iframe>`)
	told := a.do("click", css("button"))
	told.text += a.do("wait_for", args{"condition": args{"kind": "text", "text": "heard it"}}).text
	told.has("In the frame", "+ text: localhost heard it").lacks(deniedHost)
}

func partsOfAPage(a *agent) {
	frame := func(text string) string { return `<iframe src="` + a.site.page(text) + `"></iframe>` }
	a.visit(`<nav><a href=/>Home</a>` + frame("Advert") + `</nav><main><h1>Members</h1>` + frame("Chart") + tableOf(50) + `</main>`)
	a.do("snapshot", css("main")).has(`heading "Members"`, "Chart").lacks("Home", "Advert")
	table := a.do("snapshot", args{"role": "table"}).lacks("Members", "Chart")
	table.find(`(?m)^ (row: 50 \| Member 50 \| m50@example.test \| button "Open 50" \[ref=e\d+\])$`)
	first := a.do("snapshot", args{"role": "table", "maxElements": 30}).lacks("Member 50")
	a.do("snapshot", args{"role": "table", "cursor": first.find(`cursor "(.*?)"`)}).has("Member 30 ", "Member 50").lacks("Member 29")
}

func dragsByPoints(a *agent) {
	page := a.do("navigate", args{"url": a.site.page(`<div draggable=true>Card</div>
		<div id=done style="height:60px" ondragover="event.preventDefault()" ondrop="note('dropped')"></div>
		<canvas width=400 height=200 onmousedown="note(event.offsetX)" onmouseup="note(event.offsetX + ',' + event.offsetY)"></canvas>`)})
	a.do("drag", args{
		"source":      args{"ref": page.find(`"Card" \[ref=(e\d+)\] \[draggable\]`)},
		"destination": args{"ref": page.find(`\[ref=(e\d+)\] \[drop zone\] hint: done`)},
	})
	a.do("drag", args{"source": args{"selector": "canvas", "x": 20, "y": 30}, "destination": args{"selector": "canvas", "x": 300, "y": 50}})
	a.refused("drag", args{"source": css("div[draggable]"), "destination": args{"selector": "canvas", "x": 900}}).has("outside")
	a.saw("dropped", "20", "300,50")
}

// TestResultsShowOnlyWhatMayBeRead has a policy that asks before each read, and lets actions through.
func TestResultsShowOnlyWhatMayBeRead(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	w.user.Write("~/.ttw/policy/rules.rego", `package ttw

ask contains {"rule": "ask-to-read", "reason": "Reads are asked about."} if input.act == "read"
`)
	a := w.connect(t, "interactive", func(string) string { return "session" })
	a.do("navigate", args{"url": w.site.page(`<p>Balance</p><button onclick="this.after('Statement')">Go</button>`)}).lacks("Balance")
	a.do("click", css("button")).has("The page changed").lacks("Statement")
}
