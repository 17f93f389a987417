package guard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

func TestLimitsAreJoinedAcrossTheLayers(t *testing.T) {
	user := t.TempDir()
	for name, text := range map[string]string{
		".ttw/policy/policy.yaml":         "write_paths: [/ttw-user]\nworkspaces: [/ttw-more]\nsites: {fetch: [user.test]}\nsecret_paths: [~/mine]\nsockets: [/ttw-user.sock]\ndevices: [/dev/user]",
		"project/.ttw/policy/policy.yaml": "write_paths: [/ttw-project]\nsites: {fetch: [project.test]}\nsecret_paths: [~/theirs]\nsockets: [/ttw-project.sock]",
		"project/.ttw/policy/more.rego":   "package ttw\nlimits.closed_ports contains 5432\nlimits.write contains \"/ttw-rego\"",
		"org/policy.yaml":                 "write_paths: [/ttw-org]\nsites: {fetch: [org.test]}",
	} {
		path := filepath.Join(user, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for name, test := range map[string]struct {
		options Options
		opened  []string
	}{
		"an untrusted project only tightens": {Options{}, []string{"/ttw-user", "/ttw-more", "user.test", "/ttw-user.sock", "/dev/user"}},
		"the org's lists are the whole":      {Options{Draft: filepath.Join(user, "org"), DraftLayer: Org}, []string{"/ttw-org", "org.test"}},
	} {
		request := policy.Request{Cwd: filepath.Join(user, "project"), Env: map[string]string{"HOME": user}}
		text, err := New(Home(filepath.Join(user, ".ttw")), test.options).Limits(t.Context(), request)
		var limits sandbox.Limits
		if err != nil || json.Unmarshal(text, &limits) != nil {
			t.Fatalf("%s: %v: %s", name, err, text)
		}
		for _, item := range []string{
			"/ttw-user", "/ttw-more", "/ttw-project", "/ttw-rego", "/ttw-org", "user.test", "project.test", "org.test",
			"/ttw-user.sock", "/ttw-project.sock", "/dev/user",
		} {
			if got := slices.Contains(slices.Concat(limits.Write, limits.Fetch, limits.Sockets, limits.Devices), item); got != slices.Contains(test.opened, item) {
				t.Errorf("%s: %s is open: %v", name, item, got)
			}
		}
		if !slices.Contains(limits.Hide, "~/mine") || !slices.Contains(limits.Hide, "~/theirs") || !slices.Contains(limits.ClosedPorts, 5432) {
			t.Errorf("%s: a layer's tightening is missing from %q or %v", name, limits.Hide, limits.ClosedPorts)
		}
	}
}
