package browser_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

const sendPolicy = "sites:\n  allow: [127.0.0.1, frame.localhost, worker.localhost, own.worker.localhost, " + chrome.InsecureHost + "]\n  read_only: [mail.localhost]\n  development: [dev.localhost]\n"

// post gives a page post(body, path), whose body the site notes.
const post = `<title>Shop</title><script>const post = (body, path = "/note") => fetch(path, {method: "POST", body: JSON.stringify(body)})</script>`

// supervised is an agent whose questions a person answers.
type supervised struct {
	*agent

	mu        sync.Mutex
	questions []string
	answers   []person // for the next questions; after them, deny
}

func (s *supervised) answer(question string) string {
	s.mu.Lock()
	s.questions = append(s.questions, question)
	next := says("deny")
	if len(s.answers) > 0 {
		next, s.answers = s.answers[0], s.answers[1:]
	}
	s.mu.Unlock()
	return next(question)
}

func says(choice string) person { return func(string) string { return choice } }

func (s *supervised) will(answers ...person) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = answers
}

// asked waits for so many questions since the last time, and returns the last as far as Claude Code shows it.
func (s *supervised) asked(count int) result {
	s.t.Helper()
	var questions []string
	harness.Eventually(s.t, fmt.Sprint(count, " questions"), func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		questions, s.questions = append(questions, s.questions...), nil
		return len(questions) >= count
	})
	if s.t.Logf("asked: %q", questions); len(questions) > count {
		s.t.Errorf("%d questions, want %d", len(questions), count)
	}
	if count == 0 {
		return result{t: s.t}
	}
	lines := strings.Split(questions[count-1], "\n")
	return result{t: s.t, text: strings.Join(lines[:min(3, len(lines))], "\n")}
}

func button(script string) string { return post + `<button onclick='` + script + `'>Go</button>` }

// TestSends runs the same cases through the extension and through --cdp.
func TestSends(t *testing.T) {
	for _, way := range []string{"extension", "cdp"} {
		t.Run(way, func(t *testing.T) {
			cases := []func(*supervised){
				everyWayToSend, otherActionsSend, framesSend, serviceWorkersSend, laterSends, sendsBeforeLeaving, quietSends, backgroundSends, thePersonsOwnClicks,
				submitsAskOnce, abandonedSends, watchOutlastsASwitch, deniedStaysDenied, retriesWithNewIDs, denialsOutlastTheSession, denyAndReload,
				sendsAsAPageLoads, socketMessages, socketsOfWorkersAndThePerson, workersSend, newTabsSend, formsPostToNewTabs, resultsListSends,
				grantsAreForOneOperation, oneQuestionToOpenAndRead, dialogsAskOnce, uploadsAskOnce, bareForms, largeBodies, closingWhileHeld,
				insecureDownloads, oneTimeLinks, sendChoices, keptGrants, secretsInSends, sentAsShown, readOnlySites, browseAndRead, typedTextShows,
			}
			w := newWorld(t, chrome.Options{NoHost: way == "cdp"})
			if way == "cdp" {
				w.flags = []string{"--cdp", w.browser.CDP}
			}
			w.user.Write("~/.ttw/policy/policy.yaml", sendPolicy)
			for _, each := range cases {
				name := runtime.FuncForPC(reflect.ValueOf(each).Pointer()).Name()
				t.Run(name[strings.LastIndex(name, ".")+1:], func(t *testing.T) {
					s := &supervised{}
					s.agent = w.connect(t, "interactive", s.answer)
					s.do("open_tab", args{"url": "about:blank", "active": true})
					w.site.reset()
					each(s)
					s.asked(0)
					s.saw()
					s.try("close_tab", nil)
				})
			}
		})
	}
}

func everyWayToSend(s *supervised) {
	const form = `<form id=f method=post action=/form><input name=sum value=500></form>`
	for script, line := range map[string]string{
		`post({sum: 500})`: "POST %s/note\nsum = 500",
		`fetch("/note?sum=500", {method: "DELETE", keepalive: true})`: "DELETE %s/note\nsum = 500",
		`note("sum 500")`: "POST %s/note\nsum 500",
		`fetch(new Request("/note", {method: "PUT", body: new Blob(["sum 500"])}))`: "PUT %s/note\nsum 500",
		`fetch("/note", {method: "PATCH", body: new FormData(f)})`:                  "PATCH %s/note\nsum = 500",
		`f.submit()`: "POST %s/form\nsum = 500",
		"new Worker(window.URL.createObjectURL(new Blob([`fetch(\"${origin}/note\", {method: \"POST\", body: \"sum 500\"})`])))": "POST %s/note\nsum 500",
	} {
		url := s.visit(form + button(script))
		clicked := s.try("click", css("button"))
		s.asked(1).has("Send a request: "+fmt.Sprintf(line, s.site.server.URL), `button "Go" on Shop (`+url+")")
		if !clicked.failed && strings.Contains(script, "Worker") { // it may start after the call has ended
			clicked = s.do("snapshot", nil)
		}
		clicked.has("was not sent", "the user denied")
		s.do("snapshot", nil).has(url) // the page stays
	}
}

func otherActionsSend(s *supervised) {
	s.visit(post + `<textarea onkeydown='event.key == "Enter" && post({say: value})'></textarea>
		<select onchange='post({role: value})'><option>user<option>admin</select><input id=name onchange='post({name: value})'>
		<button onclick='confirm("Sure?") && post({sure: 1})'>Go</button>`)
	s.do("type", args{"selector": "textarea", "text": "ship it"})
	s.refused("press_key", args{"key": "Enter"})
	s.asked(1).has("say = ship it")
	s.refused("select_option", args{"selector": "select", "label": "admin"})
	s.asked(1).has("role = admin")
	s.do("type", args{"selector": "#name", "text": "Ann"})
	s.try("type", args{"selector": "textarea", "text": "x"})
	s.asked(1).has("name = Ann")
	s.do("click", css("button"))
	s.refused("handle_dialog", args{"action": "accept"})
	s.asked(1).has("sure = 1")
}

func framesSend(s *supervised) {
	inner := s.site.page(button(`post({from: location.hostname})`))
	for host, frame := range map[string]string{"127.0.0.1": inner, "frame.localhost": on("frame.localhost", inner)} {
		s.visit(`<iframe src="` + frame + `"></iframe>`)
		s.refused("click", css("button"))
		s.asked(1).has("from = " + host)
	}
	s.visit(`<iframe name=box></iframe><form id=f method=post action=/form target=box><input name=to value=box></form>` + button("f.submit()"))
	s.try("click", css("button"))
	s.asked(1).has("to = box")

	eager := on("frame.localhost", s.site.page(post+`<script>post({at: "once"})</script>`))
	s.visit(button(`document.body.appendChild(document.createElement("iframe")).src = "` + eager + `"`))
	s.try("click", css("button"))
	s.asked(1).has("at = once")
}

func serviceWorkersSend(s *supervised) {
	s.do("navigate", args{"url": on("worker.localhost", s.site.page(button(`post({through: "worker"})`)+`<script>
		navigator.serviceWorker.oncontrollerchange = () => document.body.append("Controlled"); navigator.serviceWorker.register("/worker")</script>`))})
	s.do("wait_for", args{"condition": args{"kind": "text", "text": "Controlled"}})
	s.refused("click", css("button"))
	s.asked(1).has("through = worker")
	s.will(says("once"))
	s.do("click", css("button"))
	s.asked(1)
	s.saw(`{"through":"worker"}`)
}

func laterSends(s *supervised) {
	s.visit(button(`fetch("/held").then(() => setTimeout(() => post({step: 1}).then(() => post({step: 2})), 50))`))
	s.do("click", css("button"))
	s.will(says("once"))
	s.site.release <- struct{}{}
	s.asked(2).has("step = 2")
	s.do("snapshot", nil).has("After an earlier action", "/note was not sent")
	s.saw(`{"step":1}`)
}

func sendsBeforeLeaving(s *supervised) {
	next := s.site.page("Next")
	for _, keepalive := range []string{"false", "true"} {
		s.visit(button(`fetch("/note", {method: "POST", body: "bye", keepalive: ` + keepalive + `}); location = "` + next + `"`))
		s.will(says("once"))
		s.do("click", css("button")).has("now at " + next)
		s.asked(1).has("bye")
		s.saw("bye")
	}
}

func quietSends(s *supervised) {
	s.visit(post + `<script>post("on load")</script><form action=/form><input name=q value=shoes></form>
		<button id=beacon onclick='navigator.sendBeacon("/note", "seen")'>A</button>
		<button id=query onclick='post({query: "{ orders { id } }"})'>B</button>
		<button id=usage onclick='post({}, "/collect").then(() => fetch("/note?counted"))'>C</button>
		<button id=mutation onclick='post({query: "mutation { cancel(id: 7) }"})'>D</button>`)
	s.saw(`"on load"`)
	for id, note := range map[string]string{"#beacon": "seen", "#query": `{"query":"{ orders { id } }"}`, "#usage": "counted"} {
		s.do("click", css(id))
		s.saw(note)
	}
	s.refused("click", css("#mutation"))
	s.asked(1).has("cancel(id: 7)")
	s.do("submit_form", nil)
	s.saw("q=shoes")

	s.do("navigate", args{"url": on("dev.localhost", s.site.page(button(`post(1)`)))})
	s.do("click", css("button"))
	s.saw("1")
}

func backgroundSends(s *supervised) {
	s.visit(button(`post({call: "delete", at: Date.now()}, "/api")`) +
		`<script>(function poll() { post({call: "poll", at: Date.now()}, "/api").then(() => setTimeout(poll, 50)) })()</script>`)
	polls := func() {
		before := s.site.requested("/api")
		harness.Eventually(s.t, "more polls", func() bool { return s.site.requested("/api") > before+2 })
	}
	polls()
	s.refused("click", css("button"))
	polls()
	s.asked(1).has("call = delete")
}

func thePersonsOwnClicks(s *supervised) {
	url := s.visit(button(`post("pay")`) + `<input>`)
	s.do("type", args{"selector": "input", "text": "x"})
	s.browser.Page(url).Click("button", "Go")
	s.saw(`"pay"`)
	s.asked(0)
	s.refused("click", css("button")) // which has not taught it to be quiet
	s.asked(1)
}

func sendChoices(s *supervised) {
	s.visit(button(`post(++window.n || (window.n = 1), "/note?v=" + n)`) + `<a onclick='fetch("/note", {method: "DELETE"})'>Drop</a>`)
	s.will(says("once"), says("session"))
	for n := 1; n <= 3; n++ {
		s.do("click", css("button"))
		s.saw(fmt.Sprintf("%dv=%d", n, n))
	}
	s.asked(2)
	s.refused("click", css("a"))
	s.asked(1).has("DELETE")
	log := result{t: s.t, text: s.user.Must("ttw-guard", "log", "--json")}
	log.has(`"act":"send"`, `"method":"DELETE"`, `"destination":"`+s.site.server.URL+`/note"`).lacks("v=1", "ship it")

	other := &supervised{}
	other.agent = s.connect(s.t, "interactive", other.answer)
	other.do("open_tab", args{"url": s.site.page(button(`post(1)`))})
	other.refused("click", css("button"))
	other.asked(1)
	other.do("close_tab", nil)
}

func secretsInSends(s *supervised) {
	s.visit(`<input id=filled type=password value=4821><input id=typed type=password>` +
		button(`post({user: "ann", a: filled.value, b: "is " + typed.value, api_token: "t0k-Zq81", card: "4242424242424242"})`))
	s.do("type", args{"selector": "#typed", "text": "fig-Tern-31"})
	s.refused("click", css("button"))
	s.asked(1).has("user = ann", "b = is [REDACTED]").lacks("4821", "fig-Tern", "t0k-", "4242")
}

const payFields = `<input name=payee value="Acme Ltd"><input id=sum name=sum value=9500><input type=password name=word value=fig-Tern-31>
	<input type=hidden name=from value=savings><input type=hidden name=csrf value=h1dden-Zz91><textarea name=why>a` + "\n" + `b</textarea><button>Pay</button>`

func submitsAskOnce(s *supervised) {
	for form, first := range map[string]string{
		`<form method=post action=/form>`:                             "Submit a form: POST " + s.site.server.URL + "/form\n",
		`<form method=post action=/form enctype=multipart/form-data>`: "POST",
		`<form method=post action="/redirect/307?to=/form">`:          "/redirect/307",
		`<form method=post onsubmit='post({id: 7, ...Object.fromEntries(new FormData(this)), sum: +sum.value}); return false'>`: "Submit a form: POST",
	} {
		s.visit(post + form + payFields)
		s.will(says("once"))
		s.do("click", css("button"))
		s.asked(1).has(first, "payee = Acme Ltd, sum = 9500", "from = savings", `button "Pay" on Shop`).lacks("fig-Tern", "h1dden")
		harness.Eventually(s.t, "the payment", func() bool { return strings.Contains(strings.Join(s.site.noted(), ""), "9500") })
		s.site.reset()
	}
}

func sentAsShown(s *supervised) {
	for script, differs := range map[string]string{
		`sum.value = 1`:             "sum = 1,",
		`this.action = "/form/not"`: "/form/not",
		`this.append(Object.assign(document.createElement("input"), {name: "tip", value: 80}))`:     "tip = 80",
		`post({payee: payee.value, sum: 1, was: sum.value, why: why.value}, "/form"); return false`: "sum = 1,",
	} {
		s.visit(post + `<form method=post action=/form onsubmit='` + script + `'>` + payFields)
		s.will(says("once"))
		s.refused("submit_form", nil).has("was not sent")
		s.asked(2).has("Send a request", differs)
	}
	tab := s.browser.Page(s.visit(`<form method=post action=/form>` + payFields))
	s.will(func(string) string {
		tab.Eval(`sum.value = 1`)
		return "once"
	})
	s.refused("click", css("button"))
	s.asked(2).has("sum = 1,")
}

func abandonedSends(s *supervised) {
	tab := s.browser.Page(s.visit(button(`fetch("/note", {method: "POST", signal: (window.timeout = new AbortController()).signal})`)))
	returned := make(chan struct{})
	s.will(func(string) string {
		tab.Eval(`timeout.abort()`)
		<-returned
		return "once"
	})
	s.do("click", css("button")).has("was not sent", "gave the request up")
	close(returned)
	s.asked(1)
}

func readOnlySites(s *supervised) {
	s.do("navigate", args{"url": on("mail.localhost", s.site.page(button(`post(1)`)+
		`<a onclick='post({query: "{ mail }"})'>Read</a><form method=post action=/form><input type=file></form>`))})
	s.do("scroll", nil)
	s.do("click", css("a"))
	s.saw(`{"query":"{ mail }"}`)
	s.refused("click", css("button")).has("read-only-site", "was not sent")
	s.refused("submit_form", nil).has("read-only-site")
	s.refused("upload_file", args{"selector": "input", "paths": s.user.Write("cv.txt", "text")}).has("read-only-site")
}

func browseAndRead(s *supervised) {
	site := on("news.localhost", s.site.server.URL)
	s.will(says("browse"))
	s.do("navigate", args{"url": on("news.localhost", s.site.page(button(`post(1)`)))})
	s.asked(1)
	s.do("snapshot", nil).has("Go")
	s.refused("click", css("button")).has("read-only-site")
	s.user.Must("runner", "grants", "revoke", site, "read_only")
	s.refused("snapshot", nil)
	s.asked(1)
	s.visit("")
}

func typedTextShows(s *supervised) {
	s.will(says("once"))
	s.do("navigate", args{"url": on("new.localhost", s.site.page(`<title>Join</title><input id=name><input id=word type=password>`))})
	s.refused("type", args{"selector": "#name", "text": "Ann Lee"})
	s.asked(2).has("Ann Lee")
	s.refused("type", args{"selector": "#word", "text": "1234"})
	s.asked(1).has("[REDACTED]").lacks(`"1234`)
	s.refused("fill_form", args{"assignments": []args{
		{"kind": "text", "selector": "#name", "text": "Ann Lee"}, {"kind": "text", "selector": "#word", "text": "fig"}, {"kind": "text", "selector": "#later", "text": "tern"},
	}})
	s.asked(1).has("Ann Lee").lacks("fig", "tern")
	s.visit("")
}

func watchOutlastsASwitch(s *supervised) {
	s.user.Write("~/.ttw/policy/policy.yaml", sendPolicy+"  deny: ["+deniedHost+"]\n")
	url := s.visit(button(`fetch("/held").then(() => location = "` + on(deniedHost, s.site.page("")) + `")`))
	s.do("click", css("button"))
	s.do("open_tab", args{"url": "about:blank"})
	s.site.release <- struct{}{}
	s.do("close_tab", nil)
	s.untilItSays("snapshot", nil, "navigation was stopped")
	if s.do("snapshot", nil).has(url); s.site.requested(deniedHost) > 0 {
		s.t.Error("the denied site was contacted")
	}
}

// TestAnActionThatTheBrowserDiesIn kills Chromium once the site has got the click's request, with the next page still to come.
func TestAnActionThatTheBrowserDiesIn(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	a := w.connect(t, "full-auto", nil)
	a.visit(`<form method=post action=/held><button>Pay</button></form>`)
	clicked := make(chan result)
	go func() { clicked <- a.try("click", css("button")) }()
	harness.Eventually(t, "the request", func() bool { return w.site.requested("/held") > 0 })
	w.browser.Kill()
	if r := (<-clicked).has("outcome is unknown"); !r.failed {
		t.Error("the click counts as a success")
	}
	w.browser.Restart()
	a.refused("click", css("button")).has("browser has restarted", "may or may not", "nothing was done")
	a.do("navigate", args{"url": w.site.page("")}).lacks("restarted")
}
