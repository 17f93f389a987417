package undo

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

const openFlags = os.O_RDONLY

// freeSpace is what the disk of a folder has left.
func freeSpace(folder string) int64 {
	var free uint64
	name, err := windows.UTF16PtrFromString(folder)
	if err != nil || windows.GetDiskFreeSpaceEx(name, &free, nil, nil) != nil {
		return 0
	}
	return int64(free)
}

// statAt describes a name in an open folder.
func statAt(folder *os.File, _ uintptr, name string) (stat, error) {
	return lstat(filepath.Join(folder.Name(), name))
}

func lstat(path string) (stat, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return stat{}, err
	}
	modified := info.ModTime().UnixNano()
	return stat{Mode: info.Mode(), Size: info.Size(), Modified: modified, Changed: modified}, nil
}
