//go:build unix

package undo

import (
	"os"
	"testing"
	"time"
)

func TestSmallEditsGiveTheTreeThatGitWould(t *testing.T) {
	w := newWorkspace(t, "mkdir a empty; echo 1 >a/x; echo 2 >a.b; echo 3 >a0")
	time.Sleep(25 * time.Millisecond)
	w.begin(Call{})
	git, err := findGit()
	w.check(err)
	missing := git + "-is-missing"
	t.Cleanup(func() { gitProgram.Store(&git) })
	for _, script := range []string{
		"echo more >>a/x",
		"echo >a-; echo >a.c; echo >a1; echo >A", // around a/, in git's order
		"echo >z; : >empty/file; echo >'%odd \"é'; echo >.gitmodules",
		"umask 77; echo key >a/private",
		"echo 1 >a/x",
	} {
		w.sh(script)
		time.Sleep(25 * time.Millisecond) // so that no file is read again for being fresh
		gitProgram.Store(&missing)
		w.begin(Call{})
		gitProgram.Store(&git)

		other := inFolder(t.TempDir() + "/store")
		w.check(other.Begin(t.Context(), w.Settings, Call{}))
		if w.index.Tree != other.index.Tree {
			t.Fatalf("after %s, the tree is %s, and git's is %s", script, w.index.Tree, other.index.Tree)
		}
	}
	_, err = w.output("", "fsck", "--strict")
	w.check(err)

	// Pruning finds the snapshots by their refs, and packs their trees, which leaves the next edit to git.
	events, err := w.events()
	w.check(err)
	w.check(w.keepOnly(t.Context(), events))
	w.call("echo lost >a/private")
	w.undo()
	if text, _ := os.ReadFile(w.Settings.Root + "/a/private"); string(text) != "key\n" {
		t.Errorf("a/private came back as %q", text)
	}
}
