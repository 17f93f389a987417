package browser_test

import (
	"fmt"
)

var targetCases = []func(*agent){
	targetsOfEveryKind, framesAtAnyDepth, shadowRoots, staleRefsAreRefused, unreachableElementsAreRefused, aPageThatMovesGetsNoClick,
	targetsByName,
}

func targetsOfEveryKind(a *agent) {
	a.visit(`<body onclick="note(event.target.id + ' ' + event.isTrusted)">
		<header style="position:sticky;top:0;height:60px;background:#ccc"></header>
		<button id=save>Save</button><button id=draft>Save draft</button><button id=ghost hidden>Save draft</button>
		<div style="height:3000px"></div><div style="height:80px;overflow:auto"><p style="height:500px"></p><button id=far>Far</button></div>`)
	a.do("click", args{"ref": a.ref(`button "Far"`)})
	a.do("click", args{"role": "button", "name": "draft"})
	a.do("click", args{"target": args{"kind": "role", "role": "button", "name": "Save", "exact": true}})
	a.do("click", args{"target": `{"selector": "#far"}`})
	a.saw("far true", "draft true", "save true", "far true")

	a.refused("click", args{"role": "button", "name": "Sav"}).has("ambiguous", "2 elements", `button "Save draft" [ref=`)
	a.refused("click", css("button")).has("ambiguous")
	a.refused("click", css("#none")).has("No element matches", "snapshot")
	a.refused("click", css("#ghost")).has("not visible")
	a.saw()
}

func framesAtAnyDepth(a *agent) {
	field := func(name string) string {
		return fmt.Sprintf(`<input id=i aria-label="%s field" onkeyup="event.key == 'Escape' && note('escape')"><p style="height:400px"></p>
			<button onclick="note('%s ' + i.value + ' ' + event.isTrusted)">%s button</button>`, name, name, name)
	}
	frame := func(url string) string {
		return `<iframe width=500 height=260 style="border:9px solid;padding:7px" src="` + url + `"></iframe>`
	}
	nested := a.site.page(field("nested"))
	cross := on("localhost", a.site.page(field("cross")+frame(nested)+frame(on("localhost", a.site.page(field("inner"))))))
	a.visit(frame(a.site.page(field("same"))) + `<p style="height:1500px"></p>` + frame(cross))
	for _, name := range []string{"same", "cross", "nested", "inner"} {
		a.do("type", args{"ref": a.ref(`textbox "` + name + ` field"`), "text": "hi"})
		a.do("press_key", args{"key": "Escape"}).has(name + " field")
		a.do("click", args{"role": "button", "name": name + " button"})
		a.saw("escape", name+" hi true")
	}
	a.do("get_page_context", nil).has("nested button")

	a.visit(frame(cross) + `<div id=veil style="position:fixed;inset:0"></div>`)
	a.refused("click", args{"role": "button", "name": "cross button"}).has("covered", "veil")
	a.saw()
}

func shadowRoots(a *agent) {
	a.visit(`<div id=plain></div><x-card id=card><span>Slotted</span></x-card><script>
		const fill = (host, mode, html) => Object.assign(host.attachShadow({mode}), {innerHTML: html});
		fill(plain, "open", '<button onclick="note(1)">Open</button>');
		const outer = fill(card, "closed", '<button onclick="note(2)"><slot></slot></button><div></div>');
		fill(outer.lastChild, "closed", '<input id=deep aria-label=Deep oninput="note(this.value)">');
		</script>`)
	a.do("type", args{"selector": "#deep", "text": "x"}) // before any snapshot has found the roots
	a.do("click", args{"ref": a.ref(`button "Open"`)})
	a.do("click", args{"ref": a.ref(`button "Slotted"`)})
	a.saw("x", "1", "2")
}

func staleRefsAreRefused(a *agent) {
	const page = `<ul><li><span id=who>Ann</span> <button onclick="note('remove')">Remove</button></ul>
		<button id=named onclick="note('pay')">Pay 5</button><p id=box><button onclick="note('old')">Redrawn</button></p>
		<button id=shuffle onclick="who.textContent = 'Ben'; named.textContent = 'Pay 500'; box.innerHTML += ''">Shuffle</button>`
	a.visit(page)
	refs := []string{a.ref(`button "Remove"`), a.ref(`button "Pay 5"`), a.ref(`button "Redrawn"`)}
	a.do("click", css("#shuffle"))
	a.do("snapshot", nil)
	for _, ref := range refs {
		a.refused("click", args{"ref": ref}).has("stale", "snapshot")
	}
	before := a.ref(`button "Remove"`)
	a.visit(page)
	a.do("snapshot", nil).lacks("[ref=" + before + "]")
	a.refused("click", args{"ref": before}).has("stale", "snapshot")

	here := a.ref(`button "Remove"`)
	a.do("open_tab", args{"url": a.site.page(page)})
	a.refused("click", args{"ref": here}).has("belongs to tab")
	a.do("close_tab", nil)
	other := a.connect(a.t, "full-auto", nil)
	other.visit(page)
	other.do("snapshot", nil)
	other.refused("click", args{"ref": here}).has("stale")
	other.do("close_tab", nil)
	a.saw()
}

func unreachableElementsAreRefused(a *agent) {
	a.visit(`<body onclick="note(event.target.id)"><fieldset disabled><button id=off>Off</button></fieldset>
		<div role=button id=soft aria-disabled=true>Soft</div><input id=fixed readonly>
		<form id=lone style="display:inline-flex"><button>Send</button></form>
		<p style="position:relative"><button id=under>Under</button><input id=field>
		<span id=consent style="position:absolute;inset:-4px"><b style="display:block;height:100%">We use cookies</b></span></p>`)
	a.refused("click", css("#off")).has("disabled")
	a.refused("click", css("#soft")).has("disabled")
	a.refused("type", args{"selector": "#fixed", "text": "x"}).has("read-only")
	a.refused("type", args{"selector": "#soft", "text": "x"}).has("takes no text")
	a.refused("click", css("#under")).has("covered by", "span#consent", "We use cookies")
	a.refused("type", args{"selector": "#field", "text": "x"}).has("covered by")
	a.refused("click", css("#lone")).has(`would land on button "Send"`) // a submit that the guard was not told of
	a.saw()
}

func aPageThatMovesGetsNoClick(a *agent) {
	a.visit(`<button id=aim onmouseover="trap.hidden = false" onclick="note('aim')">Aim</button>
		<button id=trap hidden style="position:fixed;inset:0;width:100%;height:100%" onclick="note('trap')">Delete all</button>`)
	a.refused("click", css("#aim")).has("held back", "Delete all")
	a.saw()
}

func targetsByName(a *agent) {
	a.visit(`<body onclick="note(event.target.closest('[id]').id)"><h1 id=title>Projects and more</h1>
		<div id=tile style="cursor:pointer"><span>Projects</span></div><button id=star>Star</button><button id=start>Start timer</button>
		<button id=zoom-in><svg width=9 height=9></svg></button><input id=term placeholder=Search><button id=find>Search</button>
		<iframe src="` + a.site.page(`<button onclick="note('framed')">Start</button>`) + `"></iframe>`)
	for _, target := range []args{{"name": "Projects"}, {"role": "button", "name": "Star"}, {"name": "zoom-in"}, {"name": "Start"}} {
		a.do("click", target)
	}
	a.saw("tile", "star", "zoom-in", "framed")
	a.do("type", args{"name": "Search", "text": "tea"}).has(`textbox "Search"`)
	a.do("snapshot", args{"query": "projects"}).find(`(generic "Projects" \[ref=e\d+\] \[clickable\])`)
}
