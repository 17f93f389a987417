package undo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
)

// mirrorFolder keeps the project's own git objects, by their paths. They never
// change and can be huge, so they are hard links where the file system allows.
const mirrorFolder = "mirror"

// gitFolder returns the .git folder that a path is or lies in, or "".
func gitFolder(path string) string {
	if at := strings.Index("/"+path, "/.git/"); at >= 0 {
		return path[:at+len(".git/")]
	}
	return ""
}

// isObject reports whether a name in a folder of .git is a loose object, a pack or the like, all named for their content.
func isObject(folder, name string) bool {
	const shortest = 38 // a SHA-1, less the two digits of its folder
	stem, _, _ := strings.Cut(name[strings.LastIndexByte(name, '-')+1:], ".")
	return len(stem) >= shortest && strings.Trim(stem, "0123456789abcdef") == "" && strings.Contains(folder, "/objects/")
}

var errOverBudget = errors.New("too large to copy")

// linkOrCopy makes to, unless it exists. It copies at most budget bytes, and returns how many it did.
func linkOrCopy(from, to string, budget int64) (copied int64, err error) {
	if err = os.Link(from, to); errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(to), 0o700); err == nil {
			err = os.Link(from, to)
		}
	}
	if err == nil || disk.Exists(to) {
		return 0, nil
	}
	info, err := os.Lstat(from)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() || info.Size() > budget {
		return 0, errOverBudget
	}
	temp := filepath.Join(filepath.Dir(to), tempName)
	if err := copyFile(from, temp); err != nil {
		return 0, err
	}
	return info.Size(), os.Rename(temp, to)
}
