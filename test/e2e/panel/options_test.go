package panel_test

import (
	"fmt"
	"net"
	"os"
	"regexp"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

func save(options *chrome.Page, field, value string) {
	options.Click(field, "")
	options.Eval(`document.activeElement.select()`)
	options.Type(value)
	options.Click("#settings button", "Save")
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func TestSavedOptionsTakeEffect(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	elsewhere := d.Path("~/elsewhere")
	if err := os.Rename(d.claude.Program, elsewhere); err != nil {
		t.Fatal(err)
	}
	panel := d.openPanel()
	panel.WaitText("Claude Code was not found")
	options := d.browser.Open("ui/options.html")
	options.WaitText("by native messaging")

	second := d.browser.Open("ui/options.html")
	second.WaitText("by native messaging")
	options.Call("Page.bringToFront", nil, nil)
	for path, why := range map[string]string{
		"~/missing": "There is nothing at", d.Project: "is a folder", "claude": "not a full path", d.Write("~/text", ""): "not a program",
	} {
		save(options, "#cliPath", path)
		options.WaitText(why)
		options.WaitText("Nothing was saved")
	}
	inspect(t, options, "options-refused")
	save(options, "#cliPath", "~/elsewhere")
	panel.WaitFor(`document.querySelector("#agent-note").hidden`)
	if written := options.Eval(`chrome.storage.local.get(["profileName", "pairing"]).then(JSON.stringify)`); written != "{}" {
		t.Errorf("saving cliPath also wrote %v, which drops the link", written)
	}
	d.claude.Add(agents.Say("Found by its path."))
	sendTask(panel, "Hello")
	awaitAnswer(panel, "Found by its path.")

	// The second tab was opened before cliPath was saved, and must not take it back.
	second.Call("Page.bringToFront", nil, nil)
	save(second, "#profileName", "work")
	options.Call("Page.bringToFront", nil, nil)
	options.WaitText("as the profile work.")
	options.WaitFor(`document.querySelector("#profileName").value === "work"`)

	other := chrome.Start(t, d.User, chrome.Options{Profile: "other"})
	theirs := other.Open("ui/options.html")
	theirs.WaitText("by native messaging")
	save(theirs, "#profileName", "Work")
	theirs.WaitText("Another browser profile is connected as Work")
	other.InWorker(`chrome.storage.local.set({profileName: "work"})`) // as if saved with no runner to ask
	theirs.WaitText("as the profile work-2.")
	other.Close()

	save(options, "#pairing", "not a code")
	options.WaitText("This is no pairing code")
	d.Write("~/.ttw/config.json", fmt.Sprintf(`{"webSocket": {"port": %d}}`, freePort(t)))
	code := regexp.MustCompile(`ws://\S+`).FindString(d.Must("runner", "pair"))
	save(options, "#pairing", code[:len(code)-8]+"MISTYPED")
	options.WaitText("Is this one mistyped?")
	save(options, "#pairing", code)
	options.WaitText("by WebSocket, as the profile work.")
	panel.Click("#disconnect", "")
	options.WaitText("You disconnected")
	save(options, "#pairing", code)
	options.WaitText("by WebSocket, as the profile work.")
	awaitAnswer(panel, "Found by its path.")

	d.browser.Open("ui/options.html").WaitFor(fmt.Sprintf(`document.querySelector("#cliPath").value === %q`, "~/elsewhere"))

	d.Must("runner", "pair", "--revoke")
	panel.WaitText("The pairing code was revoked")
}
