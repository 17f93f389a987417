package history

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	formatVersion = 1
	keptFor       = 90 * 24 * time.Hour // after a session's last call; longer than agents keep one to resume

	// What stays in memory. Any other session is read from its file again.
	maxLoaded       = 64
	maxLoadedPrints = maxPrivate + maxShared
)

// Store holds the sessions of one ttw home. Each is a file to which lines are only added, so several
// processes can share it. It is safe for concurrent use.
type Store struct {
	Home   home.Dir
	DryRun bool // nothing is written

	mu     sync.Mutex
	loaded []*Session // the latest last
}

// file is where a session is stored.
type file struct {
	path   string // empty for a session that is not stored
	dryRun bool
	read   int64 // bytes so far
}

func folder(dir home.Dir) string { return dir.Path("state", "history") }

func keyOf(session string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(session))) }

func newSession(f file) *Session { return &Session{file: f, allowed: map[[2]string]bool{}} }

// None returns the history of a call that has no session.
func None() *Session { return newSession(file{dryRun: true}) }

// Open returns a session, up to date. One with no name has no history.
func (st *Store) Open(session string) (*Session, error) {
	if session == "" {
		return None(), nil
	}
	return st.open(keyOf(session))
}

func (st *Store) open(key string) (*Session, error) {
	s := st.take(filepath.Join(folder(st.Home), key+".jsonl"))
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.catchUp(); err != nil {
		return nil, fmt.Errorf("cannot read what this session has read: %w", err)
	}
	return s, nil
}

func (st *Store) take(path string) *Session {
	st.mu.Lock()
	defer st.mu.Unlock()
	s := newSession(file{path: path, dryRun: st.DryRun})
	if at := slices.IndexFunc(st.loaded, func(s *Session) bool { return s.file.path == path }); at >= 0 {
		s = st.loaded[at]
		st.loaded = slices.Delete(st.loaded, at, at+1)
	}
	st.loaded = append(st.loaded, s)
	total := 0
	for i, other := range slices.Backward(st.loaded) {
		if total += int(other.size.Load()); other != s && (total > maxLoadedPrints || len(st.loaded)-i > maxLoaded) {
			st.loaded = slices.Delete(st.loaded, 0, i+1)
			break
		}
	}
	return s
}

// catchUp reads the lines that have been added to the file. With none, it costs one stat.
func (s *Session) catchUp() error {
	info, err := os.Stat(s.file.path)
	if errors.Is(err, fs.ErrNotExist) {
		s.file.read = 0
		return nil
	} else if err != nil {
		return err
	}
	if time.Since(info.ModTime()) > 24*time.Hour && !s.file.dryRun {
		_ = os.Chtimes(s.file.path, time.Time{}, time.Now()) // so that it is not pruned while in use
	}
	if info.Size() == s.file.read {
		return nil
	}
	f, err := os.Open(s.file.path)
	if err != nil {
		return err
	}
	defer f.Close()
	private, shared := len(s.private), len(s.shared)
	defer func() {
		s.private.merge(private)
		s.shared.merge(shared)
		s.size.Store(int64(len(s.private) + len(s.shared)))
	}()
	if info.Size() < s.file.read { // it was replaced; what is known stays known
		s.file.read = 0
	}
	for lines := bufio.NewReader(io.NewSectionReader(f, s.file.read, info.Size()-s.file.read)); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) { // a line with no end is still being written
			return nil
		} else if err != nil {
			return err
		}
		s.file.read += int64(len(line))
		var r record
		if json.Unmarshal(line, &r) != nil || r.Version != formatVersion || r.Source == "" && len(r.Private) > 0 {
			r = record{Source: Others, Site: true, Listed: true, Unmatched: true, Masks: []string{Others}}
		}
		s.apply(r)
	}
}

func (s *Session) write(r record) error {
	if s.file.dryRun {
		return nil
	}
	r.Version = formatVersion
	line, err := json.Marshal(r)
	if err == nil {
		err = s.append(append(line, '\n'))
	}
	return err
}

func (s *Session) append(lines []byte) error {
	err := os.MkdirAll(filepath.Dir(s.file.path), 0o700)
	var f *os.File
	if err == nil {
		f, err = os.OpenFile(s.file.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	if err == nil {
		_, err = f.Write(lines)
		err = errors.Join(err, f.Close(), s.catchUp())
	}
	if err != nil {
		return fmt.Errorf("cannot store what this session has read: %w", err)
	}
	return nil
}

// Prune removes the sessions that have long been idle, and the announcements that nobody took.
func Prune(dir home.Dir) error {
	var problems []error
	for path, age := range map[string]time.Duration{folder(dir): keptFor, announcements(dir): announcedFor} {
		entries, _ := os.ReadDir(path) // most homes have neither
		for _, entry := range entries {
			if olderThan(entry, age) {
				problems = append(problems, os.RemoveAll(filepath.Join(path, entry.Name())))
			}
		}
	}
	return errors.Join(problems...)
}

func olderThan(entry fs.DirEntry, age time.Duration) bool {
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > age
}
