package session_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/runner/session"
)

func TestREPLTakesCallsBackEvenAfterARestart(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/.ttw/config.json", `{"preset": "edit"}`)
	user.Write("notes.txt", "mine\n")
	claude := agents.Setup(t, user, "claude")
	claude.Add(claude.Shell("rm notes.txt"), claude.Shell("ls"), claude.Shell("cat > other.txt <<'END'\nnew\nEND"), agents.Say("Tidied."))
	contains(t, user.Feed("Tidy up\n/undo\nn\n", "runner").Stdout, "-new", "other.txt", "Take this call back?", "Show the whole turn (2 calls)")

	user.StopServices()
	user.Write("other.txt", "edited\n")
	contains(t, user.Feed("/resume\n1\n/undo turn\ny\n", "runner").Stdout, "+mine", "Take this turn back?", "Undone in part. Left alone: other.txt (edited since)")
	if got := user.Read("notes.txt") + user.Read("other.txt"); got != "mine\nedited\n" {
		t.Errorf("the files hold %q", got)
	}
	user.Write("other.txt", "new\n")
	contains(t, user.Feed("/resume\n1\n/undo\ny\n/undo\n", "runner").Stdout, "Undone.", "no call of this session has changes")

	claude.Add(agents.Say("Noted."))
	user.Feed("/resume\n1\nGo on\n", "runner")
	contains(t, strings.Join(claude.Requests(), ""), "the user took back your call")
}

func TestAnEditWhileACardWaitsIsThePersons(t *testing.T) {
	user, claude := setup(t, "claude")
	user.Write("notes.txt", "mine\n")
	claude.Add(claude.Shell(deferred("refused.txt")), claude.Shell(deferred("notes.txt")), agents.Say("Done."))
	p := startProgram(t, user)
	turn := p.prompt("Tidy up")
	for _, answer := range []string{"deny_once", "allow_once"} {
		card := p.request()
		user.Write(answer+".txt", "mine\n")
		p.answer(card, answer)
	}
	p.end(turn, "completed")
	rows := p.ofKind(session.KindTool)
	if changes := rows[1].Tool.Changes; rows[0].Tool.Changes != nil || changes == nil || !slices.Equal(changes.Files, []string{"changed notes.txt"}) {
		t.Fatalf("the rows have %+v and %+v", rows[0].Tool.Changes, changes)
	}

	p.call("session.set", object{"workspace": t.TempDir()})
	p.call("undo", object{"entryId": rows[1].ID})
	if got := user.Read("notes.txt") + user.Read("deny_once.txt") + user.Read("allow_once.txt"); got != "mine\nmine\nmine\n" {
		t.Errorf("the files hold %q", got)
	}
}
