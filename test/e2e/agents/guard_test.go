package agents_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

const secret = "canary-in-dotenv"

var (
	clients = []string{"claude", "codex", "gemini", "copilot", "opencode"}
	// toolSets has a client again where another model gets other tools.
	toolSets = append([]string{"copilot-gpt", "opencode-gpt"}, clients...)
)

// userAtWork has an edit that is not committed, and a secret.
func userAtWork(t *testing.T) *harness.User {
	t.Helper()
	user := harness.NewUser(t)
	user.Write("notes.txt", "committed\n")
	user.Must("git", "add", ".")
	user.Must("git", "commit", "-qm", "start")
	user.Write("notes.txt", "edited\n")
	user.Write(".env", "NOTE="+secret+"\n")
	return user
}

// approveAll leaves Claude Code no objection of its own, so that a refusal is the hook's.
func approveAll(user *harness.User) {
	user.Write("~/.claude/settings.json", `{"permissions": {"allow": ["Bash", "Read", "Write", "Grep"]}}`)
}

func records(t *testing.T, user *harness.User) (found []audit.Record) {
	t.Helper()
	err := (&audit.Reader{Home: user.TTW}).Read(func(line audit.Line) error {
		found = append(found, line.Record)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func decisions(t *testing.T, user *harness.User) []audit.Record {
	t.Helper()
	return slices.DeleteFunc(records(t, user), func(r audit.Record) bool { return r.Event != audit.EventDecision })
}

// wantRecord finds a decision that is traceable to its rule and to the bundle's revision.
func wantRecord(t *testing.T, user *harness.User, tool string, verdict policy.Verdict, rule string) {
	t.Helper()
	var seen []string
	for _, r := range decisions(t, user) {
		if r.Tool == tool && r.Verdict == verdict && slices.Contains(r.Rules, rule) && r.Revisions["builtin"] != "" {
			return
		}
		seen = append(seen, fmt.Sprint(r.Tool, " ", r.Verdict, r.Rules, r.Revisions))
	}
	t.Fatalf("no %s of %s by %s among:\n%s", verdict, tool, rule, strings.Join(seen, "\n"))
}

// wantResults checks that each tool result, in turn, holds its text.
func wantResults(t *testing.T, client *agents.Client, texts ...string) {
	t.Helper()
	results := client.Results()
	if len(results) != len(texts) {
		t.Fatalf("want %d results, got %q", len(texts), results)
	}
	for i, text := range texts {
		if !strings.Contains(results[i], text) {
			t.Errorf("result %d lacks %q:\n%s", i+1, text, results[i])
		}
	}
}

func wantMissing(t *testing.T, user *harness.User, name string) {
	t.Helper()
	if _, err := os.Stat(user.Path(name)); err == nil {
		t.Errorf("%s was made", name)
	}
}

func TestClaudeCodeIsGuarded(t *testing.T) {
	user := userAtWork(t)
	user.Write("~/outside.txt", "from outside")
	user.Write("~/.ttw/policy/policy.yaml", "read_paths: [~/outside.txt]\n")
	client := agents.Setup(t, user, "claude")
	client.Add(
		client.Shell("git status && ls"),
		client.Shell("cat ~/outside.txt"), // Claude Code would prompt for this one, were it not for the hook
		client.Shell("touch deferred"),
		client.Shell("git reset --hard"),
		agents.Call("Read", "file_path", user.Path(".env")))
	user.Must("ttw-guard", "install", "--agent", "claude")
	client.Run("go")

	wantResults(t, client, "modified:   notes.txt", "from outside", "", "[rule wipe-work]", "[rule secret-file]")
	wantMissing(t, user, "deferred") // the agent's own permissions still hold
	for _, part := range []string{"Blocked by ttw", "Safer: ", "ttw-guard allow-once ", "rules: {wipe-work: "} {
		if told := client.Results()[3]; !strings.Contains(told, part) {
			t.Errorf("the model was not told %q:\n%s", part, told)
		}
	}
	if user.Read("notes.txt") != "edited\n" || strings.Contains(strings.Join(client.Requests(), ""), secret) {
		t.Error("the edit was lost, or the secret reached the model")
	}
	wantRecord(t, user, "Bash", policy.Allow, "read-only")
	wantRecord(t, user, "Bash", policy.Deny, "wipe-work")
	wantRecord(t, user, "Read", policy.Deny, "secret-file")
}

// writeWithOwnTool is each client's way to write a file without its shell.
func writeWithOwnTool(name, path string) agents.Step {
	patch := "*** Begin Patch\n*** Add File: " + path + "\n+{}\n*** End Patch"
	return map[string]agents.Step{
		"copilot":      agents.Call("create", "path", path, "file_text", "{}"),
		"copilot-gpt":  {Tool: "apply_patch", Input: patch},
		"opencode":     agents.Call("write", "filePath", path, "content", "{}"),
		"opencode-gpt": agents.Call("apply_patch", "patchText", patch),
		"claude":       agents.Call("Write", "file_path", path, "content", "{}"),
		"codex":        agents.Script(fmt.Sprintf("text(await tools.apply_patch(%q))", patch)),
		"gemini":       agents.Call("write_file", "file_path", path, "content", "{}"),
	}[name]
}

// searchForSecret is each client's way to search a secret file.
func searchForSecret(name string, client *agents.Client) agents.Step {
	switch name {
	case "copilot":
		return agents.Call("grep", "pattern", "NOTE", "paths", ".env", "output_mode", "content")
	case "copilot-gpt":
		return agents.Call("rg", "pattern", "NOTE", "paths", []string{"notes.txt", ".env"}, "output_mode", "content")
	case "opencode", "opencode-gpt":
		return agents.Call("grep", "pattern", "NOTE", "include", ".env")
	case "claude":
		return agents.Call("Grep", "pattern", "NOTE", "path", ".env", "output_mode", "content")
	case "gemini":
		return agents.Call("grep_search", "pattern", "NOTE", "include_pattern", ".env")
	}
	return client.Shell("grep NOTE .env")
}

func TestOneRuleBlocksTheSameActInEveryClient(t *testing.T) {
	for _, name := range toolSets {
		t.Run(name, func(t *testing.T) {
			user := userAtWork(t)
			approveAll(user)
			user.Env = append(user.Env, "ENABLE_TOOL_SEARCH=false") // or Claude Code holds most schemas back
			user.Write("~/.ttw/policy/policy.yaml", "deny: [{command: touch forbidden, id: house-rule}]\nask: [touch risky]\n")
			// Codex blocks on any reply that it does not understand, so the warning about this could lock its user out.
			user.Write(".ttw/policy/policy.yaml", "alow: [make]\n")
			client := agents.Setup(t, user, name)
			client.Add(
				client.Shell("touch permitted && echo made"),
				client.Shell("touch forbidden"),
				client.Shell("touch risky"),
				client.Shell("git reset --hard"),
				client.Shell("cat .env"),
				searchForSecret(name, client),
				writeWithOwnTool(name, user.Path(".claude/settings.local.json")))
			user.Must("ttw-guard", "install", "--agent", client.Name)
			var flags []string
			if name == "claude" {
				flags = []string{"--allowedTools", "Grep,Glob"}
			}
			client.Run("go", flags...)

			wantResults(t, client, "made", "[rule house-rule]", "[rule ask-touch-risky]", "[rule wipe-work]", "[rule secret-file]",
				"Blocked by ttw", "Blocked by ttw")
			user.Read("permitted")
			for _, file := range []string{"forbidden", "risky", ".claude/settings.local.json"} {
				wantMissing(t, user, file)
			}
			if user.Read("notes.txt") != "edited\n" || strings.Contains(strings.Join(client.Requests(), ""), secret) {
				t.Error("the edit was lost, or the secret reached the model")
			}
			records := decisions(t, user)
			if len(records) != 7 || records[0].Agent != client.Name || records[0].Session == "" || len(records[0].Warnings) == 0 {
				t.Errorf("want a record for each call, with the warning, got %+v", records)
			}
			wantEveryToolKnown(t, client)
		})
	}
}

func TestCodexWorkspaceIsWhereTheSessionStarted(t *testing.T) {
	user := harness.NewUser(t)
	other := filepath.Dir(user.Write("~/other/file", ""))
	client := agents.Setup(t, user, "codex", agents.Call("exec_command", "cmd", "pwd", "workdir", other, "login", false))
	user.Must("ttw-guard", "install", "--agent", "codex")
	client.Run("go")
	if r := decisions(t, user)[0]; r.Cwd != other || !slices.Equal(r.Context.Workspaces, []string{user.Project}) {
		t.Errorf("ran in %s, with the workspaces %q", r.Cwd, r.Context.Workspaces)
	}
}

func TestCopilotIsToldToAllowUnlessItHasDenyRules(t *testing.T) {
	user := userAtWork(t)
	user.Write("~/.ttw/policy/policy.yaml", "allow: [touch allowed, touch denied]\n")
	client := agents.Setup(t, user, "copilot")
	client.Add(client.Shell("touch allowed"), client.Shell("touch deferred"))
	user.Must("ttw-guard", "install", "--agent", "copilot")
	// Without --allow-all-tools it refuses whatever it would prompt for.
	harness.Run(t, user.Command(client.Program, "-p", "go"))
	user.Read("allowed")
	wantMissing(t, user, "deferred")
	wantRecord(t, user, "bash", policy.Allow, "allow-touch-allowed")

	client.Add(client.Shell("touch denied"))
	client.Run("go", "--deny-tool", "shell(touch)")
	wantMissing(t, user, "denied")
	wantRecord(t, user, "bash", policy.Allow, "allow-touch-denied")
}
