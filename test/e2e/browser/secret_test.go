package browser_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var secretCases = []func(*agent){whatThePersonTypedIsMasked, whatTheAgentTypedIsMasked, debuggingStaysPossible, secretsAreMaskedInPictures}

// readEverything returns all that the reading tools say of the current page.
func (a *agent) readEverything() result {
	a.t.Helper()
	all := a.do("find_element", css("body *"))
	for _, tool := range []string{
		"snapshot", "get_page_context", "read_page_interactive", "read_page_all", "get_selected_text", "extract_links",
		"inspect_form", "validate_form", "read_console", "read_network", "get_tabs", "get_runtime_state",
	} {
		all.text += a.do(tool, nil).text
	}
	return all
}

func whatThePersonTypedIsMasked(a *agent) {
	a.visit(`<form><input id=pw type=password value="attr-Pw-6610"><input autocomplete=one-time-code value=774120>
		<label>CVC <input value=9137></label><input name=apiKey value=plainwords><textarea aria-label="Private key">key-body-771</textarea>
		<input value="4242 4242 4242 4242"><input name=city value=Lisbon></form>
		<button id=show onclick="pw.type = 'text'; pw.select()">Show</button>`)
	secrets := []string{"attr-Pw-6610", "774120", "9137", "plainwords", "key-body-771", "4242 4242"}
	a.readEverything().lacks(secrets...).has("Lisbon")
	a.do("click", css("#show"))
	a.readEverything().lacks(secrets...)
	a.do("get_element", css("#pw")).lacks(secrets...)
	a.do("get_element", css("form")).lacks(secrets...)
	a.refused("wait_for", args{"condition": args{"kind": "value", "selector": "#pw", "value": "attr"}}).has("secret field")
}

func whatTheAgentTypedIsMasked(a *agent) {
	const password = `Tr0ub&dor "x"`
	a.visit(`<form action=/form><input id=pw name=p type=password><button id=echo type=button onclick="
		out.textContent = document.title = 'Got ' + pw.value; console.log(pw.value); alert('Is it ' + pw.value + '?');
		fetch('/api/log?v=' + encodeURIComponent(pw.value), {method: 'POST', body: JSON.stringify({v: pw.value})})">Echo</button></form><p id=out>`)
	all := a.do("type", args{"selector": "#pw", "text": password})
	all.text += a.do("click", css("#echo")).has("Is it [REDACTED]?").text
	all.text += a.do("handle_dialog", args{"action": "accept"}).text
	all.text += a.readEverything().has("Got [REDACTED]").text
	all.text += a.do("read_network", args{"requestId": a.do("read_network", args{"method": "POST"}).find(`\[(\d+)\] POST`)}).text
	all.text += a.do("submit_form", nil).has("/form?p=[REDACTED]").text
	all.lacks("Tr0ub")

	err := filepath.WalkDir(a.user.Path("~/.ttw"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if stored, _ := os.ReadFile(path); strings.Contains(string(stored), "Tr0ub") {
				a.t.Errorf("%s holds the password", path)
			}
		}
		return nil // a service's file may vanish meanwhile
	})
	if err != nil {
		a.t.Fatal(err)
	}
}

func debuggingStaysPossible(a *agent) {
	const commit = "9fceb02d0ae598e95dc970b74767f19372d61af8"
	url := a.site.page(`<input id=pw type=password><p>The admin page of commit ` + commit + ` costs 19.90.
		<button onclick="(async () => { for (const _ of [1, 2]) await (await fetch('/api/in?user=admin&password=' + pw.value,
			{headers: {Authorization: 'Bearer b3arer-Qw81zX'}})).text(); note('done') })()">In</button>`)
	a.do("navigate", args{"url": url + "?page=2&token=qu3ry-Tk55#access_token=fr4g-Tk77"}).has("page=2&token=[REDACTED]").lacks("qu3ry", "fr4g")
	a.do("type", args{"selector": "#pw", "text": "admin"})
	a.do("click", css("button"))
	a.saw("done")
	a.do("snapshot", nil).has("The admin page", commit, "19.90").lacks(`value="admin"`)
	last := a.do("read_network", args{"urlPattern": "/api/", "limit": 1}).has("user=admin&password=[REDACTED]")
	a.do("read_network", args{"requestId": last.find(`\[(\d+)\] GET`)}).
		has("Authorization: Bearer [REDACTED]", "Cookie: session=[REDACTED]", "ord_48213", `"price":"19.90"`).lacks("b3arer", "c00kie", "tok-Hh83")
	a.do("read_network", args{"urlPattern": "password=a"}).has("Found 0 requests")
}

func secretsAreMaskedInPictures(a *agent) {
	const style = `<style>body { margin: 0 } input, p, iframe { all: unset; display: block; width: 300px; height: 40px; background: #0f0 }</style>`
	framed := on("localhost", a.site.page(style+`<input autocomplete=cc-csc value=123>`))
	a.visit(style + `<input id=code autocomplete=one-time-code oninput="echo.textContent = this.value"><p id=echo></p><input value=plain>
		<iframe src="` + framed + `"></iframe><iframe src="` + on(deniedHost, a.site.page("Private")) + `"></iframe>`)
	a.do("type", args{"selector": "#code", "text": "804417"})
	for _, tool := range []string{"screenshot", "take_full_page_screenshot"} {
		picture := a.do(tool, nil).has("Masked in grey: 4 elements").picture("png")
		for row, masked := range []bool{true, true, false, true, true} {
			colours := map[string]bool{}
			for i := range 280 * 30 {
				colours[colourAt(picture, i%280, row*40+3+i/280)] = true
			}
			if blank := len(colours) == 1 && !colours["#00ff00"]; blank != masked {
				a.t.Errorf("%s: row %d has %d colours; should it be masked: %v", tool, row, len(colours), masked)
			}
		}
	}
	a.do("get_element", css("#code")).has("background-color: rgb(0, 255, 0)") // the masks are gone again
}
