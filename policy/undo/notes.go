package undo

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/home"
)

// notesSuffix ends the name of a file beside the stores, with what a session has yet to hear, a line for each undo.
const notesSuffix = ".notes"

func notesPath(stores, session string) string {
	sum := sha256.Sum256([]byte(session))
	return filepath.Join(stores, fmt.Sprintf("%x", sum[:8])+notesSuffix)
}

// TakeNotes returns, once, what a session's agent should know of undos.
func TakeNotes(dir home.Dir, session string) []string {
	path := notesPath(dir.Path(storesFolder), session)
	text, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil {
		return nil
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

// leaveNote tells the session of the calls that a plan took back, or brought back.
func (s *Store) leaveNote(h History, p Plan) error {
	call, redone := p.Entries[0], false
	for call != nil && call.Undoes != "" {
		call, redone = h.Find(strings.Fields(call.Undoes)[0]), !redone
	}
	if call == nil || call.Session == "" {
		return nil
	}
	what := "took back your call " + strconv.Quote(call.Text)
	if more := len(p.Entries) - 1; more > 0 {
		what += fmt.Sprintf(" and the %d before it", more)
	}
	if redone {
		what = "reversed their undo of " + strconv.Quote(call.Text)
	}
	var files []string
	for _, c := range p.Changes() {
		files = append(files, strconv.Quote(c.Path)+" was "+c.Outcome())
	}
	f, err := os.OpenFile(notesPath(filepath.Dir(s.dir), call.Session), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "With ttw's undo, the user %s: %s. Read files again before you rely on them, and do not redo this unasked.\n", what, someOf(files))
	return errors.Join(err, f.Close())
}
