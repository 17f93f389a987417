package sandbox

import (
	"sync"

	"golang.org/x/sys/unix"
)

// Op is what a system call does to a path.
type Op int

// The argument after the path holds the flags of Open and Remove, and the mode of MakeFolder. That of OpenHow points to its flags.
const (
	Open Op = iota
	OpenHow
	Write
	MakeFolder
	Symlink
	Link
	Rename
	Remove
	RemoveFile
	RemoveFolder
)

// WriteFlags are those that make an [Open] a change.
const WriteFlags = unix.O_WRONLY | unix.O_RDWR | unix.O_CREAT | unix.O_TRUNC

// Name gives the arguments that name a path. Dir is -1 for the current folder.
type Name struct{ Dir, Path int }

// Change describes a system call that changes a file. The supervisor is shown these, since no mount
// can cover a path that does not exist yet, make an exception for git, or say what it has refused.
type Change struct {
	Op   Op
	Name Name
	From Name // of Link and Rename
}

// Changes are by system call number.
var Changes = sync.OnceValue(func() map[int32]Change {
	return withOldCalls(map[int32]Change{
		unix.SYS_OPENAT:    {Op: Open, Name: Name{0, 1}},
		unix.SYS_OPENAT2:   {Op: OpenHow, Name: Name{0, 1}},
		unix.SYS_MKNODAT:   {Op: Write, Name: Name{0, 1}},
		unix.SYS_TRUNCATE:  {Op: Write, Name: Name{-1, 0}},
		unix.SYS_MKDIRAT:   {Op: MakeFolder, Name: Name{0, 1}},
		unix.SYS_SYMLINKAT: {Op: Symlink, Name: Name{1, 2}},
		unix.SYS_LINKAT:    {Op: Link, Name: Name{2, 3}, From: Name{0, 1}},
		unix.SYS_RENAMEAT:  {Op: Rename, Name: Name{2, 3}, From: Name{0, 1}},
		unix.SYS_RENAMEAT2: {Op: Rename, Name: Name{2, 3}, From: Name{0, 1}},
		unix.SYS_UNLINKAT:  {Op: Remove, Name: Name{0, 1}},
	})
})
