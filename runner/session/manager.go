// Package session keeps conversations with an agent: their transcripts, the
// views that show them, and the tokens that hand one from a terminal to the
// browser. docs/rpc.md describes what a view sees.
package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/internal/loginenv"
)

const maxWorkspaces = 10

// Services is what sessions need from the runner.
type Services interface {
	// Browser gives a session its browser tools.
	Browser(*Session) Browser
	// Ask puts one of the agent's own prompts to the person, and records the answer beside the guard's decision.
	Ask(ctx context.Context, request approval.Request, decisionID string) (approval.Answer, error)
	// Busy keeps the runner from exiting until done is called.
	Busy() (done func())
}

// Browser is one session's use of the browser tools.
type Browser interface {
	// Command is the command line of an MCP server that works in this session.
	Command() ([]string, error)
	// Loaded reports whether such a server is connected.
	Loaded() bool
	// Redact masks secrets, those that were typed into pages included.
	Redact(text string) string
	// Release gives up the session's tabs and grants. MCP servers that were started before stop working.
	Release()
}

// TurnWatcher is a [Browser] that wants to know whether a turn is running. It must not call the session.
type TurnWatcher interface {
	SetWorking(working bool)
}

// Manager holds the sessions of one ttw home.
type Manager struct {
	home     home.Dir
	services Services
	now      func() time.Time
	login    loginenv.Cache

	mu   sync.Mutex
	open map[string]*Session
}

// NewManager reads nothing until a session is asked for.
func NewManager(dir home.Dir, services Services) *Manager {
	return &Manager{home: dir, services: services, now: time.Now, open: map[string]*Session{}}
}

func (m *Manager) store(id string) store { return store(m.home.Path("sessions", id)) }

// Start makes a session. It starts no agent, and stores nothing until something happens in it.
func (m *Manager) Start(settings Settings, env []string) (*Session, error) {
	now := m.now().UTC()
	state, err := m.apply(State{ID: newID(), Status: Idle, Browser: true, Created: now, Updated: now}, settings, env)
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.add(header{State: state}, []Entry{}), nil
}

func (m *Manager) add(h header, entries []Entry) *Session {
	s := &Session{
		manager: m, store: m.store(h.ID), header: h, entries: entries,
		views: map[View]bool{}, calls: map[string]int{},
		judged: map[string]policy.Decision{}, answers: map[string]approval.Outcome{},
	}
	s.browser = m.services.Browser(s)
	m.open[h.ID] = s
	return s
}

// Get finds a session, and reads it from disk if need be.
func (m *Manager) Get(id string) (*Session, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s := m.open[id]; s != nil {
		return s, nil
	}
	h, err := header{}, fs.ErrNotExist
	if idPattern.MatchString(id) {
		h, err = m.store(id).readHeader()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no session %q: pick one from the list of sessions, or start a new one", headline(id, maxTitle))
	}
	if err != nil {
		return nil, err
	}
	entries, err := m.store(id).readEntries()
	if err != nil {
		return nil, err
	}
	s := m.add(h, entries)
	s.recover()
	return s, nil
}

// List gives the sessions that have a message or a view, the most recently used first.
func (m *Manager) List() []State {
	m.mu.Lock()
	open := maps.Clone(m.open)
	m.mu.Unlock()

	states := []State{}
	for _, s := range open {
		s.mu.Lock()
		if s.header.MessageCount > 0 || len(s.views) > 0 {
			states = append(states, s.header.State)
		}
		s.mu.Unlock()
	}
	folders, _ := os.ReadDir(m.home.Path("sessions")) // there may be none yet
	for _, folder := range folders {
		if open[folder.Name()] != nil {
			continue
		}
		if h, err := m.store(folder.Name()).readHeader(); err == nil && h.MessageCount > 0 {
			h.Status = Idle
			states = append(states, h.State)
		}
	}
	slices.SortFunc(states, func(a, b State) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(a.ID, b.ID)) })
	return states
}

// Workspaces gives the folders of a list of sessions that still exist, once each.
func Workspaces(states []State) []string {
	folders := []string{}
	for _, state := range states {
		if len(folders) < maxWorkspaces && !slices.Contains(folders, state.Workspace) && checkWorkspace(state.Workspace) == nil {
			folders = append(folders, state.Workspace)
		}
	}
	return folders
}

// Delete ends a session's agent, and removes its transcript.
func (m *Manager) Delete(id string) error {
	s, err := m.Get(id)
	if err != nil {
		return err
	}
	s.close()
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.open, id)
	return os.RemoveAll(string(s.store))
}

// Close stops every turn and agent.
func (m *Manager) Close() {
	m.mu.Lock()
	open := maps.Clone(m.open)
	m.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range open {
		closing.Go(s.close)
	}
	closing.Wait()
}
