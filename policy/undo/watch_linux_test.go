package undo

import (
	"testing"
	"time"
)

func TestAWatchedScanFindsWhatAWholeOneDoes(t *testing.T) {
	w := newWorkspace(t, "mkdir -p a/b/c d/e build/x still; echo 1 >a/b/c/f; echo 2 >d/e/g; echo 3 >build/x/h; touch still/i")
	w.watcher = newWatcher()
	for _, script := range []string{
		"true",
		"echo 4 >a/b/c/f",
		"chmod 700 a/b/c",
		"mkdir -p a/b/new/deep; echo 5 >a/b/new/deep/f",
		"echo 6 >a/b/new/deep/f",
		"mv a/b/new d/e/moved",
		"echo 7 >d/e/moved/deep/f",
		"mv a swap; mv d a; mv swap d; echo 8 >a/e/g",
		"echo 9 >d/b/c/f; ln a/e/g d/b/same",
		"echo 10 >d/b/same",
		"rm -r d/b; mkdir -p d/b/c",
		"touch d/b/c/again",
		"for n in $(seq 9000); do echo 11 >a/e/g; echo 12 >d/b/c/again; done; echo 13 >build/x/h", // more than the kernel's queue holds
	} {
		w.sh(script)
		time.Sleep(25 * time.Millisecond) // so that no folder is listed again for being fresh
		w.begin(Call{})
		whole := inFolder(t.TempDir() + "/store")
		w.check(whole.Begin(t.Context(), w.Settings, Call{}))
		if w.index.Tree != whole.index.Tree {
			t.Fatalf("the snapshot after %q misses something", script)
		}
	}
	if w.watcher == nil {
		t.Skip("the temp folder is on a file system that cannot be watched")
	}
	w.sh("touch a/e/new")
	sc, _, _, err := w.rescan(w.index, nil, false)
	w.check(err)
	w.same(map[string]bool{"": true, "a/": true, "a/e/": true}, sc.changed)
}
