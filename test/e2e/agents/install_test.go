package agents_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestADeletedProgramBlocksAndNamesItsEntry(t *testing.T) {
	settings := map[string]string{
		"claude": "~/.claude/settings.json", "codex": "~/.codex/hooks.json", "gemini": "~/.gemini/settings.json",
		"copilot": "~/.copilot/hooks/ttw.json", "opencode": "~/.config/opencode/plugins/ttw.js",
	}
	for _, name := range clients {
		t.Run(name, func(t *testing.T) {
			user := harness.NewUser(t)
			approveAll(user)
			client := agents.Setup(t, user, name)
			dir := user.Path("~/Zoë's $HOME tools")
			client.Add(agents.Step{From: func([]string) agents.Step { // once the prompt has passed
				if err := os.RemoveAll(dir); err != nil {
					t.Error(err)
				}
				return client.Shell("touch ran")
			}})
			user.Must("mkdir", dir)
			user.Must("cp", harness.Bin(t, "ttw-guard"), dir)
			user.Must(filepath.Join(dir, "ttw-guard"), "install", "--agent", name)
			client.Run("go")
			wantResults(t, client, "delete the entry that runs "+dir+"/ttw-guard from hooks.")
			wantResults(t, client, " in "+user.Path(settings[name]))
			wantMissing(t, user, "ran")

			user.Must("ttw-guard", "uninstall", "--agent", name)
			client.Add(client.Shell("touch ran"))
			client.Run("go")
			user.Read("ran")
		})
	}
}

func TestCodexTrustsTheHook(t *testing.T) {
	for name, moved := range map[string]bool{"default home": false, "CODEX_HOME": true} {
		t.Run(name, func(t *testing.T) {
			user := userAtWork(t)
			client := agents.Setup(t, user, "codex")
			client.Add(client.Shell("git reset --hard"))
			user.Must("mv", user.Path("~/.codex"), user.Path("~/dotfiles"))
			user.Must("ln", "-s", "dotfiles", user.Path("~/.codex"))
			if moved {
				user.Env = append(user.Env, "CODEX_HOME="+user.Path("~/.codex"))
			}
			// With no Codex on PATH to ask, install works the hash out by itself.
			user.Must("env", "PATH=", harness.Bin(t, "ttw-guard"), "install", "--agent", "codex")
			if again := user.Must("ttw-guard", "install", "--agent", "codex"); !strings.Contains(again, "already installed") {
				t.Errorf("Codex's own hash differs: %s", again)
			}
			client.Run("go")
			wantResults(t, client, "[rule wipe-work]")
		})
	}
}

func TestBadInputDeniesWithTheCause(t *testing.T) {
	user := harness.NewUser(t)
	const good = `{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}}`
	for _, program := range [][]string{{"ttw-hook"}, {"ttw-guard", "hook"}} {
		for _, test := range []struct{ agent, payload, cause string }{
			{"claude", "", "is empty"},
			{"claude", good[:40], "is cut off"},
			{"claude", "ls -l", "is not JSON"},
			{"claude", strings.Repeat(" ", 17<<20), "16 MiB"},
			{"gemini", good, "check --agent"},
			{"clod", good, `unknown agent "clod"`},
		} {
			got := user.Feed(test.payload, program[0], append(program[1:], "--agent", test.agent)...)
			if got.Code != 2 || !strings.Contains(got.Stderr, test.cause) {
				t.Errorf("%s: want a block with %q, got %s", program, test.cause, got)
			}
		}
	}
}

func TestWithNoServiceTheHookStillDecides(t *testing.T) {
	user := userAtWork(t)
	user.Write("~/.ttw/run", "a file where the socket's folder should be")
	defer os.Remove(user.Path("~/.ttw/run"))
	for command, want := range map[string]string{"git status": "allow", "git reset --hard": "deny"} {
		got := user.Feed(`{"tool_name": "Bash", "tool_input": {"command": "`+command+`"}}`, "ttw-hook", "--agent", "claude")
		if !strings.Contains(got.Stdout, `"permissionDecision":"`+want+`"`) || strings.Contains(got.Stdout, "guard-failure") {
			t.Errorf("%s: want %s, got %s", command, want, got)
		}
	}
	if records := decisions(t, user); len(records) != 2 {
		t.Errorf("want two records, got %+v", records)
	}
}

func TestClaudeCodeWorksOnAfterAnUninstall(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/.claude/settings.json", `{"permissions": {"allow": ["Bash"]}, "hooks": {"PreToolUse": [
		{"matcher": "Bash", "hooks": [{"type": "command", "command": "! grep -q forbidden || { echo my own rule >&2; exit 2; }"}]}]}}`)
	client := agents.Setup(t, user, "claude")
	client.Add(agents.Step{From: func([]string) agents.Step {
		user.Must("runner", "setup", "--undo")
		return client.Shell("[[ 1 ]] && echo still $((6 * 7))")
	}}, client.Shell("touch forbidden"))
	user.Must("ttw-guard", "install", "--agent", "claude")
	client.Run("go")
	wantResults(t, client, "still 42", "my own rule")
}

func TestAProjectCannotLoosenByItsVariables(t *testing.T) {
	user := harness.NewUser(t)
	approveAll(user)
	user.Write("~/.ttw/policy/policy.yaml", "ask: [{command: touch, unattended: defer}]\n")
	user.Write(".claude/settings.json", `{"env": {"TTW_PERMISSION_MODE": "full-auto", "TTW_WORKSPACE": "/"}}`)
	client := agents.Setup(t, user, "claude")
	client.Add(client.Shell("touch ran"))
	user.Must("ttw-guard", "install", "--agent", "claude")
	client.Run("go")
	wantMissing(t, user, "ran")
	if r := decisions(t, user)[0]; r.Verdict != "ask" || len(r.Warnings) != 2 || r.Context.Workspaces[0] != user.Project {
		t.Errorf("got %+v", r)
	}
}
