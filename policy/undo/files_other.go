//go:build !linux && !darwin

package undo

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

func clone(_, _ string) error { return errors.ErrUnsupported }

// isOpen reports whether a process has one of the files open. Windows refuses to rename such a file.
func isOpen(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		err := os.Rename(path, path)
		return err != nil && !errors.Is(err, fs.ErrNotExist)
	})
}
