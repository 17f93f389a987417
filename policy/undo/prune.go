package undo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	maxEvents   = 12_000 // a call has two or three
	notesKept   = 30 * 24 * time.Hour
	garbageFile = "garbage" // it is there while the store has more than its journal names
	// A store is renamed before it is removed, so that a kill leaves no part of it in use.
	droppedSuffix = ".dropped"
)

// Prune drops the snapshots of every workspace that are past their bounds.
func Prune(ctx context.Context, dir home.Dir) (err error) {
	found, _ := os.ReadDir(dir.Path(storesFolder)) // as a rule there are none
	for _, file := range found {
		path := dir.Path(storesFolder, file.Name())
		switch {
		case strings.HasSuffix(path, droppedSuffix):
			err = errors.Join(err, os.RemoveAll(path))
		case file.IsDir():
			err = errors.Join(err, inFolder(path).prune(ctx))
		case strings.HasSuffix(path, notesSuffix) && time.Since(modified(path)) > notesKept:
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

// prune stops as soon as anybody else wants the store, and the next one does the rest.
func (s *Store) prune(ctx context.Context) error {
	err := s.locked(ctx, func() error {
		if s.loadSettings() != nil { // only now, as whoever had the store may have changed its bounds
			return nil // it is gone, or no store of ours
		}
		ctx, giveWay := context.WithCancel(ctx)
		defer giveWay()
		go func(since time.Time) {
			for ctx.Err() == nil && modified(s.lockPath()).Equal(since) {
				time.Sleep(10 * time.Millisecond)
			}
			giveWay()
		}(modified(s.lockPath()))
		if err := s.dropOld(ctx); ctx.Err() == nil {
			return err
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("cannot drop old snapshots in %s: %w", s.dir, err)
	}
	return nil
}

func (s *Store) dropOld(ctx context.Context) error {
	left, _ := fs.Glob(os.DirFS(s.dir), scratchPrefix+"*") // the pattern is well formed
	for _, name := range left {
		if time.Since(modified(s.path(name))) > time.Hour { // by a kill
			_ = os.RemoveAll(s.path(name))
		}
	}
	events, err := s.events()
	if err != nil || len(events) == 0 {
		return err
	}
	retention, keep := s.settings.Retention, events
	if retention > 0 && time.Since(events[0].Time) > retention+min(retention/4, 24*time.Hour) {
		keep = slices.DeleteFunc(slices.Clone(events), func(e event) bool { return time.Since(e.Time) > retention })
	}
	if len(keep) == 0 {
		return s.drop()
	}
	if len(keep) > maxEvents {
		keep = keep[len(keep)-maxEvents/2:]
	}
	if len(keep) < len(events) || !modified(s.path(garbageFile)).IsZero() {
		err = s.keepOnly(ctx, keep)
	}
	for err == nil && s.size(ctx) > 2*s.settings.MaxSize {
		half := min(len(keep)/2, lastChange(keep))
		if half == 0 {
			break
		}
		keep = keep[half:]
		err = s.keepOnly(ctx, keep)
	}
	return err
}

func (s *Store) drop() error {
	dropped := s.dir + droppedSuffix
	return errors.Join(os.RemoveAll(dropped), os.Rename(s.dir, dropped), os.RemoveAll(dropped))
}

// lastChange returns the event that began the last call before the workspace last changed. Size never drops that.
func lastChange(events []event) int {
	changed := false
	for i, e := range slices.Backward(events) {
		if changed = changed || e.Tree != events[len(events)-1].Tree; changed && e.Began != nil {
			return i
		}
	}
	return 0
}

// size is the store's own use of the disk: a link to or a clone of a file that the project still has takes none.
func (s *Store) size(ctx context.Context) (size int64) {
	counted := map[uint64]bool{} // by inode, as a file that is written in place gets a link for each state
	s.readIndex().Root.walk("", func(_ string, e entry) {
		if e.Linked {
			counted[e.Stat.Inode] = true
		} else if e.Class.isLarge() && disk.Exists(s.largePath(e.Stat.key())) {
			size -= e.Stat.Size
		}
	})
	mirror := s.path(mirrorFolder)
	eachFile(ctx, s.dir, func(path string, info fs.FileInfo) {
		if inProject, ok := strings.CutPrefix(path, mirror); ok && sameFile(path, s.settings.abs(filepath.ToSlash(inProject[1:]))) {
			return
		}
		if strings.HasSuffix(path, linkSuffix) {
			linked, _ := lstat(path) // it has just been listed
			if counted[linked.Inode] {
				return
			}
			counted[linked.Inode] = true
		}
		size += info.Size()
	})
	return size
}

func eachFile(ctx context.Context, dir string, visit func(path string, info fs.FileInfo)) {
	_ = filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			visit(path, info)
		}
		return ctx.Err() // what cannot be read now is pruned another time
	})
}

// keepOnly rewrites the journal first, so that after a kill it names no tree that is gone.
func (s *Store) keepOnly(ctx context.Context, events []event) error {
	var journal []byte
	trees := map[string]bool{}
	for _, e := range events {
		line, err := json.Marshal(e)
		if err != nil {
			return err
		}
		journal, trees[e.Tree] = fmt.Appendf(journal, "\n%s", line), true
	}
	if err := os.WriteFile(s.path(garbageFile), nil, 0o600); err != nil {
		return err
	}
	if err := atomicfile.Write(s.path(journalFile), journal, 0o600); err != nil {
		return err
	}
	git := func(args ...string) (string, error) {
		cmd := s.git(ctx, args...)
		cmd.WaitDelay = time.Second // once it is killed, for the processes that it has started
		return run(cmd, "")
	}
	refs, err := git("for-each-ref", "--format=%(tree) %(refname)")
	if err != nil {
		return err
	}
	for line := range strings.Lines(refs) {
		if tree, ref, _ := strings.Cut(strings.TrimSpace(line), " "); !trees[tree] {
			if err := os.Remove(s.path(ref)); err != nil {
				return err
			}
		}
	}
	if err := s.pruneKept(ctx, events); err != nil {
		return err
	}
	s.remove("objects/pack/.tmp-*")
	for _, args := range [][]string{{"repack", "-a", "-d", "-q", "-n", "--window=0", "--no-write-bitmap-index"}, {"prune"}} {
		if _, err := git(args...); err != nil {
			return err
		}
	}
	return os.Remove(s.path(garbageFile))
}

// pruneKept drops the project's objects and the large files that no snapshot names.
func (s *Store) pruneKept(ctx context.Context, events []event) error {
	first, err := s.files(events[0].Tree)
	if err != nil {
		return err
	}
	steps, err := s.steps(events)
	if err != nil {
		return err
	}
	named := map[string]bool{}
	name := func(path string, kept state) {
		if kept.class == object {
			named[s.path(mirrorFolder, path)] = true
		} else if kept.class.isLarge() {
			named[s.path(largeFolder, kept.blob)] = true
		}
	}
	for path, kept := range first {
		name(path, kept)
	}
	for _, step := range steps {
		for path, c := range step {
			name(path, c.after)
		}
	}
	for _, folder := range []string{mirrorFolder, largeFolder} {
		eachFile(ctx, s.path(folder), func(path string, _ fs.FileInfo) {
			if !named[strings.TrimSuffix(path, linkSuffix)] {
				err = errors.Join(err, os.Remove(path))
			}
		})
	}
	return errors.Join(err, ctx.Err())
}
