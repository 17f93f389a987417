package undo

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"time"
)

// Why an entry's changes may not all be its own.
const (
	noEnd      = "its end was not reported, so a later edit of yours may be among these"
	noStart    = "it may have waited for approval, so an edit of yours meanwhile may be among these"
	background = "it went on in the background, so an edit of yours may be among these"
	overlapped = "another call ran at the same time, and may have made some of these"
	late       = "its snapshot failed or came late, so these may not be all of its changes, or not only its own"
)

// Entry is a call that changed files, or the changes that fell between two calls.
type Entry struct {
	ID   string
	Time time.Time
	Call
	Turn    int    // of its session, counting those that changed files
	Between bool   // the changes are no call's: a person's, or a background job's
	Unsure  string // why it is not known whose the changes are; empty if it is
	Undone  bool

	changes map[string]Change
	// Events, by their number. 0 is none.
	startsAt  int // it was decided on, or really started
	endsAt    int
	movedOnAt int // its session went on, or a turn ended
	leftAt    int // from here on it was a background job, whatever its end
	changedAt int // the last that it led to with a change

	started, detached, late bool
	end                     end
	doubted                 *Entry // of changes between calls: a call that may have made them, if it ran
}

// Changes lists the files that it changed.
func (e *Entry) Changes() []Change {
	return notable(slices.SortedFunc(maps.Values(e.changes), byPath))
}

func byPath(a, b Change) int { return strings.Compare(a.Path, b.Path) }

// History is what has happened to a workspace, up to now.
type History struct {
	Entries []*Entry // oldest first
}

// History takes a snapshot, and works out what each call has changed.
func (s *Store) History(ctx context.Context) (History, error) {
	if err := s.locked(ctx, func() error { return s.mark(time.Now(), &event{}) }); err != nil {
		return History{}, err
	}
	return s.sharedHistory(ctx)
}

// sharedHistory reads the history and keeps no call waiting. A prune can drop a snapshot as it does, so it tries again with the store locked.
func (s *Store) sharedHistory(ctx context.Context) (History, error) {
	h, err := s.history()
	if err != nil {
		err = s.locked(ctx, func() (err error) {
			h, err = s.history()
			return err
		})
	}
	return h, err
}

// HistoryAfter is [Store.History] for a session whose turn is over, in which the person refused
// some calls. It is empty, and costs little, unless one of the wanted calls had a snapshot.
func (s *Store) HistoryAfter(ctx context.Context, session string, wanted, refused []string) (History, error) {
	events, err := s.events()
	if !slices.ContainsFunc(events, func(e event) bool {
		return e.Began != nil && e.Began.Session == session && slices.Contains(wanted, e.Began.Call)
	}) {
		return History{}, err
	}
	var ended []end
	for _, call := range refused {
		ended = append(ended, end{Ref: Ref{Session: session, Call: call}, Refused: true})
	}
	if err := s.record(ctx, nil, time.Now(), event{Ended: append(ended, end{Ref: Ref{Session: session}})}, nil); err != nil {
		return History{}, err
	}
	return s.sharedHistory(ctx)
}

// Find returns the entry with an ID, or of the call that the agent gave that id, or nil.
func (h History) Find(id string) *Entry {
	for _, e := range slices.Backward(h.Entries) {
		if id != "" && (e.ID == id || e.Call.Call == id) {
			return e
		}
	}
	return nil
}

// undoable returns the calls that are neither undos nor undone, the one that last changed a file first.
func (h History) undoable() []*Entry {
	calls := slices.DeleteFunc(slices.Clone(h.Entries), func(e *Entry) bool { return e.Between || e.Undone || e.Undoes != "" })
	slices.Reverse(calls)
	slices.SortStableFunc(calls, func(a, b *Entry) int { return b.changedAt - a.changedAt })
	return calls
}

func (s *Store) history() (History, error) {
	events, err := s.events()
	if err != nil {
		return History{}, err
	}
	steps, err := s.steps(events)
	if err != nil {
		return History{}, err
	}
	var h History
	var open []*Entry
	for i, call := range callsOf(events) {
		open = slices.DeleteFunc(open, func(e *Entry) bool { return e.overBefore(i) })
		if len(steps[i]) > 0 {
			between := newEntry(events[i].Time, "between", Call{})
			between.Between = true
			h.Entries = append(h.Entries, between)
			share(actual(steps[i], events[i-1], events[i]), i, open, between)
		}
		if call != nil {
			open, h.Entries = append(open, call), append(h.Entries, call)
		}
	}
	undone := map[string]bool{}
	for _, e := range slices.Backward(h.Entries) {
		e.Undone = undone[e.ID]
		for id := range strings.FieldsSeq(e.Undoes) {
			undone[id] = undone[id] || e.endsAt > 0 && !e.Undone && !slices.Contains(e.end.Open, id)
		}
	}
	// An undo stays even if it only brought back git's objects, as it has printed its ID.
	h.Entries = slices.DeleteFunc(h.Entries, func(e *Entry) bool { return len(e.changes) == 0 || e.Undoes == "" && len(e.Changes()) == 0 })
	numberTurns(h.Entries)
	return h, nil
}

// numberTurns skips the turns that changed nothing.
func numberTurns(entries []*Entry) {
	last, count := map[string]int{}, map[string]int{}
	for _, e := range entries {
		if e.Between || e.Undoes != "" {
			continue
		}
		if count[e.Session] == 0 || last[e.Session] != e.Turn {
			count[e.Session]++
		}
		last[e.Session], e.Turn = e.Turn, count[e.Session]
	}
}

func newEntry(at time.Time, kind string, call Call) *Entry {
	id := fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, kind, at.UnixNano())))
	return &Entry{ID: id, Time: at, Call: call, changes: map[string]Change{}}
}

// callsOf returns the call that each event began, or nil, with where each starts and ends.
func callsOf(events []event) []*Entry {
	calls, turns := make([]*Entry, len(events)), map[string]int{}
	var open []*Entry // they have no end yet
	find := func(ref Ref) int {
		for i, call := range slices.Backward(open) {
			if call.is(ref) {
				return i
			}
		}
		return -1
	}
	moveOn := func(session string, turnEnds bool, at int) {
		for _, call := range open {
			if call.movedOnAt == 0 && (call.Session == session || turnEnds) {
				call.movedOnAt = at
			}
			if call.leftAt == 0 && call.Session == session && (call.detached || turnEnds && call.started) {
				call.leftAt = at
			}
		}
	}
	for i, e := range events {
		for _, ended := range e.Ended {
			if ended.Call == "" && ended.Sum == 0 {
				moveOn(ended.Session, ended.endsTurn() && e.Format > 0, i)
				if ended.endsTurn() {
					turns[ended.Session]++
				}
			} else if at := find(ended.Ref); at >= 0 {
				call := open[at]
				call.endsAt, call.end, call.late = i, ended, call.late || e.Late
				open = slices.Delete(open, at, at+1)
			}
		}
		if e.Started != nil {
			if at := find(*e.Started); at >= 0 {
				call := open[at]
				call.startsAt, call.started, call.late, call.movedOnAt = i, true, e.Late, 0
			}
		}
		if e.Detached != nil {
			if at := find(*e.Detached); at >= 0 {
				open[at].detached = true
			}
		}
		if e.Began != nil {
			moveOn(e.Began.Session, false, i)
			calls[i] = newEntry(e.Time, "call", *e.Began)
			calls[i].startsAt, calls[i].late, calls[i].Turn = i, e.Late, turns[e.Began.Session]
			open = append(open[max(0, len(open)-keptRunning):], calls[i])
		}
	}
	return calls
}

// overBefore reports whether the call has no part in the step that leads to event i, or in any later one.
// With no end, it is taken to be over once its session has moved on, or it has changed something that it does not name.
func (e *Entry) overBefore(i int) bool {
	switch {
	case e.end.Refused, e.leftAt > 0 && i > e.leftAt:
		return true
	case e.endsAt > 0:
		return i > e.endsAt
	case e.Undoes != "":
		return i > e.startsAt+1 // it was killed, and so had lost the store by the next event
	case e.Wrapped && e.Waits && !e.started:
		return true // it has not run
	}
	return e.movedOnAt > 0 && i > e.movedOnAt || e.changedAt > 0 && len(e.Paths) == 0
}

// doubtful reports whether the call was probably refused: it needed approval, and its agent would have reported its end.
func (e *Entry) doubtful() bool {
	return e.Waits && e.Reports && !e.started && !e.detached && e.endsAt == 0
}

// share gives each change of the step that leads to event i to its call, or to nobody.
func share(changes []Change, i int, open []*Entry, nobody *Entry) {
	open = slices.DeleteFunc(slices.Clone(open), func(e *Entry) bool { return e.startsAt >= i })
	// A repository's changes in one step have one owner, as a part of them makes no sense.
	units := map[string][]Change{}
	for _, c := range changes {
		unit := cmp.Or(gitFolder(c.Path), c.Path)
		units[unit] = append(units[unit], c)
	}
	var changed []*Entry
	for unit, changes := range units {
		owner, unsure := ownerOf(unit, changes, open, nobody)
		for _, c := range changes {
			if earlier, ok := owner.changes[c.Path]; ok {
				c.before, c.from, c.quiet = earlier.before, earlier.from, c.quiet && earlier.quiet
			}
			owner.changes[c.Path] = c
			if c.before == c.after {
				delete(owner.changes, c.Path)
			} else if !c.quiet {
				changed = append(changed, owner)
				if owner.Unsure == "" || unsure != "" && unsure < owner.Unsure { // whatever the map's order
					owner.Unsure = unsure
				}
			}
		}
	}
	for _, owner := range changed {
		owner.changedAt = i
	}
}

// ownerOf gives a path to the running call that names it, else to the latest that could change any.
// One whose end is known comes before one whose end is not.
func ownerOf(path string, changes []Change, open []*Entry, nobody *Entry) (owner *Entry, unsure string) {
	var doubted *Entry
	best, rivals := 0, 0
	for _, e := range open {
		if e.Undoes != "" && e.endsAt == 0 {
			return e, noEnd
		}
		if e.Undoes != "" {
			return e, "" // it had the store to itself
		}
		_, done := e.changes[path]
		rank := 1
		switch named := e.names(path); {
		case !named && e.Only, e.cameEarlier(changes):
			continue
		case e.doubtful() && (!named || changes[0].after.class != absent): // a delete of what it names shows that it ran
			doubted = e
			continue
		case e.endsAt == 0 && (done || !named && e.changedAt > 0):
			continue
		case named:
			rank += 2
		}
		if e.endsAt > 0 {
			rank++
		}
		if rank > best {
			rivals = 0
		}
		if rank >= best {
			owner, best, rivals = e, rank, rivals+1
		}
	}
	switch {
	case owner == nil && doubted != nil:
		nobody.doubted = doubted
		return nobody, fmt.Sprintf("`%s` may have made these, but it needed approval and was not reported as run", doubted.Text)
	case owner == nil:
		return nobody, ""
	case owner.late:
		return owner, late
	case rivals > 1:
		return owner, overlapped
	case owner.detached, owner.leftAt > 0:
		return owner, background
	case owner.endsAt == 0:
		return owner, noEnd
	case owner.Waits && !owner.started && !owner.end.AtOnce && !owner.explains(path, changes[0]):
		return owner, noStart
	}
	return owner, ""
}

// cameEarlier reports whether the changes were made while the call still waited.
func (e *Entry) cameEarlier(changes []Change) bool {
	return len(e.end.Earlier) > 0 && !slices.ContainsFunc(changes, func(c Change) bool {
		_, earlier := slices.BinarySearch(e.end.Earlier, c.Path)
		return !earlier && c.after.class != object
	})
}

// explains reports whether a change is just what the call said it would do. A file written in a folder that it names may be anybody's.
func (c *Call) explains(path string, change Change) bool {
	return c.names(path) && (slices.Contains(c.Paths, path) || strings.HasSuffix(path, "/") || change.after.class == absent)
}

// names reports whether the call names the path, a folder above it or, for a folder, a path in it.
func (c *Call) names(path string) bool { return covers(c.Paths, path) }

func covers(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(named string) bool {
		rest, under := strings.CutPrefix(path, named)
		return (under && (rest == "" || rest[0] == '/')) || (strings.HasSuffix(path, "/") && strings.HasPrefix(named, path))
	})
}
