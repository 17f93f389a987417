package shell_test

import (
	"io/fs"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// sameText is a file system on which every file holds one text.
type sameText struct {
	shell.FS
	text string
}

func (s sameText) ReadFile(_ string, limit int) ([]byte, bool) {
	return []byte(s.text[:min(len(s.text), limit)]), true
}

// withTasks follows names as the built-in bundle says, into any file.
func withTasks(t testing.TB, env shell.Env) shell.Env {
	t.Helper()
	var data any
	text, err := fs.ReadFile(bundles.Default, "tasks/data.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &data)
	}
	if err == nil {
		env.Tasks, err = shell.LoadTasks(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	env.Readable = func(string) bool { return true }
	return env
}

// staysInBounds checks that a file's text, in any format, neither fails the call nor gives more actions than is stated.
func staysInBounds(t *testing.T, env shell.Env, text string) {
	t.Helper()
	env.FS = sameText{shell.FakeFS("/p/Makefile", "/p/justfile", "/p/package.json", "/p/b/package.json", "/p/a.sh", "/p/.git/config"), text}
	for _, command := range []string{"make a", "just a", "npm run a", "git a", "sh a.sh a"} {
		if list, err := shell.Actions(command, env); err != nil || len(list) > 1002 {
			t.Errorf("%s, on %.40q: %d actions, %v", command, text, len(list), err)
		}
	}
}

func TestWhatIsBehindANameIsBounded(t *testing.T) {
	env := withTasks(t, testEnv(t))
	for _, text := range []string{
		"a:\n" + strings.Repeat("\trm $@\n", 20_000), "A=x\n" + strings.Repeat("A:=$(A)$(A)\n", 99),
		"a:\n\t" + strings.Repeat("$(", 100_000), "a:\n" + strings.Repeat("\tx \\\n", 50_000),
		"for a in {1..30}; do for b in {1..30}; do for c in {1..30}; do rm $a.$b.$c; done; done; done",
	} {
		staysInBounds(t, env, text)
	}
}

func FuzzBehindAName(f *testing.F) {
	f.Add("A = $(A) $(B)\nB := $(shell a)\ndefine C\n$(1)\nendef\nifeq (a,b)\nelse\nendif\n%.o: %.c | d\n\t$(call C,$@)\na: X=1\na: b.o; c")
	f.Add("x := y / 'a'\ny := x + `b`\nalias b := a\n[unix]\na p='1' +q: (a p) && b\n  #!/bin/sh\n  {{x}} {{p}}")
	f.Add(`{"workspaces": ["*", "!"], "scripts": {"a": "npm run a -- $@ a; pnpm -r a", "prea": 1}}`)
	f.Add("[alias]\na = !git a x\n[include]\npath = config")
	f.Add("f() { f; }; while [ $# -gt 0 ]; do case $1 in a) f;& *) shift;; esac; done; [[ ! a = $1 ]] && ./a.sh $1$1")
	env := withTasks(f, testEnv(f))
	f.Fuzz(func(t *testing.T, text string) { staysInBounds(t, env, text) })
}
