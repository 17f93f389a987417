package session_test

import (
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/session"
)

func TestASessionsCommandsRunInTheSandbox(t *testing.T) {
	const leave = "TTW_BOX=off touch ~/outside"
	for _, name := range []string{"codex", "gemini"} {
		t.Run(name, func(t *testing.T) {
			user, client := setup(t, name)
			user.Write("~/.ttw/config.json", `{"preset": "contained"}`)
			user.Write("~/thesis.txt", "years")
			user.Write("job.sh", "echo built >result; : >~/thesis.txt")
			client.Add(client.Shell("sh job.sh"), client.Shell(denied), client.Shell(leave), agents.Say("over"))
			p := startProgram(t, user, "--agent", name, "--no-browser")
			turn := p.call("prompt", object{"message": "try"})["turnId"]
			request := p.request() // the first, as the job needs none
			contains(t, request.Context.Input, leave)
			p.answer(request, "once")
			p.end(turn, "completed")
			if user.Read("result") != "built\n" || user.Read("~/thesis.txt") != "years" || !exists(user, "~/outside") {
				t.Errorf("the model saw %q", client.Results())
			}
			contains(t, lastOf(client.Requests()), "Read-only file system", "Blocked by ttw")
			if rows := p.ofKind(session.KindTool); rows[0].Tool.Verdict != policy.Allow || rows[1].Tool.Status != session.Denied || rows[2].Tool.Status != session.Done {
				t.Errorf("the rows are %+v", rows)
			}
		})
	}
}
