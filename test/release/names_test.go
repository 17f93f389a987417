package release_test

import (
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// withdrawn are names of policy/guard that no doc showed. CHANGELOG.md says that they are gone.
var withdrawn = strings.Fields("(*Guard).Answer (*Guard).Audit Bundle CheckSettings CompileDir ErrNoPolicy FixtureActions Library OpenBundle")

// Each baseline is what `apidiff -w FILE PACKAGE` wrote at a745a97.
func TestExportedGoNames(t *testing.T) {
	for _, pkg := range []string{"policy", "policy/guard", "policy/client"} {
		baseline := filepath.Join(harness.Root(), "test", "release", "testdata", path.Base(pkg)+".export")
		cmd := exec.CommandContext(t.Context(), harness.Tool(t, "apidiff"), "-incompatible", baseline, "github.com/terminal-to-web/ttw/"+pkg)
		cmd.Dir = harness.Root()
		result := harness.Run(t, cmd)
		if result.Code != 0 {
			t.Fatal(result)
		}
		for change := range strings.Lines(result.Stdout) {
			name, _, _ := strings.Cut(strings.TrimPrefix(change, "- "), ":")
			if pkg != "policy/guard" || !slices.Contains(withdrawn, name) {
				t.Errorf("%s: %s", pkg, change)
			}
		}
	}
}
