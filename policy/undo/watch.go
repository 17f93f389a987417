package undo

import "slices"

// In a workspace with more names than this, a scan passes over the folders that a watcher knows to be unchanged.
const watchedFrom = 1000

// rescan scans the workspace, and compares it with an index.
func (s *Store) rescan(last *index, named []string, thorough bool) (sc *scan, root entry, d edits, err error) {
	var changed map[string]bool
	if s.watcher != nil {
		changed = s.watcher.changed()
	}
	if thorough || s.watched != last {
		changed = nil
	}
	s.watched = nil
	for {
		sc, d = s.newScan(s.settings), edits{}
		sc.watcher, sc.newLimits = s.watcher, last.Limits != s.settings.limits()
		sc.name(named)
		sc.limitTo(changed)
		if root, err = sc.workspace(last.Root); err != nil {
			return sc, root, d, err
		}
		d.compare("", last.Root.Entries, root.Entries)
		// A write through one name of a file is not reported for its other names.
		if changed == nil || !slices.ContainsFunc(d.added, func(file added) bool { return file.Stat.Shared && file.Class.isSmall() }) {
			return sc, root, d, nil
		}
		changed = nil
	}
}

// watch notes that the watcher has seen all since the scan of an index, or starts one for the next scan.
func (s *Store) watch(sc *scan, scanned *index) {
	switch {
	case s.watcher != nil && s.watcher.broken:
		s.watcher, s.watches = nil, false
	case s.watcher != nil:
		s.watched = scanned
	case s.watches && sc.files.Load() > watchedFrom:
		s.watcher = newWatcher()
		s.watches = s.watcher != nil
	}
}

// limitTo has the scan list only these folders, those that a call names, and what is above them. nil is all.
func (sc *scan) limitTo(changed map[string]bool) {
	if changed == nil {
		return
	}
	sc.changed = map[string]bool{"": true}
	for folder := range sc.named {
		sc.changed[folder] = true
	}
	for folder := range changed {
		for above := range ancestors(folder + ".") {
			sc.changed[above] = true
		}
	}
}

// passesOver reports whether all in a folder is known to be as it was, and then counts that.
func (sc *scan) passesOver(path string, e *entry, last entry) bool {
	if sc.changed == nil || sc.changed[path] || !last.Class.isFolder() || e.Class != last.Class || !last.Stat.same(e.Stat) {
		return false
	}
	e.Entries = last.Entries
	sc.count(last.Entries)
	return true
}

func (sc *scan) count(entries []entry) {
	var size int64
	for i := range entries {
		switch e := &entries[i]; {
		case e.Class.isSmall():
			size += e.Stat.Size
		case len(e.Entries) > 0:
			sc.count(e.Entries)
		case e.Class.isLarge() && !e.Linked:
			sc.copies.Add(e.Stat.Size)
		}
	}
	sc.files.Add(int64(len(entries)))
	sc.size.Add(size)
}
