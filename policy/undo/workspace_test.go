//go:build unix

package undo

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/internal/home"
)

var refFormat = flag.String("ref-format", "files", "of the repositories; git 2.45 and later also have reftable")

type workspace struct {
	*testing.T
	*Store
	home     home.Dir
	Settings Settings
	calls    int
}

// newWorkspace runs a script in a scratch folder, which is all that any script here touches.
func newWorkspace(t *testing.T, script string) *workspace {
	w := &workspace{T: t, home: home.Dir(t.TempDir()), Settings: Settings{
		Root: resolved(t.TempDir()), Exclude: []string{"videos/"}, MaxFile: 8 << 20, MaxSize: 64 << 20, Retention: time.Hour,
		Generated: Generated{Names: []string{"node_modules"}, IfIgnored: []string{"build"}, Markers: []string{"CACHEDIR.TAG"}},
	}}
	w.Store = New(w.home, w.Settings.Root)
	t.Cleanup(func() { w.background.Wait() })
	w.sh(script)
	return w
}

func (w *workspace) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workspace) sh(script string) string {
	w.Helper()
	cmd := exec.CommandContext(w.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = w.Settings.Root, []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=t", "GIT_COMMITTER_NAME=t", "EMAIL=t@example.test",
		"GIT_DEFAULT_REF_FORMAT=" + *refFormat, "HOME=" + string(w.home),
		"GIT_CONFIG_PARAMETERS='maintenance.auto=false'", // a later git would leave that running
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v: %s", script, err, out)
	}
	return string(out)
}

func (w *workspace) begin(call Call) {
	w.Helper()
	w.check(w.Begin(w.Context(), w.Settings, call))
}

// call runs a script as a call whose end is reported.
func (w *workspace) call(script string, named ...string) {
	w.Helper()
	w.calls++
	id := fmt.Sprint("call-", w.calls)
	w.begin(Call{Ref: Ref{Session: "s", Call: id}, Text: script, Paths: named})
	w.sh(script)
	w.end("s", id)
}

func (w *workspace) end(session, call string) []string {
	w.Helper()
	changed, err := w.End(w.Context(), Ref{Session: session, Call: call}, 0)
	w.check(err)
	return changed
}

// prune first lets any prune end that a call has set off, as one would give way to the other.
func (w *workspace) prune() {
	w.Helper()
	w.background.Wait()
	w.check(Prune(w.Context(), w.home))
}

// needsNoClones skips the test where a file of the workspace can be cloned.
func (w *workspace) needsNoClones(file string) {
	if clone(w.Settings.abs(file), w.home.Path("probe")) == nil {
		w.Skip("this file system keeps a file of any size, by a clone")
	}
}

// found opens the store as another process would.
func (w *workspace) found() (*Store, History) {
	w.Helper()
	s, err := Find(w.home, filepath.Join(w.Settings.Root, "a", "folder"))
	w.check(err)
	h, err := s.History(w.Context())
	w.check(err)
	return s, h
}

// undo takes back some entries, or the latest.
func (w *workspace) undo(ids ...string) Plan {
	w.Helper()
	return w.undoOf(Selection{IDs: ids})
}

func (w *workspace) undoOf(chosen Selection) Plan {
	w.Helper()
	s, err := Find(w.home, w.Settings.Root)
	w.check(err)
	p, err := s.Undo(w.Context(), chosen)
	w.check(err)
	return p
}

// gitState describes the repository as git's user sees it, and fails unless it is sound.
func (w *workspace) gitState() string {
	w.Helper()
	return w.sh(`git fsck --no-dangling --no-progress >/dev/null; git for-each-ref; git symbolic-ref -q HEAD || git rev-parse HEAD
		git stash list --format='%H %gs'; git ls-files -sv; git status --short --branch; git config --local --list | sort; git worktree list`)
}

// contents describes all that is in the workspace, but for what git may rearrange.
func (w *workspace) contents() map[string]string {
	files := map[string]string{}
	w.check(filepath.Walk(w.Settings.Root, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.IsDir() && info.Name() == ".git" {
			files[strings.TrimPrefix(path, w.Settings.Root)] = ""
			return filepath.SkipDir
		}
		content, _ := os.ReadFile(path)
		if len(content) > 1000 {
			content = []byte(blobID(content))
		}
		if target, err := os.Readlink(path); err == nil {
			content = []byte(target)
		}
		if err == nil && path != w.Settings.Root {
			files[strings.TrimPrefix(path, w.Settings.Root)] = fmt.Sprintf("%v %q", info.Mode(), content)
		}
		return err
	}))
	return files
}

func (w *workspace) same(want, got any) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Error(diff)
	}
}

// listed gives each entry as its text and its changes.
func (w *workspace) listed() (lines []string) {
	_, h := w.found()
	for _, e := range h.Entries {
		line := e.Text + ":"
		for _, c := range e.Changes() {
			line += " " + c.Kind() + " " + c.Path
		}
		if e.Unsure != "" {
			line += " (unsure)"
		}
		lines = append(lines, line)
	}
	return lines
}

const (
	newRepository = "git init -q -b main; echo data >.gitignore; echo one >a; git add .; git commit -qm first; echo two >>a;"
	large         = "head -c 5000000 /dev/urandom >" // it gets a copy
	huge          = "head -c 9000000 /dev/urandom >" // it does not
)
