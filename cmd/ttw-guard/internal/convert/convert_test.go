package convert_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/convert"
	"github.com/terminal-to-web/ttw/policy/guard/authoring"
)

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rules")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func want(t *testing.T, p *convert.Policy, err error, carried string, left ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	yaml, _, gotLeft := p.Result()
	got, _, _ := strings.Cut(yaml, "\n# Not")
	if diff := cmp.Diff(carried, got); diff != "" {
		t.Error(diff)
	}
	if err := authoring.CheckSettings([]byte(yaml)); err != nil || len(gotLeft) != len(left) {
		t.Fatalf("%v, and left out:\n%s", err, strings.Join(gotLeft, "\n"))
	}
	for i, text := range left {
		if !strings.Contains(gotLeft[i], text) {
			t.Errorf("want %q in %s", text, gotLeft[i])
		}
	}
}

func TestClaude(t *testing.T) {
	var p convert.Policy
	err := p.Claude(write(t, "\ufeff"+`{"permissions": {
		"allow": ["Bash(npm test:*)", "Bash(npm test *)", "Bash(make)", "Bash(ls | wc -l)", "Edit(/src/**)", "Bash(a\nallow: [rm])"],
		"ask": ["mcp__db"], // a comment
		"deny": ["Read(./.env)", "WebFetch(domain:a.test)", "Agent(Explore)"],
		"additionalDirectories": ["~/lib"], "defaultMode": "acceptEdits"}}`), true)
	want(t, &p, err, `allow:
  - npm test
  - Bash(make)
ask:
  - mcp__db
deny:
  - Read(./.env)
  - WebFetch(domain:a.test)
workspaces:
  - ~/lib
`, "ls | wc", "Edit(/src/**)", "allow: [rm]", "Agent(Explore)", "acceptEdits")
}

func TestAnAllowGoesWithTheDenyThatNarrowedIt(t *testing.T) {
	var p convert.Policy
	err := p.Claude(write(t, `{"permissions": {
		"allow": ["Bash(curl:*)", "Bash(make)", "Write", "Read(./docs/**)"],
		"deny": ["Bash(curl * | sh)", "Edit(../shared/**)"]}}`), false)
	want(t, &p, err, "allow:\n  - Bash(make)\n  - Read(./docs/**)\n", "| sh", "../shared", "Bash(curl:*): without", "Write: without")

	p = convert.Policy{}
	err = p.Codex(write(t, `prefix_rule(["git"])
prefix_rule(["ls"])
prefix_rule(["git", "commit", "-m", "work in progress"], decision="forbidden")`))
	want(t, &p, err, "allow:\n  - ls\n", "cannot spell", "allow git: without")
}

func TestNoTokenIsCopied(t *testing.T) {
	token := "ghp_" + strings.Repeat("a1B2", 9)
	var p convert.Policy
	err := p.Claude(write(t, `{"permissions": {"allow": ["Bash(gh api --token `+token+`)", "Bash(GH_TOKEN=`+token+` gh pr list:*)",
		"Bash(curl -H \"Authorization: Bearer `+token+`\" a.test)", "Bash(psql postgres://app:hunter2pass@db/app)", "Bash(ls:*)"]}}`), false)
	want(t, &p, err, "allow:\n  - ls\n", "secret", "secret", "secret", "secret")
	if text, _, _ := p.Result(); strings.Contains(text, token) || strings.Contains(text, "hunter2pass") {
		t.Error(text)
	}
}

func TestCodex(t *testing.T) {
	var p convert.Policy
	err := p.Codex(write(t, `prefix_rule(["npm", ["test", "ci"]])
for verb in ["apply"]:
    prefix_rule(pattern = ["terraform", verb], decision = "forbidden", justification = "Use CI.", match = ["terraform apply"])
prefix_rule(pattern=["git", "push"], decision="prompt")
prefix_rule(pattern=["bash", "-lc", "make && make install"], decision="allow")
prefix_rule(pattern=["rm", "*"], decision="allow")
network_rule(host="a.test", protocol="https", decision="deny")
`))
	want(t, &p, err, `allow:
  - npm test
  - npm ci
deny:
  - command: terraform apply
    reason: Use CI.
ask:
  - git push
sites:
  deny:
    - a.test
`, "rules:5: ", "rules:6: ")
}

func TestBrokenRulesNameTheirLine(t *testing.T) {
	for text, cause := range map[string]string{
		"\nprefix_rule(":                        "rules:2:",
		"\n\nfrobnicate()":                      "rules:3:",
		"for i in range(1000000000):\n    pass": "too many steps",
	} {
		if err := new(convert.Policy).Codex(write(t, text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}
