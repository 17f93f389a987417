package session

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	handoffLife = 10 * time.Minute
	// spentKept is how long a token that no longer works is remembered, to say why.
	spentKept = 24 * time.Hour

	liveSuffix = ".json"
	usedSuffix = ".used"
)

// Handoff lets one view join a session, once.
type Handoff struct {
	Token     string    `json:"token"`
	SessionID string    `json:"sessionId"`
	Workspace string    `json:"workspaceRoot"`
	Created   time.Time `json:"createdAt"`
	Expires   time.Time `json:"expiresAt"`
}

type storedHandoff struct {
	Version int `json:"version"`
	Handoff
}

// RefusedError says why a token does not work.
type RefusedError struct {
	Reason string // used, expired, malformed, unknown or none
}

func (e *RefusedError) Error() string {
	return map[string]string{
		"used":      "This handoff token has already been used.",
		"expired":   "This handoff token has expired: one lasts 10 minutes.",
		"malformed": "This handoff token is malformed.",
		"unknown":   "This handoff token is unknown: it was withdrawn, or made on another machine.",
		"none":      "No handoff is waiting.",
	}[e.Reason] + " Run /browser in the terminal and pick Open in Chrome for a new one."
}

func (m *Manager) handoffPath(name string) string { return m.home.Path("chrome", "handoffs", name) }

// CreateHandoff makes a token for a session, and stores the session so that the token outlives this runner.
func (m *Manager) CreateHandoff(s *Session) (Handoff, error) {
	if _, err := m.home.Make("chrome", "handoffs"); err != nil {
		return Handoff{}, err
	}
	m.sweepHandoffs()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.store.writeHeader(s.header); err != nil {
		return Handoff{}, err
	}
	now := m.now().UTC()
	h := Handoff{Token: newID(), SessionID: s.header.ID, Workspace: s.header.Workspace, Created: now, Expires: now.Add(handoffLife)}
	return h, writeJSON(m.handoffPath(h.Token+liveSuffix), storedHandoff{Version: formatVersion, Handoff: h})
}

func (m *Manager) sweepHandoffs() {
	files, _ := os.ReadDir(m.handoffPath("")) // what is missed now goes next time
	for _, file := range files {
		if info, err := file.Info(); err == nil && m.now().Sub(info.ModTime()) > spentKept {
			_ = os.Remove(m.handoffPath(file.Name()))
		}
	}
}

func (m *Manager) readHandoff(token string) (Handoff, error) {
	if !idPattern.MatchString(token) {
		return Handoff{}, &RefusedError{"malformed"}
	}
	data, err := os.ReadFile(m.handoffPath(token + liveSuffix))
	if err != nil {
		if _, err := os.Stat(m.handoffPath(token + usedSuffix)); err == nil {
			return Handoff{}, &RefusedError{"used"}
		}
		return Handoff{}, &RefusedError{"unknown"}
	}
	var h storedHandoff
	if json.Unmarshal(data, &h) != nil || h.Version != formatVersion || h.Token != token {
		return Handoff{}, &RefusedError{"malformed"}
	}
	if !m.now().Before(h.Expires) {
		return Handoff{}, &RefusedError{"expired"}
	}
	return h.Handoff, nil
}

// liveHandoffs lists the tokens that still work.
func (m *Manager) liveHandoffs() []Handoff {
	files, _ := os.ReadDir(m.handoffPath("")) // there may be none yet
	var live []Handoff
	for _, file := range files {
		if filepath.Ext(file.Name()) != liveSuffix {
			continue
		}
		if h, err := m.readHandoff(strings.TrimSuffix(file.Name(), liveSuffix)); err == nil {
			live = append(live, h)
		}
	}
	return live
}

// Redeem uses up a token, and returns its session.
func (m *Manager) Redeem(token string) (*Session, error) {
	h, err := m.readHandoff(token)
	if err != nil {
		return nil, err
	}
	// Of two who race, only one can rename the file.
	if os.Rename(m.handoffPath(token+liveSuffix), m.handoffPath(token+usedSuffix)) != nil {
		return nil, &RefusedError{"used"}
	}
	return m.Get(h.SessionID)
}

// RedeemLatest uses up the newest token that still works.
func (m *Manager) RedeemLatest() (*Session, error) {
	var latest Handoff
	for _, h := range m.liveHandoffs() {
		if h.Created.After(latest.Created) {
			latest = h
		}
	}
	if latest.Token == "" {
		return nil, &RefusedError{"none"}
	}
	return m.Redeem(latest.Token)
}

// WithdrawHandoffs removes the unused tokens of a session.
func (m *Manager) WithdrawHandoffs(id string) error {
	for _, h := range m.liveHandoffs() {
		if h.SessionID != id {
			continue
		}
		if err := os.Remove(m.handoffPath(h.Token + liveSuffix)); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}
