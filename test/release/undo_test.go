//go:build unix

package release_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// The release a745a97 wrote this home: see testdata/write-undo-home.sh.
func TestAStoredUndoHistoryOpensWhole(t *testing.T) {
	t.Parallel()
	user := harness.NewUser(t)
	archive, err := filepath.Abs("testdata/undo-home.tar.gz")
	must(t, err)
	must(t, os.RemoveAll(user.Path(".git")))
	user.Must("tar", "-C", user.Home, "-xpf", archive)

	// A store is named for the path of its workspace, and holds that path.
	old, err := filepath.Glob(user.Path("~/.ttw/undo/*/workspace.json"))
	must(t, err)
	sum := sha256.Sum256([]byte(user.Project))
	store := user.Path(fmt.Sprintf("~/.ttw/undo/%x", sum[:8]))
	must(t, os.Rename(filepath.Dir(old[0]), store))
	settings := filepath.Join(store, "workspace.json")
	moved := regexp.MustCompile(`/var/tmp/release\.\w+/project`).ReplaceAllLiteralString(read(t, settings), user.Project)
	must(t, os.WriteFile(settings, []byte(moved), 0o600))

	listed := parse(t, read(t, "testdata/undo-list.json"))
	for _, lost := range missing("list", listed, parse(t, user.Must("ttw-guard", "undo", "--json"))) {
		t.Error(lost)
	}
	for _, call := range []string{"create", "commit", "delete", "edit"} {
		user.Must("ttw-guard", "undo", call, "--yes")
	}
	got := user.Must("sh", "-ec", `git fsck --no-dangling; git log --format=%s; git status --short; readlink link
		cat notes.md data/app.db mine.txt; ls -l key.txt | cut -c1-10; ls -d empty data/large.bin; test ! -e docs`)
	want := "first\n M notes.md\n?? key.txt\n?? link\n?? mine.txt\nnotes.md\n" +
		"committed\nuncommitted\nrows\nmine\n-rw-------\ndata/large.bin\nempty\n"
	if got != want {
		t.Errorf("after the undos:\n%s\nwant:\n%s", got, want)
	}
}
