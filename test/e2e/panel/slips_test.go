package panel_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// clickTwice clicks a button, and once a condition holds clicks the same spot again: as the second half
// of a double click if count is 2, else as a click of its own.
func clickTwice(page *chrome.Page, selector, between string, count int) {
	find := fmt.Sprintf(`[...document.querySelectorAll(%q)].find(e => e.checkVisibility() && !e.disabled)`, selector)
	page.WaitFor(find)
	at, _ := page.Eval(`{ const b = ` + find + `.getBoundingClientRect(); ({x: b.x + b.width / 2, y: b.y + b.height / 2}) }`).(map[string]any)
	click := func(count int) {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			page.Call("Input.dispatchMouseEvent", chrome.Params{"type": kind, "x": at["x"], "y": at["y"], "button": "left", "clickCount": count}, nil)
		}
	}
	click(1)
	page.WaitFor(between)
	click(count)
}

// stopTheClock keeps the page's timers from firing until resume, so that a busy machine cannot outlast a short pause.
func stopTheClock(page *chrome.Page) (resume func()) {
	page.Eval(`globalThis.realTimeout = setTimeout; globalThis.held = []; setTimeout = (run) => { held.push(run) }; 0`)
	return func() { page.Eval(`setTimeout = realTimeout; held.forEach(run => run())`) }
}

func pressArrow(page *chrome.Page, key string) {
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		page.Call("Input.dispatchKeyEvent", chrome.Params{
			"type": kind, "key": key, "code": key, "windowsVirtualKeyCode": map[string]int{"ArrowUp": 38, "ArrowDown": 40}[key],
		}, nil)
	}
}

func awaitBox(panel *chrome.Page, text string) {
	panel.WaitFor(fmt.Sprintf(`document.querySelector("#message").value === %q`, text))
}

func (d *desk) closePanel() {
	d.t.Helper()
	d.browser.TogglePanel()
	harness.Eventually(d.t, "the panel to close", func() bool { return len(d.browser.Targets("page", "sidepanel.html")) == 0 })
}

func (d *desk) lastRequest() string {
	requests := d.claude.Requests()
	return requests[len(requests)-1]
}

// holdTurn scripts an answer that stays open until it is released.
func (d *desk) holdTurn(text string) *agents.Hold {
	hold := agents.NewHold()
	d.claude.Add(agents.Step{Text: text, Hold: hold})
	return hold
}

func TestNoSlipLosesATaskATurnOrTheAgentsMemory(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	panel := d.openPanel()

	t.Log("an unsent task outlives the panel")
	panel.Type("Remember the word plum")
	d.closePanel()
	panel = d.openPanel()
	awaitBox(panel, "Remember the word plum")

	t.Log("a double click on Send stops nothing")
	hold := d.holdTurn("I will remember it, to the very end.")
	clickTwice(panel, "#send", `document.querySelector("#send").hidden`, 2)
	<-hold.Reached

	t.Log("Enter during a turn queues, and the message goes even with the panel closed")
	d.claude.Add(agents.Say("Both noted."))
	for _, message := range []string{"And pear", "And fig"} {
		sendTask(panel, message)
		awaitBox(panel, "")
	}
	panel.WaitText("Queued")
	panel.Type("A third")
	inspect(t, panel, "queued")
	d.closePanel()
	hold.Release()
	harness.Eventually(t, "the queued message to be sent", func() bool { return strings.Contains(d.lastRequest(), `And pear\n\nAnd fig`) })
	panel = d.openPanel()
	awaitAnswer(panel, "Both noted.")
	if text := transcript(panel); !strings.Contains(text, "very end") || strings.Contains(text, "Stopped") {
		t.Errorf("the first turn was stopped:\n%s", text)
	}

	t.Log("Down and Up on Agent and Workspace change nothing")
	for selector, note := range map[string]string{"#agent": "Codex was not found", "#workspace": "no memory of this conversation"} {
		panel.Eval(fmt.Sprintf(`document.querySelector(%q).focus()`, selector))
		pressArrow(panel, "ArrowDown")
		panel.WaitText(note)
		inspect(t, panel, "other-"+selector[1:])
		if selector == "#workspace" {
			panel.Press("Escape") // the next entry asks for a folder
		} else {
			panel.Eval(`document.querySelector("#send").click()`) // nor does a message to an agent that is missing
		}
		pressArrow(panel, "ArrowUp")
		panel.WaitFor(fmt.Sprintf(`!document.body.innerText.includes(%q)`, note))
	}
	hold = d.holdTurn("This answer is about to be stopped.")
	sendTask(panel, "")
	if <-hold.Reached; !strings.Contains(d.lastRequest(), "word plum") {
		t.Error("the agent lost its memory")
	}

	t.Log("Stop gives a queued message back")
	awaitBox(panel, "")
	sendTask(panel, "Never mind")
	panel.WaitText("Queued")
	awaitBox(panel, "")
	panel.Click("#stop", "")
	awaitBox(panel, "Never mind")
	awaitReady(panel)

	t.Log("New session asks about a running turn")
	hold = d.holdTurn("Finished in the background.")
	sendTask(panel, "")
	<-hold.Reached
	panel.Click("#new-session", "")
	panel.WaitText("still running")
	inspect(t, panel, "new-session")
	// A dialog reports that it has closed only with the next frame, and a click before that counts too.
	if panel.Eval(`(async () => {
		await document.querySelector("#leave button[value='']").click();
		const closed = !document.querySelector("#leave").open;
		document.querySelector("#new-session").click();
		return closed && document.querySelector("#leave").open })()`) != true {
		t.Fatal("New session, right after Cancel, did not ask again")
	}
	panel.Click("#leave button", "Cancel")
	panel.Click("#new-session", "")
	panel.Click("#leave button", "Let it go on")
	panel.WaitText("What should the agent do?")
	d.useProject(panel)
	panel.Click("#show-history", "")
	panel.Click("#sessions .session", "Working")
	hold.Release()
	awaitAnswer(panel, "Finished in the background.")

	t.Log("another workspace takes effect with the next message")
	choose(panel, "#workspace", "")
	panel.Press("Escape")
	panel.Eval(fmt.Sprintf(`document.querySelector("#workspace").add(new Option("", %q))`, d.Project))
	choose(panel, "#workspace", d.Project)
	hold = d.holdTurn("This one is stopped for a new session.")
	sendTask(panel, "Start afresh")
	if <-hold.Reached; strings.Contains(d.lastRequest(), "word plum") || !strings.Contains(d.lastRequest(), d.Project) {
		t.Error("the agent did not start in the other workspace")
	}
	panel.Click("#new-session", "")
	panel.Click("#leave button", "Stop it")
	panel.WaitText("What should the agent do?")
	panel.Click("#show-history", "")
	panel.Click("#sessions .session", "word plum")
	panel.WaitFor(`document.querySelector("#timeline").innerText.endsWith("Stopped.")`)
}

func TestAClickCountsOnlyForWhatWasUnderThePointer(t *testing.T) {
	d := newDesk(t, chrome.Options{Headed: true})
	d.Write(".env", "COLOUR=marmalade\n")
	panel := d.openPanel()
	d.useProject(panel)
	awaitNotifications := func(want float64) {
		harness.Eventually(t, fmt.Sprint(want, " notifications"), func() bool {
			return d.browser.InWorker(`chrome.notifications.getAll().then(all => Object.keys(all).length)`) == want
		})
	}

	t.Log("a notification shows only while the panel does not")
	d.claude.Add(agents.Call("Write", "file_path", d.Path("first.txt"), "content", "1"))
	sendTask(panel, "Write the first")
	panel.WaitText("first.txt")
	panel.WaitFor(`document.querySelector(".approval")`)
	d.closePanel()
	awaitNotifications(1)
	panel = d.browser.OpenPanel()
	awaitNotifications(0)

	t.Log("two sessions wait, and a second click does not answer the next card")
	panel.Click("#new-session", "")
	panel.Click("#leave button", "Let it go on")
	awaitReady(panel)
	d.claude.Add(agents.Call("Write", "file_path", d.Path("second.txt"), "content", "2"))
	sendTask(panel, "Write the second")
	panel.WaitText("Request 1 of 2")
	awaitNotifications(0)
	inspect(t, panel, "two-cards")
	panel.Click("#show-history", "")
	panel.WaitFor(`document.querySelector("#sessions").innerText.split("Waiting for your answer").length === 3`)
	panel.Press("Escape")
	panel.Click("#next-approval", "")
	panel.WaitText("Request 2 of 2")
	panel.WaitFor(`document.querySelector(".approval:not([hidden]) button:enabled")`)
	resume := stopTheClock(panel)
	clickTwice(panel, ".approval button[value=once]", `document.querySelectorAll(".approval").length === 1`, 1)
	resume()
	awaitAnswer(panel, "done")
	panel.Click(".approval button", "Deny")
	harness.Eventually(t, "the first to be denied", func() bool { return strings.Contains(d.lastRequest(), "the user denied") })

	t.Log("a double click on Allow once is one click")
	d.claude.Add(d.claude.Shell("cat .env"), agents.Say("Blocked."))
	sendTask(panel, "Show the env file")
	awaitAnswer(panel, "Blocked.")
	clickTwice(panel, ".tool.denied button", "true", 2)
	panel.WaitText("Allowed once")

	t.Log("grants appear on an open options page, and two clicks revoke one")
	options := d.browser.Open("ui/options.html")
	options.WaitText("None yet")
	d.Write("~/.ttw/policy/grants.json", `{"version": 1, "read": ["https://a.test", "https://b.test", "https://c.test"]}`)
	clickTwice(options, "#grants button", `document.querySelectorAll("#grants button:enabled").length === 2`, 2)
	resume = stopTheClock(options)
	clickTwice(options, "#grants button", `document.querySelectorAll("#grants button").length === 1`, 1)
	resume()
	if left := d.Must("runner", "grants"); strings.Contains(left, "b.test") || !strings.Contains(left, "c.test") {
		t.Errorf("the grants are %s", left)
	}
	if panel.Eval(`document.querySelector("#error").hidden`) != true {
		t.Errorf("the panel shows an error:\n%s", panel.Text())
	}
}
