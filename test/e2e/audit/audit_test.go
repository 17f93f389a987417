package audit_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// use sends one tool call of Claude Code's to the hook. Nothing is run.
func use(t *testing.T, user *harness.User, tool string, input map[string]string) {
	t.Helper()
	payload, err := json.Marshal(map[string]any{"session_id": "s1", "cwd": user.Project, "tool_name": tool, "tool_input": input})
	if err != nil {
		t.Fatal(err)
	}
	user.Feed(string(payload), "ttw-hook", "--agent", "claude")
}

func try(t *testing.T, user *harness.User, commands ...string) {
	t.Helper()
	for _, command := range commands {
		use(t, user, "Bash", map[string]string{"command": command})
	}
}

func wantMatch(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("want %s in:\n%s", pattern, got)
	}
}

func TestSecretsAndContentsAreNeverStored(t *testing.T) {
	user := harness.NewUser(t)
	commands := []string{
		"API_TOKEN=canary1 make deploy",
		`export DB_PASSWORD='canary 2'; psql "host=db $DB_PASSWORD"`,
		`curl -H "Authorization: Bearer canary3abcdef" -u me:canary4 "https://me:canary5@a.test/?token=canary6"`,
		"mysql --password canary7 -e 'select 1'",
		"cat > notes.txt <<EOF\ncanary8\nEOF",
		"bash -c 'tee notes.txt <<EOF\ncanary9\nEOF'",
		"bash <<'A'\ncat > notes.txt <<B\ncanary10\nB\nA",
		"aws configure set aws_secret_access_key canary18Xk2LmQ7vTz9RbW4nYc6HdJ3sFg8PaE5u",
		"docker run -e DB_PASSWORD=canary19 image",
		`bash -c "API_KEY=canary20 ./run"`,
		"python3 -c 'password = \"canary21\"'",
		"git clone https://me:canary22@a.test/r.git",
		"SECRET=canary11 'unclosed",
		"apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a\n+canary12\n*** End Patch\nEOF",
		"cat > run.sh <<EOF\necho canary13\nEOF\nsh run.sh",
	}
	try(t, user, commands...)
	use(t, user, "Write", map[string]string{"file_path": "a.txt", "content": "canary14"})
	use(t, user, "mcp__db__query", map[string]string{"sql": "canary15"})
	use(t, user, "WebFetch", map[string]string{"url": "https://a.test/?api_key=canary16", "prompt": "canary17"})

	stored := user.Must("sh", "-c", "cat ~/.ttw/audit/*.jsonl")
	if leaks := regexp.MustCompile(`.{0,60}canary.{0,8}`).FindAllString(stored, -1); leaks != nil || strings.Count(stored, "\n") != len(commands)+3 {
		t.Errorf("%d records, with: %s", strings.Count(stored, "\n"), strings.Join(leaks, "\n"))
	}
	wantMatch(t, stored, `API_TOKEN=\[REDACTED\] make deploy`)
	wantMatch(t, stored, `"tool":"query","server":"db"`)
}

func TestLog(t *testing.T) {
	user := harness.NewUser(t)
	try(t, user, "git status", "git reset --hard", "frobnicate '\x1b[2J'")
	log := func(args ...string) string { return user.Must("ttw-guard", append([]string{"log"}, args...)...) }

	wantMatch(t, log(), `^.* allow +claude +s1 +git status .*\n.* deny +claude +s1 +git reset --hard +\[wipe-work\]\n.* defer +claude +s1 +frobnicate '\\x1b\[2J'.*\n$`)
	wantMatch(t, log("--verdict", "deny", "--session", "s1", "--since", "1h", "--json"), `^\{.*"command":"git reset --hard".*\}\n$`)
	wantMatch(t, log("--rule", "wipe-work"), `^.*git reset.*\n$`)
	wantMatch(t, log("--verdict", "deny", "--reasons"), `^.*git reset.*\n    \w.*\n$`)
	wantMatch(t, log("--until", "1h"), `^$`)
	wantMatch(t, log("--summary"), `(?s)^3 decisions: 1 allow, 1 defer, 0 ask, 1 deny.* 1  wipe-work\n$`)
	wantMatch(t, user.Run("ttw-guard", "log", "--verdict", "denied").String(), `(?s)^exit 2.*deny`)

	follow := user.Command("ttw-guard", "log", "-n", "1", "--follow")
	out, err := follow.StdoutPipe()
	if err != nil || follow.Start() != nil {
		t.Fatal("cannot start log --follow")
	}
	t.Cleanup(func() { _ = follow.Wait() })
	lines := bufio.NewScanner(out)
	lines.Scan()
	wantMatch(t, lines.Text(), "frobnicate")
	try(t, user, "pwd")
	lines.Scan()
	wantMatch(t, lines.Text(), "pwd")
}

func TestSuggestThenReplay(t *testing.T) {
	user := harness.NewUser(t)
	try(t, user, "ls && make test", "make test -j2", "frobnicate all", "python3 -c 'print(1)'", "git log", "git reset --hard")
	suggested := user.Must("ttw-guard", "suggest")
	wantMatch(t, suggested, `allow:\n  - make test +# 2 times.*\n  - frobnicate all +# 1 time.*\n$`)

	user.Write("draft/policy.yaml", suggested+"deny: [git log]\n")
	wantMatch(t, user.Must("ttw-guard", "replay", "--policy", "draft"),
		`^(defer -> allow .*\n){3}allow -> deny +1x +git log +\[deny-git-log\]\n4 of 6 decisions would flip: 3 looser, 1 stricter.\n$`)
	wantMatch(t, user.Must("ttw-guard", "replay", "--policy", "draft", "--verdict", "allow", "--json"), `^\{"call":"git log","from":"allow","to":"deny".*\n$`)
	wantMatch(t, user.Must("ttw-guard", "log", "--summary"), "^6 decisions")

	user.Write("~/.ttw/policy/policy.yaml", user.Read("draft/policy.yaml"))
	wantMatch(t, user.Must("ttw-guard", "replay", "--policy", "draft"), "^0 of 6")
	wantMatch(t, user.Must("ttw-guard", "suggest"), "^# Nothing")

	user.Write("draft/policy.yaml", "alow: [make]\n")
	wantMatch(t, user.Run("ttw-guard", "replay", "--policy", "draft").String(), `(?s)^exit 1.*policy.yaml:1`)
	wantMatch(t, user.Run("ttw-guard", "replay", "--policy", "missing").String(), `(?s)^exit 1.*missing`)
}

func TestKillingTheServiceLosesNoAnsweredCall(t *testing.T) {
	user := harness.NewUser(t)
	service := serve(t, user)
	const writers, calls = 4, 6
	var done sync.WaitGroup
	for writer := range writers {
		done.Go(func() {
			for call := range calls {
				if writer == 0 && call == calls/2 {
					_ = service.Process.Kill()
				}
				try(t, user, fmt.Sprintf("echo %s call-%d-%d", strings.Repeat("x", 9000), writer, call))
			}
		})
	}
	done.Wait()
	log := user.Run("ttw-guard", "log", "--json")
	for n := range writers * calls {
		if call := fmt.Sprintf("call-%d-%d", n/calls, n%calls); !strings.Contains(log.Stdout, call) {
			t.Errorf("%s is not in the log. %s", call, log.Stderr)
		}
	}
}
