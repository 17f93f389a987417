package browser_test

import (
	"strings"
)

// everydayCases are shapes that real pages have.
var everydayCases = []func(*agent){
	typingNeverPressesAButton, aCodeInBoxesIsASecret, clicksThatDoNothingSaySo, aDialogComesFirst, dressedUpFields,
	namesOfSecretsStayReadable, secretsAcrossElementsAreMaskedInPictures, aSandboxedFrameKeepsItsSite, pagesThatDoNotArrive,
	aReloadSendsNoFormAgain, aRowIsKnownByItsNumber, aCardIsKnownByItsFirstWords,
}

func typingNeverPressesAButton(a *agent) {
	a.visit(`<form onsubmit="note('paid'); return false"><input id=zip oninput="this.value.length == 5 && pay.focus()"><button id=pay>Pay</button></form>`)
	a.do("type", args{"selector": "#zip", "text": "12345 6789"}).has("held back", `holds "12345"`)
	a.saw()
	a.do("press_key", args{"key": "Space"})
	a.saw("paid")
}

func aCodeInBoxesIsASecret(a *agent) {
	a.visit(`<div>` + strings.Repeat(`<input maxlength=1 oninput="this.nextElementSibling?.focus()">`, 6) + `</div>
		<p><input id=pw type=password oninput="this.value.length == 3 && plain.focus()"><input id=plain>`)
	a.do("type", args{"selector": "div > :first-child", "text": "481927"}).has("went into 6 fields.").lacks("truncated")
	a.do("type", args{"selector": "#pw", "text": "abcQrstuv"}).has("went into 2 fields.")
	a.do("snapshot", nil).lacks(`value="4"`, `value="7"`, "Qrstuv")
}

func clicksThatDoNothingSaySo(a *agent) {
	a.visit(`<input id=mail onblur="problem.hidden = false"><p id=problem hidden style="height:90px">Not an address</p>
		<p><button id=save onclick="note('saved')">Save</button><label id=agree><input type=checkbox disabled hidden>Agree</label>
		<button id=menu onpointerdown="veil.hidden = false">Menu</button><select><option>A<option id=b>B</select>
		<form action=/form><input id=city required aria-label=City><button id=send>Send</button></form>
		<div id=veil hidden style="position:fixed;inset:0"></div>`)
	a.do("type", args{"selector": "#mail", "text": "x"})
	a.refused("click", css("#save")).has("got no click", "click it again")
	a.saw()
	a.do("click", css("#save"))
	a.refused("click", css("#agree")).has("disabled")
	a.refused("click", css("#b")).has("browser_select_option")
	a.do("click", css("#send")).has("did not submit", `textbox "City"`)
	a.do("press_key", args{"key": "Enter"}).has("did not submit", `textbox "City"`)
	a.do("click", css("#menu"))
	a.saw("saved")
}

func aDialogComesFirst(a *agent) {
	const behind, inFront = `<button onclick="note('behind')">Save</button><p style="height:3000px"></p>`, `<button onclick="note('front')">Save</button>`
	save := args{"role": "button", "name": "Save"}
	a.visit(behind + `<dialog id=d>` + inFront + `<p style="height:2000px"></p></dialog><script>d.showModal()</script>`)
	a.do("snapshot", nil).has("[modal]")
	a.do("click", save)
	a.do("scroll", args{"amount": 70})
	a.do("get_element", css("body")).has("y=8 ")
	a.visit(`<main aria-hidden=true>` + behind + `</main><div role=dialog>` + inFront + `</div>`)
	a.do("click", save)
	a.saw("front", "front")
	a.visit(behind + `<div role=dialog>` + inFront + `</div>`)
	a.refused("click", save).has("ambiguous")
}

func dressedUpFields(a *agent) {
	a.visit(`<body oninput="note(event.target.id)"><div style="position:relative"><input id=floating><label style="position:absolute;inset:0">Name</label></div>
		<input id=late readonly onfocus="this.readOnly = false">`)
	a.do("type", args{"selector": "#floating", "text": "x"})
	a.do("type", args{"selector": "#late", "text": "x"})
	a.saw("floating", "late")
}

func namesOfSecretsStayReadable(a *agent) {
	a.visit(`<label>Token name <input id=a></label><input placeholder="Search by token" value=recent>
		<p><label>API key</label><input value=loose-Zx81><p><label>Пароль <input value=other-Zx81></label><input placeholder="MM / YY" value=12/29>`)
	a.do("type", args{"selector": "#a", "text": "deploy-bot"})
	a.do("snapshot", nil).has("deploy-bot", "recent").lacks("Zx81", "12/29")
}

func secretsAcrossElementsAreMaskedInPictures(a *agent) {
	a.visit(`<style>body { margin: 0 } input, b { all: unset; display: inline-block; vertical-align: top; width: 100px; height: 40px; background: #0f0 } p { margin: 0; height: 40px }</style>
		<p><b>Password:</b> <b>hunter2xyz</b><b> is set</b>
		<p><b>Tr0ub</b><b>4dor&amp;3</b><b> typed</b>
		<p><b><span style="display:contents">Tr0ub4dor&amp;3</span></b> <input type=button value="Tr0ub4dor&amp;3"><b>Plain</b>
		<p><input id=pw type=password>`)
	a.do("type", args{"selector": "#pw", "text": "Tr0ub4dor&3"})
	picture := a.do("screenshot", nil).picture("png")
	for row, cells := range [][]bool{{false, true, false}, {true, true, false}, {true, true, false}} {
		for column, want := range cells {
			if masked := colourAt(picture, column*100+50, row*40+36) != "#00ff00"; masked != want {
				a.t.Errorf("row %d, column %d: masked is %v", row, column, masked)
			}
		}
	}
	a.visit(`<script>onload = () => document.documentElement.remove()</script>`)
	a.do("screenshot", nil)
}

func aSandboxedFrameKeepsItsSite(a *agent) {
	frame := func(host, text string) string {
		return `<iframe sandbox=allow-scripts src="` + on(host, a.site.page(`<script>console.log("`+text+`")</script>`)) + `"></iframe>`
	}
	a.visit(frame(deniedHost, "Private log") + frame("localhost", "Open log"))
	a.untilItSays("read_console", nil, "Open log")
	a.do("snapshot", nil).has("Left out by site policy: 1 frame")
	a.do("read_console", nil).lacks("Private", deniedHost)
}

func pagesThatDoNotArrive(a *agent) {
	a.do("navigate", args{"url": a.site.server.URL + "/status/500"}).has("status 500")
	a.refused("navigate", args{"url": a.site.server.URL + "/status/204"}).has("sent no page")
	a.visit(`<button>Edit</button><script>onbeforeunload = event => event.preventDefault()</script>`)
	a.do("click", css("button"))
	a.do("reload", nil).has("has not been left").lacks("Reloaded")
	a.do("handle_dialog", args{"action": "accept"}).lacks("status")
}

func aReloadSendsNoFormAgain(a *agent) {
	a.visit(`<form method=post action=/form><button name=pay value=5>Pay</button></form>`)
	a.do("submit_form", nil)
	a.refused("reload", nil).has("sent again", "browser_navigate")
	a.do("snapshot", nil).has("Received")
	a.saw("pay=5")
	a.do("go_back", nil)
	a.do("submit_form", nil)
	a.saw("pay=5")
}

func aRowIsKnownByItsNumber(a *agent) {
	a.visit(`<table><tr><td id=n>101<td>Order<td><button onclick="note('deleted')">Delete</button></table><button id=next onclick="n.textContent++">Next</button>`)
	ref := a.ref(`button "Delete"`)
	a.do("click", css("#next"))
	a.refused("click", args{"ref": ref}).has("stale")
	a.saw()
}

func aCardIsKnownByItsFirstWords(a *agent) {
	a.visit(`<div class=card><h3 id=n>Alice</h3><p><button onclick="note('deleted')">Delete</button></div><div class=card id=b><h3>Bob</h3><p><button>Delete</button></div>
		<button id=drop onclick="b.remove()">Drop</button><button id=next onclick="n.textContent='Carol'">Next</button>`)
	ref := a.ref(`button "Delete"`)
	a.do("click", css("#drop"))
	a.do("click", args{"ref": ref})
	a.saw("deleted")
	a.do("click", css("#next"))
	a.refused("click", args{"ref": ref}).has("stale")
	a.saw()
}
