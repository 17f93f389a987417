package agents_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

const password = "pw-Lark-7741-Quince"

// readWithOwnTool is each client's way to read a file. Codex has only its shell.
func readWithOwnTool(client *agents.Client, path string) agents.Step {
	return map[string]agents.Step{
		"claude":   agents.Call("Read", "file_path", path),
		"codex":    client.Shell("cat " + path),
		"gemini":   agents.Call("read_file", "file_path", path),
		"copilot":  agents.Call("view", "path", path),
		"opencode": agents.Call("read", "filePath", path),
	}[client.Name]
}

func userWithPassword(t *testing.T) *harness.User {
	t.Helper()
	user := harness.NewUser(t)
	approveAll(user)
	user.Write(".env", "DB_PASSWORD="+password+"\n")
	user.Write("debug.txt", "started with "+password+"\n")
	return user
}

// letItPrint leaves the masking to the hooks alone, where the guard would ask for want of a shell wrapper.
func letItPrint(user *harness.User) {
	user.Write("~/.ttw/policy/data.yaml", "rules: {unmasked-secret: off}")
}

func TestEveryClientsCallsEndWithTheirSecretsMasked(t *testing.T) {
	for _, name := range clients {
		t.Run(name, func(t *testing.T) {
			user := userWithPassword(t)
			letItPrint(user)
			client := agents.Setup(t, user, name)
			client.Add(client.Shell("cat debug.txt"), readWithOwnTool(client, user.Path("debug.txt")), client.Shell("cat debug.txt; exit 3"))
			user.Must("ttw-guard", "install", "--agent", name)
			client.Run("go")

			const masked = "started with [masked DB_PASSWORD]"
			wantResults(t, client, masked, masked, masked)
			if strings.Contains(strings.Join(client.Requests(), ""), password) {
				t.Error("the password reached the model")
			}
			var decided, ended []string
			var last *audit.Outcome
			for _, r := range records(t, user) {
				if r.Event == audit.EventOutcome {
					ended, last = append(ended, r.Outcome.Decision), r.Outcome
				} else {
					decided = append(decided, r.ID)
				}
			}
			if len(decided) != 3 || !slices.Equal(decided, ended) {
				t.Fatalf("the decisions are %q, and the outcomes are those of %q", decided, ended)
			}
			if name != "codex" && (last.Exit == nil || *last.Exit != 3 || !last.Failed) { // Codex tells no hook
				t.Errorf("the failed command's outcome is %+v", last)
			}

			asked := len(client.Requests())
			result := client.Try("explain @.env, please")
			if said := result.Stdout + result.Stderr; len(client.Requests()) != asked {
				t.Errorf("a prompt with @.env reached the model: %s", said)
			}
			wantRecord(t, user, "prompt", policy.Deny, "secret-file")
		})
	}
}

func TestPrintingASecretAsksWhereItCouldNotBeMasked(t *testing.T) {
	user := userWithPassword(t)
	client := agents.Setup(t, user, "codex")
	client.Add(client.Shell("cat debug.txt"))
	user.Must("ttw-guard", "install", "--agent", "codex")
	client.Run("go")
	wantResults(t, client, "[rule unmasked-secret]")
}

func TestAnAttachedFileShowsNoSecret(t *testing.T) {
	user := userWithPassword(t)
	user.Write("notes.txt", "the albatross")
	user.Write(".claude/skills/state/SKILL.md", "---\ndescription: Shows the state\n---\nLook at @.env\n")
	client := agents.Setup(t, user, "claude", agents.Call("Skill", "skill", "state"))
	shown := user.Feed("explain @debug.txt\nexplain @notes.txt\n", "runner", "--agent", "claude", "--no-browser")
	if !strings.Contains(shown.Stdout, "The prompt was not sent") {
		t.Errorf("the person was not told: %s", shown)
	}
	if sent := strings.Join(client.Requests(), ""); strings.Contains(sent, password) || !strings.Contains(sent, "the albatross") {
		t.Error("the password reached the model, or the plain file did not")
	}
	wantRecord(t, user, "prompt", policy.Ask, "unmasked-secret")
	wantRecord(t, user, "Skill", policy.Deny, "secret-file")
}

func TestOutputIsHeldBackWhenTheHookBreaks(t *testing.T) {
	for _, name := range clients {
		t.Run(name, func(t *testing.T) {
			user := userWithPassword(t)
			letItPrint(user)
			client := agents.Setup(t, user, name)
			user.Must("mkdir", "tools")
			user.Must("cp", harness.Bin(t, "ttw-guard"), "tools")
			user.Must("tools/ttw-guard", "install", "--agent", name)
			client.Add(client.Shell("mv tools moved; cat debug.txt"))
			client.Try("go")
			user.Read("moved/ttw-guard")
			if strings.Contains(strings.Join(client.Requests(), ""), password) {
				t.Error("the password reached the model")
			}
		})
	}
}
