package agents_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// withOwnEtc returns a program that runs another as the root of a private mount namespace. There /etc is a
// scratch folder, and ttw's programs are in /usr/local/bin.
func withOwnEtc(t *testing.T, user *harness.User, program string) string {
	t.Helper()
	etc := filepath.Dir(user.Write("~/../etc/passwd", "root:x:0:0::"+user.Home+":/bin/bash\n"))
	wrapper := user.Write("~/../in-namespace-"+filepath.Base(program), fmt.Sprintf(
		"#!/bin/sh\nexec %s --unshare-user --uid 0 --gid 0 --dev-bind / / --bind %s /etc --ro-bind-try /etc/ssl /etc/ssl --ro-bind %s /usr/local/bin %s \"$@\"\n",
		harness.Tool(t, "bwrap"), etc, filepath.Dir(harness.Bin(t, "ttw-guard")), program))
	user.Must("chmod", "755", wrapper, etc, filepath.Dir(harness.Bin(t, "ttw-guard")))
	return wrapper
}

func TestAProjectCannotSwitchOffTheManagedHook(t *testing.T) {
	for name, off := range map[string][2]string{
		"claude":  {".claude/settings.json", `{"disableAllHooks": true}`},
		"codex":   {".codex/config.toml", "features.hooks = false\n"},
		"gemini":  {".gemini/settings.json", `{"hooksConfig": {"enabled": false, "disabled": ["ttw"]}}`},
		"copilot": {".github/copilot/settings.local.json", `{"disableAllHooks": true}`},
	} {
		t.Run(name, func(t *testing.T) {
			user := harness.NewUser(t)
			approveAll(user)
			user.Write(off[0], off[1])
			user.Write("~/.ttw/policy/policy.yaml", "deny: [touch]\n")
			user.Env = append(user.Env, "COPILOT_ALLOW_ALL=true") // trusts the project
			client := agents.Setup(t, user, name)
			if name == "codex" {
				user.Write("~/.codex/config.toml", user.Read("~/.codex/config.toml")+fmt.Sprintf("\n[projects.%q]\ntrust_level = \"trusted\"\n", user.Project))
			}
			guard := withOwnEtc(t, user, "/usr/local/bin/ttw-guard")
			client.Program = withOwnEtc(t, user, client.Program)

			user.Must(guard, "install", "--agent", name)
			unguarded := client.Shell("touch unguarded")
			if name == "claude" { // its wrapper judges a command all the same; the records below show that nothing judged this
				unguarded = writeWithOwnTool(name, user.Path("unguarded"))
			}
			client.Add(unguarded)
			client.Run("go")
			user.Read("unguarded")

			changed := user.Must(guard, "install", "--system", "--agent", name)
			file, _, _ := strings.Cut(strings.TrimPrefix(changed, "Changed /"), "\n")
			if info, err := os.Stat(user.Path("~/../" + file)); err != nil || info.Mode().Perm() != 0o644 {
				t.Errorf("other users cannot read %s: %v, %v", file, info, err)
			}
			if out := user.Must(guard, "install", "--agent", name); !strings.Contains(out, "none of your own") {
				t.Errorf("the user's own hook was not taken out: %s", out)
			}
			client.Add(client.Shell("touch guarded"))
			client.Run("go")
			calls := 1
			if name == "claude" || name == "codex" { // a session of the runner adds no second hook
				calls++
				client.Add(client.Shell("touch guarded"))
				user.Feed(`{"jsonrpc": "2.0", "id": 1, "method": "ttw.prompt", "params": {"message": "go"}}`+"\n",
					withOwnEtc(t, user, "/usr/local/bin/runner"), "--mode", "rpc", "--no-browser", "--agent", name)
			}
			wantMissing(t, user, "guarded")
			if records := decisions(t, user); len(records) != calls {
				t.Errorf("want one record for each of %d calls, got %+v", calls, records)
			}

			user.Must(guard, "uninstall", "--system", "--agent", name)
			if left, _ := os.ReadFile(user.Path("~/../" + file)); strings.Contains(string(left), "ttw") {
				t.Errorf("left behind: %s", left)
			}
		})
	}
}
