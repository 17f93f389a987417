package panel_test

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// watchActivity collects, for [activities], all that the line under the transcript says from now on.
func watchActivity(panel *chrome.Page) {
	panel.Eval(`{ const line = document.querySelector("#working"), said = globalThis.said = []
		new MutationObserver(() => said.push(line.textContent)).observe(line, {childList: true}) }`)
}

func activities(panel *chrome.Page) string { return fmt.Sprint(panel.Eval(`said.join("\n")`)) }

func setMode(panel *chrome.Page, mode, promise string) {
	choose(panel, "#mode", mode)
	panel.WaitFor(fmt.Sprintf(`document.querySelector("#promise").textContent.includes(%q)`, promise))
}

// startInBackground has the agent run a command that ends once a file is in the project, and writes its process id beside that.
func (d *desk) startInBackground(panel *chrome.Page, file string) {
	command := fmt.Sprintf("echo $$ > %[1]s.pid; until [ -e %[1]s ]; do sleep 0.1; done", file)
	d.claude.Add(agents.Call("Bash", "command", command, "run_in_background", true), agents.Say("Waiting for "+file+"."))
	sendTask(panel, "Watch for "+file)
	awaitAnswer(panel, "Waiting for "+file+".")
}

func TestThePanelTellsTheTruthAboutATurn(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	panel := d.openPanel()
	d.useProject(panel)
	for _, scene := range []struct {
		name string
		play func(*testing.T, *desk, *chrome.Page)
	}{
		{"a turn that the agent begins", ownTurn},
		{"retries", retries},
		{"a one-time approval is for one session", passForOneSession},
		{"a new agent program", newAgentProgram},
		{"a renamed profile", renamedProfile},
		{"a frozen runner", frozenRunner},
	} {
		t.Log(scene.name)
		scene.play(t, d, panel)
		newSession(panel)
	}
}

func ownTurn(t *testing.T, d *desk, panel *chrome.Page) {
	setMode(panel, "full-auto", "without asking")
	d.startInBackground(panel, "built")
	hold := d.holdTurn("The build is done, and there is more to say")
	d.Write("built", "")
	<-hold.Reached
	panel.WaitText("Working…")
	panel.WaitFor(`document.querySelector("#settings").disabled`)
	panel.Click("#message", "")
	panel.Press("Escape")
	awaitAnswer(panel, "Stopped.")
	wantIn(t, transcript(panel), "The build is done")

	d.startInBackground(panel, "tested")
	var pid int
	harness.Eventually(t, "the command to start", func() bool {
		text, _ := os.ReadFile(d.Path("tested.pid"))
		_, err := fmt.Sscan(string(text), &pid)
		return err == nil
	})
	setMode(panel, "restricted", "blocks")
	panel.WaitText("background commands have been ended")
	harness.Eventually(t, "the command to end with its mode", func() bool { return syscall.Kill(pid, 0) != nil })
	d.claude.Add(agents.Say("I remember."))
	sendTask(panel, "Go on")
	awaitAnswer(panel, "I remember.")
	wantIn(t, d.lastRequest(), "Watch for built")

	setMode(panel, "full-auto", "without asking")
	newSession(panel)
	panel.WaitText("asks you before a risky one")
	if mode := panel.Eval(`document.querySelector("#mode").value`); mode != "interactive" {
		t.Errorf("after full-auto a new session is %v", mode)
	}
	d.claude.Add(agents.Say("Hello."))
	sendTask(panel, "Hello")
	awaitAnswer(panel, "Hello.")
}

func retries(t *testing.T, d *desk, panel *chrome.Page) {
	dropped, late := agents.NewHold(), agents.NewHold()
	d.claude.Add(
		agents.Step{Text: "Discard these words, as the stream breaks before the others", Hold: dropped, Drop: true},
		agents.Step{Status: http.StatusUnauthorized}, agents.Step{Status: http.StatusTooManyRequests},
		agents.Step{Tool: "Bash", Input: map[string]any{"command": "ls"}, Hold: late}, agents.Say("The whole answer."),
	)
	watchActivity(panel)
	sendTask(panel, "Answer me")
	panel.WaitText("Discard these words")
	dropped.Release()
	<-late.Reached
	panel.WaitText("rate limit")
	inspect(t, panel, "retrying")
	late.Release()
	awaitAnswer(panel, "The whole answer.")
	wantIn(t, activities(panel), "connection to the model broke", "refuses the login or key (401)", "(429). Trying again (2 of", "…\nWorking…")
	if text := transcript(panel); strings.Contains(text, "Discard these") || !strings.Contains(text, "was discarded") {
		t.Errorf("the transcript is\n%s", text)
	}
}

func passForOneSession(t *testing.T, d *desk, panel *chrome.Page) {
	d.Write(".env", "COLOUR=marmalade\n")
	try := func(task string) (ran bool) {
		d.claude.Add(d.claude.Shell("cat .env"), agents.Say(task+": done."))
		sendTask(panel, task)
		awaitAnswer(panel, task+": done.")
		results := d.claude.Results()
		return strings.Contains(results[len(results)-1], "marmalade")
	}
	try("Read the colour")
	panel.Click(".tool button", "Allow once")
	panel.WaitText("Ask the agent to try it again")
	newSession(panel)
	if try("Borrow the one-time approval") {
		t.Error("another session has spent the one-time approval")
	}
	panel.Click("#show-history", "")
	panel.Click("#sessions button", "Read the colour")
	awaitAnswer(panel, "Ask the agent to try it again")
	if !try("Try again") {
		t.Error("the one-time approval did not work in its own session")
	}
	if text := transcript(panel); strings.Contains(text, "Ask the agent to try") || !strings.Contains(text, "it has run since") {
		t.Errorf("after its use the transcript is\n%s", text)
	}
}

func newAgentProgram(t *testing.T, d *desk, panel *chrome.Page) {
	d.claude.Add(agents.Say("From the usual one."), agents.Say("From the other one."))
	sendTask(panel, "Remember the walrus")
	awaitAnswer(panel, "From the usual one.")
	d.browser.InWorker(fmt.Sprintf(`chrome.storage.local.set({cliPath: %q})`, d.wrapClaude("~/other/claude", "~/other/key")))
	sendTask(panel, "Who answers now?")
	awaitAnswer(panel, "From the other one.")
	wantIn(t, d.Read("~/other/key")+d.lastRequest(), "dummy", "walrus")
}

func renamedProfile(t *testing.T, d *desk, panel *chrome.Page) {
	d.claude.Add(d.tool("get_page_context"), agents.Say("Read it."))
	sendTask(panel, "Read this page")
	panel.WaitFor(`document.querySelector(".approval")`)
	d.browser.InWorker(`chrome.storage.local.set({profileName: "work"})`)
	harness.Eventually(t, "the new name", func() bool { return d.browser.Link()["profile"] == "work" })
	panel.Click(".approval button", "Allow once")
	awaitAnswer(panel, "Read it.")
	results := d.claude.Results()
	wantIn(t, results[len(results)-1], "Release notes by email")
}

const mcpCall = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"browser_get_tabs","arguments":{}}}
`

// callByMCP makes one call through `runner mcp`, and returns its answer.
func (d *desk) callByMCP() string {
	d.t.Helper()
	cmd := d.Command("runner", "mcp")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		d.t.Fatal(err)
	}
	defer func() { _, _ = cmd.Cancel(), cmd.Wait() }()
	defer time.AfterFunc(harness.Timeout, func() { _ = cmd.Cancel() }).Stop()
	fmt.Fprint(in, mcpCall)
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if strings.Contains(lines.Text(), `"id":2`) {
			return lines.Text()
		}
	}
	return "no answer"
}

func frozenRunner(t *testing.T, d *desk, panel *chrome.Page) {
	asked := len(d.claude.Requests())
	waiting := make(chan harness.Result, 1)
	go func() { waiting <- d.Run("runner", "tool", "browser_get_page_context") }()
	panel.WaitFor(`document.querySelector(".approval")`)
	d.signalRunner(syscall.SIGSTOP)
	t.Cleanup(func() { d.signalRunner(syscall.SIGCONT) })

	sendTask(panel, "Pay the bill")
	panel.WaitText("Sending…")
	program := make(chan harness.Result, 1)
	go func() { program <- d.Run("runner", "--mode", "rpc") }()
	wantIn(t, d.callByMCP(), "does not answer, so nothing was done", "runner stop")
	wantIn(t, (<-program).Stderr, "stopped answering")
	wantIn(t, (<-waiting).Stderr, "outcome is unknown")
	panel.WaitText("The runner did not answer")
	panel.WaitText("did not confirm your task")
	inspect(t, panel, "frozen-runner")
	d.signalRunner(syscall.SIGCONT)

	awaitReady(panel)
	awaitBox(panel, "Pay the bill")
	d.claude.Add(agents.Say("Paid."))
	panel.Click("#send", "")
	awaitAnswer(panel, "Paid.")
	if times := strings.Count(transcript(panel), "Pay the bill"); times != 1 || len(d.claude.Requests()) != asked+1 {
		t.Errorf("the task is there %d times, and the model was asked %d times", times, len(d.claude.Requests())-asked)
	}
}
