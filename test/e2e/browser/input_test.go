package browser_test

import (
	"strings"
)

var inputCases = []func(*agent){typing, typingIsReadBack, keys, scrolling, hoverAndDrag, selectOption}

func typing(a *agent) {
	a.visit(`<form action=/form><input id=line value=old onkeydown="window.keys = (window.keys ?? '') + event.code + ' '"></form>
		<input id=mail type=email value=ann><textarea id=area></textarea><div id=rich contenteditable>was <b>here</b></div><input id=day type=date>
		<button id=tell onclick="note([line.value, mail.value, area.value, rich.innerText, day.value].join('|'))">Tell</button>
		<button id=pressed onclick="note(window.keys)">Keys</button>`)
	a.do("type", args{"selector": "#line", "text": "A1"})
	a.do("click", css("#pressed"))
	a.saw("KeyA Digit1 ")

	long := strings.Repeat("word ", 100)
	a.do("type", args{"selector": "#line", "text": " né 東京 🙂\nend", "clear": "false"}).has("Line breaks were dropped").lacks("changed the text")
	a.do("type", args{"selector": "#mail", "text": "@example.test", "clear": false})
	a.do("type", args{"selector": "#area", "text": long + "one\n\ttwo"}).lacks("changed the text")
	a.do("type", args{"selector": "#rich", "text": "up\ndown"}).lacks("changed the text")
	a.do("type", args{"selector": "#day", "text": "2031-02-03"})
	a.refused("type", args{"selector": "#day", "text": "tomorrow"}).has("Write it like")
	a.do("click", css("#tell"))
	a.saw("A1 né 東京 🙂end|ann@example.test|" + long + "one\n\ttwo|up\ndown|2031-02-03")

	a.do("type", args{"selector": "#line", "text": ""})
	a.do("get_element", css("#line")).has(`value: ""`)
}

func typingIsReadBack(a *agent) {
	a.visit(`<input id=short maxlength=3><input id=loud oninput="this.value = this.value.toUpperCase()"><input id=pin type=password maxlength=4>`)
	a.do("type", args{"selector": "#short", "text": "abcdef"}).has("truncated", "maxlength 3", `"abc"`)
	a.do("type", args{"selector": "#loud", "text": "quiet"}).has("changed the text", `"QUIET"`)
	a.do("type", args{"selector": "#pin", "text": "xyzzyx"}).has("truncated", "4 characters").lacks("xyzz")
}

func keys(a *agent) {
	a.visit(`<form action=/form><input name=q id=q><input name=r></form>
		<script>onkeydown = e => e.key == "k" && note([e.ctrlKey, e.shiftKey, e.isTrusted])</script>`)
	a.do("press_key", args{"key": "k", "ctrl": true})
	a.saw("true,false,true")
	a.visit(`<form action=/form><input name=q id=q><input name=r><button>Go</button></form>`)
	a.do("type", args{"selector": "#q", "text": "gone"})
	for _, key := range []string{"Control+A", "Backspace", "x", "tab", "y"} {
		a.do("press_key", args{"key": key})
	}
	a.do("press_key", args{"key": "Enter"}).has("/form?q=x&r=y")
	a.saw("q=x&r=y")
	a.refused("press_key", args{"key": "Entr"}).has(`did you mean "Enter"`)
}

func scrolling(a *agent) {
	url := a.visit(`<div style="height:4000px;width:4000px"></div><p id=end>End</p>`)
	tab := a.browser.Page(url)
	defer tab.Detach()
	a.do("scroll", args{"direction": "up"}).has("Nothing moved")
	a.do("scroll", args{"direction": "down"}).has("y=500")
	a.do("scroll", args{"direction": "right", "amount": 70})
	tab.WaitFor("scrollY == 500 && scrollX == 70")
	a.do("scroll", args{"direction": "up", "selector": "#end"})
	tab.WaitFor("scrollY > 3000")

	a.visit(`<body style="margin:0;overflow:hidden"><main style="height:100vh;overflow:auto" onscroll="note(this.scrollTop)"><p style="height:4000px">`)
	a.do("scroll", args{"amount": 300})
	a.saw("300")
}

func hoverAndDrag(a *agent) {
	a.visit(`<style>#sub { display: none } #menu:hover #sub { display: block } .box { width: 90px; height: 60px; border: 1px solid }</style>
		<div id=menu>Menu <button id=sub onclick="note('sub')">Sub</button></div>
		<div id=card class=box draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
		<div id=knob class=box onmousedown="window.held = true; return false">Knob</div>
		<div id=bin class=box ondragover="return false" ondrop="note(event.dataTransfer.getData('text')); return false" onmouseup="window.held && note('knob')">Bin</div>`)
	a.refused("click", css("#sub")).has("not visible")
	a.do("hover", css("#menu"))
	a.do("click", css("#sub"))
	a.do("drag", args{"source": css("#card"), "destination": css("#bin")})
	a.do("drag", args{"source": css("#knob"), "destination": css("#bin")})
	a.saw("sub", "card", "knob")
}

func selectOption(a *agent) {
	a.visit(`<select id=s onchange="note(this.value)"><option value=a>Apple<option value=b>Banana<option value=c>Cherry<option disabled>Date</select><p id=p>Text`)
	a.do("select_option", args{"selector": "#s", "label": "Banana"}).has(`"Banana"`)
	a.do("select_option", args{"selector": "#s", "value": "c"})
	a.do("select_option", args{"selector": "#s", "index": 0})
	a.refused("select_option", args{"selector": "#s", "label": "Fig"}).has(`"Apple", "Banana"`)
	a.refused("select_option", args{"selector": "#s", "label": "Date"}).has("disabled")
	a.refused("select_option", args{"selector": "#p", "index": 0}).has("not a <select>")
	a.saw("b", "c", "a")
}
