package undo

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// clone makes a copy that shares the file's blocks, as btrfs and XFS can.
func clone(from, to string) error {
	return withFiles(from, to, func(source, target *os.File) error { return unix.IoctlFileClone(int(target.Fd()), int(source.Fd())) })
}

// isOpen reports whether a process has one of the files open, even one that has been deleted since.
func isOpen(paths []string) bool {
	descriptors, _ := filepath.Glob("/proc/[0-9]*/fd/*") // the pattern is well formed
	return slices.ContainsFunc(paths, isLocked) || slices.ContainsFunc(descriptors, func(descriptor string) bool {
		target, _ := os.Readlink(descriptor) // it may be closed by now
		return slices.Contains(paths, strings.TrimSuffix(target, " (deleted)"))
	})
}

// isLocked finds SQLite's locks, and so a process of another user or in a container.
func isLocked(path string) bool {
	f, err := os.OpenFile(path, openFlags, 0)
	if err != nil {
		return false
	}
	defer f.Close()
	lock := unix.Flock_t{Type: unix.F_WRLCK}
	return unix.FcntlFlock(f.Fd(), unix.F_GETLK, &lock) == nil && lock.Type != unix.F_UNLCK
}
