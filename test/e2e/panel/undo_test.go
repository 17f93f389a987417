package panel_test

import (
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

func TestUndoOnACallThatChangedFiles(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.Write("~/.ttw/config.json", `{"preset": "edit"}`)
	d.Write("data/<b>app.db", "rows\n")
	d.claude.Add(d.claude.Shell("ls data"), d.claude.Shell("rm data/*.db; touch a b c d e f"), agents.Say("Tidied."))
	panel := d.openPanel()
	d.useProject(panel)
	sendTask(panel, "Tidy up")
	awaitAnswer(panel, "Tidied")
	panel.WaitText("deleted data/<b>app.db")
	if count := panel.Eval(`document.querySelectorAll(".tool button").length`); count != 1.0 {
		t.Errorf("%v calls have an Undo:\n%s", count, transcript(panel))
	}
	inspect(t, panel, "changed")
	panel.Click(".tool button", "Undo…")
	panel.WaitText("data/<b>app.db (new)")
	if count := panel.Eval(`document.querySelectorAll("#undo li").length`); count != 7.0 || d.Must("ls", "data") != "" {
		t.Errorf("the dialog has %v files, or has not waited", count)
	}
	inspect(t, panel, "undo-dialog")
	panel.Click("#undo label", "data/<b>app.db")
	panel.Click("#undo button", "Undo")
	panel.WaitText("Undone in part.")
	panel.Click(".tool button", "Undo…")
	panel.WaitText("data/<b>app.db (new)")
	panel.Click("#undo button", "Undo")
	panel.WaitText("Undone.")
	if got := d.Must("sh", "-c", "ls; cat data/*"); got != "data\nrows\n" {
		t.Errorf("the project has %q", got)
	}
	inspect(t, panel, "undone")
}
