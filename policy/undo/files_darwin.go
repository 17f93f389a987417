package undo

import (
	"context"
	"os/exec"

	"golang.org/x/sys/unix"
)

// clone makes a copy that shares the file's blocks, as APFS can.
func clone(from, to string) error { return unix.Clonefile(from, to, unix.CLONE_NOFOLLOW) }

// isOpen reports whether a process has one of the files open.
func isOpen(paths []string) bool {
	// lsof fails if any one of them is not open.
	processes, _ := exec.CommandContext(context.Background(), "/usr/sbin/lsof", append([]string{"-t", "--"}, paths...)...).Output()
	return len(processes) > 0
}
