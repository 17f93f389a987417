// Package undo keeps snapshots of a workspace, works out what each call
// changed, and takes a call back.
//
// A workspace's store is a bare git repository under the ttw home, with a
// journal beside it. The package reads the workspace itself and hands only what
// changed to git's plumbing, so the project's own index, hooks and filters play
// no part in a snapshot. A workspace that is unchanged, or only has a few small files written,
// costs no process at all.
//
// The [Keeper] journals the start and end of each call, with a snapshot. [History]
// gives each change between two snapshots to a call, or to nobody. A [Plan] compares
// those changes with the workspace as it is now, and [Store.Undo] applies it.
package undo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	storesFolder = "undo"
	format       = 2
	maxFiles     = 500_000

	settingsFile = "workspace.json"
	problemFile  = "fault"
)

// Settings says what the snapshots of a workspace hold.
type Settings struct {
	Format int    `json:"version"`
	Root   string `json:"root"`
	// Worktree is the folder that git has for Root, if that is a linked worktree or a submodule. The store fills it in.
	Worktree string `json:"worktree,omitempty"`

	Generated Generated `json:"generated"`
	Exclude   []string  `json:"exclude"` // folders that the user leaves out, by name or by path
	Apart     []string  `json:"apart"`   // folders in Root that are left out: other worktrees, the ttw home

	MaxFile   int64         `json:"maxFile"` // bytes; a larger file is not copied
	MaxSize   int64         `json:"maxSize"` // bytes; a larger workspace gets no snapshot
	Retention time.Duration `json:"retention"`
}

// Relative returns a path as the snapshots name it, and whether it is in the workspace at all.
func (s Settings) Relative(absolute string) (string, bool) {
	path, err := filepath.Rel(s.Root, absolute)
	return filepath.ToSlash(path), err == nil && filepath.IsAbs(absolute) && filepath.IsLocal(path)
}

// abs is the reverse of Relative.
func (s Settings) abs(path string) string {
	if inside, ok := strings.CutPrefix(path, mainGit); ok && s.Worktree != "" {
		return filepath.Join(s.commonFolder(), inside)
	}
	return filepath.Join(s.Root, path)
}

// Generated tells dependency and build folders, which are left out.
type Generated struct {
	Names     []string `json:"names"`
	IfIgnored []string `json:"if_ignored"` // names that count only where a .gitignore agrees
	Markers   []string `json:"markers"`    // files that mark the folder that they are in
	Sources   []string `json:"sources"`    // files that overrule a marker beside them
}

// Store holds the snapshots of one workspace. Goroutines and processes may share it.
type Store struct {
	dir  string
	turn chan struct{} // holds a value while a goroutine has the store

	background sync.WaitGroup // snapshots and prunes that have outlasted their call

	mu      sync.Mutex
	running []*running // the latest calls that began in this process, until their turn ends

	// These belong to whoever has the turn.
	settings Settings
	saved    []byte // settings, as last written
	lenient  bool   // the workspace may have twice its limit
	index    *index
	indexed  time.Time // when the index on disk was written, as this process last knew it
	written  int64     // the journal's size, as this process left it
	scanned  time.Time // when the scan behind index began
	tooLarge error     // what that scan ended in instead
	watches  bool      // it lasts long enough for a watcher to pay
	watcher  *watcher
	watched  *index // the one since whose scan the watcher has seen all
	unpruned int64  // bytes stored since the last prune
}

// New returns the store of the workspace at root. It touches no file.
func New(dir home.Dir, root string) *Store {
	sum := sha256.Sum256([]byte(filepath.Clean(root)))
	return inFolder(dir.Path(storesFolder, fmt.Sprintf("%x", sum[:8])))
}

func inFolder(dir string) *Store { return &Store{dir: dir, turn: make(chan struct{}, 1)} }

// ErrNoSnapshots is the error of [Find] for a folder that has none.
var ErrNoSnapshots = errors.New("there are no snapshots of this folder")

// Find returns the store of the workspace that a folder is in. Up to the nearest .git, which may
// be what was lost, any folder above could be that workspace, so it takes the one used last.
func Find(dir home.Dir, folder string) (*Store, error) {
	var found *Store
	var used time.Time
	for folder = resolved(folder); ; folder = filepath.Dir(folder) {
		s := New(dir, folder)
		if journal, err := os.Stat(s.path(journalFile)); err == nil && journal.ModTime().After(used) {
			found, used = s, journal.ModTime()
		} else if problem := s.Problem(); err != nil && found == nil && problem != nil {
			return nil, fmt.Errorf("no snapshot of %s could be taken: %w", folder, problem)
		}
		if _, err := os.Lstat(filepath.Join(folder, ".git")); (err == nil && found != nil) || filepath.Dir(folder) == folder {
			break
		}
	}
	if found == nil {
		return nil, ErrNoSnapshots
	}
	return found, found.open()
}

// Open returns the store of the workspace at root, as [Store.Root] has named it.
func Open(dir home.Dir, root string) (*Store, error) {
	s := New(dir, root)
	if !s.exists() {
		return nil, ErrNoSnapshots
	}
	return s, s.open()
}

func (s *Store) open() error {
	s.lenient = true // the call to undo may be the one that passed the limit
	return s.loadSettings()
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil || filepath.Dir(path) == path {
		return cmp.Or(target, path)
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

// Relative returns a path as the snapshots of a store that [Find] gave name it, and whether it is in the workspace at all.
func (s *Store) Relative(absolute string) (string, bool) {
	if path, inside := s.settings.Relative(resolved(absolute)); path == "." {
		return path, inside
	}
	return s.settings.Relative(filepath.Join(resolved(filepath.Dir(absolute)), filepath.Base(absolute))) // it may itself be a link
}

// Root is the workspace of a store that [Find] gave.
func (s *Store) Root() string { return s.settings.Root }

// Problem tells why the last snapshot failed, or is nil.
func (s *Store) Problem() error {
	if text, _ := os.ReadFile(s.path(problemFile)); len(text) > 0 {
		return errors.New(string(text))
	}
	return nil
}

func (s *Store) path(elem ...string) string { return filepath.Join(s.dir, filepath.Join(elem...)) }

func (s *Store) loadSettings() error {
	text, err := os.ReadFile(s.path(settingsFile))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, &s.settings); err != nil {
		return fmt.Errorf("%s is damaged (%w): the next snapshot writes it again", s.path(settingsFile), err)
	}
	if s.settings.Format > format {
		return fmt.Errorf("%s needs a newer ttw-guard", s.dir)
	}
	return nil
}

// prepare makes the repository if it is not there, and notes the settings for [Find].
func (s *Store) prepare(settings Settings) error {
	settings.Format, settings.Worktree = format, worktreeFolder(settings.Root)
	text, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	if _, err := os.Stat(s.path(settingsFile)); err == nil && string(text) == string(s.saved) {
		return nil
	}
	s.settings, s.saved, s.scanned, s.tooLarge, s.watched = settings, nil, time.Time{}, nil, nil
	err = s.makeRepository()
	if old, _ := os.ReadFile(s.path(settingsFile)); err == nil && string(old) != string(text) {
		err = atomicfile.Write(s.path(settingsFile), text, 0o600)
	}
	if err == nil {
		s.saved = text
	}
	return err
}

// locked runs work while no other goroutine or process has the store. ctx bounds only the wait.
func (s *Store) locked(ctx context.Context, work func() error) error {
	busy := func() error { return fmt.Errorf("another process is using %s: %w", s.dir, context.Cause(ctx)) }
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return busy()
	}
	if err := os.MkdirAll(filepath.Dir(s.dir), 0o700); err != nil {
		return err
	}
	lock := flock.New(s.lockPath())
	defer lock.Close()
	for {
		if got, err := lock.TryLock(); err != nil {
			return err
		} else if got {
			return work()
		}
		_ = os.Chtimes(s.lockPath(), time.Time{}, time.Now()) // pruning sees that, and gives way
		select {
		case <-time.After(5 * time.Millisecond):
		case <-ctx.Done():
			return busy()
		}
	}
}

func (s *Store) lockPath() string { return s.dir + ".lock" }
