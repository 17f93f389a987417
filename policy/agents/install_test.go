package agents_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/agents"
)

// A fixture is a site in a scratch home whose name is hard to quote. Its PATH is empty.
type fixture struct {
	agents.Site
	t   *testing.T
	env map[string]string
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	dir := filepath.Join(t.TempDir(), `Zoë's $HOME "x"`)
	f := &fixture{t: t, env: map[string]string{"HOME": dir}}
	f.Site = agents.Site{Bin: f.path("bin"), Home: home.Dir(f.path(".ttw")), Getenv: func(name string) string { return f.env[name] }}
	f.write("bin/ttw-guard", "")
	f.write("bin/runner", "")
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.env["HOME"], name) }

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) write(name, content string) {
	f.t.Helper()
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o700))
	f.check(os.WriteFile(f.path(name), []byte(content), 0o700))
}

func (f *fixture) read(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(f.path(name))
	f.check(err)
	return string(content)
}

// changed takes the results of an edit, and returns how many files it changed.
func (f *fixture) changed(files []string, err error) int {
	f.t.Helper()
	f.check(err)
	return len(files)
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got %v", part, err)
		}
	}
}

func TestEveryAgentInstallsOnceAndLeavesNoTrace(t *testing.T) {
	for _, agent := range agents.Agents() {
		t.Run(agent, func(t *testing.T) {
			f := newFixture(t)
			if f.changed(f.RemoveHook(agent))+f.changed(f.RemoveMCP(agent))+len(f.Found()) != 0 {
				t.Error("removing from an empty home made something")
			}
			if f.changed(f.AddHook(agent)) == 0 || f.changed(f.AddMCP(agent)) == 0 {
				t.Error("installing changed nothing")
			}
			f.check(f.CheckHook(agent))
			f.check(f.CheckMCP(agent))
			if f.changed(f.AddHook(agent))+f.changed(f.AddMCP(agent)) != 0 || !cmp.Equal(f.Found(), []string{agent}) {
				t.Errorf("a second run changed something, or found %v", f.Found())
			}
			f.changed(f.RemoveHook(agent))
			f.changed(f.RemoveMCP(agent))
			wantError(t, f.CheckHook(agent), "ttw-guard install --agent "+agent)
			wantError(t, f.CheckMCP(agent), "runner setup --agent "+agent)
			if out, _ := exec.CommandContext(t.Context(), "grep", "-r", "ttw", f.path("")).Output(); len(out) > 0 {
				t.Errorf("left behind: %s", out)
			}
		})
	}
}

const settings = `{
	// mine
	"z": 12345678901234567890,
	"hooks": {
		"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint && ttw-guard hook --agent claude"}]} // <why>
		],
		"Notification": []
	},
	"a": "\u00e9",
}
`

func TestTheRestOfTheFileStays(t *testing.T) {
	for _, original := range []string{settings, strings.ReplaceAll(settings, "\n", "\r\n"), "{\n  \"model\": \"x\"\n}\n"} {
		f := newFixture(t)
		f.write("dotfiles/claude.json", original)
		f.check(os.Mkdir(f.path(".claude"), 0o700))
		f.check(os.Symlink("../dotfiles/claude.json", f.path(".claude/settings.json")))
		f.changed(f.AddHook("claude"))
		if got := f.read("dotfiles/claude.json"); !strings.Contains(got, `"onFailure": "block"`) {
			t.Errorf("the link's target has no hook:\n%s", got)
		}
		f.changed(f.RemoveHook("claude"))
		if diff := cmp.Diff(original, f.read("dotfiles/claude.json")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestBrokenFilesAreLeftAlone(t *testing.T) {
	for content, cause := range map[string]string{
		"{\n\"a\": ":                     "line",
		"[]":                             "expected a JSON object",
		`{"hooks": []}`:                  "hooks must be an object",
		`{"hooks": {"BeforeTool": "x"}}`: "hooks.BeforeTool must be a list",
	} {
		f := newFixture(t)
		f.write(".gemini/settings.json", content)
		_, err := f.AddHook("gemini")
		wantError(t, err, "settings.json", cause)
		if got := f.read(".gemini/settings.json"); got != content {
			t.Errorf("%q became %q", content, got)
		}
	}
}

func TestAnOldEntryIsRenewed(t *testing.T) {
	f := newFixture(t)
	f.changed(f.AddHook("claude"))
	f.write("bin/ttw-hook", "")
	wantError(t, f.CheckHook("claude"), "another copy")
	f.changed(f.AddHook("claude"))
	if got := f.read(".claude/settings.json"); strings.Count(got, "--event before") != 1 || strings.Contains(got, "bin/ttw-guard") {
		t.Errorf("want one entry, for ttw-hook:\n%s", got)
	}
}

func TestCheckNamesWhatSwitchesHooksOff(t *testing.T) {
	for _, test := range []struct{ agent, file, content, cause string }{
		{"claude", ".claude/settings.json", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"claude", ".claude/settings.json", "// mine\n{}", "ignores the whole file"},
		{"codex", ".codex/hooks.json", `{"hooks": {},}`, "ignores the whole file"},
		{"cursor", ".cursor/hooks.json", "// mine\n{}", "may ignore the whole file"},
		{"copilot", ".copilot/hooks/ttw.json", "// mine\n{}", "may ignore the whole file"},
		{"autohand", ".autohand/config.json", "// mine\n{}", "may ignore the whole file"},
		{"gemini", ".gemini/settings.json", `{"hooksConfig": {"enabled": false}}`, "hooksConfig.enabled"},
		{"gemini", ".gemini/settings.json", `{"hooksConfig": {"disabled": ["ttw"]}}`, "hooksConfig.disabled"}, // as /hooks disable writes it
		{"copilot", ".copilot/settings.json", `{"disableAllHooks": true}`, "disableAllHooks"},
		{"codex", ".codex/config.toml", "features.hooks = false", "features.hooks"},
		{"autohand", ".autohand/config.json", `{"hooks": {"enabled": false}}`, "hooks.enabled"},
	} {
		f := newFixture(t)
		f.write(test.file, test.content)
		f.changed(f.AddHook(test.agent))
		wantError(t, f.CheckHook(test.agent), test.cause)
	}
}

func TestTheCommandFailsClosed(t *testing.T) {
	for script, want := range map[string]string{
		`echo "$#:$4"`:         "0 6:HOME/.ttw",
		"echo why >&2; exit 2": "2 why\nBlocked by ttw.",
		"exit 2":               "2 Blocked by ttw.",
		"exit 1":               "2 ttw could not check this call",
		"kill -9 $$":           "ttw could not check this call",
		"":                     "delete the entry that runs HOME/bin/ttw-hook from hooks.PreToolUse in HOME/.claude/settings.json",
	} {
		f := newFixture(t)
		f.write("bin/ttw-hook", "#!/bin/sh\n"+script)
		command, err := f.Command("claude")
		f.check(err)
		if script == "" {
			f.check(os.RemoveAll(f.Bin))
		}
		out, _ := exec.CommandContext(t.Context(), "sh", "-c", `out=$(sh -c "$0" 2>&1); echo "$? $out"`, command).Output()
		got := strings.ReplaceAll(string(out), f.path(""), "HOME")
		if !strings.Contains(got, want) || (want[0] != '0' && got[0] != '2') {
			t.Errorf("%q gave %q, want %q", script, got, want)
		}
	}
}

func TestMCPKeepsTheUsersAdditions(t *testing.T) {
	f := newFixture(t)
	f.write(".claude.json", `{"mcpServers": {"ttw": {"command": "/old/runner", "args": ["mcp", "--home", "/old", "--launch"], "env": {"A": "b"}}}}`)
	wantError(t, f.CheckMCP("claude"), "another program")
	f.changed(f.AddMCP("claude"))
	if got := f.read(".claude.json"); strings.Contains(got, "/old") || !strings.Contains(got, "--launch") || !strings.Contains(got, `"A"`) {
		t.Error(got)
	}

	f.write(".claude.json", `{"mcpServers": {"ttw": {"command": "other"}}}`)
	_, err := f.AddMCP("claude")
	wantError(t, err, "another MCP server named ttw")
	if f.changed(f.RemoveMCP("claude")) != 0 {
		t.Error("removed a server that is not ours")
	}
}

func TestAutohandGetsNoSecondConfig(t *testing.T) {
	for _, name := range []string{"config.toml", "config.yaml", "config.yml"} {
		f := newFixture(t)
		f.write(".autohand/"+name, "")
		_, err := f.AddHook("autohand")
		wantError(t, err, name, "hooks.hooks", `"event":"pre-tool"`)
		_, err = f.AddMCP("autohand")
		wantError(t, err, name, "mcp.servers", `"transport":"stdio"`)
		if _, err := os.Stat(f.path(".autohand/config.json")); err == nil {
			t.Errorf("config.json was written beside %s", name)
		}
		f.write(".autohand/config.json", "{}")
		wantError(t, f.CheckHook("autohand"), "does not start")
	}
}

func TestAHookThatWasNarrowedToSomeToolsIsReported(t *testing.T) {
	f := newFixture(t)
	f.changed(f.AddHook("claude"))
	f.write(".claude/settings.json", strings.Replace(f.read(".claude/settings.json"), `"*"`, `"Bash"`, 1))
	wantError(t, f.CheckHook("claude"), `only for the tools "Bash"`)
}

func TestALinkToAMissingFileStays(t *testing.T) {
	f := newFixture(t)
	f.write(".codex/config.toml", "")
	f.check(os.Symlink("../dotfiles/hooks.json", f.path(".codex/hooks.json")))
	_, err := f.AddHook("codex")
	wantError(t, err, "is a link to ../dotfiles/hooks.json, which is missing")
	_, err = os.Readlink(f.path(".codex/hooks.json"))
	f.check(err)
}
