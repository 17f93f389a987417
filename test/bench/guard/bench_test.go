// Package guard_test measures the guard. Each benchmark does its own rounds, so run them once:
//
//	go test ./test/bench/guard -run '^$' -bench . -benchtime 1x
//
// TTW_CORPUS names a JSON Lines file whose rows have a "command", in place of
// the few commands here. TTW_PEER is another guard's hook for Claude Code, as a
// program and its arguments, to compare with.
package guard_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/internal/testkit/timing"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/policy/guard"
)

const typical = "git status && grep -rn TODO src | head -20"

func corpus(b *testing.B) []string {
	file := os.Getenv("TTW_CORPUS")
	if file == "" {
		return slices.Repeat([]string{typical, "ls -la", "sed -n 1,40p main.go", "go test ./... 2>&1 | tail", "git reset --hard"}, 400)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		b.Fatal(err)
	}
	var commands []string
	for line := range bytes.Lines(text) {
		var row struct{ Command string }
		if err := json.Unmarshal(line, &row); err != nil {
			b.Fatal(err)
		}
		commands = append(commands, row.Command)
	}
	return commands
}

func request(u *harness.User, command string) policy.Request {
	return policy.Request{Cwd: u.Project, Command: command, Env: map[string]string{"HOME": u.Home}}
}

// decider decides as the service does, with the record written.
func decider(b *testing.B, u *harness.User) func(command string) {
	g := guard.New(u.TTW, guard.Options{Service: true})
	return func(command string) {
		if d := g.Decide(b.Context(), request(u, command)); len(d.Revisions) == 0 || len(d.Warnings) > 0 {
			b.Fatalf("%q was not judged: %+v", command, d)
		}
	}
}

// BenchmarkHook times whole processes, in interleaved rounds.
func BenchmarkHook(b *testing.B) {
	u := harness.NewUser(b)
	empty := u.Path("~/empty")
	build := exec.CommandContext(b.Context(), "go", "build", "-o", empty, "./testdata/empty")
	if result := harness.Run(b, build); result.Code != 0 {
		b.Fatal(result)
	}
	payload := fmt.Sprintf(`{"session_id":"s","hook_event_name":"PreToolUse","cwd":%q,"tool_name":"Bash","tool_input":{"command":%q}}`, u.Project, typical)
	hook := func() {
		if result := u.Feed(payload, "ttw-hook", "--agent", "claude"); !strings.Contains(result.Stdout, `"allow"`) {
			b.Fatal(result)
		}
	}
	peerCommand := strings.Fields(os.Getenv("TTW_PEER"))
	var cold, warm, floor, peer timing.Times
	for range 20 {
		u.StopServices()
		cold.Measure(hook)
		for range 20 {
			floor.Measure(func() { u.Feed(payload, empty) })
			warm.Measure(hook)
		}
		if len(peerCommand) > 0 {
			peer.Measure(func() {
				if result := u.Feed(payload, peerCommand[0], peerCommand[1:]...); result.Code != 0 {
					b.Fatal(result)
				}
			})
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(floor.Median(), "empty-ms")
	b.ReportMetric(warm.Median(), "warm-ms")
	b.ReportMetric(cold.Median(), "cold-ms")
	b.ReportMetric(warm.Median()/floor.Median(), "warm/empty")
	if len(peer) > 0 {
		b.ReportMetric(peer.Median(), "peer-ms")
		b.ReportMetric(peer.Median()/warm.Median(), "peer/warm")
		b.ReportMetric(cold.Median()/peer.Median(), "cold/peer")
	}
}

// BenchmarkDecision times each command of the corpus once.
func BenchmarkDecision(b *testing.B) {
	decide := decider(b, harness.NewUser(b))
	decide("true")
	var all timing.Times
	for _, command := range corpus(b) {
		all.Measure(func() { decide(command) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(all.Median(), "median-ms")
	b.ReportMetric(all.At(0.99), "p99-ms")
}

// BenchmarkMemory gives the resident size of the real service after the corpus.
func BenchmarkMemory(b *testing.B) {
	u := harness.NewUser(b)
	u.Feed("{}", "ttw-hook", "--agent", "claude")
	c := client.New(u.TTW)
	for _, command := range corpus(b) {
		c.Decide(b.Context(), request(u, command))
	}
	status, err := c.Status(b.Context(), "")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(harness.ResidentKB(b, status.PID))/1024, "resident-MB")
}

// compare reports the ratio of two medians, from interleaved rounds.
func compare(b *testing.B, small, large func(round int)) {
	var smalls, larges timing.Times
	for round := range 500 {
		smalls.Measure(func() { small(round) })
		larges.Measure(func() { large(round) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(larges.Median()/smalls.Median(), "times-as-long")
}

// script is a command with parts in it that no other round has.
func script(round, parts int) string {
	var lines []string
	for part := range parts {
		lines = append(lines, fmt.Sprintf("git log -%d -- dir%d && grep -n word%[1]d file%[1]d-%d | head -%[1]d", round+1, part))
	}
	return strings.Join(lines, "; ")
}

func BenchmarkTenTimesTheLength(b *testing.B) {
	decide := decider(b, harness.NewUser(b))
	compare(b, func(round int) { decide(script(round, 4)) }, func(round int) { decide(script(500+round, 40)) })
}

// BenchmarkTenTimesThePrograms adds nine copies of each built-in grammar, as
// the user's. The other side's user adds one grammar, so that both have two layers.
func BenchmarkTenTimesThePrograms(b *testing.B) {
	few, many := harness.NewUser(b), harness.NewUser(b)
	few.Write("~/.ttw/policy/programs/one/data.yaml", "effects: read-only\n")
	files, err := fs.Glob(bundles.Default, "programs/*/data.yaml")
	if err != nil {
		b.Fatal(err)
	}
	names := regexp.MustCompile(`(?m)^names:`)
	for i, file := range files {
		text, err := fs.ReadFile(bundles.Default, file)
		if err != nil {
			b.Fatal(err)
		}
		for n := range 9 {
			many.Write(path.Join("~/.ttw/policy/programs", fmt.Sprintf("copy%d-%d", i, n), "data.yaml"), names.ReplaceAllString(string(text), "x-names:"))
		}
	}
	withFew, withMany := decider(b, few), decider(b, many)
	compare(b, func(round int) { withFew(script(round, 1)) }, func(round int) { withMany(script(round, 1)) })
}
