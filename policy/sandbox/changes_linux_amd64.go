package sandbox

import "golang.org/x/sys/unix"

func withOldCalls(calls map[int32]Change) map[int32]Change {
	first, second := Name{-1, 0}, Name{-1, 1}
	calls[unix.SYS_OPEN] = Change{Op: Open, Name: first}
	calls[unix.SYS_CREAT] = Change{Op: Write, Name: first}
	calls[unix.SYS_MKNOD] = Change{Op: Write, Name: first}
	calls[unix.SYS_MKDIR] = Change{Op: MakeFolder, Name: first}
	calls[unix.SYS_SYMLINK] = Change{Op: Symlink, Name: second}
	calls[unix.SYS_LINK] = Change{Op: Link, Name: second, From: first}
	calls[unix.SYS_RENAME] = Change{Op: Rename, Name: second, From: first}
	calls[unix.SYS_UNLINK] = Change{Op: RemoveFile, Name: first}
	calls[unix.SYS_RMDIR] = Change{Op: RemoveFolder, Name: first}
	return calls
}
