package undo

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

const journalFile = "journal.jsonl"

// Ref names a call: by the agent's id for it, else as the session's latest with that sum.
type Ref struct {
	Session string `json:"session,omitempty"`
	Call    string `json:"call,omitempty"`
	Sum     uint32 `json:"sum,omitempty"` // of its command or its paths
}

func (r Ref) is(other Ref) bool {
	if r.Call != "" && other.Call != "" {
		return r.Session == other.Session && r.Call == other.Call
	}
	return r.Session == other.Session && r.Sum == other.Sum
}

// Call is a tool call that may change the workspace.
type Call struct {
	Ref
	Agent string `json:"agent,omitempty"`
	Text  string `json:"text"` // for a person, with secrets masked

	Paths  []string `json:"paths,omitempty"`  // what it is known to change, relative to the workspace
	Only   bool     `json:"only,omitempty"`   // it changes nothing else
	Undoes string   `json:"undoes,omitempty"` // it is itself an undo, of these IDs

	Waits   bool `json:"waits,omitempty"`   // a person may be asked first, and may refuse
	Wrapped bool `json:"wrapped,omitempty"` // the shell wrapper reports its start
	Reports bool `json:"reports,omitempty"` // its agent has been seen to report prompts or the ends of calls

	writes []string // the paths that it overwrites
}

// An event is a line of the journal: a snapshot, and why it was taken.
type event struct {
	Time   time.Time `json:"time"`
	Format int       `json:"v,omitempty"`
	Tree   string    `json:"tree"`
	shift
	Late bool `json:"late,omitempty"` // the snapshot failed, or the agent did not wait for it

	Began    *Call `json:"began,omitempty"` // it has been decided on
	Started  *Ref  `json:"started,omitempty"`
	Detached *Ref  `json:"detached,omitempty"` // its tool has answered, and it goes on in the background
	Ended    []end `json:"ended,omitempty"`

	named []string // paths that the snapshot takes in, even in a generated folder
}

// An end says that a call is over. With only a session, it says that its turn is.
type end struct {
	Ref
	InTurn  bool `json:"inTurn,omitempty"`  // the turn goes on, but the session has moved on to another call
	Refused bool `json:"refused,omitempty"` // it never ran
	// Of a call with no start, whose agent says how long it ran: that it did not wait, or what changed while it did.
	AtOnce  bool     `json:"atOnce,omitempty"`
	Earlier []string `json:"earlier,omitempty"`
	Open    []string `json:"open,omitempty"` // of an undo, the IDs that it took back only in part
}

func (e end) endsTurn() bool { return e.Call == "" && e.Sum == 0 && !e.InTurn }

// mark takes a snapshot, and writes it in the journal with the event.
func (s *Store) mark(since time.Time, e *event) error {
	if !s.exists() { // it has been pruned since it was opened
		return ErrNoSnapshots
	}
	if err := s.snapshot(since, e); err != nil {
		return err
	}
	return s.append(e)
}

func (s *Store) append(e *event) error {
	e.Time, e.Format = time.Now().UTC(), format
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	f, err := os.OpenFile(s.path(journalFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "\n%s", line) // the break comes first, so that a line cut short spoils no other
	if info, err := f.Stat(); err == nil {
		s.written = info.Size()
	}
	return errors.Join(err, f.Close())
}

// wroteLast reports whether the journal's last event is this process's.
func (s *Store) wroteLast() bool {
	info, err := os.Stat(s.path(journalFile))
	return err == nil && info.Size() == s.written
}

func (s *Store) exists() bool { return !modified(s.path(journalFile)).IsZero() }

// events reads the journal, less any line that a full disk or a kill cut short.
// Where a snapshot failed, a beginning gets the tree before it, and an end joins the next event.
func (s *Store) events() (events []event, err error) {
	text, err := os.ReadFile(s.path(journalFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var waiting []end
	for line := range bytes.Lines(text) {
		var e event
		switch {
		case json.Unmarshal(line, &e) != nil:
		case e.Tree != "":
			e.Ended, e.Late, waiting = append(waiting, e.Ended...), e.Late || len(waiting) > 0, nil
			events = append(events, e)
		case len(e.Ended) > 0:
			waiting = append(waiting, e.Ended...)
		case len(events) > 0:
			e.Tree = events[len(events)-1].Tree
			events = append(events, e)
		}
	}
	return events, nil
}
