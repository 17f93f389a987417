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

	save(options, "#cliPath", elsewhere)
	panel.WaitFor(`document.querySelector("#agent-note").hidden`)
	if written := options.Eval(`chrome.storage.local.get(["profileName", "pairing"]).then(JSON.stringify)`); written != "{}" {
		t.Errorf("saving cliPath also wrote %v, which drops the link", written)
	}
	d.claude.Add(agents.Say("Found by its path."))
	sendTask(panel, "Hello")
	awaitAnswer(panel, "Found by its path.")

	save(options, "#profileName", "work")
	options.WaitText("as the profile work.")

	save(options, "#pairing", "not a code")
	if options.Eval(`document.querySelector("#pairing").validity.valid || document.querySelector("#saved").innerText !== ""`) != false {
		t.Error("a pairing code that is none was saved")
	}
	d.Write("~/.ttw/config.json", fmt.Sprintf(`{"webSocket": {"port": %d}}`, freePort(t)))
	save(options, "#pairing", regexp.MustCompile(`ws://\S+`).FindString(d.Must("runner", "pair")))
	options.WaitText("by WebSocket, as the profile work.")
	awaitAnswer(panel, "Found by its path.")

	d.browser.Open("ui/options.html").WaitFor(fmt.Sprintf(`document.querySelector("#cliPath").value === %q`, elsewhere))
}
