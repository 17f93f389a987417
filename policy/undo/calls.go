package undo

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/slowdown"
)

const (
	timeout     = 5 * time.Minute // for the store, of work that nobody waits on
	keptRunning = 64
	// A call that needs no approval and starts this soon after its snapshot gets no other.
	startsAtOnce = 250 * time.Millisecond
	// An agent's word on how long a call ran may take this long to arrive.
	reportDelay = time.Second * slowdown.Factor
)

// running is what this process knows of a call. The journal has all that undo itself needs.
type running struct {
	Call
	since, ready time.Time // when its snapshot was asked for, and when that was stored
	before       *entry    // the workspace as it started
	started      bool
	over         bool // it has ended, or its session has moved on
}

// record takes the snapshot of an event, and returns once that is stored. If ctx ends first, it returns ctx's
// cause and the snapshot goes on. finish runs after a good snapshot, before the event is written.
// Only an event with settings begins a store.
func (s *Store) record(ctx context.Context, settings *Settings, since time.Time, e event, finish func(*event) error) error {
	hasNoStore := func() bool { return settings == nil && !s.exists() }
	if hasNoStore() {
		return nil
	}
	done := make(chan error, 1)
	s.background.Go(func() {
		wait, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		var due bool
		done <- s.locked(wait, func() error {
			if hasNoStore() { // it was pruned meanwhile
				return nil
			}
			err := s.useSettings(settings)
			if err == nil {
				err = s.snapshot(since, &e)
			}
			e.Late = err != nil || ctx.Err() != nil
			var lacking error
			if err == nil && finish != nil {
				lacking = finish(&e)
			}
			if err == nil {
				err = s.append(&e)
			} else if s.exists() {
				_ = s.append(&e) // it tells whose the changes are, should a later snapshot succeed
			}
			s.noteProblem(err)
			if due = s.unpruned > s.settings.MaxSize/2; due {
				s.unpruned = 0
			}
			return errors.Join(err, lacking)
		})
		if due {
			_ = inFolder(s.dir).prune(wait) // the service's own pruning reports a problem
		}
	})
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// useSettings keeps those that the store has, if it is given none.
func (s *Store) useSettings(settings *Settings) error {
	switch {
	case settings != nil:
		return s.prepare(*settings)
	case s.settings.Root == "":
		return s.loadSettings()
	}
	return nil
}

func (s *Store) noteProblem(err error) {
	if err == nil {
		_ = os.Remove(s.path(problemFile)) // as a rule there is none
	} else {
		_ = os.WriteFile(s.path(problemFile), []byte(err.Error()), 0o600) // on a full disk, the audit log's problem shows
	}
}

// Begin takes the snapshot before a call that has been decided on.
func (s *Store) Begin(ctx context.Context, settings Settings, call Call) error {
	if _, err := os.Lstat(settings.Root); errors.Is(err, fs.ErrNotExist) {
		return nil // there is nothing to lose
	}
	r := &running{Call: call, since: time.Now()}
	s.mu.Lock()
	s.running = append(s.running[max(0, len(s.running)-keptRunning):], r)
	s.mu.Unlock()
	return s.record(ctx, &settings, r.since, event{Began: &call, named: call.Paths}, func(e *event) error {
		s.mu.Lock()
		r.before = &s.index.Root
		if !e.Late {
			r.ready = time.Now()
		}
		s.mu.Unlock()
		return s.checkKept(&call)
	})
}

// find returns the latest call with a ref that is still going, or one that stands in for it.
func (s *Store) find(ref Ref) *running {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range slices.Backward(s.running) {
		if r.is(ref) && (r.before != nil || !r.over) {
			return r
		}
	}
	return &running{}
}

// Start notes that a call really starts now. What changed while it waited is not its doing.
func (s *Store) Start(ctx context.Context, ref Ref) error {
	r, since := s.find(ref), time.Now()
	s.mu.Lock()
	if !r.Waits && since.Sub(r.ready) < startsAtOnce {
		since = r.since
	}
	s.mu.Unlock()
	return s.record(ctx, nil, since, event{Started: &ref}, func(*event) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		r.before, r.started = &s.index.Root, true
		return nil
	})
}

// End notes that a call is over, and returns the files that changed while it ran. ran is zero if the agent does not say.
func (s *Store) End(ctx context.Context, ref Ref, ran time.Duration) ([]string, error) {
	r, now := s.find(ref), time.Now()
	var changed []string
	err := s.record(ctx, nil, now, event{Ended: []end{{Ref: ref}}, named: r.Paths}, func(e *event) error {
		e.Found = nil // it has named them before, so their folder is new
		s.mu.Lock()
		defer s.mu.Unlock()
		before, ended := r.before, &e.Ended[0]
		r.before, r.over = nil, true
		if before == nil {
			return nil
		}
		timed, start := ran > 0 && r.Waits && !r.started, now.Add(-ran-reportDelay)
		ended.AtOnce = timed && start.Before(r.ready)
		for _, path := range changedPaths(before, &s.index.Root) {
			switch {
			case timed && changedAt(path, *before, s.index.Root).Before(start):
				ended.Earlier = append(ended.Earlier, path)
			case r.Only && !r.names(path):
			case gitFolder(path) != "":
				if !isUpkeep(path) {
					changed = append(changed, gitFolder(path))
				}
			case !strings.HasSuffix(path, "/"):
				changed = append(changed, path)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Compact(changed), nil
}

// Detach notes that a call goes on in the background. Once its session moves on, it owns no more changes.
func (s *Store) Detach(ctx context.Context, ref Ref) error {
	return s.record(ctx, nil, time.Now(), event{Detached: &ref}, nil)
}

// Refuse notes that a call will never run.
func (s *Store) Refuse(ctx context.Context, ref Ref) error {
	r := s.find(ref)
	s.mu.Lock()
	r.before, r.over = nil, true
	s.mu.Unlock()
	return s.record(ctx, nil, time.Now(), event{Ended: []end{{Ref: ref, Refused: true}}}, nil)
}

// moveOn notes that a session has gone on to a call that changes nothing. That bounds a call whose end is never reported.
func (s *Store) moveOn(ctx context.Context, session string) {
	s.mu.Lock()
	open := false
	for _, r := range s.running {
		if r.Session == session && !r.over {
			open, r.over = true, true
		}
	}
	s.mu.Unlock()
	if open {
		_ = s.record(ctx, nil, time.Now(), event{Ended: []end{{Ref: Ref{Session: session}, InTurn: true}}}, nil) // the status has the problem
	}
}

// endTurn notes that a session's turn is over, if it has had a call here or always is set.
func (s *Store) endTurn(ctx context.Context, session string, always bool) {
	s.mu.Lock()
	count := len(s.running)
	s.running = slices.DeleteFunc(s.running, func(r *running) bool { return r.Session == session })
	had := len(s.running) < count
	s.mu.Unlock()
	if had || always {
		_ = s.record(ctx, nil, time.Now(), event{Ended: []end{{Ref: Ref{Session: session}}}}, nil) // the status has the problem
	}
}

// changedPaths compares two scans.
func changedPaths(before, after *entry) (paths []string) {
	var d edits
	d.compare("", before.Entries, after.Entries)
	for _, inTree := range d.gone {
		_, path := parseTreePath(inTree)
		paths = append(paths, path)
	}
	for _, file := range d.added {
		if file.Class != object && (file.Class != file.was.Class || file.Sum != file.was.Sum) {
			paths = append(paths, file.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// changedAt is when a path last changed between two scans, or for one that is gone the nearest folder above it.
func changedAt(path string, before, after entry) time.Time {
	var moved int64 // when a folder moves, the files in it keep their times
	for name := range strings.SplitSeq(path, "/") {
		child := find(after.Entries, name)
		if child.Stat.Changed == 0 {
			break
		}
		before, after = find(before.Entries, name), child
		if after.Stat.Inode != before.Stat.Inode {
			moved = max(moved, after.Stat.Changed)
		}
	}
	if after.Stat.Changed == 0 {
		return time.Now()
	}
	return time.Unix(0, max(moved, after.Stat.Changed))
}
