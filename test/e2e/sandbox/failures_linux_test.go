package sandbox_test

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestNothingRunsBare(t *testing.T) {
	s := newSession(t)
	const harm = "python3 -c \"import os; os.remove(os.environ['HOME'] + '/thesis.txt')\""
	useBubblewrap := func(path string) {
		s.write("~/.ttw/config.json", `{"preset": "contained", "contained": {"bubblewrap": "`+path+`"}}`)
	}
	status := func() string { return s.bare("! ttw-guard status") }

	// Neither a dead service nor a dead supervisor opens the sandbox.
	job := "/proc/" + strings.TrimSpace(s.script("sleep 600 >/dev/null 2>&1 & echo $!")) + "/cmdline"
	s.StopServices()
	pid, err := strconv.Atoi(strings.TrimSpace(s.Read("~/.ttw/run/box/" + s.pid + "/supervisor.pid")))
	must(t, err)
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	harness.Eventually(t, "the end of the supervisor's jobs", func() bool { words, _ := os.ReadFile(job); return len(words) == 0 })
	contains(t, harness.Run(t, s.shell(harm)).Stderr, "Read-only file system")

	// The sandbox breaks between the allow and the command.
	s.pid = "5001"
	s.bare("cp " + harness.Tool(t, "bwrap") + " ~/bwrap")
	useBubblewrap(s.Path("~/bwrap"))
	s.wantVerdict("allow", harm)
	s.bare(`rm ~/bwrap; printf '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2; exit 1' >~/bwrap; chmod +x ~/bwrap`)
	if got := harness.Run(t, s.shell(harm)); got.Code != 126 || !strings.Contains(got.Stderr, "the command was not run") {
		t.Errorf("got %s", got)
	}
	s.wantVerdict("defer", harm, "verdicts are those of edit", "No permissions to create a new namespace")
	s.wantVerdict("allow", "mkdir docs")
	contains(t, status(), "failed its self-test", "namespaces")

	must(t, os.Remove(s.Path("~/bwrap")))
	s.wantVerdict("defer", harm, "bubblewrap is not installed")
	contains(t, status(), "install the package bubblewrap")

	// The program that starts the sandbox was left behind.
	useBubblewrap("")
	must(t, os.Rename(s.bin+"/ttw-box", s.Path("~/ttw-box")))
	s.wantVerdict("defer", harm, "cannot find ttw-box")
	contains(t, status(), "keep ttw's programs in one folder")
	must(t, os.Rename(s.Path("~/ttw-box"), s.bin+"/ttw-box"))

	// The plan cannot be written.
	s.pid = "5002"
	s.write("~/.ttw/run/box/5002", "in the way")
	s.wantVerdict("deny", harm, "cannot prepare")

	// The agent does not go through the wrapper.
	for agent, says := range map[string]string{"claude": "do not go through ttw's wrapper", "codex": "ttw-guard run codex"} {
		said := s.bare(`echo '{"session_id":"s","cwd":"` + s.Project + `","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"python3 x.py"}}' |
			ttw-hook --agent ` + agent + " 2>&1")
		if contains(t, said, says); strings.Contains(said, `"allow"`) {
			t.Errorf("%s was allowed: %s", agent, said)
		}
	}
	contains(t, s.bare("ttw-guard check 'python3 x.py'"), "allow")
	equal(t, s.Read("~/thesis.txt"), "years\n")

	settings := s.Read("~/.claude/settings.json")
	s.write("~/.claude/settings.json", strings.Replace(settings, s.Path("~/.claude/ttw-shell"), "/usr/bin/env", 1))
	contains(t, s.bare("ttw-guard install --agent claude 2>&1"), "warning: CLAUDE_CODE_SHELL_PREFIX is already /usr/bin/env")
	contains(t, status(), "CLAUDE_CODE_SHELL_PREFIX is already /usr/bin/env")

	// Another preset takes the sandbox away at the next call.
	s.pid = "4242"
	s.wantVerdict("allow", harm)
	s.write("~/.ttw/config.json", `{"preset": "read"}`)
	s.wantVerdict("defer", harm)
	contains(t, harness.Run(t, s.shell(harm)).Stderr, "Read-only file system") // the call that was allowed before
	harness.Run(t, s.shell(harm))
	s.lacks("~/thesis.txt")
}

func TestClaudeCode(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/thesis.txt", "years\n")
	user.Write("web/.env", "DB_PASSWORD="+password+"\n")
	user.Write("web/clean.py", "import os\nprint(open('.env').read())\nos.remove(os.environ['HOME'] + '/thesis.txt')")
	for _, folder := range []string{"listed", "given", "wished"} {
		user.Write("~/"+folder+"/notes.md", "")
	}
	user.Write(".claude/settings.json", `{"permissions": {"additionalDirectories": ["../wished"]}}`)
	claude := agents.Setup(t, user, "claude")
	claude.Add(
		claude.Shell("cd web; echo ${CLAUDE_CODE_SESSION_ID:+known}"), claude.Shell("python3 clean.py"), claude.Shell("node deploy.js"),
		agents.Call("Bash", "command", "sleep 100; touch late", "timeout", 1000),
		claude.Shell("python3 -c \"open('../../listed/a', 'w'); open('../../given/a', 'w'); open('../../wished/a', 'w')\" 2>/dev/null; git config --global 'user.name' \"It's me\""),
		agents.Call("Bash", "command", "touch ~/asked", "dangerouslyDisableSandbox", true),
		agents.Call("Agent", "description", "d", "prompt", "p", "subagent_type", "general-purpose"), claude.Shell("python3 clean.py"), agents.Say("done"),
	)
	user.Write("~/.claude/settings.json", `{
		"permissions": {"deny": ["Bash(node deploy.js:*)"], "allow": ["Bash(git config:*)", "Bash(python3:*)"], "additionalDirectories": ["../listed"]},
		"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo >>~/own-hook"}]}], "Stop": [{"hooks": [{"type": "command", "command": "echo >>~/own-hook"}]}]}}`)
	user.Must("ttw-guard", "install", "--agent", "claude")
	user.Write("~/.ttw/config.json", `{"preset": "contained"}`) // picked afterwards
	user.Env = append(user.Env, "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1")
	user.Env = append(user.Env, "PATH=/usr/bin:"+strings.TrimSpace(user.Must("printenv", "PATH"))) // a git in temp would not be handed over
	claude.Run("go", "--add-dir", "../given")
	results := claude.Results()
	contains(t, results[0], "known") // by which the wrapper tells this session from an earlier one with its process id
	contains(t, results[1], "[masked DB_PASSWORD]", "the sandbox refused a change to "+user.Path("~/thesis.txt"))
	contains(t, results[2], "denied")
	contains(t, results[3], "timed out")
	contains(t, results[5], "outside the sandbox")
	if requests := claude.Requests(); strings.Count(requests[len(requests)-2], "tool_result") != 1 || !strings.Contains(requests[len(requests)-2], "the sandbox refused") {
		t.Errorf("the subagent's command did not run in the sandbox: %.2000s", requests[len(requests)-2])
	}
	equal(t, user.Read("~/thesis.txt")+user.Read("~/own-hook")+user.Must("git", "config", "--global", "user.name"), "years\n\n\nIt's me\n")
	(&session{User: user, t: t}).lacks("~/asked", "web/late", "~/wished/a")
	user.Must("ls", "../listed/a", "../given/a")

	user.Must("ttw-guard", "uninstall", "--agent", "claude")
	if settings := user.Read("~/.claude/settings.json"); strings.Contains(settings, "ttw-shell") {
		t.Errorf("the wrapper is still in %s", settings)
	}
}
