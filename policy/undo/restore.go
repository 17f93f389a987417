package undo

import (
	"errors"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// tempName is a file on its way to its place. Scans pass over it, and the next undo replaces one that a kill left.
const tempName = ".ttw-undo.tmp"

// restore applies a plan. A file that turns out to have changed even since then joins those that are left.
func (s *Store) restore(p *Plan) error {
	p.steps = slices.DeleteFunc(p.steps, func(next step) bool {
		if next.isFolder() || next.after.class == absent || next.after.class == object {
			return false
		}
		reason := ""
		if now, _ := lstat(s.settings.abs(next.Path)); next.after.class == unsaved {
			reason = notHeld
		} else if now != next.seen {
			reason = editedSince
		}
		if reason != "" {
			p.Left = append(p.Left, Left{next.Path, reason})
		}
		return reason != ""
	})
	// A repository goes first, so that a lock of git's stops the undo before it has changed a file.
	for _, repository := range p.repositories {
		if err := s.restoreRepository(repository); err != nil {
			return err
		}
	}
	var own, inMain []step
	for _, next := range p.steps {
		if inside, ok := strings.CutPrefix(next.Path, mainGit); ok && s.settings.Worktree != "" {
			next.Path = inside
			inMain = append(inMain, next)
		} else {
			own = append(own, next)
		}
	}
	return errors.Join(s.apply("", own), s.apply(mainGit, inMain))
}

// apply takes steps whose paths are relative to a folder.
func (s *Store) apply(top string, steps []step) error {
	if len(steps) == 0 {
		return nil
	}
	if err := os.MkdirAll(s.settings.abs(top), 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(s.settings.abs(top)) // so that no link leads a write out of it
	if err != nil {
		return err
	}
	defer root.Close()
	modes := makeWritable(root, steps)
	failures := append(removeAdded(root, steps), s.writeBack(root, top, steps))
	for _, folder := range slices.Backward(slices.Sorted(maps.Keys(modes))) {
		if info, err := root.Lstat(path.Clean(folder)); err == nil && info.IsDir() {
			failures = append(failures, root.Chmod(path.Clean(folder), info.Mode()&^fs.ModePerm|modes[folder]))
		}
	}
	return errors.Join(failures...)
}

// makeWritable opens up the read-only folders that the steps change, and returns the permissions that folders get at the end.
func makeWritable(root *os.Root, steps []step) map[string]fs.FileMode {
	modes, checked := map[string]fs.FileMode{}, map[string]bool{}
	for _, next := range steps {
		for folder := range ancestors(next.Path) {
			if checked[folder] {
				continue
			}
			checked[folder] = true
			info, err := root.Lstat(path.Clean(folder))
			if err != nil || !info.IsDir() || info.Mode()&0o700 == 0o700 {
				continue
			}
			if _, planned := modes[folder]; root.Chmod(path.Clean(folder), info.Mode()|0o700) == nil && !planned {
				modes[folder] = info.Mode().Perm()
			}
		}
		if next.before.class.isFolder() {
			modes[next.Path] = next.before.class.perm()
		}
	}
	return modes
}

// removeAdded clears away what was not there before. A folder that has other files by now stays.
func removeAdded(root *os.Root, steps []step) (failures []error) {
	for _, next := range slices.Backward(steps) {
		name := strings.TrimSuffix(next.Path, "/")
		if next.before.class != absent {
			continue
		}
		if err := root.Remove(name); !next.isFolder() && !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	for _, next := range steps {
		if next.aside {
			failures = append(failures, root.Rename(next.Path, next.Path+asideSuffix))
		}
	}
	return failures
}

// writeBack makes the folders and files that were there before.
func (s *Store) writeBack(root *os.Root, top string, steps []step) error {
	var inTree []step
	var blobs []string
	for _, next := range steps {
		if was := next.before.class; was.isSmall() || was == link {
			inTree, blobs = append(inTree, next), append(blobs, next.before.blob)
		} else if was != absent {
			if err := s.write(root, top, next.Change, nil); err != nil {
				return err
			}
		}
	}
	return s.eachBlob(blobs, func(i int, content []byte) error { return s.write(root, top, inTree[i].Change, content) })
}

func (s *Store) write(root *os.Root, top string, c Change, content []byte) error {
	was, folder := c.before.class, path.Dir(c.Path) // of a folder, that is itself
	if err := root.MkdirAll(folder, 0o755); err != nil || was.isFolder() {
		return err
	}
	if was == object {
		return s.restoreObject(top + c.Path)
	}
	temp := path.Join(folder, tempName)
	_ = root.Remove(temp) // as a rule there is none
	var err error
	switch {
	case was == link:
		err = root.Symlink(string(content), temp)
	case was.isSmall():
		err = root.WriteFile(temp, content, 0o600)
	default:
		if kept := s.keptLarge(c.before.blob); strings.HasSuffix(kept, linkSuffix) {
			err = os.Link(kept, filepath.Join(root.Name(), temp))
		} else {
			err = copyFile(kept, filepath.Join(root.Name(), temp))
		}
	}
	if err == nil && was != link {
		err = root.Chmod(temp, was.perm())
	}
	if err == nil {
		err = root.Rename(temp, c.Path)
	}
	_ = root.Remove(temp) // it stays after an error, or if both names were one file
	return err
}

func (s *Store) restoreObject(path string) error {
	_, err := linkOrCopy(s.path(mirrorFolder, path), s.settings.abs(path), math.MaxInt64)
	return err
}
