package browser_test

var debugCases = []func(*agent){consoleMessages, networkRequests, errorsFromBeforeTheAttach}

func consoleMessages(a *agent) {
	a.visit(`<script>console.log("%cHello %s", "color: red", "world", {n: 1, list: "a"}); console.warn("Careful"); console.debug("Detail");
		Promise.reject(new Error("Rejected"))</script><script>missing()</script>`)
	a.do("read_console", nil).has(`[log] Hello world {"n": 1, "list": "a"}`, "[warn] Careful", "[debug] Detail")
	a.do("read_console", args{"level": "error"}).has("missing is not defined", "Rejected").lacks("Careful", "earlier page")
	a.visit(`<script>for (let i = 0; i < 700; i++) console.info("line " + i + ".")</script>`)
	a.do("read_console", args{"limit": 2}).has("Found 500 messages", "line 698.", "line 699.", "last 2").lacks("line 697.")
}

func networkRequests(a *agent) {
	a.visit(`<script>(async () => {
		await fetch("/status/404"); await fetch("/status/503", {method: "PUT"}); await fetch("/redirect?to=/status/201");
		await (await fetch("/api/order", {method: "POST", body: "item=tea"})).text(); note("done") })()</script>`)
	a.saw("done")
	a.do("read_network", args{"status": 4}).has("Found 1 request", "] GET 404 "+a.site.server.URL+"/status/404")
	a.do("read_network", args{"method": "put"}).has("Found 1 request", "PUT 503")
	a.do("read_network", args{"urlPattern": "/status/201"}).has("GET 302", "GET 201")
	id := a.do("read_network", args{"urlPattern": "/api/"}).find(`(?m)^\[(\d+)\] POST 200`)
	a.do("read_network", args{"requestId": id}).has("item=tea", "Content-Type: application/json", `"order_id":"ord_48213"`)
	a.refused("read_network", args{"requestId": "9999"}).has("no request")
}

func errorsFromBeforeTheAttach(a *agent) {
	url := a.site.page(`<img src=/status/410><script>console.error("Broke at start");
		Promise.all([fetch("/status/404"), fetch("/status/500").then(r => r.text())]).then(() => window.done = true)</script><script>throw Error("Thrown at start")</script>`)
	tab := a.browser.Open(url)
	tab.WaitFor("window.done && document.readyState == 'complete'")
	tab.Detach()
	late := a.connect(a.t, "full-auto", nil) // it starts on the tab in front
	late.do("read_console", args{"level": "error"}).has("Broke at start", "Thrown at start")
	late.do("read_network", args{"status": "4"}).has("Found 2 requests", "404 "+a.site.server.URL+"/status/404", "GET 410")
	late.do("read_network", args{"status": "5xx"}).has("Found 1 request", "/status/500", "before attach")
	late.do("close_tab", nil)
}
