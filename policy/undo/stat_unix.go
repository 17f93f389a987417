//go:build unix

package undo

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openFlags keep a file that has just become a link or a pipe from being followed, or waited for.
const openFlags = os.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK

// freeSpace is what the disk of a folder has left.
func freeSpace(folder string) int64 {
	var disk unix.Statfs_t
	if unix.Statfs(folder, &disk) != nil {
		return 0
	}
	return int64(disk.Bavail * uint64(disk.Bsize))
}

// statAt describes a name in an open folder. It is several times as quick as os.Lstat, and is most of a scan.
func statAt(folder *os.File, fd uintptr, name string) (stat, error) {
	var st unix.Stat_t
	if err := unix.Fstatat(int(fd), name, &st, unix.AT_SYMLINK_NOFOLLOW); err != nil {
		return stat{}, &fs.PathError{Op: "stat", Path: folder.Name() + "/" + name, Err: err}
	}
	return statOf(&st), nil
}

func lstat(path string) (stat, error) {
	var st unix.Stat_t
	if err := unix.Lstat(path, &st); err != nil {
		return stat{}, &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	return statOf(&st), nil
}

func statOf(st *unix.Stat_t) stat {
	mode := fs.FileMode(st.Mode) & fs.ModePerm
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		mode |= fs.ModeSymlink
	default:
		mode |= fs.ModeIrregular
	}
	return stat{Mode: mode, Size: st.Size, Inode: st.Ino, Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(), Shared: mode.IsRegular() && st.Nlink > 1}
}
