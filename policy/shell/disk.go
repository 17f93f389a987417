package shell

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxLinks   = 40   // in one path, as in Linux
	maxPath    = 4096 // a longer path names no file
	maxEntries = 4096 // read from one folder
)

// RealPath resolves the links and ".." in an absolute path, as far as it exists. A nil fsys is the real one.
func RealPath(name string, fsys FS) string {
	return newDisk(fsys).resolve("/", slashed(name), true).path
}

// disk is a file system that remembers its answers for the length of one call.
type disk struct {
	fs      FS
	places  map[string]place
	folders map[string][]Entry
	looks   int
}

// place is a path and what is there.
type place struct {
	path   string
	exists bool
	Entry
}

func newDisk(fsys FS) *disk {
	if fsys == nil {
		fsys = realFS{}
	}
	return &disk{fs: fsys, places: map[string]place{}}
}

func slashed(name string) string { return filepath.ToSlash(name) }

func isAbs(name string) bool { return strings.HasPrefix(name, "/") || filepath.IsAbs(name) }

// under joins a path to its folder without cleaning it: ".." after a link is not the folder above the link.
func under(dir, name string) string {
	if isAbs(name) || dir == "" {
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

func (d *disk) lookup(name string) place {
	p, seen := d.places[name]
	if !seen {
		d.looks++
		p.path = name
		p.Entry, p.exists = d.fs.Lookup(name)
		d.places[name] = p
	}
	return p
}

// link records a link that the script makes, so that later paths go through it.
func (d *disk) link(name, target string) {
	if !d.lookup(name).exists {
		d.places[name] = place{name, true, Entry{Link: target}}
	}
}

// list gives a folder's entries by name, and whether those are all.
func (d *disk) list(dir string) (entries []Entry, complete bool) {
	entries, seen := d.folders[dir]
	if !seen {
		entries = d.fs.List(dir, maxEntries+1)
		slices.SortFunc(entries, byName)
		if d.folders == nil {
			d.folders = map[string][]Entry{}
		}
		d.folders[dir] = entries
	}
	d.looks += 1 + len(entries)/16
	return entries, len(entries) <= maxEntries
}

// perProcess lists the paths that lead elsewhere for the guard than for the command.
var perProcess = []string{"/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self", "/proc/thread-self"}

// resolve follows a path from dir as the kernel would. It gives no path for one that is too long to follow.
func (d *disk) resolve(dir, name string, followLast bool) place {
	rest := under(dir, name)
	if len(rest) > 2*maxPath {
		return place{}
	}
	d.looks += len(rest) / 64
	at, rest := root(rest)
	for links := 0; rest != ""; {
		part, after, more := strings.Cut(rest, "/")
		rest = after
		switch {
		case part == "" || part == ".":
			continue
		case part == ".." && isPerProcess(at.path): // only the command could tell where this leads
			return place{path: under(at.path, "../"+rest)}
		case part == "..":
			at = d.lookup(path.Dir(at.path))
			continue
		}
		next, parent := under(at.path, part), at
		switch {
		case isPerProcess(at.path) && (part == "cwd" || part == "root"):
			at = place{path: next, Entry: Entry{Link: map[string]string{"cwd": dir, "root": "/"}[part]}}
		case !at.exists || isPerProcess(next):
			at = place{path: next}
		default:
			at = d.lookup(next)
		}
		if at.Link != "" && (more || followLast) && links < maxLinks {
			links++
			if rest = at.Link + "/" + rest; isAbs(rest) {
				at, rest = root(rest)
			} else {
				at = parent
			}
		}
	}
	return at
}

func isPerProcess(name string) bool {
	return slices.ContainsFunc(perProcess, func(top string) bool {
		rest, found := strings.CutPrefix(name, top)
		return found && (rest == "" || rest[0] == '/')
	})
}

// root splits an absolute path after its first slash.
func root(name string) (place, string) {
	volume := filepath.VolumeName(name)
	return place{volume + "/", true, Entry{IsDir: true}}, name[len(volume):]
}
