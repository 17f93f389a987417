// Package guard_test tries the built ttw-guard and ttw-hook. Their commands are only judged, never run.
package guard_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

const (
	allowed = "git status && ls"
	denied  = "git reset --hard"

	userPolicy = "~/.ttw/policy/policy.yaml"
)

type user struct {
	*harness.User
	t *testing.T
}

func newUser(t *testing.T) user { return user{harness.NewUser(t), t} }

func (u user) payload(command string) string {
	return fmt.Sprintf(`{"session_id":"s","hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`, u.Project, command)
}

// verdictIn reads a hook's answer as Claude Code would.
func verdictIn(result harness.Result) policy.Verdict {
	if result.Code == 2 {
		return policy.Deny
	}
	var reply struct {
		HookSpecificOutput struct{ PermissionDecision policy.Verdict }
	}
	if result.Code != 0 || json.Unmarshal([]byte(result.Stdout), &reply) != nil {
		return policy.Defer
	}
	return cmp.Or(reply.HookSpecificOutput.PermissionDecision, policy.Defer)
}

func (u user) hook(command string) harness.Result {
	u.t.Helper()
	return u.Feed(u.payload(command), "ttw-hook", "--agent", "claude")
}

// want checks the hook's verdict on a command, and that it says each of the texts.
func (u user) want(verdict policy.Verdict, command string, texts ...string) harness.Result {
	u.t.Helper()
	result := u.hook(command)
	if got := verdictIn(result); got != verdict {
		u.t.Fatalf("%q: got %s, want %s: %s", command, got, verdict, result)
	}
	u.says(result, result.Code, texts...)
	return result
}

func (u user) says(result harness.Result, code int, texts ...string) {
	u.t.Helper()
	if result.Code != code {
		u.t.Fatalf("want exit %d: %s", code, result)
	}
	for _, text := range texts {
		if !strings.Contains(result.Stdout+result.Stderr, text) {
			u.t.Fatalf("want %q in: %s", text, result)
		}
	}
}

// atTerminal runs ttw-guard on a terminal, where the user types an answer.
func (u user) atTerminal(answer string, args ...string) harness.Result {
	u.t.Helper()
	cmd := u.Command("ttw-guard", args...)
	terminal, err := pty.Start(cmd)
	if err != nil {
		u.t.Fatal(err)
	}
	defer terminal.Close()
	fmt.Fprintln(terminal, answer)
	shown, _ := io.ReadAll(terminal) // ends with an error when the program does
	_ = cmd.Wait()
	return harness.Result{Stdout: string(shown), Code: cmd.ProcessState.ExitCode()}
}

func (u user) status() (status policy.Status) {
	u.t.Helper()
	if result := u.Run("ttw-guard", "status", "--json"); json.Unmarshal([]byte(result.Stdout), &status) != nil {
		u.t.Fatal(result)
	}
	return status
}

func (u user) records(visit func(audit.Record)) {
	u.t.Helper()
	reader := audit.Reader{Home: u.TTW}
	if err := reader.Read(func(line audit.Line) error { visit(line.Record); return nil }); err != nil {
		u.t.Fatal(err)
	}
}

// withOPA puts stock OPA on the user's PATH.
func (u user) withOPA() {
	u.t.Helper()
	if err := os.Symlink(harness.Tool(u.t, "opa"), filepath.Join(u.Home, "..", "tools", "opa")); err != nil {
		u.t.Fatal(err)
	}
}

// followDocs runs, as one script, the shell block that comes first after a heading of a page.
func (u user) followDocs(page, heading string) harness.Result {
	u.t.Helper()
	_, section, found := strings.Cut(u.Read(filepath.Join(harness.Root(), "docs", page)), "\n"+heading+"\n")
	_, block, hasBlock := strings.Cut(section, "```sh\n")
	script, _, _ := strings.Cut(block, "```")
	if !found || !hasBlock {
		u.t.Fatalf("docs/%s has no shell block under %q", page, heading)
	}
	return u.Run("/bin/sh", "-ec", script)
}
