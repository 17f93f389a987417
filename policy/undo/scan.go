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

	lru "github.com/hashicorp/golang-lru/v2"
)

// stat is what changes when a file does.
type stat struct {
	Mode              fs.FileMode
	Size              int64
	Inode             uint64
	Modified, Changed int64
	// Fresh marks one that was seen within a tick of the file system's clock
	// after its last change, so that the next change may leave it the same.
	Fresh  bool
	Shared bool // it has other hard links
}

func (s stat) same(now stat) bool { return !s.Fresh && s == now }

// An entry is a name in a folder. The scans of one workspace share those that have not changed.
type entry struct {
	Name    string
	Class   class
	Stat    stat
	Sum     uint64  // of its blob
	Linked  bool    // it is large, and kept only by a hard link
	Entries []entry // of a folder, by name. Of a generated one, only those that a snapshot had or a call named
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
	copies      atomic.Int64 // bytes of the large files that have one
	failure     atomic.Pointer[error]
	named       map[string][]string // by folder, the names that a call is about to change
	newLimits   bool
	watcher     *watcher
	changed     map[string]bool // the folders to list; nil is all

	mu sync.Mutex
	shift
	partial bool // a generated folder has begun to have entries
}

// A shift is what a snapshot takes in or leaves out anew, and so only seems to have come or gone.
type shift struct {
	Found   []string `json:"found,omitempty"`
	Dropped []string `json:"dropped,omitempty"` // folders, with all that is in them
	Retried []string `json:"retried,omitempty"` // files that had no copy, and may have one now
}

// name has the scan take in these paths, even in a generated folder.
func (sc *scan) name(paths []string) {
	sc.named = map[string][]string{}
	for _, path := range paths {
		for folder := range ancestors(path) {
			name, _, _ := strings.Cut(path[len(folder):], "/")
			sc.named[folder] = append(sc.named[folder], name)
		}
	}
}

func (sc *scan) note(change func()) {
	sc.mu.Lock()
	defer sc.mu.Unlock()
	change()
}

func (s *Store) newScan(settings Settings) *scan {
	return &scan{Settings: settings, store: s, began: time.Now().UnixNano(), helpers: make(chan struct{}, min(runtime.NumCPU(), 8))}
}

type tooLargeError struct{ error }

// run scans the folder at a path, which is "" for the root. last is what it was before, if known.
func (sc *scan) run(path string, last entry) (entry, error) {
	var folder entry
	folder.Stat, _ = lstat(sc.abs(path)) // listing it finds what is wrong
	folder.Stat.Mode, folder.Stat.Fresh = fs.ModeDir, true
	sc.folder(path, &folder, last, false)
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

func (sc *scan) overLimit() bool {
	limit := sc.MaxSize
	if sc.store.lenient {
		limit *= 2
	}
	return sc.files.Load() > maxFiles || sc.size.Load() > limit
}

// folder fills in the entries of e, which may be in a generated folder.
func (sc *scan) folder(path string, e *entry, last entry, inGenerated bool) {
	if sc.overLimit() {
		return
	}
	if !inGenerated && sc.passesOver(path, e, last) {
		return
	}
	inGenerated = inGenerated && gitFolder(path) == ""
	if inGenerated {
		e.Stat.Fresh = true // so that it is listed, should it cease to be
	}
	entries, err := sc.list(path, e, last, inGenerated)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		e.Class = absent
	case errors.Is(err, fs.ErrPermission):
		e.Class = unsaved
	case err != nil:
		sc.failure.Store(&err)
	}
	if e.Class == generated && last.Class != generated && len(entries) > 0 {
		sc.note(func() { sc.partial = true })
	}
	sc.foldersIn(path, entries, last.Entries, inGenerated || e.Class == generated)
	e.Entries = entries
}

// foldersIn scans the folders among a folder's entries. A helper takes one after
// another until none is left, as most are done sooner than a new helper wakes.
func (sc *scan) foldersIn(path string, entries, last []entry, inGenerated bool) {
	var folders []*entry
	for i := range entries {
		if e := &entries[i]; e.Class.isFolder() || e.Class == generated && sc.looksInto(path, find(last, e.Name)) {
			folders = append(folders, e)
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
			sc.folder(child.path(path), child, find(last, child.Name), inGenerated)
		}
	}
	work()
	helping.Wait()
}

// looksInto reports whether a generated folder has files that are kept all the same.
func (sc *scan) looksInto(parent string, last entry) bool {
	path := parent + last.Name
	return (len(last.Entries) > 0 || sc.named[path+"/"] != nil) && !slices.Contains(sc.Apart, path)
}

// names returns a folder's entries as they last were, for the names that it has now. They are shared if those are the same.
func (sc *scan) names(dir *os.File, path string, e *entry, last entry, inGenerated bool) (entries []entry, shared bool, err error) {
	if !inGenerated && e.Class != generated {
		if last.Class.isFolder() && last.Stat.same(e.Stat) {
			return last.Entries, true, nil
		}
		names, err := dir.Readdirnames(0)
		if err != nil {
			return nil, false, err
		}
		if path == "" || !sc.isMarked(func(name string) bool { return slices.Contains(names, name) }) {
			slices.Sort(names)
			for _, name := range names {
				entries = append(entries, find(last.Entries, name))
			}
			return entries, false, nil
		}
		e.Class = generated
	}
	entries = slices.Clone(last.Entries)
	for _, name := range sc.named[path] {
		if at, known := slices.BinarySearchFunc(entries, name, byName); !known {
			entries = slices.Insert(entries, at, entry{Name: name})
			sc.note(func() { sc.Found = append(sc.Found, path+name, path+name+"/") })
		}
	}
	return entries, false, nil
}

// list describes what is directly in a folder. If that is only files, and they are as before, it is the same slice.
func (sc *scan) list(path string, e *entry, last entry, inGenerated bool) ([]entry, error) {
	dir, err := os.OpenFile(sc.abs(path), openFlags, 0)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	if sc.watcher != nil {
		sc.watcher.add(dir, path)
	}
	entries, shared, err := sc.names(dir, path, e, last, inGenerated)
	if err != nil {
		return nil, err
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
		if file := &entries[i]; file.Class.isSmall() {
			size += file.Stat.Size
		} else if file.Class.isLarge() && !changed && !file.Linked {
			sc.copies.Add(file.Stat.Size)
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
	case last.Class == object, now.Name == tempName, inGit && sc.isOthers(path, now.Name):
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
	isDir := now.Stat.Mode.IsDir()
	same := !isDir && last.Stat.same(now.Stat)
	if same {
		if lacksCopy := last.Linked || last.Class == unsaved; !lacksCopy || !sc.newLimits && !slices.Contains(sc.named[path], now.Name) {
			return now, false, nil
		}
		sc.note(func() { sc.Retried = append(sc.Retried, path+now.Name) })
	}
	tick := 20 * time.Millisecond
	if now.Stat.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second // FAT, HFS+
	}
	now.Stat.Fresh = same || now.Stat.Changed > sc.began-int64(tick)
	switch now.Class = classOf(now.Stat.Mode); {
	case now.Stat.Mode.IsRegular() && sc.isLarge(now.Stat.Size, inGit):
		now.Class = "large" + now.Class
	case !isDir || inGit:
	case sc.isExcluded(path, now.Name):
		now.Class = unsaved
	case sc.isGenerated(path, now.Name):
		now.Class = generated
	}
	if isDir && now.Class != last.Class && (now.Class == unsaved || slices.Contains(sc.Apart, path+now.Name)) {
		sc.note(func() { sc.Dropped = append(sc.Dropped, now.path(path)) })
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

var ignoredFolders, _ = lru.New[string, bool](1024)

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
		ignoredFolders.Add(key, ignored)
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
	if i, ok := slices.BinarySearchFunc(entries, name, byName); ok {
		return entries[i]
	}
	return entry{Name: name}
}

func byName(e entry, name string) int { return strings.Compare(e.Name, name) }

// at returns the entry of a path under e.
func (e entry) at(path string) entry {
	for name := range strings.SplitSeq(strings.TrimSuffix(path, "/"), "/") {
		e = find(e.Entries, name)
	}
	return e
}

// walk visits all that is under a folder.
func (e entry) walk(folder string, visit func(path string, e entry)) {
	for _, child := range e.Entries {
		path := child.path(folder)
		visit(path, child)
		child.walk(path, visit)
	}
}
