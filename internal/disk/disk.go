// Package disk answers plain questions about files.
package disk

import (
	"io/fs"
	"os"
)

// Exists reports whether a path leads to a file or folder.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Unchanged reports whether now is the same file as before, with the same time and size. before may be nil.
func Unchanged(before, now fs.FileInfo) bool {
	return before != nil && os.SameFile(before, now) && before.ModTime().Equal(now.ModTime()) && before.Size() == now.Size()
}
