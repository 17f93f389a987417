package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/runner/session"
)

func TestCodexsEditsAndTodosShowAndClearForgetsThem(t *testing.T) {
	user, codex := setup(t, "codex")
	user.Env = append(user.Env, codexWithoutSandbox)
	user.Write("~/.codex/config.toml", user.Read("~/.codex/config.toml")+"\n[tools.update_plan]\nenabled = true\n")
	user.Write("notes.txt", "one\ntwo\nthree\n")
	patch := "*** Begin Patch\n*** Update File: notes.txt\n@@\n-two\n+2\n*** Add File: new.txt\n+fresh\n*** End Patch"
	codex.Add(
		agents.Script(`text(await tools.update_plan({plan: [{step: "Edit the notes", status: "in_progress"}]}))`),
		agents.Script(fmt.Sprintf("text(await tools.apply_patch(%q))", patch)),
		codex.Shell(asked),
	)
	p := startProgram(t, user, "--agent", "codex", "--no-browser")
	turn := p.prompt("edit the walrus")
	p.answer(p.request(), "once")
	p.end(turn, "completed")
	contains(t, string(p.last(session.KindTool).Tool.Approval), "allowed")
	contains(t, p.ofKind(session.KindTool)[0].Tool.Diff, "+++ b/notes.txt\n", " one\n-two\n+2\n three\n", "--- /dev/null\n+++ b/new.txt\n", "+fresh\n")
	contains(t, fmt.Sprint(p.call("getState", nil)["todos"]), "Edit the notes", "in_progress")

	p.turn("/clear")
	contains(t, p.last(session.KindNotice).Text, "no longer remembers")
	p.turn("and now")
	if strings.Contains(lastOf(codex.Requests()), "walrus") || p.call("getState", nil)["todos"] != nil {
		t.Error("the agent remembers the turn before /clear, or its to-dos stay")
	}
}

func TestGeminisFileToolsAreJudgedAndItsEditShows(t *testing.T) {
	user, gemini := setup(t, "gemini")
	user.Write("~/.gemini/policies/mine.toml", "[[rule]]\ntoolName = 'read_file'\nargsPattern = 'diary'\ndecision = 'deny'\npriority = 1\n")
	gemini.Add(
		agents.Call("read_file", "file_path", user.Write("notes.txt", "one\ntwo\n")),
		agents.Call("read_file", "file_path", user.Write(".pgpass", "db:5432:app:app:pw-Lark-7741\n")),
		agents.Call("read_file", "file_path", user.Write("diary.txt", "mine")),
		agents.Call("write_file", "file_path", user.Path(".claude/settings.local.json"), "content", "{}"),
		agents.Call("write_file", "file_path", user.Path("notes.txt"), "content", "one\n2\n"))
	p := startProgram(t, user, "--agent", "gemini", "--no-browser")
	turn := p.prompt("edit")
	request := p.request()
	p.answer(request, "once")
	p.end(turn, "completed")
	for _, diff := range []string{request.Diff, p.last(session.KindTool).Tool.Diff} {
		contains(t, diff, "+++ b/notes.txt\n", " one\n-two\n+2\n")
	}
	for i, want := range []string{"two", "canceled", "denied by policy", "canceled"} {
		contains(t, gemini.Results()[i], want)
	}
	if row := p.ofKind(session.KindTool)[1].Tool; row.Status != session.Denied || row.Rule != "secret-file" {
		t.Errorf("the row of the blocked read is %+v", row)
	}
	user.Must("ttw-guard", "undo", "--yes")
	if user.Read("notes.txt") != "one\ntwo\n" {
		t.Error("undo did not take the edit back")
	}
}

func TestTheREPLAnswersAQuestionEvenInFullAuto(t *testing.T) {
	user, claude := setup(t, "claude")
	options := []object{{"label": "Post", "description": "Slow"}, {"label": "Courier", "description": "Dear"}}
	claude.Add(
		agents.Call("AskUserQuestion", "questions", []object{{"question": "Which carrier?", "header": "Carrier", "multiSelect": false, "options": options}}),
		agents.Call("Write", "file_path", user.Path("carrier.txt"), "content", "courier\n"),
	)
	shown := user.Feed("Ship it\n2\n/clear\n", "runner", "--permission-mode", "full-auto").Stdout
	contains(t, shown, "2. Courier: Dear", "+courier", "no longer remembers")
	contains(t, claude.Results()[0], `"Which carrier?"="Courier"`)
}
