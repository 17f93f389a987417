package supervisor

import (
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Each writable folder is a mount, and the kernel neither renames nor links from one mount to another, even
// on one disk. A program that saves by way of a file in temp would fail, so the supervisor does that for it.

// crossesMounts reports whether a change leads from one writable folder to another, and moves nothing that has other limits.
func (c *command) crossesMounts(ch change) bool {
	isPlain := ch.op == sandbox.Rename && ch.flags&^unix.RENAME_NOREPLACE == 0 || ch.op == sandbox.Link && ch.flags&^unix.AT_SYMLINK_FOLLOW == 0
	if !isPlain || ch.from == "" || c.files.placeOf(ch.from) == c.files.placeOf(ch.path) {
		return false
	}
	for _, path := range []string{ch.from, ch.path} {
		holdsPlace := slices.ContainsFunc(c.files.places, func(p place) bool { return pathname.Within(p.path, path) })
		if holdsPlace || c.files.placeOf(path).access != writable || c.files.protects(path) {
			return false
		}
	}
	return true
}

// move makes a rename or a link for the caller.
func (c *call) move(ch change) error {
	var folders [2]int
	for i, folder := range []string{filepath.Dir(ch.from), filepath.Dir(ch.path)} {
		fd, err := openFolder(folder)
		if err != nil {
			return errGoOn
		}
		defer unix.Close(fd)
		if !isSameFile(folder, fmt.Sprintf("/proc/%d/root%s", c.thread, folder)) || c.findsReadOnly(folder) { // the caller has made mounts of its own
			return errGoOn
		}
		folders[i] = fd
	}
	if ch.op == sandbox.Link {
		return unix.Linkat(folders[0], filepath.Base(ch.from), folders[1], filepath.Base(ch.path), 0)
	}
	return unix.Renameat2(folders[0], filepath.Base(ch.from), folders[1], filepath.Base(ch.path), uint(ch.flags))
}
