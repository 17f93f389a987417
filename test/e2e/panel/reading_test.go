package panel_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

const report = `Three requests failed:

| Method | Status | Address | Why it failed | Time |
|---|---|---|---|---|
| POST | 500 | /api/v2/orders/checkout/confirmation | The basket was empty when the order was placed | 1204 ms |
| DELETE | 403 | /api/session | No permission | 12 ms |

Ada Lovelace
12 Long Road
London`

// brokenWords lists the words in the table's cells that are drawn on more than one line.
const brokenWords = `[...document.querySelectorAll("td, th")].flatMap(cell => [...cell.textContent.matchAll(/(?<!\S)\w+/g)].filter(word => {
	const range = new Range();
	range.setStart(cell.firstChild, word.index);
	range.setEnd(cell.firstChild, word.index + word[0].length);
	return range.getClientRects().length > 1;
})).join()`

func TestAnswersReadWellInANarrowPanel(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("~/.ttw/policy/policy.yaml", "sites:\n  development: ['"+d.site+"']\n")
	d.claude.Add(d.tool("click", "selector", "#missing"), d.claude.Shell("ls no-such-folder"), agents.Say(report))
	panel := d.openPanel()
	d.useProject(panel)
	sendTask(panel, "Which requests are failing?")
	awaitAnswer(panel, "London")
	inspect(t, panel, "table")
	for _, width := range []int{400, 320} {
		setWidth(panel, width)
		if broken := panel.Eval(brokenWords); broken != "" {
			t.Errorf("at %d px these words are broken: %v", width, broken)
		}
	}
	for _, want := range []string{"Lovelace\n12 Long Road\nLondon", "No such file or directory", `matches`} {
		if text := transcript(panel); !strings.Contains(text, want) {
			t.Errorf("want %q in\n%s", want, text)
		}
	}

	t.Log("a selection outlives streaming, in a finished part and in the paragraph that grows")
	for round, selected := range []string{`querySelector("p")`, `querySelector(":scope > :last-child > p:last-child")`} {
		var text strings.Builder
		for n := range 30 {
			fmt.Fprintf(&text, "Paragraph %02d.%d %s\n\n", n, round, strings.Repeat("goes on ", 30))
		}
		hold := agents.NewHold()
		// The hold comes halfway through the long paragraph.
		long := "The long one " + strings.Repeat("and more ", 40) + "\n\n"
		d.claude.Add(agents.Step{Text: text.String() + long + text.String(), Hold: hold, Pace: 5 * time.Millisecond})
		sendTask(panel, "Go on")
		panel.WaitFor(`document.querySelector("[aria-busy=true]").innerText.includes("The long one and more")`)
		before := panel.Eval(`{ const text = document.querySelector("[aria-busy=true]").` + selected + `.firstChild;
			getSelection().setBaseAndExtent(text, 0, text, 12); getSelection().toString() }`)
		hold.Release()
		awaitReady(panel)
		if after := panel.Eval(`getSelection().toString()`); after != before || before == "" {
			t.Errorf("the selection was %q, and is %q", before, after)
		}
		if shown := strings.Count(transcript(panel), fmt.Sprintf(".%d goes on", round)); shown != 60 {
			t.Errorf("%d of 60 paragraphs are shown", shown)
		}
	}

	t.Log("in a short panel a long card keeps its buttons in sight")
	panel.Call("Emulation.setDeviceMetricsOverride", chrome.Params{"width": 320, "height": 440, "deviceScaleFactor": 0, "mobile": false}, nil)
	d.claude.Add(agents.Call("Write", "file_path", d.Path(strings.Repeat("deep/", 30)+"notes.txt"), "content", strings.Repeat("a line\n", 400)))
	sendTask(panel, "Write it")
	panel.WaitFor(`document.querySelector(".approval button:enabled")`)
	if panel.Eval(`[...document.querySelectorAll(".approval .answer")].every(button => {
		const box = button.getBoundingClientRect();
		return document.elementFromPoint(box.x + 9, box.bottom - 2) === button;
	})`) != true {
		t.Error("a button is out of sight")
	}
	saveScreenshot(t, panel, "short")
}
