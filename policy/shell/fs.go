package shell

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	files "github.com/terminal-to-web/ttw/internal/disk"
)

// FS is the little that the analysis asks of a file system. Paths are absolute, with forward slashes.
type FS interface {
	// Lookup describes a file without following a link at the end of its path.
	Lookup(path string) (entry Entry, exists bool)
	// List gives at most limit of a folder's entries, in any order. Their Link need not be set.
	List(dir string, limit int) []Entry
}

// Entry describes a file.
type Entry struct {
	Name  string
	IsDir bool
	Link  string // the target, if it is a symbolic link
}

type realFS struct{}

func (realFS) Lookup(name string) (Entry, bool) {
	info, err := os.Lstat(name)
	if err != nil {
		return Entry{}, false
	}
	entry := Entry{Name: info.Name(), IsDir: info.IsDir()}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(name)
		entry.Link = slashed(target)
		return entry, err == nil
	}
	return entry, true
}

func (realFS) List(dir string, limit int) []Entry {
	found := files.List(dir, limit)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = Entry{Name: entry.Name(), IsDir: entry.IsDir()}
	}
	return entries
}

// FakeFS is a file system that holds just the given absolute paths and the
// folders above them: "/a/file", "/a/folder/" or "/a/link -> target".
func FakeFS(paths ...string) FS {
	all := fakeFS{"/": {Name: "/", IsDir: true}}
	for _, line := range paths {
		name, target, _ := strings.Cut(line, " -> ")
		entry := Entry{IsDir: strings.HasSuffix(name, "/"), Link: target}
		for name = path.Join("/", name); name != "/"; name = path.Dir(name) {
			entry.Name = path.Base(name)
			all[name], entry = entry, Entry{IsDir: true}
		}
	}
	return all
}

type fakeFS map[string]Entry

func (f fakeFS) Lookup(name string) (Entry, bool) {
	entry, exists := f[path.Clean(name)]
	return entry, exists
}

func (f fakeFS) List(dir string, limit int) (entries []Entry) {
	for name, entry := range f {
		if name != "/" && path.Dir(name) == dir {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, byName)
	return entries[:min(limit, len(entries))]
}

func byName(a, b Entry) int { return strings.Compare(a.Name, b.Name) }
