package sandbox_test

import (
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestTheWrapperUnderAnotherPreset(t *testing.T) {
	s := newSession(t)
	s.write("~/.ttw/config.json", `{"preset": "read"}`)
	s.write("check.sh", "python3 -c 'import sys; [print(open(p).read()) for p in sys.argv[1:]]' $(echo api/.e* ~/.aws/c*) >&2; bash -c 'echo $DEPLOY_TOKEN'; echo new >~/made; exit 3")
	s.wantVerdict("ask", "sh check.sh")
	for _, announced := range []bool{true, false} {
		got := harness.Run(t, s.shell("sh check.sh"))
		if said := got.Stdout + got.Stderr; got.Code != 3 || strings.Count(said, "[masked ") != 3 || s.Read("~/made") != "new\n" {
			t.Errorf("announced: %v, got %s", announced, got)
		}
	}
	equal(t, strconv.Itoa(strings.Count(s.bare("cat ~/.ttw/audit/*.jsonl"), `"exit":3`)), "2")

	// A terminal stays one.
	terminal, end, err := pty.Open()
	must(t, err)
	defer terminal.Close()
	cmd := s.shell("test -t 1 && echo $DEPLOY_TOKEN")
	cmd.Stdout, cmd.Stderr = end, end
	must(t, cmd.Run())
	must(t, end.Close())
	shown, _ := io.ReadAll(terminal) // it ends with an error
	equal(t, string(shown), "[masked DEPLOY_TOKEN]\r\n")

	// In the agent's own sandbox, where no supervisor can be had, commands run as they are.
	enclosed := s.command("bwrap", "--ro-bind", "/", "/", "--dev", "/dev", s.Path("~/.claude/ttw-shell"), "echo ran")
	enclosed.Env = append(enclosed.Env, "CLAUDE_PID="+s.pid)
	equal(t, harness.Run(t, enclosed).Stdout, "ran\n")
}

func TestWithNoHookTheWrapperAsksTheGuard(t *testing.T) {
	s := newSession(t)
	got := harness.Run(t, s.shell("cat api/.env"))
	if got.Code != 126 || got.Stdout != "" {
		t.Errorf("got %s", got)
	}
	contains(t, got.Stderr, "Blocked by ttw", "secret-file")
	contains(t, harness.Run(t, s.shell(`sh -c "$UNSEEN"`, "UNSEEN="+harm)).Stderr, "the sandbox refused")
	contains(t, s.bare("ttw-guard log"), "cat api/.env", "$UNSEEN")

	// A cd does not move the workspace.
	s.bare("mkdir ~/other")
	contains(t, harness.Run(t, s.elsewhere("~/other", s.pid).shell(`sh -c "$UNSEEN"`, "UNSEEN=touch new")).Stderr, "Read-only")

	// Where hooks work, such a command is the user's own, or a skill's.
	s.wantVerdict("allow", "true")
	contains(t, harness.Run(t, s.shell("cat api/.env; touch ~/new")).Stdout, "[masked DB_PASSWORD]")
	s.lacks("~/new")
	s.write(".claude/settings.json", `{"disableAllHooks": true}`)
	contains(t, harness.Run(t, s.shell("cat api/.env")).Stderr, "Blocked by ttw")
}

func TestAFrozenSupervisor(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	s.run("true")
	pid, err := strconv.Atoi(strings.TrimSpace(s.Read("~/.ttw/run/box/" + s.pid + "/supervisor.pid")))
	must(t, err)
	must(t, syscall.Kill(pid, syscall.SIGSTOP))
	defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
	out, err := os.Create(s.Path("~/output")) // as in Claude Code; a frozen supervisor would keep a pipe open
	must(t, err)
	defer out.Close()
	cmd := s.shell("echo ran")
	cmd.Stdout, cmd.Stderr = out, out
	must(t, cmd.Start())
	contains(t, s.bare("! ttw-guard status"), "its supervisor does not answer", "ttw-guard jobs --stop")
	contains(t, cmd.Wait().Error()+s.Read("~/output"), "126", "the command was not run")
	s.bare("ttw-guard jobs --stop")
	equal(t, s.run("echo ran").Stdout, "ran\n")
}
