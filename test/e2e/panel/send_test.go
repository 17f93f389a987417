package panel_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

// payButton sends by script, and a moment after its click.
const payButton = `document.body.insertAdjacentHTML("beforeend", "<input id=pin type=password value=4821><button id=pay>Pay</button>");
	pay.onclick = () => setTimeout(() => fetch("/api/payments", {method: "POST", body: new URLSearchParams(
		{email: email.value, amount: "500.00", note: "<b>Rent</b> for May\nand June", coupon: "", p: pin.value})}).then((r) => r.text()), 100); 0`

func TestACardShowsWhatThePageWouldSend(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("~/.ttw/policy/policy.yaml", fmt.Sprintf("sites: {allow: [%q]}\n", d.site))
	tab := d.browser.Page(d.site)
	tab.WaitText("Release notes")
	tab.Eval(payButton)
	pay, look := d.tool("click", "selector", "#pay"), d.tool("get_page_context")
	d.claude.Add(d.tool("type", "selector", "#email", "text", "ann@example.com"), pay, look, pay, look, agents.Say("Paid once."))
	panel := d.openPanel()
	sendTask(panel, "Pay the rent")

	panel.WaitText("Send a request")
	card := fmt.Sprint(panel.Eval(`document.querySelector(".approval").innerText`))
	for _, want := range []string{
		"POST " + d.site + "/api/payments", "email ann@example.com", "amount 500.00", "<b>Rent</b>", "p [REDACTED]", "Newsletter", `button "Pay"`, "More answers",
	} {
		if !strings.Contains(card, want) {
			t.Errorf("the card lacks %q:\n%s", want, card)
		}
	}
	if rows := transcript(panel); !strings.Contains(rows, "ann@example.com") {
		t.Errorf("the row hides the typed text:\n%s", rows)
	}
	inspect(t, panel, "send")
	d.wantSubmitted()
	panel.Eval(`document.querySelector(".approval").classList.add("first")`)
	panel.Click(".approval button", "Deny")
	panel.Click(".approval:not(.first) button", "Allow once")
	awaitAnswer(panel, "Paid once.")
	tab.WaitFor(`performance.getEntriesByType("resource").some((entry) => entry.responseStatus === 200 && entry.name.endsWith("payments"))`)
	d.wantSubmitted("ann@example.com")
	if results := fmt.Sprint(d.claude.Results()); !strings.Contains(results, "/api/payments was not sent") {
		t.Errorf("the agent was not told of the denial: %s", results)
	}
}

// saveButton sends a large document and a small request at once.
const saveButton = `document.body.insertAdjacentHTML("beforeend", "<button id=save>Save</button>");
	save.onclick = () => {
		const rows = Array.from({length: 80}, (_, id) => ({id, kind: "contact", email: id == 57 ? email.value : "user" + id + "@example.com"}));
		fetch("/api/book", {method: "PUT", body: JSON.stringify({rows})});
		fetch("/api/jobs?action=reindex", {method: "POST"});
	}; 0`

func TestACardLeadsWithWhatWasTypedAndOffersAReload(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("~/.ttw/policy/policy.yaml", fmt.Sprintf("sites: {allow: [%q]}\n", d.site))
	tab := d.browser.Page(d.site)
	tab.WaitText("Release notes")
	tab.Eval(saveButton)
	d.claude.Add(d.tool("type", "selector", "#email", "text", "ann@example.com"), d.tool("click", "selector", "#save"), agents.Say("Not saved."))
	panel := d.openPanel()
	sendTask(panel, "Add Ann")

	panel.WaitText("Send 2 requests")
	card := fmt.Sprint(panel.Eval(`document.querySelector(".approval").innerText`))
	if !strings.Contains(card, "rows[57].email ann@example.com") || !strings.Contains(card, "/api/jobs") || strings.Contains(card, "user3@") {
		t.Errorf("the card does not show just the typed value and both requests:\n%s", card)
	}
	inspect(t, panel, "large-send")
	panel.Click(".approval summary", "Show the rest")
	panel.WaitText("user3@")
	inspect(t, panel, "large-send-open")
	panel.Click(".approval summary", "More answers")
	inspect(t, panel, "large-send-answers")
	panel.Click(".approval button", "reload the page")
	awaitAnswer(panel, "Not saved.")
	tab.WaitFor(`document.readyState == "complete" && !document.getElementById("save")`)
}
