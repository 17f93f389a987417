package guard_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

func TestCheck(t *testing.T) {
	u := newUser(t)
	u.Write("draft/policy.yaml", "deny: [frob]")
	u.Write("broken/policy.yaml", "dney: [frob]")
	for _, test := range []struct {
		args []string
		code int
		text string
	}{
		{[]string{allowed}, 0, "allow"},
		{[]string{"ls; touch a"}, 3, "  ls; touch a\n      ^^^^^^^\n  No rule allows this"},
		{[]string{"--preset", "edit", "touch a"}, 0, "allow"},
		{[]string{"sudo ls"}, 4, "Safer: "},
		{[]string{"--permission-mode", "restricted", "sudo ls"}, 5, "restricted"},
		{[]string{"ls && " + denied}, 5, "  ls && git reset --hard\n        ^^^^^^^^^^^^^^^^\n"},
		{[]string{"--json", denied}, 5, `"verdict": "deny"`},
		{[]string{"--policy", "draft", "frob"}, 5, "deny-frob"},
		{[]string{"--policy", "broken", "frob"}, 1, "broken/policy.yaml:1"},
		{[]string{"--cwd", "missing", "ls"}, 1, "no folder"},
		{[]string{"git", "status"}, 2, "in quotes"},
		{[]string{"--preset", "edti", "ls"}, 2, `"edit"`},
	} {
		u.says(u.Run("ttw-guard", append([]string{"check"}, test.args...)...), test.code, test.text)
	}
}

func TestStockOPAAgreesLayerByLayer(t *testing.T) {
	u := newUser(t)
	u.Write(userPolicy, "allow: [frob test]\nask: [frob publish]\ndeny: [frob -f]")
	u.Must("ttw-guard", "bundle", "export", "user", "exported")
	for bundle, commands := range map[string][]string{
		filepath.Join(harness.Root(), "bundles", "default"): {allowed, denied, "cat .env", "sudo ls", "touch a"},
		"exported": {"frob test", "frob publish", "frob test -f", "frob"},
	} {
		for _, command := range commands {
			var ours, stock policy.Decision
			input := u.Must("ttw-guard", "input", command)
			result := u.Feed(input, harness.Tool(t, "opa"), "eval", "-I", "-b", bundle, "-f", "raw", "data.ttw.decision")
			if json.Unmarshal([]byte(result.Stdout), &stock) != nil || json.Unmarshal([]byte(u.Run("ttw-guard", "check", "--json", command).Stdout), &ours) != nil {
				t.Fatal(result)
			}
			if ours.Verdict != stock.Verdict || len(ours.Findings) > 0 && !slices.ContainsFunc(stock.Findings, func(f policy.Finding) bool { return f.Rule == ours.Findings[0].Rule }) {
				t.Errorf("%q: ours %+v, stock %+v", command, ours, stock)
			}
		}
	}
}

func TestTheServiceStartsOnDemandAndStops(t *testing.T) {
	u := newUser(t)
	u.says(u.Run("ttw-guard", "status"), 0, "not running")
	u.says(u.Feed(u.payload(denied), "ttw-guard", "hook", "--agent", "claude"), 2, "Safer: ")
	u.says(u.Run("ttw-guard", "status"), 0, "running, pid")
	u.says(u.Run("ttw-guard", "serve"), 1, "already running")

	u.Write(userPolicy, "deny: [frob]")
	u.want(policy.Deny, "frob")
	u.Write(userPolicy, "deny: [frob]\nalow: [x]")
	u.says(u.Run("ttw-guard", "stop"), 0, "stopped")
	u.want(policy.Deny, "frob", "deny-frob", "policy.yaml:2")
	u.says(u.Run("ttw-guard", "status"), 1, `policy.yaml:2: unknown key "alow": did you mean "allow"?`)
}

func TestBadPayloadsDenyWithTheCause(t *testing.T) {
	u := newUser(t)
	for _, program := range []string{"ttw-hook", "ttw-guard"} {
		for payload, cause := range map[string]string{"": "empty", u.payload("ls")[:40]: "cut off", "ls": "not JSON"} {
			u.says(u.Feed(payload, program, "hook", "--agent", "claude"), 2, cause)
		}
		u.says(u.Feed(u.payload("ls"), program, "hook", "--agent", "clod"), 2, `unknown agent "clod"`)
	}
	count := 0
	if u.records(func(audit.Record) { count++ }); count != 8 {
		t.Errorf("%d records of 8 refusals", count)
	}
}

func TestAClonedPolicyAllowsNothingUntilTrusted(t *testing.T) {
	u := newUser(t)
	u.Write(".ttw/policy/policy.yaml", "allow: [frob]\ndeny: [tool]")
	u.Write(".ttw/policy/all.rego", "package ttw\nallow contains {\"rule\": \"all\"} if input.program == \"other\"")
	u.Must("git", "add", ".")
	u.Must("git", "commit", "-qm", "policy")
	u.Must("git", "clone", "-q", ".", u.Path("~/clone"))
	u.Project = u.Path("~/clone")

	u.says(u.Feed("y\n", "ttw-guard", "trust"), 1, "terminal")
	u.says(u.atTerminal("n", "trust"), 1, "nothing was changed")
	u.want(policy.Defer, "frob")
	u.want(policy.Defer, "other")
	u.want(policy.Deny, "tool")

	u.says(u.atTerminal("y", "trust"), 0, "allow: [frob]", "all.rego")
	u.want(policy.Allow, "frob; other")
	u.Must("ttw-guard", "trust", "--revoke")
	u.want(policy.Defer, "frob")

	u.says(u.atTerminal("y", "trust"), 0)
	u.want(policy.Ask, "echo >> .ttw/policy/policy.yaml")
	u.Write(".ttw/policy/policy.yaml", "allow: [frob, more]")
	u.want(policy.Defer, "frob")
}

func TestAllowOnceAndPause(t *testing.T) {
	u := newUser(t)
	command := "API_TOKEN=hunter2hunter2 " + denied
	code := regexp.MustCompile(`allow-once (\w+)`).FindStringSubmatch(u.want(policy.Deny, command, "rules: {").Stderr)[1]
	u.says(u.Feed("y\n", "ttw-guard", "allow-once", code), 1, "terminal")
	u.says(u.atTerminal("y", "allow-once", "00000000"), 1, "no call was blocked")
	u.want(policy.Deny, command)
	shown := u.atTerminal("y", "allow-once", code)
	if u.says(shown, 0, denied, u.Project); strings.Contains(shown.Stdout, "hunter2") {
		t.Errorf("the secret was kept: %s", shown)
	}
	u.says(u.Run("ttw-guard", "check", command), 0) // and leaves the one-time approval for the agent
	u.want(policy.Allow, command)
	u.want(policy.Deny, command)

	u.says(u.Feed("y\n", "ttw-guard", "pause", "30m"), 1, "terminal")
	u.says(u.Run("ttw-guard", "pause", "30"), 2, "30m")
	u.says(u.atTerminal("y", "pause", "30m"), 0)
	u.says(u.Run("ttw-guard", "status"), 0, "paused")
	u.want(policy.Defer, denied)
	u.want(policy.Deny, "ttw-guard pause 24h")
	u.Must("ttw-guard", "pause", "0")
	u.want(policy.Deny, denied)

	var log strings.Builder
	u.records(func(r audit.Record) { fmt.Fprintln(&log, r.Event, r.Note) })
	for _, want := range []string{"approval", "decision allow-once", "pause until", "decision paused", "pause ended"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("no %q among the records:\n%s", want, &log)
		}
	}
}

func TestAnAuthorsPathIsAsTheDocsGiveIt(t *testing.T) {
	u := newUser(t)
	u.withOPA()
	u.want(policy.Defer, "make test")
	u.says(u.followDocs("policy.md", "## From an idea to a tested policy"), 0, "PASS: ", "allow-make-test (project)", "defer -> allow")
	workflow := u.Read(".github/workflows/ttw-policy.yml")
	_, lastStep, _ := strings.Cut(workflow, "run: |")
	u.says(u.Run("/bin/bash", "-ec", lastStep), 1, "TTW_ARCHIVE: Set this repository variable")
	if strings.Contains(workflow, "if:") {
		t.Errorf("a step may be skipped:\n%s", workflow)
	}
	u.Must(harness.Tool(t, "opa"), "check", "--strict", ".ttw/policy")
	u.Must("ttw-guard", "fixtures", ".ttw/policy", "--check")

	// Stock OPA reads the policy.yaml itself, and init keeps an author's files.
	edited := strings.Replace(u.Read(".ttw/policy/policy.yaml"), "- make test", "- make check", 1)
	u.Write(".ttw/policy/policy.yaml", edited)
	u.Must("ttw-guard", "init")
	u.says(u.Run(harness.Tool(t, "opa"), "test", ".ttw/policy"), 2, "test_tests_run_without_a_prompt: FAIL")
}

func TestTheTeamExamplePassesItsTests(t *testing.T) {
	u := newUser(t)
	example := filepath.Join(harness.Root(), "bundles", "examples", "team")
	if err := os.CopyFS(u.Path("team"), os.DirFS(example)); err != nil {
		t.Fatal(err)
	}
	u.Must("ttw-guard", "init", "team")
	u.says(u.Run(harness.Tool(t, "opa"), "test", "team"), 0, "PASS: ")
	u.says(u.Run("ttw-guard", "check", "--policy", example, "--layer", "org", "git push origin main"), 5, "protected-branch (org)")

	report := u.Must(harness.Tool(t, "opa"), "test", "--coverage", "team")
	u.says(u.Feed(report, harness.Tool(t, "opa"), "eval", "-I", "-d", "team/library", "-f", "raw", "data.ttw_coverage.report"), 0, `"percent":100`)

	whole := u.Read("team/policy.yaml")
	for _, edit := range [][3]string{
		{"  download-to-shell: deny\n", "", "test_no_download_runs: FAIL"},
		{"protected-branch: deny", "protected-branch: off", "test_main_takes_no_push: FAIL"},
		{"protected-branch: deny", "protected-branch: audit", "test_main_takes_no_push: FAIL"},
		{"# enforce: false", "enforce: false", "test_destroy_is_denied: FAIL"},
	} {
		u.Write("team/policy.yaml", strings.Replace(whole, edit[0], edit[1], 1))
		u.says(u.Run(harness.Tool(t, "opa"), "test", "team"), 2, edit[2])
	}
}

func TestARuleThatIsSwitchedOffCanBeTested(t *testing.T) {
	u, opa := newUser(t), harness.Tool(t, "opa")
	u.Write("team/policy.yaml", "rules: {elevate: off}")
	u.Write("team/a_test.rego", `package ttw_test
test_sudo if builtin_rules("sudo ls") == set()
test_others if builtin_rules("npm publish") == {"publish"}`)
	u.Must("ttw-guard", "init", "team")
	u.says(u.Run(opa, "test", "team"), 0, "PASS: 2/2")
	u.Write("team/policy.yaml", "rules: {}")
	u.says(u.Run(opa, "test", "team"), 2, "test_sudo: FAIL")
}
