package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// shop says "Saved" only if every step of a session has had its effect. Its arguments are the addresses of a frame and a pop-up.
const shop = `<script>const did = new Set(); onmessage = (event) => did.add(event.data)</script>
	<form onsubmit="did.add(mail.value + ' ' + pw.value + ' ' + size.value + ' ' + gift.checked); this.hidden = true; return false">
		<label>Email <input id=mail></label><label>Password <input id=pw type=password></label>
		<select id=size aria-label=Size><option>S<option value=m>Medium</select><label><input id=gift type=checkbox hidden> Gift</label><button>Sign in</button>
	</form>
	<input placeholder=Filter onkeyup="did.add(this.value + (event.key == 'Enter' ? '!' : ''))">
	<table><tr><td>Tea<td><button>Delete</button><tr><td>Jam<td><button onclick="did.add(confirm('Sure?') && prompt('Why?'))">Delete</button></table>
	<div style="cursor:pointer" ondblclick="did.add('opened')">Say "hi" \ 100%%</div>
	<input type=file hidden id=picker onchange="did.add(this.files[0].name)"><button onclick="picker.click()">Attach</button>
	<div draggable=true>Card</div><div id=done style="height:40px" ondragover="event.preventDefault()" ondrop="did.add('dropped')"></div>
	<iframe src="%s"></iframe><button onclick="window.open('%s')">Connect</button><a href=/file/report.csv>Report</a>
	<button onclick="out.textContent = ['ann@example.test oak-Pipit-82 m true', 'ja!', 'stale', 'opened', 'plan.txt', 'dropped', 'framed', 'connected']
		.every((each) => did.has(each)) ? 'Saved' : 'Not saved'">Save</button><p id=out></p>`

func TestAnExportedTestRunsUnderPlaywright(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	a := w.connect(t, "full-auto", nil)
	a.refused("export_test", nil).has("no steps")
	frame := on("localhost", w.site.page(`<button onclick="parent.postMessage('framed', '*')">Agree</button>`))
	popup := w.site.page(`<button onclick="opener.postMessage('connected', '*'); window.close()">Allow</button>`)
	url := a.visit(fmt.Sprintf(shop, frame, popup))
	w.user.Write("files/plan.txt", "plan")
	a.refused("click", css("#none"))
	a.refused("fill_form", args{"assignments": []args{
		{"kind": "text", "name": "Email", "text": "ann@example.test"}, {"kind": "option", "name": "Size", "label": "Huge"},
	}})
	a.do("batch", steps(
		step("fill_form", args{"assignments": []args{
			{"kind": "text", "name": "Password", "text": "oak-Pipit-82"},
			{"kind": "option", "name": "Size", "value": "m"}, {"kind": "checked", "name": "Gift", "checked": true},
		}}),
		step("submit_form", args{"wait": args{"kind": "element", "selector": "form", "state": "hidden"}}),
		step("type", args{"name": "Filter", "text": "j\na"}), step("press_key", args{"key": "Enter"}),
		step("wait_for", args{"condition": args{"kind": "value", "name": "Filter", "value": "ja"}}),
		step("wait_for", args{"condition": args{"kind": "text", "text": "Tea | Delete Jam"}}),
		step("wait_for", args{"condition": args{"kind": "text", "selector": "td", "text": "Jam", "match": "equals"}}),
		step("wait_for", args{"condition": args{"kind": "text", "text": "Sign in", "state": "hidden"}}),
		step("click", css("tr + tr button")),
		step("handle_dialog", args{"action": "accept"}), step("handle_dialog", args{"action": "accept", "promptText": "stale"}),
	))
	a.do("batch", steps(
		step("click", args{"name": `Say "hi"`, "clickCount": 2}),
		step("upload_file", args{"role": "button", "name": "Attach", "paths": "files/plan.txt"}),
		step("drag", args{"source": args{"name": "Card"}, "destination": css("#done")}),
		step("click", args{"name": "Agree"}),
		step("click", args{"name": "Report"}), step("wait_for_download", nil),
	))
	a.do("batch", steps(
		step("click", args{"name": "Connect"}), step("switch_tab", args{"urlPattern": popup}), step("click", args{"name": "Allow"}),
		step("click", args{"name": "Save"}), step("wait_for", args{"condition": args{"kind": "text", "text": "Saved"}}),
	))
	exported := a.do("export_test", args{"title": "an order is saved"}).
		has(`getByRole("row").filter({ hasText: "Jam" }).getByRole("button", { name: "Delete" })`, "environment: TEST_PASSWORD.").
		lacks("Pipit", "#none", "incomplete", `j\na`)
	code := exported.find(`(?s)content>\n(.*)\n</untrusted`)
	a.do("export_test", args{"last": 2, "clear": true}).has(`goto("`+url, `"Save"`).lacks("Connect")
	a.refused("export_test", nil).has("no steps")
	a.do("type", args{"name": "Filter", "text": strings.Repeat("long ", 5000)})
	a.do("click", args{"name": "Save"})
	a.refused("export_test", args{"clear": true}).has("do not fit")
	a.do("export_test", args{"last": 1}).has(`"Save"`)
	w.browser.Close()

	// The second test is the same one, on a shop that has lost its drop handler.
	broken := w.site.page(strings.Replace(fmt.Sprintf(shop, frame, popup), "did.add('dropped')", "", 1))
	w.user.Write("sound.spec.js", code)
	w.user.Write("broken.spec.js", strings.Replace(code, url, broken, 1))
	w.user.Write("playwright.config.js", fmt.Sprintf(
		`module.exports = { timeout: 90000, workers: 1, use: { launchOptions: { executablePath: %q } } };`, harness.Tool(t, "chromium")))
	if err := os.Symlink(filepath.Join(harness.Root(), "node_modules"), w.user.Path("node_modules")); err != nil {
		t.Fatal(err)
	}
	w.user.Env = append(w.user.Env, "TEST_PASSWORD=oak-Pipit-82", "FORCE_COLOR=0")
	playwright := harness.Tool(t, "playwright")
	if run := w.user.Run(playwright, "test", "sound"); run.Code != 0 || !strings.Contains(run.Stdout, "1 passed") {
		t.Errorf("the test fails on the sound app: %s\n%s", run, code)
	}
	if run := w.user.Run(playwright, "test", "broken"); run.Code == 0 || !strings.Contains(run.Stdout, "Not saved") {
		t.Errorf("the test does not fail at its assertion on the broken app: %s", run)
	}
}
