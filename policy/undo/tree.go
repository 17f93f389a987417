package undo

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// A class says what is at a path. It is also the top folder under which a
// snapshot's tree has that path, as in 600/.env or d755/src/%. That is how the
// tree holds what git's own modes cannot: all permissions, empty folders, and
// the names of what was left out.
type class string

// A file's class is its permissions in octal. A folder's has "d" before those, and a large file's "large".
const (
	absent    class = ""
	link      class = "link"
	object    class = "object"    // one of the project's git objects: the content is in the store's mirror
	generated class = "generated" // a dependency or build folder
	unsaved   class = "unsaved"   // excluded, unreadable, or with no way to keep it
)

func classOf(mode fs.FileMode) class {
	perm := class(strconv.FormatUint(uint64(mode.Perm()), 8))
	switch mode.Type() {
	case 0:
		return perm
	case fs.ModeDir:
		return "d" + perm
	case fs.ModeSymlink:
		return link
	}
	return absent // a socket, pipe or device
}

func (c class) isFolder() bool { return c != absent && c[0] == 'd' }

// isSmall reports whether it is a file whose content is in the tree.
func (c class) isSmall() bool { return c != absent && c[0] <= '7' }

// isLarge reports whether it is a file that is kept outside git's objects. The tree has its key.
func (c class) isLarge() bool { return strings.HasPrefix(string(c), "large") }

// hasBlob reports whether the tree holds content for it.
func (c class) hasBlob() bool { return c == link || c.isSmall() || c.isLarge() }

func (c class) leftOut() bool { return c == generated || c == unsaved }

func (c class) perm() fs.FileMode {
	perm, _ := strconv.ParseUint(strings.TrimLeft(string(c), "dlarge"), 8, 32) // only files and folders are asked
	return fs.FileMode(perm)
}

// treePath gives the place in the tree of a path, which is relative, and ends in a slash if it is a
// folder's. A % goes before each name that git would refuse, and a bare % stands for a folder.
func treePath(c class, path string) string {
	names := strings.Split(path, "/")
	for i, name := range names {
		if name == "" || name[0] == '%' || strings.EqualFold(name, ".git") || strings.EqualFold(name, ".gitmodules") {
			names[i] = "%" + name
		}
	}
	return string(c) + "/" + strings.Join(names, "/")
}

// parseTreePath is the reverse of treePath.
func parseTreePath(inTree string) (class, string) {
	c, path, _ := strings.Cut(strings.ReplaceAll(inTree, "/%", "/"), "/")
	return class(c), path
}

// quoted writes a path as fast-import reads any: in the manner of C.
func quoted(path string) []byte {
	text := []byte{'"'}
	for _, b := range []byte(path) {
		if b < ' ' || b == '"' || b == '\\' {
			text = fmt.Appendf(text, `\%03o`, b)
		} else {
			text = append(text, b)
		}
	}
	return append(text, '"')
}
