package browser_test

var dialogCases = []func(*agent){dialogsOfAClick, dialogsOfATimerOrLoad, dialogsOnLeaving}

func dialogsOfAClick(a *agent) {
	frame := on("localhost", a.site.page(`<button id=framed onclick="note(confirm('From a frame?'))">Framed</button>`))
	a.visit(`<button id=ask onclick="note(confirm('Really?')); note(prompt('Who?', 'nobody'))">Ask</button><iframe src="` + frame + `"></iframe>`)
	a.do("handle_dialog", args{"action": "inspect"}).has("No dialog is open")
	a.refused("handle_dialog", args{"action": "accept"}).has("no dialog is open")

	a.do("click", css("#ask")).has("confirm", "Really?", "browser_handle_dialog")
	for _, tool := range []string{"snapshot", "screenshot", "reload"} {
		a.refused(tool, nil).has("confirm", "Really?")
	}
	a.refused("click", css("#ask")).has("Really?")
	a.do("get_runtime_state", nil).has("dialog: confirm")
	a.do("handle_dialog", args{"action": "inspect"}).has("Really?")
	a.do("handle_dialog", args{"action": "dismiss"}).has("dismissed", "prompt", "Who?")
	a.do("handle_dialog", args{"action": "accept", "promptText": "Ada"})
	a.saw("false", "Ada")

	a.do("click", css("#framed")).has("From a frame?")
	a.do("handle_dialog", args{"action": "accept"})
	a.saw("true")

	a.visit(`<input type=checkbox onchange="confirm('Keep it?')">`)
	a.do("click", css("input")).has("Keep it?")
	a.do("handle_dialog", args{"action": "accept"}).has("The page changed") // the click's effect is told once it is over
}

func dialogsOfATimerOrLoad(a *agent) {
	a.do("navigate", args{"url": a.site.page(`<script>alert("On load")</script><button onclick="setTimeout(alert, 300, 'Later')">Arm</button>`)}).has("On load")
	a.do("handle_dialog", args{"action": "accept"})
	a.do("click", css("button"))
	a.refused("wait_for", args{"condition": args{"kind": "text", "text": "never"}, "timeout": 25_000}).has("alert", "Later").lacks("timed out")
	a.do("handle_dialog", args{"action": "accept"})
	a.do("snapshot", nil).has(`button "Arm"`)
}

func dialogsOnLeaving(a *agent) {
	next := a.site.page(`<h1>Left</h1>`)
	a.visit(`<button>Edit</button><script>onbeforeunload = e => e.preventDefault()</script>`)
	a.do("click", css("button"))
	a.do("navigate", args{"url": next}).has("beforeunload")
	a.do("handle_dialog", args{"action": "dismiss"})
	a.do("snapshot", nil).has(`button "Edit"`)
	a.do("navigate", args{"url": next}).has("beforeunload")
	a.do("handle_dialog", args{"action": "accept"}).has("now at " + next)
}
