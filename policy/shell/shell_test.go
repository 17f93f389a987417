package shell_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/shell"
)

// builtIn loads the grammars of the default bundle.
var builtIn = sync.OnceValues(func() (*argv.Grammars, error) {
	files, err := filepath.Glob("../../bundles/default/programs/*/data.yaml")
	if err != nil {
		return nil, err
	}
	programs := map[string]any{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var data any
		if err := yaml.Unmarshal(text, &data); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		programs[filepath.Base(filepath.Dir(file))] = data
	}
	return argv.Load(programs)
})

func testEnv(t testing.TB) shell.Env {
	t.Helper()
	grammars, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	return shell.Env{
		Dir:      "/p",
		Vars:     map[string]string{"HOME": "/home/u", "USER": "u"},
		Grammars: grammars,
		FS: shell.FakeFS(
			"/p/.env", "/p/.git/", "/p/README.md", "/p/src/a.go", "/p/src/b.go", "/p/src/deep/c.go", "/p/build/",
			"/p/key -> /home/u/.ssh/id_rsa", "/p/home -> ../home/u", "/p/loop -> loop",
			"/home/u/.ssh/id_rsa", "/home/u/notes", "/tmp/", "/etc/passwd", "/bin -> usr/bin", "/usr/bin/",
		),
	}
}

func actions(t testing.TB, script string) []policy.Action {
	t.Helper()
	list, err := shell.Actions(script, testEnv(t))
	if err != nil {
		t.Fatalf("%q: %v", script, err)
	}
	return list
}

// brief writes an action on one line: "rm -r x", "delete /p/x/**" or "GET http://h", then " ?" and what is unknown.
func brief(a policy.Action) string {
	var line string
	switch a.Kind {
	case policy.KindFile:
		line = a.Op + " " + a.Path
		if a.Recursive {
			line += "/**"
		} else if a.Within {
			line += "/*"
		}
	case policy.KindFetch:
		line = a.Method + " " + a.URL
	default:
		if line = strings.Join(a.Argv, " "); line == "" {
			line = a.Program
		}
	}
	if a.Remote {
		line = "remote " + line
	}
	if a.Downloaded {
		line += " downloaded"
	}
	for _, what := range a.Unknown {
		line += " ?" + what
	}
	return line
}

func briefs(list []policy.Action) (lines []string) {
	for _, a := range list {
		lines = append(lines, brief(a))
	}
	return lines
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
