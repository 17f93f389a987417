package undo

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A watcher knows which folders have changed since they were listed. The kernel queues each
// event within the system call that causes it, so reading the queue involves no waiting.
type watcher struct {
	fd, limit int

	mu      sync.Mutex
	folders map[int32]string
	broken  bool
}

// newWatcher returns nil where it cannot watch.
func newWatcher() *watcher {
	const share = 16 // of the user's watches, which editors and dev servers need more
	text, _ := os.ReadFile("/proc/sys/fs/inotify/max_user_watches")
	most, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil {
		return nil
	}
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil
	}
	w := &watcher{fd: fd, limit: most / share, folders: map[int32]string{}}
	runtime.AddCleanup(w, func(fd int) { _ = unix.Close(fd) }, fd)
	return w
}

// Only on these does every change pass through this kernel.
var localFileSystems = []int64{unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC}

// add watches an open folder, which must be listed after that.
func (w *watcher) add(dir *os.File, path string) {
	const changes = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CLOSE_WRITE | unix.IN_MOVE | unix.IN_CREATE | unix.IN_DELETE
	var disk unix.Statfs_t
	err := unix.Fstatfs(int(dir.Fd()), &disk)
	local := err == nil && slices.Contains(localFileSystems, int64(disk.Type)) //nolint:unconvert // its type differs by processor
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.broken || !local || len(w.folders) >= w.limit {
		w.broken = true
		return
	}
	id, err := unix.InotifyAddWatch(w.fd, "/proc/self/fd/"+strconv.Itoa(int(dir.Fd())), changes)
	w.folders[int32(id)], w.broken = path, err != nil
}

// changed returns the folders that have changed since it was last asked, or nil if any may have.
func (w *watcher) changed() map[string]bool {
	folders, known := map[string]bool{}, !w.broken
	for buffer := make([]byte, 16<<10); ; {
		n, err := unix.Read(w.fd, buffer)
		if err != nil {
			if !known || !errors.Is(err, unix.EAGAIN) {
				return nil
			}
			return folders
		}
		for events := buffer[:n]; len(events) > 0; {
			id, mask := int32(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(events[12:])
			name := bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00")
			// A .gitignore can change what is left out anywhere below it.
			known = known && mask&(unix.IN_Q_OVERFLOW|unix.IN_UNMOUNT) == 0 && string(name) != ".gitignore"
			folders[w.folders[id]] = true
			if mask&unix.IN_IGNORED != 0 {
				delete(w.folders, id)
			}
			events = events[end:]
		}
	}
}
