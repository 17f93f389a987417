package undo

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// inSnapshot reports whether the latest snapshot has a file as it is now.
func (p *planner) inSnapshot(path string, seen stat) bool {
	scanned := p.now.Root.at(path)
	seen.Fresh = scanned.Stat.Fresh
	return scanned.Class.hasBlob() && scanned.Stat == seen
}

// look reads what is at a path. Where that is one of the likely states, in whatever way that was kept, it returns that.
func (p *planner) look(path string, likely ...state) (state, stat) {
	absolute := p.settings.abs(path)
	seen, err := lstat(absolute)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return state{unsaved, emptyBlob}, stat{}
	case err != nil, p.blockedAt(path) != "", p.otherCase(path) != "", seen.Mode.IsDir() != strings.HasSuffix(path, "/"):
		return state{}, stat{}
	case seen.Mode.Type() == fs.ModeSymlink:
		target, _ := os.Readlink(absolute) // if it has gone, so has its stat
		return state{link, blobID([]byte(target))}, seen
	case !seen.Mode.IsRegular():
		return state{classOf(seen.Mode), emptyBlob}, seen
	}
	small := classOf(seen.Mode)
	large := "large" + small
	inTree := func() (state, error) {
		content, err := os.ReadFile(absolute)
		return state{small, blobID(content)}, err
	}
	copied := func() (state, error) {
		key, err := contentKey(absolute)
		return state{large, blobID([]byte(key))}, err
	}
	linked := func() (state, error) { return state{large, blobID([]byte(seen.key()))}, nil }
	ways := []func() (state, error){inTree}
	if p.settings.isLarge(seen.Size, gitFolder(path) != "") {
		ways = []func() (state, error){linked, copied}
		if seen.Size <= largeInGit {
			ways = append(ways, inTree)
		}
	} else if slices.ContainsFunc(likely, func(s state) bool { return s.class == large }) {
		ways = append(ways, copied)
	}
	var usual state
	for _, way := range ways {
		now, err := way()
		switch {
		case err != nil:
			return state{unsaved, emptyBlob}, seen
		case slices.Contains(likely, now):
			return now, seen
		case usual.class == absent:
			usual = now
		}
	}
	return usual, seen
}

// blockedAt returns the path of what stands where a folder above a path should be, or "".
func (p *planner) blockedAt(path string) string {
	for folder := range ancestors(path) {
		open, known := p.isDir[folder]
		if !known {
			info, err := os.Lstat(p.settings.abs(folder))
			open = err != nil || info.IsDir() || folder == ""
			p.isDir[folder] = open
		}
		if !open {
			return strings.TrimSuffix(folder, "/")
		}
	}
	return ""
}

// otherCase returns the real name of what is at a path, if that differs in case and the file system ignores that. Else it is "".
func (p *planner) otherCase(path string) string {
	seen, err := lstat(p.settings.abs(path))
	if err != nil {
		return ""
	}
	spelled, e, differs := "", p.now.Root, false
	for name := range strings.SplitSeq(strings.TrimSuffix(path, "/"), "/") {
		child := find(e.Entries, name)
		if child.Class == absent {
			i := slices.IndexFunc(e.Entries, func(other entry) bool { return other.Class != absent && strings.EqualFold(other.Name, name) })
			if i < 0 {
				return ""
			}
			child, differs = e.Entries[i], true
		}
		spelled, e = child.path(spelled), child
	}
	if !differs || e.Stat.Size != seen.Size || e.Stat.Modified != seen.Modified {
		return ""
	}
	return spelled
}

// avoidObstacles drops the steps whose place has been taken by something that the plan does not remove.
func (p *planner) avoidObstacles() {
	removes := func(path string) bool {
		next, ok := p.steps[path]
		return ok && next.before.class == absent
	}
	for path, next := range p.steps {
		if next.before.class == absent || next.after.class != absent {
			continue
		}
		name := strings.TrimSuffix(path, "/")
		obstacle := cmp.Or(p.blockedAt(path), p.otherCase(path))
		blocked := obstacle != "" && !removes(obstacle)
		if obstacle == "" {
			_ = filepath.WalkDir(p.settings.abs(name), func(absolute string, found fs.DirEntry, err error) error {
				there, _ := p.settings.Relative(absolute)
				if err == nil && found.IsDir() {
					there += "/"
				}
				if blocked = err == nil && !removes(there); blocked {
					return fs.SkipAll
				}
				return nil
			})
		}
		switch made := p.chains[name+"/"]; {
		case !blocked:
		case obstacle == "" && !next.isFolder() && len(made) > 0 && p.canMoveAside(name):
			next.aside = true
			p.steps[path] = next
		default:
			delete(p.steps, path)
			if !next.isFolder() {
				p.leave(path, displaced, true)
			}
		}
	}
}

func (p *planner) canMoveAside(path string) bool {
	_, err := os.Lstat(p.settings.abs(path + asideSuffix))
	return errors.Is(err, fs.ErrNotExist)
}
