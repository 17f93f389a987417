package supervisor

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// scratchCommand makes files in a home whose workspace is ~/app. A name that ends in / is a folder.
func scratchCommand(t testing.TB, hide []string, names ...string) *command {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	for _, name := range append(names, "app/") {
		folder, file := filepath.Split(home + "/" + name)
		if err = errors.Join(err, os.MkdirAll(folder, 0o700)); file != "" {
			err = errors.Join(err, os.WriteFile(folder+file, nil, 0o600))
		}
	}
	app := home + "/app"
	c := &command{plan: sandbox.Plan{Home: home, Workspaces: []string{app}, Limits: sandbox.Limits{
		Write: []string{app}, Protect: []string{app + "/.git/hooks", app + "/.claude/settings.json", app + "/.claude/commands"},
		ProtectExisting: []string{app + "/.husky"}, Unprotect: []string{app + "/.husky/_"}, Hide: hide, Unsearched: []string{"node_modules"},
	}}}
	files, findErr := findFiles(c, new(search))
	if c.files = files; errors.Join(err, findErr) != nil {
		t.Fatal(err, findErr)
	}
	return c
}

func TestHiddenPaths(t *testing.T) {
	names := []string{"app-secrets/a", "A.pem", "b/c/d.pem", "b/c/e.txt", "b/node_modules/f.pem", "app/g.pem", "app/data/h.csv"}
	for pattern, want := range map[string][]string{
		"~/app-secrets":   {"~/app-secrets"},
		"~/**/*.pem":      {"~/A.pem", "~/b/c/d.pem"},
		"~/*/*.pem":       nil,
		"~/b/**":          {"~/b"},
		"~/**/c":          {"~/b/c"},
		"~/app/**/*.csv":  {"~/app/data/h.csv"},
		"~/b/c/{d,x}.pem": {"~/b/c/d.pem"},
	} {
		c := scratchCommand(t, []string{pattern}, names...)
		var got []string
		for _, p := range c.files.places {
			if p.access == hidden {
				got = append(got, c.files.shorten(p.path))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s hides %q, want %q", pattern, got, want)
		}
	}
}

func TestRefusedPaths(t *testing.T) {
	c := scratchCommand(t, nil, "notes", "app/.husky/pre-commit", "app/.claude/settings.json", "app/plain/", "app/repo/hooks/")
	const create = unix.O_WRONLY | unix.O_CREAT
	for _, test := range []struct {
		change  change
		refused string
	}{
		{change{op: sandbox.Open, path: "app/new", flags: create}, ""},
		{change{op: sandbox.Open, path: "app-2/new", flags: create}, "app-2/new"},
		{change{op: sandbox.Open, path: "missing", flags: unix.O_RDWR}, ""},
		{change{op: sandbox.Open, path: "app/.claude/settings.json", flags: unix.O_RDWR}, "app/.claude/settings.json"},
		{change{op: sandbox.Open, path: "app/.claude/settings.json.bak", flags: create}, ""},
		{change{op: sandbox.Open, path: "app/.git/hooks/pre-push", flags: create}, "app/.git/hooks/pre-push"},
		{change{op: sandbox.Open, path: "app/.git/hooks/pre-push.sample", flags: create}, ""},
		{change{op: sandbox.Open, path: "app/.husky/_/h", flags: create}, ""},
		{change{op: sandbox.RemoveFile, path: "app/.husky/pre-commit"}, "app/.husky/pre-commit"},
		{change{op: sandbox.RemoveFile, path: "app/.husky/none"}, ""},
		{change{op: sandbox.MakeFolder, path: "app/.husky"}, ""},
		{change{op: sandbox.MakeFolder, path: "app/.claude/commands"}, ""},
		{change{op: sandbox.Rename, from: "notes", path: "app/notes"}, "notes"},
		{change{op: sandbox.Rename, from: "app/.claude", path: "app/old"}, "app/.claude"},
		{change{op: sandbox.Rename, from: "app/repo", path: "app/.git"}, "app/.git"},
		{change{op: sandbox.Rename, from: "app/plain", path: "app/.git"}, ""},
		{change{op: sandbox.Symlink, path: "app/.git"}, "app/.git"},
	} {
		ch, home := test.change, c.plan.Home+"/"
		ch.path, ch.from = home+ch.path, home+ch.from
		if got := strings.TrimPrefix(c.refusedPath(ch), home); got != test.refused {
			t.Errorf("%+v: refused %q, want %q", test.change, got, test.refused)
		}
	}
}

// The test's own process stands for the caller.
func TestPathsAreReadAsTheCallerMeansThem(t *testing.T) {
	home := scratchCommand(t, nil, "app/.git/hooks/").plan.Home
	t.Chdir(home + "/app/.git/hooks")
	if err := errors.Join(os.Symlink("../config", "link"), os.Symlink("loop", "loop"), os.Symlink(home, "up")); err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("./", 300) + "x"
	for path, want := range map[string]string{
		"/": "", "//": "", "": "", ".": "", "..": "", "missing/x": "", "/proc/self/x": "",
		"x/": "/app/.git/hooks/x", long: "/app/.git/hooks/x", "link": "/app/.git/config", "up/app/../y": "/y", "loop": "/app/.git/hooks/loop",
	} {
		text := append([]byte(path), 0)
		var pinned runtime.Pinner
		pinned.Pin(&text[0])
		caller := call{notification: notification{thread: uint32(os.Getpid()), args: [6]uint64{uint64(uintptr(unsafe.Pointer(&text[0])))}}}
		got, err := caller.resolve(sandbox.Name{Dir: -1}, true)
		pinned.Unpin()
		if strings.TrimPrefix(got, home) != want || errors.Is(err, errGoOn) != (want == "") {
			t.Errorf("%.20q is %q (%v), want %q", path, got, err, want)
		}
	}
}

func TestGitsSubcommand(t *testing.T) {
	for line, want := range map[string]string{
		"git -C stash -c a=b --no-pager apply": "apply", "/usr/lib/git-core/git-rebase main": "rebase", "git --git-dir=x switch": "switch", "git -C": "",
	} {
		if got := subcommand(strings.Fields(line), []string{"-C", "-c"}); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

// BenchmarkChange is the supervisor's own work for one new file, without the kernel's round trip.
func BenchmarkChange(b *testing.B) {
	c := scratchCommand(b, nil, "app/node_modules/a/lib/")
	text := []byte(c.plan.Home + "/app/node_modules/a/lib/index.js\x00")
	var pinned runtime.Pinner
	pinned.Pin(&text[0])
	defer pinned.Unpin()
	caller := &call{notification: notification{thread: uint32(os.Getpid()), args: [6]uint64{uint64(uintptr(unsafe.Pointer(&text[0]))), unix.O_CREAT}}}
	for b.Loop() {
		if _, err := c.change(caller, sandbox.Change{Op: sandbox.Open, Name: sandbox.Name{Dir: -1}}); !errors.Is(err, errGoOn) {
			b.Fatal(err)
		}
	}
}
