//go:build linux || darwin

package supervisor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSeatbeltOpensWhatToolsNeed(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	if err := os.Mkdir(dir+"/T", 0o700); err != nil {
		t.Fatal(err)
	}
	c := &command{env: map[string]string{"TMPDIR": dir + "/T/"}, files: files{
		places:  []place{{dir, writable}, {dir + "/.npmrc", hidden}},
		protect: []string{dir + "/.git/hooks"}, standIns: map[string]string{dir + "/.npmrc": "stand-in"},
	}}
	c.plan.Limits.Databases = []string{".s.PGSQL.*"}
	args := seatbelt(c)
	profile := args[len(args)-1]
	for _, arg := range args {
		if name, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(name, "P") {
			profile = strings.ReplaceAll(profile, `(param "`+name+`")`, strings.ReplaceAll(value, dir, "~"))
		}
	}
	for _, rule := range []string{
		`(allow file-write* (subpath ~/C))`, `(allow network-bind network-inbound network-outbound (subpath ~/T))`,
		`(deny file-read* file-write* (subpath ~/.npmrc))`, `(allow file-write* (regex ^~/\.git/hooks(/[^/]+\.sample)?$))`,
		`(allow network-outbound (regex /\.s\.PGSQL\.[^/]*$))`,
	} {
		if !strings.Contains(profile, rule) {
			t.Errorf("no %s in\n%s", rule, profile)
		}
	}
}

func TestSeatbeltTakesPathsAsParameters(t *testing.T) {
	dir := t.TempDir()
	c := &command{closed: []int{9222}, files: files{
		places: []place{{dir + `/a"b`, writable}, {dir + "/.ssh", hidden}}, protect: []string{dir + `/a"b/.ttw`},
	}}
	args := seatbelt(c)
	profile := args[len(args)-1]
	for _, rule := range []string{
		`(allow file-read* file-write* (subpath (param "P0")))`, `(deny file-read-data file-write* (subpath (param "P1")))`,
		`(deny file-write* (subpath (param "P2")))`, `(deny network-outbound (remote ip "localhost:9222"))`,
	} {
		if !strings.Contains(profile, rule) {
			t.Errorf("no %s in\n%s", rule, profile)
		}
	}
	// With `local ip`, an outbound rule would match every connection.
	if args[2] != "P0="+dir+`/a"b` || strings.Contains(profile, dir) || strings.Contains(profile, "network-outbound (local") {
		t.Errorf("got %q", args)
	}
}
