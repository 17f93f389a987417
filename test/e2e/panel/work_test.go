package panel_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

type object = map[string]any

// awaitTexts waits until the visible elements that match a selector have just these texts.
func awaitTexts(panel *chrome.Page, selector string, texts ...string) {
	panel.WaitFor(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent).join("|") === %q`,
		selector, strings.Join(texts, "|")))
}

func (d *desk) lastResult() string {
	results := d.claude.Results()
	return results[len(results)-1]
}

func TestThePanelShowsTheWork(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("~/.claude/settings.json", `{"env": {"CLAUDE_CODE_ENABLE_TODO_TOOLS": "1"}, "permissions": {"ask": ["Edit", "Write"]}}`)
	panel := d.openPanel()
	d.useProject(panel)
	for _, scene := range []struct {
		name string
		play func(*testing.T, *desk, *chrome.Page)
	}{
		{"edits", edits},
		{"to-dos and /clear", todosAndClear},
		{"questions and a plan", questionsAndPlan},
		{"a request after the turn", lateRequest},
		{"the New Tab page", newTabPage},
		{"two windows", twoWindows},
	} {
		t.Log(scene.name)
		newSession(panel)
		scene.play(t, d, panel)
	}
}

func edits(t *testing.T, d *desk, panel *chrome.Page) {
	d.Write("src/cart.js", "// Prices are in cents.\n\nconst SHIPPING = 499;\n\nexport function total(items) {\n"+
		"  const sum = items.reduce((all, item) => all + item.price, 0);\n  return sum;\n}\n")
	cart := d.Path("src/cart.js")
	d.claude.Add(
		agents.Call("Read", "file_path", cart),
		agents.Call("Edit", "file_path", cart, "old_string", "return sum;", "new_string", "return sum + SHIPPING; // <b>"),
		agents.Call("Write", "file_path", cart, "content", "// Prices are in cents.\n"),
		agents.Call("Write", "file_path", d.Path("long.txt"), "content", strings.Repeat("One more line of a long file.\n", 300)),
	)
	sendTask(panel, "Add shipping to the total")
	awaitTexts(panel, ".approval :is(.file, .place, ins, del)", "src/cart.js", "Line 4", "  return sum;", "  return sum + SHIPPING; // <b>")
	awaitTexts(panel, ".tool.running .verdict", "waiting for you")
	inspect(t, panel, "edit-card")
	panel.Click(".approval button", "Allow once")
	awaitTexts(panel, ".tool.done :is(ins, del)", "  return sum;", "  return sum + SHIPPING; // <b>")
	wantIn(t, transcript(panel), "allowed by you")

	t.Log("a write shows what it would remove")
	panel.WaitFor(`document.querySelectorAll(".approval del").length === 7 && !document.querySelector(".approval ins")`)
	panel.Click(".approval button", "Deny")
	awaitTexts(panel, ".tool.denied .verdict", "denied by you")

	t.Log("a large card leaves the conversation in view, and Esc on it stops the turn")
	awaitTexts(panel, ".approval .file", "long.txt (new)")
	panel.WaitFor(`document.querySelector("#scroller").clientHeight > document.querySelector("main").clientHeight / 4`)
	inspect(t, panel, "large-card")
	panel.Click(".approval ins", "")
	panel.Press("Escape")
	awaitAnswer(panel, "Stopped.")
	awaitTexts(panel, ".verdict", "allowed · read-path", "allowed by you", "denied by you", "stopped")
	inspect(t, panel, "edits")
}

func todosAndClear(t *testing.T, d *desk, panel *chrome.Page) {
	for _, subject := range []string{"Read the cart's code", "Add shipping", "Ask about tax", "Run the tests"} {
		d.claude.Add(agents.Call("TaskCreate", "subject", subject, "description", subject))
	}
	for id, status := range map[string]string{"1": "completed", "2": "in_progress", "3": "deleted"} {
		d.claude.Add(agents.Call("TaskUpdate", "taskId", id, "status", status))
	}
	d.claude.Add(agents.Say("I am on it."))
	sendTask(panel, "Work through the walrus list")
	awaitAnswer(panel, "I am on it.")
	awaitTexts(panel, "#todos li", "Done: Read the cart's code", "Doing: Add shipping", "To do: Run the tests")
	awaitTexts(panel, ".tool")
	inspect(t, panel, "todos")

	sendTask(panel, "/clear")
	awaitAnswer(panel, "no longer remembers")
	awaitTexts(panel, "#todos li")
	d.claude.Add(agents.Say("Which list?"))
	sendTask(panel, "Go on")
	awaitAnswer(panel, "Which list?")
	if strings.Contains(d.lastRequest(), "walrus") {
		t.Error("after /clear the model is still told of the earlier turn")
	}
}

func question(text string, multiple bool, labels ...string) object {
	var options []object
	for _, label := range labels {
		options = append(options, object{"label": label, "description": "What the shop would get with " + label})
	}
	return object{"question": text, "header": "Choice", "multiSelect": multiple, "options": options}
}

func questionsAndPlan(t *testing.T, d *desk, panel *chrome.Page) {
	d.claude.Add(
		agents.Call("AskUserQuestion", "questions", []object{
			question("Which carrier?", false, "Post", "Courier"), question("Which countries?", true, "France", "Spain", "Italy"),
		}),
		agents.Call("AskUserQuestion", "questions", []object{question("Free above 50?", false, "Yes", "No")}),
		agents.Call("EnterPlanMode"),
		agents.Step{From: func([]string) agents.Step {
			file := regexp.MustCompile(`/[^\s"]+/\.claude/plans/[\w-]+\.md`).FindString(d.lastRequest())
			return agents.Call("Write", "file_path", file, "content", "## Shipping\n\n1. Add a **flat rate**.\n2. Test it.\n")
		}},
		agents.Call("ExitPlanMode"), agents.Say("Under way."),
	)
	sendTask(panel, "Plan the shipping")
	panel.Click(".question label", "Courier")
	inspect(t, panel, "question")
	panel.Click(".question button", "Answer")
	panel.Click(".question label", "France")
	panel.Click(".question label", "Italy")
	panel.Click(".question input[placeholder]", "")
	panel.Type("Malta")
	panel.Click(".question button", "Answer")
	panel.WaitText("Free above 50?")
	wantIn(t, d.lastResult(), `"Which carrier?"="Courier"`, `"Which countries?"="France, Italy, Malta"`)
	panel.Click(".question button", "Skip")
	awaitTexts(panel, ".tool .reply", "Courier", "France, Italy, Malta")

	panel.Click(".approval button", "Allow once") // the draft, as this user's settings ask about every write
	panel.WaitText("Go ahead with the plan?")
	awaitTexts(panel, ".assistant strong", "flat rate")
	inspect(t, panel, "plan")
	panel.Click(".approval button", "Go ahead")
	awaitAnswer(panel, "Under way.")
	wantIn(t, fmt.Sprint(d.claude.Results()), "has not answered", "approved your plan")
	if times := panel.Eval(`document.querySelector("#timeline").textContent.split("flat rate").length - 1`); times != 1.0 {
		t.Errorf("the plan is there %v times:\n%s", times, transcript(panel))
	}
}

func lateRequest(t *testing.T, d *desk, panel *chrome.Page) {
	tab := d.browser.Page(d.site)
	tab.Eval(`email.onclick = () => { new Promise((go) => { globalThis.go = go }).then(() => fetch("/autosave", {method: "POST", body: "draft"})) }; 0`)
	d.claude.Add(d.tool("click", "selector", "#email"), d.tool("click", "selector", "#email"), agents.Say("Clicked."))
	sendTask(panel, "Click the field")
	panel.Click(".approval button[value=session]", "")
	awaitAnswer(panel, "Clicked.")
	tab.Eval(`go()`)
	panel.Click(".approval button", "Deny")
	awaitTexts(panel, ".verdict", "allowed by you", "allowed earlier", "denied by you")
	awaitTexts(panel, ".tool.denied .call", "POST "+d.site+"/autosave")
	inspect(t, panel, "late-request")

	t.Log("and so does one that policy blocks")
	d.Write("~/.ttw/policy/policy.yaml", fmt.Sprintf("sites: {read_only: [%q]}\n", d.site))
	harness.Eventually(t, "the guard to read the policy", func() bool { return strings.Contains(d.Run("ttw-guard", "status").Stdout, "user ") })
	tab.Eval(`fetch("/purge", {method: "DELETE"}).catch(() => {})`)
	panel.WaitText("blocked · read-only-site")
	wantIn(t, transcript(panel), "DELETE "+d.site+"/purge")
	d.wantSubmitted()
	d.Write("~/.ttw/policy/policy.yaml", "{}")
}

func newTabPage(t *testing.T, d *desk, panel *chrome.Page) {
	panel.WaitText("Summarise this page")
	tab := d.browser.InWorker(`chrome.tabs.create({}).then(({id}) => id)`)
	panel.WaitText("This tab shows no web page")
	awaitTexts(panel, "#examples button")
	inspect(t, panel, "new-tab")
	d.claude.Add(d.tool("get_page_context"), agents.Say("Nothing here."))
	sendTask(panel, "What is on this page?")
	awaitAnswer(panel, "Nothing here.")
	if told := d.lastResult() + transcript(panel); strings.Contains(told, "Serve the files") || !strings.Contains(told, "New Tab") {
		t.Errorf("the hint does not fit the page: %s", told)
	}
	d.browser.InWorker(fmt.Sprintf(`chrome.tabs.remove(%.0f)`, tab))
}

func twoWindows(t *testing.T, d *desk, first *chrome.Page) {
	d.claude.Add(agents.Say("One."), agents.Say("Two."))
	sendTask(first, "In the first window")
	awaitAnswer(first, "One.")
	window := d.browser.InWorker(fmt.Sprintf(`chrome.windows.create({url: %q}).then(({id}) => id)`, d.site))
	second := d.browser.OpenPanelIn(first, window)
	awaitWelcome(second)
	sendTask(second, "In the second window")
	awaitAnswer(second, "Two.")

	t.Log("a reopened panel shows its own window's session")
	first.Eval(`globalThis.old = true; location.reload()`)
	first.WaitFor(`!globalThis.old`)
	awaitTexts(first, ".user", "In the first window")

	t.Log("with one session in both, a stopped message goes back to the box that it came from")
	second.Click("#show-history", "")
	second.Click("#sessions .session", "In the first window")
	awaitTexts(second, ".user", "In the first window")
	for _, pair := range [][2]*chrome.Page{{first, second}, {second, first}} {
		writer, other := pair[0], pair[1]
		hold := d.holdTurn("This answer is about to be stopped.")
		sendTask(writer, "Take your time")
		<-hold.Reached
		awaitBox(writer, "")
		sendTask(writer, "Mine")
		other.WaitText("Queued")
		awaitBox(writer, "")
		other.Click("#stop", "")
		awaitBox(writer, "Mine")
		awaitReady(other)
		awaitBox(other, "")
		writer.Eval(`document.querySelector("#message").value = ""`)
	}
}
