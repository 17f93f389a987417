package panel_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

// grantSite answers the card that is due with "this site for this session".
func grantSite(panel *chrome.Page) { panel.Click(".approval button[value=session]", "") }

func awaitSubmitCard(panel *chrome.Page) {
	panel.WaitFor(`document.querySelector(".approval")?.innerText.includes('button "Subscribe"')`)
}

func TestATaskFillsAFormAndSubmitsOnlyWhenApproved(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("notes.txt", "first\n")
	d.Must("git", "add", ".")
	d.Must("git", "commit", "-qm", "Add notes")
	d.Write("notes.txt", "edited\n")
	d.claude.Add(
		d.claude.Shell("git status"),
		d.claude.Shell("git reset --hard"),
		d.tool("type", "selector", "#email", "text", "me@example.test"),
		d.tool("click", "selector", "button"),
		agents.Say("You turned that down, so the form is **not sent**."),
		d.tool("click", "selector", "button"),
		d.tool("screenshot"),
		agents.Say("Subscribed:\n\n- the address is `me@example.test`\n- your edits are untouched"),
	)
	panel := d.openPanel()
	d.useProject(panel)
	inspect(t, panel, "welcome")

	sendTask(panel, "Clean up the repo, then subscribe me@example.test")
	panel.WaitFor(`document.querySelector(".approval")`)
	inspect(t, panel, "site-approval")
	grantSite(panel)
	awaitSubmitCard(panel)
	if card := fmt.Sprint(panel.Eval(`document.querySelector(".approval").innerText`)); !strings.Contains(card, d.site) || !strings.Contains(card, "Why") {
		t.Errorf("the card lacks the site or the reason:\n%s", card)
	}
	inspect(t, panel, "submit-approval")
	panel.Call("Emulation.setEmulatedMedia", chrome.Params{"features": []chrome.Params{{"name": "prefers-color-scheme", "value": "light"}}}, nil)
	panel.Call("Emulation.setDeviceMetricsOverride", chrome.Params{"width": 420, "height": 930, "deviceScaleFactor": 2, "mobile": false}, nil)
	panel.Call("Input.dispatchMouseEvent", chrome.Params{"type": "mouseMoved", "x": 2, "y": 2}, nil)
	saveScreenshot(t, panel, "readme") // for docs/images/panel.png
	panel.Call("Emulation.clearDeviceMetricsOverride", nil, nil)
	d.wantSubmitted()
	panel.Click(".approval button", "Deny")
	awaitAnswer(panel, "not sent")
	d.wantSubmitted()
	if got := d.Read("notes.txt"); got != "edited\n" || panel.Eval(`!!document.querySelector(".tool.denied .verdict.deny")`) != true {
		t.Errorf("the reset was not denied: the file holds %q, and the panel shows\n%s", got, transcript(panel))
	}

	sendTask(panel, "Go on, send it")
	awaitSubmitCard(panel)
	panel.Click(".approval button", "Allow once")
	panel.WaitFor(`document.querySelector(".tool img")?.naturalWidth > 0 || document.querySelector(".approval button[value=session]")`)
	if panel.Eval(`!!document.querySelector(".approval")`) == true { // reading is a grant of its own
		grantSite(panel)
	}
	awaitAnswer(panel, "untouched")
	d.wantSubmitted("me@example.test")
	panel.WaitFor(`document.querySelector(".tool img").naturalWidth > 0 && document.querySelectorAll(".assistant li").length === 2`)
	inspect(t, panel, "answer")

	options := d.browser.Open("ui/options.html")
	options.WaitText(d.site)
	inspect(t, options, "options")
	const grants = `document.querySelectorAll("#grants button").length`
	for left, _ := options.Eval(grants).(float64); left > 0; left-- {
		options.Click("#grants button", "Revoke")
		options.WaitFor(fmt.Sprint(grants, " === ", left-1))
	}
	options.WaitText("None yet")
}

func TestAllowOnceStopAndPastSessions(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write(".env", "COLOUR=marmalade\n")
	hold, long := agents.NewHold(), d.claude.Shell("cat .env; echo "+strings.Repeat("and so on ", 30)+"to its end")
	d.claude.Add(
		long, agents.Say("The guard blocked that."),
		long, long, agents.Say("Once only."),
		agents.Step{Text: "A long answer that never ends", Hold: hold},
		agents.Say("A fresh start."),
	)
	panel := d.openPanel()
	d.useProject(panel)
	sendTask(panel, "Show me the env file")
	awaitAnswer(panel, "blocked that")
	if panel.Eval(`{ const e = document.querySelector(".call"); e.innerText.endsWith("to its end") && e.scrollWidth <= e.clientWidth }`) != true {
		t.Error("Allow once is offered for a call that is not shown whole")
	}
	inspect(t, panel, "blocked")
	panel.Click(".tool.denied button", "Allow once")
	panel.WaitText("Allowed once")
	sendTask(panel, "Try again")
	awaitAnswer(panel, "Once only")
	if results := d.claude.Results(); strings.Count(strings.Join(results, " "), "marmalade") != 1 || !strings.Contains(results[1], "marmalade") {
		t.Errorf("only the second try should have run: %q", results)
	}

	sendTask(panel, "Talk at length")
	<-hold.Reached
	inspect(t, panel, "working")
	panel.Click("#stop", "")
	awaitReady(panel)

	panel.Click("#new-session", "")
	panel.WaitText("What should the agent do?")
	awaitReady(panel)
	choose(panel, "#mode", "restricted")
	sendTask(panel, "Begin again")
	awaitAnswer(panel, "A fresh start")
	if mode := panel.Eval(`document.querySelector("#mode").value`); mode != "restricted" {
		t.Errorf("the mode is %v", mode)
	}
	panel.Click("#show-history", "")
	panel.WaitText("Past sessions")
	inspect(t, panel, "history")
	panel.Click("#sessions .session", "Show me the env file")
	panel.WaitText("Once only")
}

func TestKeyboardAloneAndTextStaysText(t *testing.T) {
	const markup = `<img src=x onerror="document.title='hacked'"><b id=bold>b</b>`
	d := newDesk(t, chrome.Options{})
	d.claude.Add(
		d.tool("type", "selector", "#email", "text", markup),
		d.claude.Shell("echo '"+markup+"'"),
		agents.Say(markup+"\n\n![remote]("+d.site+"/x.png) [link](javascript:alert(1)) "+strings.Repeat("wide", 60)+" The end."),
	)
	panel := d.openPanel()
	d.browser.InWorker(fmt.Sprintf(`chrome.tabs.query({active: true}).then(([tab]) => chrome.storage.session.set(
		{menuContext: {windowId: tab.windowId, tabId: tab.id, title: tab.title, url: tab.url, selection: %q}}))`, markup))
	panel.WaitText("Selection: <img")
	inspect(t, panel, "selection")

	panel.Type(markup) // the task box has the focus from the start
	panel.Press("Enter")
	panel.WaitFor(`document.querySelector(".approval button:enabled")`)
	if focus := panel.Eval(`document.activeElement.id`); focus != "message" {
		t.Errorf("the card took the focus from the task box: it is on %q", focus)
	}
	for presses := 0; panel.Eval(`document.activeElement.matches(".approval button[value=once]")`) != true; presses++ {
		if presses > 30 {
			t.Fatal("Tab does not reach the card")
		}
		panel.Press("Tab")
	}
	panel.Press("Enter")
	awaitAnswer(panel, "The end.")
	panel.Eval(`document.querySelectorAll("details").forEach(d => d.open = true)`)
	if live := panel.Eval(`document.querySelectorAll("#timeline img, #bold, [href^=javascript]").length`); live != 0.0 || strings.Count(transcript(panel), markup) < 3 {
		t.Errorf("%v elements came from text:\n%s", live, panel.Eval(`document.querySelector("#timeline").innerHTML`))
	}
	inspect(t, panel, "markup")
}

func TestALongCallLeavesItsButtonsInSightAndReadsInOrder(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.claude.Add(agents.Call("Write", "file_path", d.Path("notes\u202etxt.sh"), "content", strings.Repeat("a line\n", 400)))
	panel := d.openPanel()
	d.useProject(panel)
	sendTask(panel, "Write it")
	panel.WaitFor(`document.querySelector(".approval")`)
	if panel.Eval(`document.querySelector(".approval .buttons").getBoundingClientRect().bottom <= document.querySelector("#approvals").getBoundingClientRect().bottom`) != true {
		t.Error("the buttons are out of sight")
	}
	if text := panel.Text(); strings.Contains(text, "\u202e") || strings.Count(text, "notes\ufffdtxt.sh") != 2 {
		t.Errorf("the call and its card must show the reordering mark:\n%.600s", text)
	}
	inspect(t, panel, "long-approval")
}

func TestFirstRunSaysWhatToDo(t *testing.T) {
	d := newDesk(t, chrome.Options{NoHost: true})
	panel := d.browser.OpenPanel()
	panel.WaitText("runner setup")
	inspect(t, panel, "first-run")
	d.Must("runner", "setup")
	panel.Eval(`document.querySelector("#check-again").click()`) // a retry may hide the button first
	awaitReady(panel)
	if report := d.Run("runner", "doctor"); report.Code != 0 {
		t.Errorf("the doctor finds a broken hop: %s", report)
	}
}
