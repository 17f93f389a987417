package panel_test

import (
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/internal/testkit/terminal"
)

func (d *desk) signalRunner(signal syscall.Signal) {
	d.t.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(d.Read(d.TTW.Path("run", "runner.pid"))))
	if err == nil {
		err = syscall.Kill(pid, signal)
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

func TestEachRecoveryKeepsTheTranscriptAndRepeatsNothing(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("~/.ttw/policy/policy.yaml", "sites:\n  development: ['"+d.site+"']\n")
	hold := agents.NewHold()
	d.claude.Add(
		d.tool("type", "selector", "#email", "text", "me@example.test"),
		agents.Step{Tool: d.tool("click").Tool, Input: map[string]any{"selector": "button"}, Hold: hold},
		agents.Say("Sent while you were away."),
	)
	panel := d.openPanel()
	sendTask(panel, "Subscribe me")
	<-hold.Reached
	d.closePanel()
	hold.Release()
	harness.Eventually(t, "the work to go on", func() bool { return len(d.claude.Results()) == 2 })
	panel = d.openPanel()
	awaitAnswer(panel, "Sent while you were away.")

	lost := func() { panel.WaitFor(`window.sawLoss`) }
	for _, problem := range []struct {
		name  string
		cause func()
	}{
		{"a stopped worker", func() { d.browser.StopWorker(); lost() }},
		{"a killed runner", func() { d.signalRunner(syscall.SIGKILL); lost() }},
		{"a restarted browser", func() { d.browser.Restart(); panel = d.browser.OpenPanel() }},
		{"a disconnect", func() {
			panel.Click("#disconnect", "")
			panel.WaitText("Disconnected")
			inspect(t, panel, "disconnected")
			panel.Click("#reconnect", "")
		}},
	} {
		before := transcript(panel)
		panel.Eval(`window.sawLoss = false; new MutationObserver(() => {
			window.sawLoss ||= document.querySelector("#banner").innerText.startsWith("Connection lost") && !document.querySelector("#banner").hidden
		}).observe(document.querySelector("#banner"), {attributes: true}); 0`)
		problem.cause()
		awaitReady(panel)
		if after := transcript(panel); after != before {
			t.Fatalf("after %s the transcript is\n%s\nand was\n%s", problem.name, after, before)
		}
		d.claude.Add(agents.Say("Still here after " + problem.name + "."))
		sendTask(panel, "Are you there?")
		awaitAnswer(panel, "Still here after "+problem.name)
		d.wantSubmitted("me@example.test")
	}
}

func TestTheBannerGivesTheReasonAndRetries(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	panel := d.openPanel()
	choose(panel, "#mode", "restricted")
	d.useProject(panel) // its answer follows the mode's
	launcher := d.TTW.Path("chrome", "native-host", "ttw-host.sh")
	working := d.Read(launcher)
	d.Write(launcher, "#!/bin/sh\nexit 1\n")
	d.signalRunner(syscall.SIGKILL)
	panel.WaitText("Try 3 of 10")
	panel.WaitFor(`document.querySelector("#banner-reason").innerText.length > 10 && document.querySelector("#send").disabled`)
	inspect(t, panel, "connection-lost")
	d.Write(launcher, working)
	panel.Eval(`document.querySelector("#retry").click()`) // a retry by the clock may hide the button first
	awaitReady(panel)
	if mode := panel.Eval(`document.querySelector("#mode").value`); mode != "restricted" {
		t.Errorf("the mode of the empty session became %v", mode)
	}
}

func TestAHandoffShowsTheSameTurnInBothViews(t *testing.T) {
	d := newDesk(t, chrome.Options{Headed: true})
	d.claude.Add(agents.Say("Hello from the terminal."), d.tool("get_page_context"), agents.Say("This is the newsletter."))
	repl := terminal.Start(t, d.User, "runner")
	repl.Await("/help")
	repl.Line("Say hello")
	repl.Await("Hello from the terminal.")
	repl.Line("/browser")
	repl.Await("Open in Chrome")
	repl.Type(terminal.Enter)

	handoff := d.browser.Page("handoff.html")
	handoff.WaitText("is ready")
	handoff.Eval(`globalThis.old = true; location.reload()`)
	handoff.WaitFor(`!globalThis.old && document.body.innerText.includes("is ready")`)
	inspect(t, handoff, "handoff")
	handoff.Eval(`document.querySelector("#open").click()`)
	panel := d.browser.Page("sidepanel.html")
	awaitAnswer(panel, "Hello from the terminal.")
	harness.Eventually(t, "the handoff page to close", func() bool { return len(d.browser.Targets("page", "handoff.html")) == 0 })

	sendTask(panel, "What is this page?")
	repl.Await("What is this page?")
	repl.Await("Allow once")
	panel.Click(".approval button", "Allow once")
	repl.Await("This is the newsletter.")
	awaitAnswer(panel, "This is the newsletter.")
	requests := d.claude.Requests()
	if last := requests[len(requests)-1]; !strings.Contains(last, "Say hello") || !strings.Contains(last, "Release notes by email") {
		t.Error("the agent lost the terminal's turn, or did not read the tab beside the panel")
	}

	refused := d.browser.Open("ui/handoff.html#not-a-token")
	refused.WaitText("malformed")
	inspect(t, refused, "handoff-refused")
}
