// Package layers_test holds the layout of docs/architecture.md: no import points up.
package layers_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

const module = "github.com/terminal-to-web/ttw/"

// layers go from the top down. A name that ends in a slash stands for what is under it, and the longest name that fits counts.
var layers = [][]string{
	{"test/", "examples/", "scripts/", "internal/testkit/"},
	{"cmd/"},
	{"runner/mcp", "runner/repl", "runner/setup"},
	{"runner/server"},
	{"runner/nativehost", "runner/client"},
	{"runner/internal/"},
	{"runner/", "runner/internal/live", "runner/internal/loginenv", "runner/internal/payload"},
	{"policy/service"},
	{"policy/guard", "policy/guard/authoring"},
	{"policy/guard/internal/record"},
	{"policy/guard/internal/judge"},
	{"policy/guard/internal/", "policy/sandbox/planner"},
	{"policy/internal/"},
	{"policy/"},
	{"policy"},
	{"internal/"},
	{"bundles", "extension", "extension/"}, // embedded files
}

func layerOf(t *testing.T, pkg string) int {
	t.Helper()
	layer, longest := -1, 0
	for i, names := range layers {
		for _, name := range names {
			if (pkg == name || strings.HasSuffix(name, "/") && strings.HasPrefix(pkg, name)) && len(name) > longest {
				layer, longest = i, len(name)
			}
		}
	}
	if layer < 0 {
		t.Errorf("%s is on no layer: add it to the list", pkg)
	}
	return layer
}

func TestImportsPointDown(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
		list.Dir, list.Env = harness.Root(), append(list.Environ(), "GOOS="+system)
		listed := harness.Run(t, list)
		if listed.Code != 0 || !strings.Contains(listed.Stdout, module+"policy/guard ") {
			t.Fatalf("go list: %s", listed)
		}
		for line := range strings.Lines(listed.Stdout) {
			ours := slices.DeleteFunc(strings.Fields(line), func(path string) bool { return !strings.HasPrefix(path, module) })
			pkg := strings.TrimPrefix(ours[0], module)
			layer := layerOf(t, pkg)
			for _, path := range ours[1:] {
				if imported := strings.TrimPrefix(path, module); layerOf(t, imported) < layer {
					t.Errorf("on %s, %s imports %s, which is on a higher layer", system, pkg, imported)
				}
			}
		}
	}
}
