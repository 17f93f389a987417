package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// Every tool call pays for the start-up of each package that is linked.
func TestImportsStaySmall(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".")
	list.Env = append(list.Environ(), "GOOS=linux", "CGO_ENABLED=1") // as for `go install` beside a C compiler
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "internal/hookclient") {
		t.Fatalf("go list: %v: %s", err, out)
	}
	heavy := regexp.MustCompile(`open-policy-agent|cobra|opentelemetry|^(crypto|net|runtime/cgo)$`)
	for name := range strings.FieldsSeq(string(out)) {
		if heavy.MatchString(name) {
			t.Errorf("ttw-hook links %s", name)
		}
	}
}

func TestWrongFlagsBlock(t *testing.T) {
	for _, args := range [][]string{{"--agnet", "claude"}, {"claude"}} {
		var reply hook.Reply
		if run(args, func(r hook.Reply) { reply = r }); reply.Exit != 2 || !strings.Contains(reply.Stderr, "--help") {
			t.Errorf("%q gave %+v", args, reply)
		}
	}
}
