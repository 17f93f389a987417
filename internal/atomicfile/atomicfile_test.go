package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsALinkAndTheMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfiles", "settings"), filepath.Join(dir, "link")
	if err := errors.Join(Write(target, []byte("old"), 0o640), os.Symlink(target, link), Write(link, []byte("new"), 0o600)); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	left, _ := os.ReadDir(filepath.Dir(target))
	if string(content) != "new" || info.Mode().Perm() != 0o640 || len(left) != 1 {
		t.Errorf("content %q, mode %v, files %v", content, info.Mode(), left)
	}
}
