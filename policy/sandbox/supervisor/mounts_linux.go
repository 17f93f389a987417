package supervisor

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

const canMount = true

// The ends of the messages for EROFS and, when a protected file is replaced, EBUSY.
var refusedByKernel = []string{"ead-only file system", "EROFS", "esource busy"}

// mounts returns the words that make bubblewrap lay out a command's files, over a read-only root.
func (c *command) mounts() ([]string, error) {
	var args, last []string
	for _, p := range c.files.places {
		// An exception may not exist yet, so can have no mount. The check of each change protects the folder around it.
		hasException := slices.ContainsFunc(c.plan.Limits.Unprotect, func(path string) bool {
			return c.files.placeOf(path) == place{path, writable} && (p.path == path || p.path == filepath.Dir(path))
		})
		switch info, err := os.Stat(p.path); {
		case err != nil || hasException:
		case p.access == writable:
			args = append(args, "--bind", p.path, p.path)
		case p.access == readOnly:
			args = append(args, "--ro-bind", p.path, p.path)
		case info.IsDir():
			args, last = append(args, "--tmpfs", p.path), append(last, "--remount-ro", p.path)
		default:
			args = append(args, "--ro-bind", c.files.standIns[p.path], p.path)
		}
	}
	for _, pattern := range c.plan.Limits.Devices {
		devices, err := filepath.Glob(pattern)
		if err != nil {
			return nil, err
		}
		for _, device := range devices {
			args = append(args, "--dev-bind-try", device, device)
		}
	}
	return append(args, last...), nil
}

// reads counts how often each hidden file's stand-in has been read, so that a command that then fails can be told why.
type reads struct {
	mu      sync.Mutex
	inotify int
	counts  map[int]int // by watch
}

// standIn writes what a command finds in place of each hidden file. Many a tool stops at settings that it cannot read or parse.
func (r *reads) standIn(session sandbox.Session, c *command) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.counts == nil {
		r.counts = map[int]int{}
		r.inotify, _ = unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC) // past the user's limit, reads go untold
	}
	r.count()
	type watched struct {
		path          string
		watch, before int
	}
	var files []watched
	for _, p := range c.files.places {
		if info, err := os.Stat(p.path); p.access != hidden || c.files.standIns[p.path] != "" || err == nil && info.IsDir() {
			continue
		}
		text := "# ttw hides this secret file from a contained command.\n"
		switch filepath.Ext(p.path) {
		case ".json":
			text = "{}\n"
		case ".xml":
			text = "<settings/>\n"
		}
		file, err := publish(session, p.path, []byte(text))
		if err != nil {
			return err
		}
		c.files.standIns[p.path] = file
		if watch, err := unix.InotifyAddWatch(r.inotify, file, unix.IN_ACCESS); err == nil {
			files = append(files, watched{p.path, watch, r.counts[watch]})
		}
	}
	c.refusals.hiddenReads = func() (paths []string) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.count()
		for _, file := range files {
			if r.counts[file.watch] > file.before {
				paths = append(paths, file.path)
			}
		}
		return paths
	}
	return nil
}

// count takes the events that have come. Those of a watched file have no name, so are all of one size.
func (r *reads) count() {
	events := make([]byte, 256*unix.SizeofInotifyEvent)
	for {
		n, _ := unix.Read(r.inotify, events)
		if n <= 0 {
			return
		}
		for event := range slices.Chunk(events[:n], unix.SizeofInotifyEvent) {
			r.counts[int(int32(binary.NativeEndian.Uint32(event)))]++
		}
	}
}
