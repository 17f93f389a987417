package undo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// Selection says what to take back. The zero value is the latest call.
type Selection struct {
	IDs   []string // these entries, the latest first
	Turn  bool     // all of the turn of that entry, or of the latest call
	Paths []string // only what is at or under these, which are relative to the workspace
	Force bool     // also what has been edited since
}

// Plan takes a snapshot, and works out what an undo would do. It changes nothing in the workspace.
func (s *Store) Plan(ctx context.Context, chosen Selection) (Plan, error) {
	h, err := s.History(ctx)
	if err != nil {
		return Plan{}, err
	}
	now := *s.index
	entries, err := s.choose(h, &now, chosen)
	if err != nil {
		return Plan{}, err
	}
	return s.plan(h, &now, entries, chosen)
}

// Undo takes calls back. It first takes a snapshot, so that it can itself be
// undone and a kill loses nothing: run again, it does what was still to do.
func (s *Store) Undo(ctx context.Context, chosen Selection) (p Plan, err error) {
	err = s.locked(ctx, func() error {
		if err := s.mark(time.Now(), &event{}); err != nil {
			return err
		}
		h, err := s.history()
		if err != nil {
			return err
		}
		entries, err := s.choose(h, s.index, chosen)
		if err != nil {
			return err
		}
		ids := strings.Join(Plan{Entries: entries}.IDs(), " ")
		this := Call{Ref: Ref{Call: fmt.Sprint("undo-", time.Now().UnixNano())}, Agent: "undo", Text: "undo " + ids, Undoes: ids}
		began := event{Began: &this}
		if err := s.mark(time.Time{}, &began); err != nil {
			return err
		}
		reopened := s.reopen(entries, chosen)
		if len(reopened) > 0 {
			err = s.mark(time.Now(), &event{})
		}
		if err == nil {
			p, err = s.plan(h, s.index, entries, chosen)
		}
		if err == nil {
			err = s.restore(&p)
		}
		p.reopened = reopened
		ended := end{Ref: this.Ref, Open: p.Unfinished()}
		if err != nil {
			ended.Open = strings.Fields(ids)
		}
		if err = errors.Join(err, s.mark(time.Now(), &event{Ended: []end{ended}})); err != nil || len(p.Changes()) == 0 {
			return err
		}
		p.ID = newEntry(began.Time, "call", this).ID
		return s.leaveNote(h, p)
	})
	return p, err
}

// choose returns the entries of a selection, the latest first.
func (s *Store) choose(h History, now *index, chosen Selection) (entries []*Entry, err error) {
	for _, id := range chosen.IDs {
		e := h.Find(id)
		if e == nil {
			return nil, fmt.Errorf("no call with the ID %q has changed files in %s: `ttw-guard undo` lists those that have", id, s.Root())
		}
		entries = append(entries, e)
	}
	if len(entries) == 0 {
		latest, err := s.latest(h, now, chosen)
		if err != nil {
			return nil, err
		}
		entries = append(entries, latest)
	}
	if first := entries[0]; chosen.Turn {
		if entries = h.turnOf(first); len(entries) == 0 {
			return nil, fmt.Errorf("%s is in no turn that has a call left to undo: `ttw-guard undo` lists the turns", first.ID)
		}
	}
	for _, path := range chosen.Paths {
		if !slices.ContainsFunc(entries, func(e *Entry) bool { return e.touches([]string{path}) }) {
			return nil, fmt.Errorf("%s did not change %s: `ttw-guard undo %[1]s --show` lists what it did", entries[0].ID, path)
		}
	}
	return entries, nil
}

// latest returns the last call that has something to take back. It refuses to guess past a call that may be running.
func (s *Store) latest(h History, now *index, chosen Selection) (*Entry, error) {
	var found *Entry
	for _, e := range h.undoable() {
		if len(chosen.Paths) > 0 && !e.touches(chosen.Paths) {
			continue
		}
		if !slices.ContainsFunc(e.Changes(), func(c Change) bool { return gitFolder(c.Path) == "" }) {
			if p, err := s.plan(h, now, []*Entry{e}, Selection{}); err == nil && len(p.Changes())+len(p.Left) == 0 {
				continue // git has only rearranged its files
			}
		}
		found = e
		break
	}
	for _, e := range h.after(found) {
		if e.doubted == nil || found != nil && e.doubted.movedOnAt > 0 {
			continue
		}
		advice := fmt.Sprintf("`ttw-guard undo %s` shows them, and takes them back", e.ID)
		if found != nil {
			advice += fmt.Sprintf("; the call before is %s", found.ID)
		}
		return nil, fmt.Errorf("it is unsure whose the latest changes are: %s. %s", e.Unsure, advice)
	}
	if found == nil {
		return nil, fmt.Errorf("there is no call left to undo in %s: `ttw-guard undo` lists all changes", s.Root())
	}
	return found, nil
}

// turnOf returns the calls of an entry's turn that can be undone, the latest first.
func (h History) turnOf(call *Entry) []*Entry {
	return slices.DeleteFunc(h.undoable(), func(e *Entry) bool { return e.Session != call.Session || e.Turn != call.Turn })
}

// after returns the changes between calls that came after an entry's and still stand, the latest first.
func (h History) after(call *Entry) (later []*Entry) {
	for _, e := range slices.Backward(h.Entries) {
		if e.Between && !e.Undone && (call == nil || e.changedAt > call.changedAt) {
			later = append(later, e)
		}
	}
	return later
}

func (e *Entry) touches(paths []string) bool {
	for path := range e.changes {
		if selects(paths, path) {
			return true
		}
	}
	return false
}

// selects reports whether a path is at or under one of those that a person has named. A repository counts as one thing, as does a database.
func selects(paths []string, path string) bool {
	if folder := gitFolder(path); folder != "" {
		path = folder
	}
	return len(paths) == 0 || slices.ContainsFunc(paths, func(named string) bool {
		side, extends := strings.CutPrefix(path, named)
		return named == "." || strings.HasPrefix(path+"/", named+"/") || extends && slices.Contains(sideFiles, side)
	})
}

// reopen gives back their permissions to what the calls made unreadable, so that a snapshot can hold it.
func (s *Store) reopen(entries []*Entry, chosen Selection) (reopened []Change) {
	root, err := os.OpenRoot(s.Root())
	if err != nil {
		return nil
	}
	defer root.Close()
	for _, e := range entries {
		for path, c := range e.changes {
			kept := c.before.class.isFolder() || c.before.class.isSmall() || c.before.class.isLarge()
			if kept && c.after.class == unsaved && selects(chosen.Paths, path) && !readable(s.settings.abs(path)) && root.Chmod(path, c.before.class.perm()) == nil {
				reopened = append(reopened, c)
			}
		}
	}
	return reopened
}
