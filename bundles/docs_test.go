package bundles_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/terminal-to-web/ttw/bundles"
)

var update = flag.Bool("update", false, "rewrite the generated files")

// checkFresh fails unless the file holds the text, or rewrites it under -update.
func checkFresh(t *testing.T, file, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	have, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(have), want); diff != "" {
		t.Errorf("%s is stale; run `go test ./bundles -update`:\n%s", file, diff)
	}
}

// rule is the one rule that a rule's folder holds.
type rule struct {
	file, verdict string
	*ast.Annotations
}

func rulesIn(t *testing.T, part string) []rule {
	t.Helper()
	files, err := fs.Glob(bundles.Default, part+"/*/rule.rego")
	if err != nil || len(files) == 0 {
		t.Fatalf("no rules in %s: %v", part, err)
	}
	rules := make([]rule, len(files))
	for i, file := range files {
		source, err := fs.ReadFile(bundles.Default, file)
		if err != nil {
			t.Fatal(err)
		}
		module, err := ast.ParseModuleWithOpts(file, string(source), ast.ParserOptions{ProcessAnnotation: true})
		if err != nil {
			t.Fatal(err)
		}
		first := module.Rules[0]
		if len(first.Annotations) != 1 {
			t.Fatalf("%s: the first rule needs METADATA", file)
		}
		rules[i] = rule{file, first.Head.Ref().String(), first.Annotations[0]}
	}
	return rules
}

func TestEveryRuleIsDescribedAndTested(t *testing.T) {
	for _, r := range rulesIn(t, "*") {
		if folder := path.Base(path.Dir(r.file)); r.Title != folder || r.Description == "" {
			t.Errorf("%s: METADATA needs the title %q and a description", r.file, folder)
		}
		if r.verdict != "allow" && r.Custom["hint"] == nil {
			t.Errorf("%s: METADATA needs a hint", r.file)
		}
		if r.verdict == "ask" && r.Custom["unattended"] == nil {
			t.Errorf("%s: METADATA must say what the ask becomes when unattended", r.file)
		}
		testFile := "../test/rego/" + strings.ReplaceAll(path.Dir(r.file), "-", "_") + "_test.rego"
		tests, err := os.ReadFile(testFile)
		if err != nil || !strings.Contains(string(tests), "test_catches") || !strings.Contains(string(tests), "test_passes") {
			t.Errorf("%s needs test_catches and test_passes (%v)", testFile, err)
		}
	}
}

func TestRuleDocsAreFresh(t *testing.T) {
	const (
		file   = "../docs/rules.md"
		marker = "<!-- The rest is made from the rules' METADATA by `go test ./bundles -update`. -->\n"
	)
	page, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	intro, _, _ := strings.Cut(string(page), marker)
	var text strings.Builder
	for _, part := range [][2]string{
		{"allowlist", "Allowlist"}, {"arguments", "Argument checks"}, {"denylist", "Denylist"},
		{"read_paths", "Read paths"}, {"browser", "Sites"}, {"history", "What a session has read"}, {"box", "The sandbox"}, {"self_protection", "Self-protection"},
	} {
		fmt.Fprintf(&text, "\n## %s\n\n| Rule | Verdict | Reason | Safer way |\n|---|---|---|---|\n", part[1])
		for _, r := range rulesIn(t, part[0]) {
			text.WriteString(r.row())
		}
	}
	checkFresh(t, file, intro+marker+text.String())
}

func (r rule) row() string {
	verdict := r.verdict
	if unattended, ok := r.Custom["unattended"]; ok {
		verdict += fmt.Sprintf("; %s when unattended", unattended)
	}
	if r.Custom["protected"] == true {
		verdict += "; protected"
	}
	hint, _ := r.Custom["hint"].(string)
	cell := strings.NewReplacer("|", `\|`, "\n", " ").Replace
	return fmt.Sprintf("| [`%s`](../bundles/default/%s) | %s | %s | %s |\n", r.Title, r.file, verdict, cell(r.Description), cell(hint))
}
