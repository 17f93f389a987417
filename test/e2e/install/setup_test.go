// Package install_test follows a user from the first command to an upgrade.
package install_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// files returns the content of the user's files outside the ttw home.
func files(t *testing.T, user *harness.User) map[string]string {
	t.Helper()
	found := map[string]string{}
	check(t, filepath.WalkDir(user.Home, func(path string, entry fs.DirEntry, err error) error {
		if path == string(user.TTW) {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() {
			found[path] = user.Read(path)
		}
		return err
	}))
	return found
}

func userWithAgents(t *testing.T) *harness.User {
	t.Helper()
	user := harness.NewUser(t)
	user.Write("~/.claude/settings.json", "{\n  \"theme\": \"dark\"\n}\n")
	user.Write("~/.claude.json", "{\n  \"numStartups\": 3\n}\n")
	user.Write("~/.gemini/settings.json", "{\n  // mine\n  \"vimMode\": true\n}\n")
	return user
}

func TestSetupListsItsChangesAndUndoRemovesThem(t *testing.T) {
	user := userWithAgents(t)
	user.Write("~/.ttw/config.json", `{"chrome": {"userDataDir": "~/my chrome"}}`)
	before := files(t, user)

	report := user.Must("runner", "setup")
	for path, content := range files(t, user) {
		if content != before[path] {
			contains(t, report, path)
		}
	}
	contains(t, report, "google-chrome/Native", "chromium/Native", "Brave-Browser/Native", "microsoft-edge/Native", "my chrome/Native",
		"Hook for claude", "MCP server for gemini", "Load unpacked")
	contains(t, user.Must("runner", "setup"), "nothing changed")

	user.Must("runner", "setup", "--undo")
	left, wrapper := files(t, user), user.Path("~/.claude/ttw-shell")
	contains(t, left[wrapper], "runs each line as it is") // for the sessions that are open
	delete(left, wrapper)
	if diff := cmp.Diff(before, left); diff != "" {
		t.Errorf("--undo left this behind:\n%s", diff)
	}
}

func TestSetupSaysWhenAnAgentWillNotRunTheHook(t *testing.T) {
	user := userWithAgents(t)
	user.Write("~/.claude/settings.json", "// mine\n{}\n")
	contains(t, user.Run("runner", "setup").Stderr, "claude ignores the whole file")
}

func TestOnlyAFirstSetupSwitchesV2On(t *testing.T) {
	user := userWithAgents(t)
	setUp := func(says, state string, flags ...string) {
		t.Helper()
		contains(t, user.Must("runner", append([]string{"setup", "--agent", "claude", "--no-hook"}, flags...)...), says)
		contains(t, user.Must("runner", "experiments"), state)
	}
	setUp("Switched on the V2", "enabled")
	setUp("are off", "disabled", "--v2=false")
	user.Write("~/.ttw/config.json", "{}") // as an earlier release's setup left it
	setUp("are off", "disabled")
	setUp("nothing changed", "enabled", "--v2")

	user = userWithAgents(t)
	user.Must("runner", "experiments", "disable", "experimental_browser_tools_v2")
	setUp("are off", "disabled")
}

func TestSetupForOneAgentWithNoHook(t *testing.T) {
	user := userWithAgents(t)
	before := files(t, user)
	user.Must("runner", "setup", "--agent", "claude", "--no-hook")
	contains(t, user.Read("~/.claude.json"), `"ttw"`)
	for _, name := range []string{"~/.claude/settings.json", "~/.gemini/settings.json"} {
		if user.Read(name) != before[user.Path(name)] {
			t.Errorf("%s was changed", name)
		}
	}
	if result := user.Run("runner", "setup", "--agent", "clade"); result.Code != 2 || !strings.Contains(result.Stderr, `did you mean "claude"`) {
		t.Errorf("a misspelt agent: %s", result)
	}
}

func TestDoctorNamesTheBrokenHop(t *testing.T) {
	user := userWithAgents(t)
	if report := user.Run("runner", "doctor").Stdout; strings.Contains(report, "Load unpacked") {
		t.Errorf("before setup there is no folder to load:\n%s", report)
	}
	user.Must("runner", "setup", "--agent", "claude")
	broken := func() (hops []string, report string) {
		result := user.Run("runner", "doctor")
		for line := range strings.Lines(result.Stdout) {
			if words := strings.Fields(line); words[0] == "BROKEN" && words[1] != "extension" { // no browser runs here
				hops = append(hops, words[1])
			}
		}
		if result.Code != 1 {
			t.Errorf("with a broken hop: %s", result)
		}
		return hops, result.Stdout
	}
	if hops, report := broken(); hops != nil || !strings.Contains(report, "Load unpacked") {
		t.Fatalf("after setup:\n%s", report)
	}
	for _, problem := range []struct{ hop, file, content, fix string }{
		{"config", "~/.ttw/config.json", `{"chrom": {}}`, `did you mean "chrome"`},
		{"guard", "~/.ttw/policy/policy.yaml", "denny: [x]\n", "policy.yaml:1"},
		{"hook", "~/.claude/settings.json", "{}", "ttw-guard install --agent claude"},
		{"agent", "~/.claude.json", "{}", "runner setup --agent claude"},
		{"manifest", "~/.config/chromium/NativeMessagingHosts/ttw.runner.json", `{"path": "/opt/rival"}`, "another installation"},
		{"host", "~/.ttw/chrome/native-host/ttw-host.sh", "#!/bin/sh\nexit 1\n", "runner setup"},
	} {
		working, err := os.ReadFile(user.Path(problem.file))
		if err != nil {
			working = []byte("{}") // as good as none, while an empty file counts as being saved
		}
		user.Write(problem.file, problem.content)
		user.StopServices()
		if hops, report := broken(); !cmp.Equal(hops, []string{problem.hop}) || !strings.Contains(report, problem.fix) {
			t.Errorf("with a broken %s:\n%s", problem.hop, report)
		}
		user.Write(problem.file, string(working))
	}
}
