package undo

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
)

// Why a snapshot does not hold something.
const (
	InGenerated = "generated" // it is, or lies in, a dependency or build folder
	TooLarge    = "large"     // it, or a file under it, is too large to copy, excluded or unreadable
)

// Unsaved tells why a snapshot would not hold what is now at a path in the
// workspace, or gives "". It looks into a folder only if whole is set.
func (s *Store) Unsaved(settings Settings, absolute string, whole bool) string {
	info, err := os.Lstat(absolute)
	path, inside := settings.Relative(absolute)
	if err != nil || !inside {
		return ""
	}
	if path == "." {
		path = ""
	} else if info.IsDir() {
		path += "/"
	}
	sc := s.newScan(settings)
	for parent := range ancestors(path) {
		name, _, isFolder := strings.Cut(path[len(parent):], "/")
		switch {
		case !isFolder || gitFolder(parent) != "":
		case sc.isGenerated(parent, name) || sc.isMarked(sc.existsIn(parent+name)):
			return InGenerated
		case sc.isExcluded(parent, name):
			return TooLarge
		}
	}
	switch {
	case info.Mode().IsRegular():
		if info.Size() > settings.MaxFile || !readable(absolute) {
			return TooLarge
		}
	case info.IsDir() && whole:
		if folder, err := sc.run(path, entry{}); err != nil || sc.lacksCopy(folder) {
			return TooLarge
		}
	}
	return ""
}

// isMarked tells by the names that a folder has whether it is left out.
func (sc *scan) isMarked(has func(name string) bool) bool {
	return slices.ContainsFunc(sc.Generated.Markers, has) && !slices.ContainsFunc(sc.Generated.Sources, has)
}

func (sc *scan) existsIn(folder string) func(name string) bool {
	return func(name string) bool {
		_, err := os.Lstat(filepath.Join(sc.Root, folder, name))
		return err == nil
	}
}

func readable(path string) bool {
	f, err := os.OpenFile(path, openFlags, 0)
	return err == nil && f.Close() == nil
}

func (sc *scan) lacksCopy(e entry) bool {
	return e.Class == unsaved || e.Class.isLarge() && e.Stat.Size > sc.MaxFile || slices.ContainsFunc(e.Entries, sc.lacksCopy)
}

// checkKept fails where the snapshot holds less of what a call names than [Store.Unsaved] has promised.
func (s *Store) checkKept(call *Call) (err error) {
	check := func(path string, e entry) {
		overwritten := e.Linked && slices.Contains(call.writes, path)
		if (e.Class == unsaved || overwritten) && e.Stat.Mode.IsRegular() && e.Stat.Size <= s.settings.MaxFile && readable(s.settings.abs(path)) {
			err = fmt.Errorf("there is no room for a copy of %s: free some space, or raise undo.maxSizeMB in the config", path)
		}
	}
	for _, path := range call.Paths {
		named := s.index.Root.at(path)
		check(path, named)
		named.walk(path+"/", check)
	}
	return err
}

// AtRisk names what the last snapshot could not keep whole, though nobody has called it disposable.
func (s *Store) AtRisk() (notices []string) {
	if s.loadSettings() != nil {
		return nil
	}
	var linked, lacking []string
	sc := s.newScan(s.settings)
	s.readIndex().Root.walk("", func(path string, e entry) {
		if !e.Linked && e.Class != unsaved || !disk.Exists(s.settings.abs(path)) {
			return
		}
		if e.Linked {
			linked = append(linked, path)
		} else if parent := strings.TrimSuffix(strings.TrimSuffix(path, "/"), e.Name); !sc.isExcluded(parent, e.Name) {
			lacking = append(lacking, path)
		}
	})
	if len(linked) > 0 {
		notices = append(notices, "undo has no copy of "+someOf(linked)+
			", so it can take back a delete but no overwrite: raise undo.maxFileMB and undo.maxSizeMB in the config")
	}
	if len(lacking) > 0 {
		notices = append(notices, "undo cannot keep "+someOf(lacking)+": unreadable, or too large to copy and on another file system than the ttw home")
	}
	return notices
}

// someOf names the first few.
func someOf(names []string) string {
	const shown = 5
	if more := len(names) - shown; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), more)
	}
	return strings.Join(names, ", ")
}
