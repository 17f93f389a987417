package undo

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terminal-to-web/ttw/internal/recent"
)

// stat is what changes when a file does.
type stat struct {
	Mode              fs.FileMode
	Size              int64
	Inode             uint64
	Modified, Changed int64
	// Fresh marks one that was seen within a tick of the file system's clock
	// after its last change, so that the next change may leave it the same.
	Fresh bool
}

func (s stat) same(now stat) bool { return !s.Fresh && s == now }

// An entry is a name in a folder. The scans of one workspace share those that have not changed.
type entry struct {
	Name    string
	Class   class
	Stat    stat
	Entries []entry // of a folder, by name
}

// path is the entry's own, given its folder's.
func (e *entry) path(folder string) string {
	if e.Stat.Mode.IsDir() {
		return folder + e.Name + "/"
	}
	return folder + e.Name
}

// A scan reads the names and times in a workspace, but no content.
type scan struct {
	Settings
	store       *Store
	began       int64
	helpers     chan struct{}
	files, size atomic.Int64
	failure     atomic.Pointer[error]
}

func (s *Store) newScan(settings Settings) *scan {
	return &scan{Settings: settings, store: s, began: time.Now().UnixNano(), helpers: make(chan struct{}, min(runtime.NumCPU(), 8))}
}

type tooLargeError struct{ error }

// run scans the folder at a path, which is "" for the root. last is what it was before, if known.
func (sc *scan) run(path string, last entry) (entry, error) {
	folder := entry{Stat: stat{Mode: fs.ModeDir, Fresh: true}}
	sc.folder(path, &folder, last)
	if err := sc.failure.Load(); err != nil {
		return entry{}, *err
	}
	if sc.overLimit() {
		return entry{}, tooLargeError{fmt.Errorf(
			"the workspace is too large, with more than %d MB or %d files: in the config, list its big folders in undo.exclude, or raise undo.maxSizeMB",
			sc.MaxSize>>20, maxFiles)}
	}
	if folder.Class == unsaved {
		return entry{}, fmt.Errorf("%s cannot be read", filepath.Join(sc.Root, path))
	}
	return folder, nil
}

func (sc *scan) overLimit() bool { return sc.files.Load() > maxFiles || sc.size.Load() > sc.MaxSize }

// folder fills in the entries of e.
func (sc *scan) folder(path string, e *entry, last entry) {
	if sc.overLimit() {
		return
	}
	entries, err := sc.list(path, e, last)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		e.Class = absent
	case errors.Is(err, fs.ErrPermission):
		e.Class = unsaved
	case err != nil:
		sc.failure.Store(&err)
	}
	sc.foldersIn(path, entries, last.Entries)
	e.Entries = entries
}

// foldersIn scans the folders among a folder's entries. A helper takes one after
// another until none is left, as most are done sooner than a new helper wakes.
func (sc *scan) foldersIn(path string, entries, last []entry) {
	var folders []*entry
	for i := range entries {
		if entries[i].Class.isFolder() {
			folders = append(folders, &entries[i])
		}
	}
	var helping sync.WaitGroup
	var taken atomic.Int64
	var work func()
	work = func() {
		for n := int(taken.Add(1)); n <= len(folders); n = int(taken.Add(1)) {
			if n < len(folders) {
				select {
				case sc.helpers <- struct{}{}:
					helping.Go(func() {
						work()
						<-sc.helpers
					})
				default:
				}
			}
			child := folders[n-1]
			sc.folder(child.path(path), child, find(last, child.Name))
		}
	}
	work()
	helping.Wait()
}

// list describes what is directly in a folder. If that is only files, and they are as before, it is the same slice.
func (sc *scan) list(path string, e *entry, last entry) ([]entry, error) {
	dir, err := os.OpenFile(filepath.Join(sc.Root, path), openFlags, 0)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	entries, shared := last.Entries, true
	if !last.Class.isFolder() || !last.Stat.same(e.Stat) { // else no name has come or gone
		names, err := dir.Readdirnames(0)
		if err != nil {
			return nil, err
		}
		if path != "" && sc.isMarked(func(name string) bool { return slices.Contains(names, name) }) {
			e.Class = generated
			return nil, nil
		}
		slices.Sort(names)
		entries, shared = make([]entry, len(names)), false
		for i, name := range names {
			entries[i] = find(last.Entries, name)
		}
	}
	fd, inGit, size := dir.Fd(), gitFolder(path) != "", int64(0)
	for i := range entries {
		now, changed, err := sc.describe(dir, fd, path, inGit, &entries[i])
		if err != nil {
			return nil, err
		}
		if changed {
			if shared {
				entries, shared = slices.Clone(entries), false
			}
			entries[i] = now
		}
		if entries[i].Class.hasBlob() {
			size += entries[i].Stat.Size
		}
	}
	sc.files.Add(int64(len(entries)))
	sc.size.Add(size)
	return entries, nil
}

// describe looks at one name. A folder always counts as changed, as it is still to be scanned.
func (sc *scan) describe(dir *os.File, fd uintptr, path string, inGit bool, last *entry) (now entry, changed bool, err error) {
	now.Name = last.Name
	switch {
	case last.Class == object, now.Name == tempName:
		return now, false, nil
	case inGit && strings.HasSuffix(now.Name, ".lock"): // one that came back would stop git
		return now, false, nil
	case inGit && isObject(path, now.Name):
		now.Class = object
		return now, true, nil
	}
	if now.Stat, err = statAt(dir, fd, now.Name); errors.Is(err, fs.ErrNotExist) {
		return now, true, nil
	} else if err != nil {
		return now, false, err
	}
	isDir, large := now.Stat.Mode.IsDir(), now.Stat.Size > sc.MaxFile
	if !isDir && last.Stat.same(now.Stat) && large == (last.Class == unsaved) {
		return now, false, nil
	}
	tick := 20 * time.Millisecond
	if now.Stat.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second // FAT, HFS+
	}
	now.Stat.Fresh = now.Stat.Changed > sc.began-int64(tick)
	switch now.Class = classOf(now.Stat.Mode); {
	case isDir && !inGit && sc.isGenerated(path, now.Name):
		now.Class = generated
	case !isDir && large, isDir && !inGit && sc.isExcluded(path, now.Name):
		now.Class = unsaved
	}
	return now, true, nil
}

func (sc *scan) isExcluded(parent, name string) bool {
	return slices.ContainsFunc(sc.Exclude, func(folder string) bool {
		if path, inside := sc.Relative(folder); inside {
			return path == parent+name
		}
		folder = strings.Trim(filepath.ToSlash(filepath.Clean(folder)), "/")
		return folder == name || folder == parent+name
	})
}

// isGenerated tells by its name whether a folder is left out.
func (sc *scan) isGenerated(parent, name string) bool {
	if slices.Contains(sc.Generated.Names, name) || slices.Contains(sc.Apart, parent+name) {
		return true
	}
	return slices.Contains(sc.Generated.IfIgnored, name) && sc.isIgnored(parent+name+"/")
}

var ignoredFolders = recent.Cache[string, bool]{Size: 1024}

// isIgnored asks git about a folder, again whenever a .gitignore above it has changed.
func (sc *scan) isIgnored(path string) bool {
	var stamps []byte
	for folder := range ancestors(path) {
		if info, err := os.Lstat(filepath.Join(sc.Root, folder, ".gitignore")); err == nil && info.Mode().IsRegular() {
			stamps = fmt.Appendf(stamps, "\x00%d %d", info.Size(), info.ModTime().UnixNano())
		}
	}
	key := sc.Root + "/" + path + string(stamps)
	ignored, known := ignoredFolders.Get(key)
	if !known && stamps != nil {
		ignored = sc.store.checkIgnore(sc.Root, path)
		ignoredFolders.Put(key, ignored)
	}
	return ignored
}

// ancestors yields the folders above a path, from "" down.
func ancestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := range len(path) {
			if (end == 0 || path[end-1] == '/') && !yield(path[:end]) {
				return
			}
		}
	}
}

// find returns the entry of a name, which is absent if there is none.
func find(entries []entry, name string) entry {
	if i, ok := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.Name, name) }); ok {
		return entries[i]
	}
	return entry{Name: name}
}
