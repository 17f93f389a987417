package guard_test

import (
	"fmt"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/internal/testkit/timing"
)

// wrappedUser has a session whose hook has been heard.
func wrappedUser(b *testing.B, preset string) *harness.User {
	u := harness.NewUser(b)
	u.Must("ttw-guard", "install", "--agent", "claude", "--preset", preset)
	payload := fmt.Sprintf(`{"session_id":"s","hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":"true"}}`, u.Project)
	u.Feed(payload, "env", "TTW_BOX_SESSION="+u.Path("~/.ttw/run/box/1"), "ttw-hook", "--agent", "claude")
	return u
}

// BenchmarkBox times a command in a plain shell, through Claude Code's prefix under another preset, and in the sandbox.
func BenchmarkBox(b *testing.B) {
	u, reader := wrappedUser(b, "contained"), wrappedUser(b, "read")
	prefix := u.Path("~/.claude/ttw-shell")
	if u.Must("env", "CLAUDE_PID=1", prefix, "ls ~/.ttw") != "run\n" {
		b.Fatal("there is no sandbox")
	}
	const newFiles = `d=$(mktemp -d); for i in {1..2000}; do : >$d/$i; done; rm -r $d`
	var bare, passed, boxed, bareFiles, boxedFiles timing.Times
	for range 10 {
		for range 20 {
			bare.Measure(func() { u.Must("env", "bash", "-c", ":") })
			passed.Measure(func() { reader.Must("env", "CLAUDE_PID=1", reader.Path("~/.claude/ttw-shell"), ":") })
			boxed.Measure(func() { u.Must("env", "CLAUDE_PID=1", prefix, ":") })
		}
		bareFiles.Measure(func() { u.Must("env", "bash", "-c", newFiles) })
		boxedFiles.Measure(func() { u.Must("env", "CLAUDE_PID=1", prefix, newFiles) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare.Median(), "shell-ms")
	b.ReportMetric(passed.Median(), "other-preset-ms")
	b.ReportMetric(boxed.Median(), "box-ms")
	b.ReportMetric(boxedFiles.Median()/bareFiles.Median(), "new-files-box/shell")
}
