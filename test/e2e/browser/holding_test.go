package browser_test

import (
	"fmt"
	"strings"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// The cases of TestSends in which a tab stays the agent's, and a no stays a no.

// retrying tries its save again whenever the test calls retry().
const retrying = `<button id=other>Other</button><script>const retry = () => post("save").then(() => "sent", () => "failed")</script>`

func deniedStaysDenied(s *supervised) {
	url := s.visit(button(`localStorage.unsaved = 1; retry()`) + retrying + `<script>if (localStorage.unsaved) retry()</script>`)
	tab := s.browser.Page(url)
	retryFails := func() {
		s.t.Helper()
		if outcome := tab.Eval(`retry()`); outcome != "failed" {
			s.t.Errorf("the retry was %v", outcome)
		}
	}
	s.refused("click", css("[onclick]")).has("may still hold the change")
	s.asked(1)
	retryFails()
	s.do("click", css("#other")).has("After an earlier action", "/note was not sent")
	retryFails()
	s.refused("reload", nil).has("/note was not sent") // a POST as the page loads would pass
	s.asked(0)

	tab.Click("#other", "") // the person's tab, where they may have sent it themselves
	retryFails()
	retryFails()
	s.asked(1).has("save")
	tab.Eval(`localStorage.clear(); post("theirs")`)
	s.saw(`"theirs"`)

	s.will(says("once"))
	s.do("click", css("[onclick]"))
	s.asked(1)
	s.saw(`"save"`)
	tab.Eval(`localStorage.clear()`)
}

func retriesWithNewIDs(s *supervised) {
	const retry = `<script>let tries = 0; const retry = () => post({try: ++tries, id: Math.random()}, "/note/" + crypto.randomUUID()).then(() => "sent", () => "failed")</script>`
	tab := s.browser.Page(s.visit(button(`retry()`) + retry + `<button id=other>Other</button><button id=beacon onclick='navigator.sendBeacon("/note", "draft")'>B</button><a onclick='post("draft")'>A</a>`))
	s.refused("click", css("a"))
	s.try("click", css("#beacon"))
	s.asked(2).has("draft")

	s.try("click", args{"role": "button", "name": "Go"})
	s.asked(1)
	for _, questions := range []int{0, 1} { // the second time, the tab is the person's
		for range 2 {
			if outcome := tab.Eval(`retry()`); outcome != "failed" {
				s.t.Errorf("the retry was %v", outcome)
			}
		}
		s.asked(questions)
		tab.Click("#other", "")
	}
}

func denialsOutlastTheSession(s *supervised) {
	url := s.site.page(button(`retry()`) + retrying)
	first := &supervised{}
	first.agent = s.connect(s.t, "interactive", first.answer)
	id := first.do("open_tab", args{"url": url}).find(`Opened tab \[(\d+)\]`)
	first.refused("click", css("[onclick]"))
	if err := first.session.Close(); err != nil {
		s.t.Fatal(err)
	}
	tab := s.browser.Page(url)
	s.untilItSays("switch_tab", args{"tabId": id}, "Switched")
	if outcome := tab.Eval(`retry()`); outcome != "failed" {
		s.t.Errorf("the retry was %v", outcome)
	}
	s.do("close_tab", nil)
}

func denyAndReload(s *supervised) {
	tab := s.browser.Page(s.visit(button(`window.changed = true; post(1)`) + `<script>onbeforeunload = (event) => window.changed && event.preventDefault()</script>`))
	s.will(says("reload"))
	s.refused("click", css("button")).has("was not sent", "had the page reloaded").lacks("may still hold")
	s.asked(1)
	tab.WaitFor(`!window.changed && document.readyState == "complete"`)
}

func sendsAsAPageLoads(s *supervised) {
	cancelling := s.site.page(post + `<script>post("seen").then(() => fetch("/note?order=7", {method: "DELETE"}))</script>`)
	s.try("navigate", args{"url": cancelling})
	s.asked(1).has("DELETE", "order = 7")
	s.saw(`"seen"`)

	s.do("navigate", args{"url": on("mail.localhost", s.site.page(`<a href="`+on("mail.localhost", cancelling)+`">Cancel</a>`))})
	if clicked := s.try("click", css("a")); !strings.Contains(clicked.text, "read-only-site") {
		s.untilItSays("snapshot", nil, "read-only-site")
	}
	s.saw(`"seen"`)
}

const socket = `<script>const socket = new WebSocket("ws://" + location.host + "/socket"); socket.onopen = () => socket.send("hello")</script>`

func socketMessages(s *supervised) {
	page := socket + `<button id=text onclick='socket.send(JSON.stringify({type: "delete", id: 7}))'>A</button><button id=ping onclick='socket.send("ping")'>B</button>
		<button id=two onclick='const bytes = new TextEncoder().encode("one"); socket.send(bytes); bytes.fill(0); socket.send("two")'>C</button>
		<button id=seen onclick='socket.send(JSON.stringify({type: "seen"}))'>E</button><button id=last onclick='socket.send("bye"); socket.close()'>D</button>`
	s.visit(page)
	s.saw("hello")
	s.refused("click", css("#text")).has("WEBSOCKET", "was not sent")
	s.asked(1).has("Send a WebSocket message", "type = delete, id = 7")
	s.do("click", css("#ping"))
	s.saw("ping")
	s.will(says("operation"))
	for range 2 {
		s.do("click", css("#seen"))
		s.saw(`{"type":"seen"}`)
	}
	s.refused("click", css("#text"))
	s.asked(2).has("type = delete")
	s.will(says("session"))
	s.do("click", css("#two"))
	s.asked(1).has("Send 2 requests", "one", "two")
	s.do("click", css("#last"))
	s.saw("one", "two", "bye")

	s.do("navigate", args{"url": on("mail.localhost", s.site.page(page))})
	s.saw("hello")
	s.refused("click", css("#text")).has("read-only-site")
}

func socketsOfWorkersAndThePerson(s *supervised) {
	const workers = "<script>const script = (code) => window.URL.createObjectURL(new Blob([code]));" +
		"const inner = script(`const socket = new WebSocket('ws://${location.host}/socket'); socket.onopen = () => socket.send('hello'); onmessage = (event) => socket.send(event.data)`);" +
		"const outer = script(`const inner = new Worker('${inner}'); onmessage = (event) => inner.postMessage(event.data)`);" +
		"const workers = {plain: new Worker(inner), nested: new Worker(outer)}</script>"
	s.visit(workers + `<button id=plain onclick='workers[id].postMessage(id)'>A</button><button id=nested onclick='workers[id].postMessage(id)'>B</button>`)
	s.saw("hello", "hello")
	for _, worker := range []string{"plain", "nested"} {
		s.try("click", css("#"+worker))
		s.asked(1).has(worker)
	}

	tab := s.browser.Page(s.visit(socket + button(`socket.send("theirs")`)))
	s.saw("hello")
	tab.Click("button", "Go")
	s.saw("theirs")
}

func workersSend(s *supervised) {
	s.visit(button(`worker.port.postMessage("running")`) + `<a onclick='new SharedWorker("/shared?starting")'>New</a><script>const worker = new SharedWorker("/shared")</script>`)
	s.try("click", css("button"))
	s.asked(1).has("running")
	s.try("click", css("a"))
	s.asked(1).has("starting")

	s.do("navigate", args{"url": on("own.worker.localhost", s.site.page(button(`worker.postMessage("its own")`)+`<script>
		navigator.serviceWorker.register("/shared"); navigator.serviceWorker.ready.then(({active}) => { window.worker = active; document.body.append("Ready") })</script>`))})
	s.do("wait_for", args{"condition": args{"kind": "text", "text": "Ready"}})
	s.try("click", css("button"))
	s.asked(1).has("its own")
}

func newTabsSend(s *supervised) {
	// The page waits for the test, as Chrome does not make a new tab wait for the debugger.
	opened := s.site.page(`<title>Popup</title><script>fetch("/held").then(() => fetch("/note?order=7", {method: "DELETE"}))</script>`)
	s.visit(`<a target=_blank href="` + opened + `">Open</a>`)
	id := s.do("click", css("a")).find(`new tab: \[(\d+)\]`)
	s.site.release <- struct{}{}
	s.asked(1).has("DELETE", "on Popup")
	s.untilItSays("snapshot", nil, "/note was not sent")
	s.do("close_tab", args{"tabId": id})
}

func formsPostToNewTabs(s *supervised) {
	const fields = ` method=post action=/form><input name=sum value=500></form>`
	// openAndAnswer clicks, and closes the new tab once its form has been asked about.
	openAndAnswer := func(html, answer string, outcome func()) {
		s.t.Helper()
		s.visit(html)
		s.will(says(answer))
		id := s.do("click", css("button")).lacks("unknown").find(`new tab: \[(\d+)\]`)
		s.asked(1).has("POST", "sum = 500")
		outcome()
		s.do("close_tab", args{"tabId": id})
	}
	openAndAnswer(`<form id=f target=_blank`+fields+button(`f.submit(); f.remove()`), "once", func() { s.saw("sum=500") })
	openAndAnswer(`<form id=f target=pay enctype=multipart/form-data`+fields+button(`window.open("", "pay"); f.submit()`), "deny", func() { s.saw() })

	tab := s.browser.Page(s.visit(`<form id=f target=_blank` + fields + button(`f.submit()`)))
	s.do("type", args{"selector": "input", "text": "7"})
	tab.Click("button", "Go")
	s.saw("sum=7")
}

func resultsListSends(s *supervised) {
	url := s.site.server.URL
	s.visit(button(`post(1, "/note/a"); post(2, "/note/b"); post({query: "{ me }"}, "/api")`) + `<a onclick='post(3, "/note/c").then(() => post(4, "/note/d"))'>Chain</a>`)
	s.will(says("once"), says("once"))
	s.do("click", css("button")).has("Sent: POST "+url+"/note/", "/note/a", "/note/b", "Sent by the page itself: POST /api query=me")
	s.asked(1).has("Send 2 requests", "/note/a", "and POST "+url+"/note/b")
	s.site.reset()

	told := s.try("click", css("a"))
	s.asked(2)
	harness.Eventually(s.t, "word of the second request", func() bool {
		told.text += s.do("snapshot", nil).text
		return strings.Contains(told.text, "/note/d was not sent")
	})
	told.has("Sent: POST " + url + "/note/c").lacks("othing was done")
	s.saw("3")
}

func grantsAreForOneOperation(s *supervised) {
	for granted, other := range map[string]string{
		`post({query: "mutation { markSeen(id: 1) }"})`: `post({query: "mutation { markSeen: deleteAccount }"})`,
		`post({}, "/note?action=list")`:                 `post({}, "/note?action=purge")`,
	} {
		s.visit(button(granted) + `<a onclick='` + other + `'>Other</a>`)
		s.will(says("session"))
		s.do("click", css("button"))
		s.do("click", css("button"))
		s.asked(1)
		s.site.reset()
		s.refused("click", css("a"))
		s.asked(1)
	}
}

func keptGrants(s *supervised) {
	const file = "~/.ttw/policy/policy.yaml"
	before, line := s.user.Read(file), "POST "+s.site.server.URL+"/note action=star"
	s.visit(button(`post({action: "star"})`))
	s.will(says("always"))
	s.do("click", css("button"))
	s.do("click", css("button"))
	s.asked(1)
	s.saw(`{"action":"star"}`, `{"action":"star"}`)
	result{t: s.t, text: s.user.Read(file)}.has(before, "requests: {allow: [\""+line)
	result{t: s.t, text: s.user.Must("runner", "grants")}.has(line)

	s.user.Must("runner", "grants", "revoke", s.site.server.URL, "send")
	s.refused("click", css("button"))
	s.asked(1)
	if after := s.user.Read(file); after != before {
		s.t.Errorf("the policy is now %q", after)
	}
}

func oneQuestionToOpenAndRead(s *supervised) {
	for _, choice := range []string{"session", "once"} {
		s.will(says(choice))
		s.do("navigate", args{"url": on(choice+".localhost", s.site.page(`<button>Go</button>`))})
		s.do("snapshot", nil).has("Go")
		s.asked(1).has("Open a page, and read it")
	}
	s.refused("click", css("button"))
	s.asked(1)
	s.visit("")
}

func dialogsAskOnce(s *supervised) {
	s.visit(button(`confirm("Sure?") && fetch("/note?row=18", {method: "DELETE"})`) + `<a href="/note?drop=18" onclick='return confirm("Drop it?")'>Drop</a>`)
	s.do("click", css("button"))
	s.do("handle_dialog", args{"action": "inspect"})
	s.do("handle_dialog", args{"action": "dismiss"})
	s.do("click", css("button"))
	s.will(says("once"))
	s.do("handle_dialog", args{"action": "accept"})
	s.asked(1).has("DELETE", "row = 18", `confirm "Sure?"`)
	s.saw("row=18")

	s.do("click", css("a"))
	s.refused("handle_dialog", args{"action": "accept"}).has("was not sent")
	s.asked(1).has("GET", "drop = 18")
}

func uploadsAskOnce(s *supervised) {
	file := s.user.Write("plan.txt", "the plan")
	s.visit(post + `<input id=form type=file onchange='const body = new FormData(); body.append("f", files[0]); fetch("/api", {method: "POST", body})'>
		<input id=bare type=file onchange='fetch("/note", {method: "PUT", body: files[0]})'><input id=other type=file onchange='post("publish")'>`)
	for _, input := range []string{"#form", "#bare"} {
		s.will(says("once"))
		s.do("upload_file", args{"selector": input, "paths": file}).has("Sent: P")
		s.asked(1).has("Upload files")
	}
	s.saw("the plan")
	s.will(says("once"))
	s.refused("upload_file", args{"selector": "#other", "paths": file})
	s.asked(2).has("publish")
}

func bareForms(s *supervised) {
	url := s.visit(`<form method=post><input name=id value=18><input><input><button>Delete</button></form><form action=/form><input name=city value=Oslo><button id=filter>Filter</button></form>`)
	s.refused("click", args{"role": "button", "name": "Delete"})
	s.asked(1).has("Submit a form: POST " + url + "\nid = 18\n")
	s.do("click", css("#filter"))
	s.saw("city=Oslo")
}

func largeBodies(s *supervised) {
	s.visit(`<input id=title><a onclick='fetch("/note", {method: "POST", body: "x".repeat(30e6)})'>Huge</a>` +
		button(`post({rows: Array.from({length: 300}, (_, id) => ({id, title: id == 250 ? document.querySelector("input").value : "row", x: id == 99 ? window.n++ : 0}))})`) +
		`<script>window.n = 0</script>`)
	s.do("type", args{"selector": "input", "text": "Quarterly plan"})
	s.refused("click", css("button"))
	s.asked(1).has("\nrows[250].title = Quarterly plan, …\n")
	s.refused("click", css("button"))
	s.asked(1).has("\nrows[99].x = 1, …\n")

	s.try("click", css("a"))
	s.asked(1).has("very large body")
}

func closingWhileHeld(s *supervised) {
	s.do("open_tab", args{"url": "about:blank", "active": true})
	tab := s.browser.Page(s.visit(button(`post("late", "/api")`)))
	returned := make(chan struct{})
	s.will(func(string) string {
		tab.Call("Page.close", nil, nil)
		<-returned
		return "deny"
	})
	s.refused("click", css("button")).has("may have been sent").lacks("was not sent")
	close(returned)
	s.asked(1)

	id := s.do("open_tab", args{"url": s.site.page(`<textarea></textarea><script>onbeforeunload = (event) => event.preventDefault()</script>`)}).find(`Opened tab \[(\d+)\]`)
	s.do("type", args{"selector": "textarea", "text": "unsaved"})
	for range 2 {
		s.do("close_tab", nil).has("still open", "beforeunload")
	}
	s.do("handle_dialog", args{"action": "dismiss"})
	s.do("snapshot", nil).has("unsaved")
	s.do("close_tab", nil)
	s.will(says("once"))
	s.do("handle_dialog", args{"action": "accept"})
	s.asked(1).has("beforeunload")
	s.do("get_tabs", nil).lacks(fmt.Sprintf("[%s]", id))
}

func insecureDownloads(s *supervised) {
	s.visit(`<a href="` + on(chrome.InsecureHost, s.site.server.URL) + `/file/tool.zip">Get</a>`)
	s.do("click", css("a"))
	s.untilItSays("wait_for_download", args{"filenamePattern": "tool", "timeout": 200}, "Chrome holds it back")
}

func oneTimeLinks(s *supervised) {
	url := s.site.page(`<script>throw new Error("late")</script>`)
	s.do("navigate", args{"url": url + "?token=1"})
	s.do("read_console", nil).has("late")
	if count := s.site.requested(strings.TrimPrefix(url, "http://")); count != 1 {
		s.t.Errorf("the page was fetched %d times", count)
	}
}
