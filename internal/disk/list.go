package disk

import (
	"os"
	"syscall"
)

// List gives at most limit of a folder's entries, in any order. They are those that could be read before any error.
func List(dir string, limit int) []os.DirEntry {
	// The dot keeps it from opening a pipe, and the flag saves Go four system calls.
	folder, err := os.OpenFile(dir+"/.", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	defer folder.Close()
	entries, _ := folder.ReadDir(limit)
	return entries
}
