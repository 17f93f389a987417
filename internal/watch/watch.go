// Package watch keeps a value that was read from files until one of them
// changes. It looks at the files on each use, so an edit counts at once, and
// there is no thread or notification that could fall behind.
package watch

import (
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/disk"
)

const (
	// coarse is the longest that a file system takes to tell two times apart.
	// A file this young may change again and keep its time, so it is read again after recheck.
	coarse  = 2 * time.Second
	recheck = 250 * time.Millisecond

	// many is the number of files past which they are looked at only once in each recheck.
	many = 64

	// settle is how long an empty or missing file may be one that an editor is about to write.
	settle = 100 * time.Millisecond
)

// Value is a value with the files that it came from. The zero Value is ready
// for use, by any number of goroutines.
type Value[T any] struct {
	mu     sync.Mutex
	value  T
	stamps []stamp
	loaded time.Time
	looked time.Time
	young  bool
}

type stamp struct {
	path string
	info fs.FileInfo // nil when there was no such file
}

// Get returns the value, and calls load first if it is out of date. load gets
// the value before, and must call see on each file or folder ahead of reading it.
func (v *Value[T]) Get(load func(before T, see func(path string)) T) T {
	v.mu.Lock()
	defer v.mu.Unlock()
	// A file that changed while it was being read may have been read half-written.
	for tries, stale := 0, !v.current(); stale && tries < 3; tries, stale = tries+1, !v.unchanged() {
		if slices.ContainsFunc(v.stamps, stamp.gone) {
			time.Sleep(settle)
		}
		v.stamps, v.young, v.loaded = v.stamps[:0], false, time.Time{}
		v.value = load(v.value, v.see)
		v.loaded = time.Now()
	}
	return v.value
}

// Provisional has the value loaded again soon, even if no file changes. Only load may call it.
func (v *Value[T]) Provisional() { v.young = true }

func (s stamp) gone() bool {
	_, err := os.Stat(s.path)
	return s.info != nil && err != nil
}

func (v *Value[T]) see(path string) {
	info, _ := os.Stat(path)
	if info != nil && info.Mode().IsRegular() && info.Size() == 0 && time.Since(info.ModTime()).Abs() < settle {
		time.Sleep(settle)
		info, _ = os.Stat(path)
	}
	v.young = v.young || info != nil && time.Since(info.ModTime()).Abs() < coarse
	v.stamps = append(v.stamps, stamp{path, info})
}

func (v *Value[T]) current() bool {
	if v.loaded.IsZero() || v.young && time.Since(v.loaded) > recheck {
		return false
	}
	return len(v.stamps) > many && time.Since(v.looked) < recheck || v.unchanged()
}

func (v *Value[T]) unchanged() bool {
	for _, was := range v.stamps {
		if now, _ := os.Stat(was.path); !same(was.info, now) {
			return false
		}
	}
	v.looked = time.Now()
	return true
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return disk.Unchanged(a, b) && a.Mode() == b.Mode()
}
