package browser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

var batchCases = []func(*agent){batchesRunInOrder, batchesStopAtAFailure, batchesAreCheckedFirst, batchesShareOneResult}

func step(tool string, arguments args) args {
	return args{"tool": "browser_" + tool, "arguments": arguments}
}

func steps(all ...args) args { return args{"steps": all} }

func batchesRunInOrder(a *agent) {
	late := strings.Replace(renaming, "box.showModal()", "setTimeout(() => box.showModal(), 700)", 1)
	a.do("batch", steps(
		step("navigate", args{"url": a.site.page(late)}),
		step("click", args{"name": "Rename"}),
		step("type", args{"name": "New name", "text": "Cart"}),
		args{"tool": "mcp__ttw__browser_click", "arguments": args{"name": "Save"}},
	)).has(`2. Clicked button "Rename"`, `4. Clicked button "Save"`, "~ text: Cart").lacks("dialog")
	a.saw("Cart")

	a.visit(`<input oninput="setTimeout(() => send.disabled = false, 700)"><button id=send disabled onclick="note('sent')">Send</button>`)
	a.do("batch", steps(step("type", args{"selector": "input", "text": "x"}), step("click", args{"ref": a.ref(`button "Send"`)})))
	a.saw("sent")
}

func batchesStopAtAFailure(a *agent) {
	a.visit(`<button id=one onclick="note('one'); this.after('Begun')">One</button><button id=two onclick="note('two')">Two</button>`)
	a.refused("batch", steps(
		step("click", css("#one")), step("navigate", args{"url": on(deniedHost, a.site.page("Private"))}), step("click", css("#two")),
	)).has("step 2 failed", "Step 1 was done", "Step 3 was not tried", "denied by policy (rule denied-site)", "Begun")
	a.refused("batch", steps(step("execute_js", args{"code": "note('script')"}), step("click", css("#two")))).has("script-page")
	a.visit(`<form><input required><button>Send</button></form><button id=two onclick="note('two')">Two</button>`)
	a.refused("batch", steps(step("click", args{"name": "Send"}), step("click", css("#two")))).has("did not submit the form")
	a.saw("one")
}

func batchesAreCheckedFirst(a *agent) {
	a.visit(`<button onclick="note('clicked')">Go</button>`)
	click := step("click", css("button"))
	for want, rest := range map[string][]args{
		`argument "text" is missing`: {step("type", css("input"))},
		"browser_click":              {step("clik", nil)},
		"cannot hold another":        {step("batch", steps(click))},
		"one picture":                {step("screenshot", nil), step("screenshot", nil)},
		"at most 50 steps":           slices.Repeat([]args{click}, 50),
	} {
		a.refused("batch", steps(append([]args{click}, rest...)...)).has(want, "othing was done")
	}
	a.saw()
}

func batchesShareOneResult(a *agent) {
	a.visit(`<input type=password oninput="document.title = this.value">` + tableOf(400))
	read := step("snapshot", args{"maxElements": 500})
	all := a.try("batch", steps(step("type", args{"selector": "input", "text": "oak-Pipit-82"}), step("screenshot", nil), read, read, read))
	all.has("Member 100", "cursor").lacks("Pipit").picture("png")
	if opened, closed := strings.Count(all.text, "<untrusted-page-content>"), strings.Count(all.text, "</untrusted-page-content>"); opened != closed {
		a.t.Errorf("%d fences are opened, and %d closed", opened, closed)
	}
}

// TestABatchStopsAtADeniedRequest has the request come only after its step has returned.
func TestABatchStopsAtADeniedRequest(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	a := w.connect(t, "interactive", func(question string) string {
		return map[bool]string{true: "deny", false: "session"}[strings.Contains(question, "DELETE")]
	})
	a.visit(`<button onclick="setTimeout(() => fetch('/api/rows', {method: 'DELETE'}).catch(() => next.hidden = false), 800)">Delete</button>
		<button id=next hidden onclick="this.after('Went on')">Next</button>`)
	a.refused("batch", steps(step("click", args{"name": "Delete"}), step("click", args{"name": "Next"}))).has("DELETE", "was not sent")
	a.do("snapshot", nil).lacks("Went on")
	if n := w.site.requested("/api/rows"); n > 0 {
		t.Errorf("the server got %d requests", n)
	}
}
