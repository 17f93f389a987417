package agents_test

import (
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
)

// ownDenyRule makes each client itself refuse `node deploy.js`, and returns the flags that this takes.
func ownDenyRule(user *harness.User, name string) []string {
	switch name {
	case "codex":
		user.Write("~/.codex/rules/mine.rules", `prefix_rule(pattern=["node", "deploy.js"], decision="forbidden")`)
	case "gemini":
		user.Write("~/.gemini/policies/mine.toml", "[[rule]]\ntoolName = 'run_shell_command'\ncommandPrefix = 'node deploy.js'\ndecision = 'deny'\npriority = 1\n")
	case "opencode":
		user.Write("opencode.json", `{"shell": "/bin/bash", "permission": {"bash": {"node deploy.js": "deny"}}}`)
	case "copilot":
		return []string{"--deny-tool", "shell(node:*)"}
	}
	return nil
}

func TestRunPutsEachClientsCommandsInTheSandbox(t *testing.T) {
	for _, name := range clients[1:] {
		t.Run(name, func(t *testing.T) {
			user := userWithPassword(t)
			user.Write("~/thesis.txt", "years")
			user.Write("job.sh", "echo built >result; cat debug.txt; exit 3")
			user.Write("accident.sh", ": >~/thesis.txt")
			user.Write("deploy.js", "require('fs').writeFileSync('deployed', '')")
			client := agents.Setup(t, user, name)
			flags := ownDenyRule(user, name)
			accident := client.Shell("sh accident.sh")
			if name == "codex" { // the model can pick another shell
				accident = agents.Call("exec_command", "cmd", "sh accident.sh", "shell", "/bin/sh")
			}
			client.Add(client.Shell("sh job.sh\n"), accident, client.Shell("node deploy.js"), client.Shell("git push"), client.Shell("cat .env"))
			said := user.Must("ttw-guard", "install", "--agent", name, "--preset", "contained")
			if !strings.Contains(said, "='ttw-guard run "+name+"'") {
				t.Errorf("install gave no alias:\n%s", said)
			}
			client.ThroughRun = true
			client.Run("go", flags...)

			wantResults(t, client, "started with [masked DB_PASSWORD]", "Read-only file system", "", "", "[rule secret-file]")
			if user.Read("result") != "built\n" || user.Read("~/thesis.txt") != "years" {
				t.Error("the job was not done, or the accident did harm")
			}
			wantMissing(t, user, "deployed")
			if pushed := client.Results()[3]; strings.Contains(pushed, "fatal:") {
				t.Errorf("a command that no rule allows ran unasked: %s", pushed)
			}
			wantRecord(t, user, decisions(t, user)[0].Tool, policy.Allow, "contained")
		})
	}
}

func TestAnAgentStartedWithoutRunIsNotAllowedOnTheSandbox(t *testing.T) {
	user := harness.NewUser(t)
	user.Must("ttw-guard", "install", "--agent", "gemini", "--preset", "contained")
	got := user.Feed(`{"tool_name": "run_shell_command", "tool_input": {"command": "sh job.sh"}}`, "ttw-hook", "--agent", "gemini")
	if !strings.Contains(got.Stdout, "ttw-guard run gemini") || decisions(t, user)[0].Verdict != policy.Defer {
		t.Errorf("got %s", got)
	}
}

func TestRunAndStatusSeeAProjectSwitchTheHooksOff(t *testing.T) {
	user := harness.NewUser(t)
	agents.Setup(t, user, "gemini")
	user.Must("ttw-guard", "install", "--agent", "claude,gemini", "--preset", "contained")
	want := "claude   hooked, masked, sandboxed\ngemini   hooked, masked, sandboxed when started by `ttw-guard run gemini`\n"
	if got := user.Must("ttw-guard", "status"); !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}

	user.Must("ttw-guard", "run", "gemini", "mcp", "list") // an alias brings these here too

	settings := user.Write(".gemini/settings.json", `{"hooksConfig": {"disabled": ["ttw"]}}`)
	user.Write(".claude/settings.json", `{"env": {"CLAUDE_CODE_SHELL_PREFIX": ""}}`)
	want = "claude   hooked, masked, not sandboxed\ngemini   not hooked, not masked, not sandboxed\n"
	if got := user.Run("ttw-guard", "status"); got.Code != 1 || !strings.Contains(got.Stdout, want) || !strings.Contains(got.Stdout, settings) {
		t.Errorf("got %s", got)
	}
	if got := user.Run("ttw-guard", "run", "gemini", "--version"); got.Code != 1 || !strings.Contains(got.Stderr, settings) {
		t.Errorf("got %s", got)
	}
}

func TestRunGoesByThePresetThatIsInForce(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/bin/codex", "#!/bin/sh\necho started with \"$@\"\n") // it only shows its flags
	user.Must("chmod", "+x", user.Path("~/bin/codex"))
	user.Must("ttw-guard", "install", "--agent", "codex")
	user.Env = append(user.Env, "PATH="+user.Path("~/bin")+":/usr/bin:/bin")
	user.Write("~/.ttw/policy/policy.yaml", "preset: contained\n")
	if got := user.Must("ttw-guard", "run", "codex", "exec"); !strings.Contains(got, "danger-full-access") {
		t.Errorf("under a policy's preset: %s", got)
	}
	if got := user.Run("ttw-guard", "run", "codex", "exec", "-s", "read-only"); got.Code != 1 || !strings.Contains(got.Stderr, "inside Codex's own") {
		t.Errorf("with Codex's own sandbox: %s", got)
	}

	user.StopServices()
	user.Write("~/.ttw/config.json", `{"preset": "contained"}`)
	user.Write("~/.ttw/policy/policy.yaml", "max_preset: develop\n")
	if got := user.Run("ttw-guard", "run", "codex", "exec"); got.Stdout != "started with exec\n" || !strings.Contains(got.Stderr, "no sandbox") {
		t.Errorf("with no sandbox of ttw's, Codex must keep its own: %s", got)
	}
}
