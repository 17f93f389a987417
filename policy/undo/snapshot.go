package undo

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"
)

const (
	indexFile = "index.gob"
	// The index on disk only spares the next process some reading, so it is written when it is this far behind.
	staleFiles, staleBytes = 200, 32 << 20
	// A workspace that was too large is not scanned again for this long.
	tooLargeFor = 30 * time.Second
)

// An index is a scan with the snapshot that was made of it. Any index will do
// as the start of the next snapshot, however old, while its ref exists.
type index struct {
	Tree, Ref string
	Root      entry
	Limits    [2]int64

	files, bytes int64 // stored since it was last written
}

// snapshot fills in an event's tree: the workspace as it was at some time after since.
func (s *Store) snapshot(since time.Time, e *event) error {
	if s.tooLarge != nil && time.Since(s.scanned) < tooLargeFor {
		return s.tooLarge
	}
	last, began := s.lastIndex(), time.Now()
	if len(e.named) == 0 && last.Tree != "" && s.tooLarge == nil && s.scanned.After(since) && s.wroteLast() {
		e.Tree = last.Tree // events that queued up share a scan
		return nil
	}
	// The end of a turn finds what a watcher cannot, such as a write to a file that stays mapped.
	sc, root, d, err := s.rescan(last, e.named, slices.ContainsFunc(e.Ended, end.endsTurn))
	if _, ok := errors.AsType[tooLargeError](err); ok {
		s.scanned, s.tooLarge = began, err
	}
	if err != nil {
		return err
	}
	next := *last
	next.Root, next.Limits = root, s.settings.limits()
	// Other processes must make the same of these, so they go into the index on disk.
	shares := sc.partial || sc.newLimits || len(sc.Found) > 0 || slices.ContainsFunc(d.added, func(file added) bool { return file.Class.isLarge() })
	w := &importer{store: s, room: s.settings.MaxSize/2 - sc.copies.Load()}
	d.added = slices.DeleteFunc(d.added, w.unchanged)
	if len(d.gone)+len(d.added) > 0 || last.Tree == "" {
		if err := w.apply(&next, d); err != nil {
			s.cleanUpAfterFailure()
			return err
		}
	}
	s.index, s.scanned, s.tooLarge = &next, began, nil
	s.watch(sc, s.index)
	if shares || w.unsaved || last.Tree == "" || next.files > staleFiles || next.bytes > staleBytes {
		s.saveIndex()
	}
	e.Tree, e.shift = next.Tree, sc.shift
	return nil
}

func (s *Store) lastIndex() *index {
	if written := modified(s.path(indexFile)); s.index == nil || !written.Equal(s.indexed) {
		s.index, s.indexed, s.scanned = s.readIndex(), written, time.Time{}
	}
	if _, err := os.Stat(s.path(s.index.Ref)); err != nil {
		s.index = &index{}
	}
	return s.index
}

// modified is zero for a file that is not there.
func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// readIndex returns an empty index where there is no sound one.
func (s *Store) readIndex() *index {
	var read index
	if text, err := os.ReadFile(s.path(indexFile)); err != nil || gob.NewDecoder(bytes.NewReader(text)).Decode(&read) != nil {
		return &index{}
	}
	return &read
}

func (s *Store) saveIndex() {
	var text bytes.Buffer
	if gob.NewEncoder(&text).Encode(s.index) == nil && s.writeWhole(s.path(indexFile), text.Bytes()) == nil {
		s.index.files, s.index.bytes, s.indexed = 0, 0, modified(s.path(indexFile))
	}
}

// cleanUpAfterFailure frees what git left, and starts afresh next time, in case the last tree is damaged.
func (s *Store) cleanUpAfterFailure() {
	s.index = &index{}
	s.remove("objects/pack/tmp_*", "fast_import_crash_*", indexFile)
}

func (s *Store) remove(patterns ...string) {
	for _, pattern := range patterns {
		files, _ := fs.Glob(os.DirFS(s.dir), pattern) // the patterns are well formed
		for _, file := range files {
			_ = os.Remove(s.path(file))
		}
	}
}

// edits turn one scan's tree into the next one's.
type edits struct {
	gone  []string // in the tree
	added []added
}

type added struct {
	path string
	*entry
	was *entry
}

func (d *edits) compare(folder string, last, now []entry) {
	if len(now) > 0 && len(last) == len(now) && &last[0] == &now[0] {
		return
	}
	for len(last)+len(now) > 0 {
		a, b := &entry{}, &entry{}
		switch {
		case len(now) == 0 || (len(last) > 0 && last[0].Name < now[0].Name):
			a, last = &last[0], last[1:]
		case len(last) == 0 || now[0].Name < last[0].Name:
			b, now = &now[0], now[1:]
		default:
			a, b, last, now = &last[0], &now[0], last[1:], now[1:]
		}
		moved := a.Class != b.Class || a.Stat.Mode.IsDir() != b.Stat.Mode.IsDir()
		if moved && a.Class != absent {
			d.gone = append(d.gone, treePath(a.Class, a.path(folder)))
		}
		if b.Class != absent && (moved || (b.Class.hasBlob() && !a.Stat.same(b.Stat))) {
			d.added = append(d.added, added{b.path(folder), b, a})
		}
		if len(a.Entries) > 0 {
			d.compare(a.path(folder), a.Entries, b.Entries)
		} else if len(b.Entries) > 0 {
			d.compare(b.path(folder), nil, b.Entries)
		}
	}
}
