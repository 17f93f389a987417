package tools

import (
	"cmp"
	"errors"
	"time"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// idleAfter is how long after a call its agent counts as working, when nothing says that its turn has ended.
const idleAfter = 2 * time.Minute

var (
	errStartBusy = noTab("the tab that the user is looking at is in use by another session, which is still working. " +
		"Nothing was done. Tell the user: they can stop that session, or wait for it")
	errHandedOver = noTab("another session has taken over this session's tab, and is working there. " + howToGetATab)
)

// noTab is a reason why a session has no tab, so that browser_navigate opens one.
type noTab string

func (n noTab) Error() string        { return string(n) }
func (n noTab) Is(target error) bool { return errors.Is(errNoTab, target) }

// StartOn makes the next call work on a tab that the person has pointed at, such as the
// one beside the side panel. While another session is working there, no other tab stands in for it.
func (s *Session) StartOn(tab browser.TabID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.start = tab
}

// SetWorking says that the agent's turn has begun or ended. Between turns, its tabs go to any
// session that wants them; during one, so do those that only earlier turns have used.
func (s *Session) SetWorking(working bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.working, s.lastCall = working, time.Time{}
	for id := range s.spare {
		s.spare[id] = id != cmp.Or(s.start, s.latest)
	}
}

// keep notes that the session is about to work in a tab.
func (s *Session) keep(id browser.TabID) {
	s.giving.Lock()
	defer s.giving.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spare[id], s.latest = false, id
}

// pointedAt returns the tab of StartOn until the session works in a tab, and then zero.
func (s *Session) pointedAt() browser.TabID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.start
}

// yield implements [browser.Yield].
func (s *Session) yield(tab browser.TabID, insist bool, give func()) {
	if s.yieldSpare(tab, give) {
		return
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	default:
		return
	}
	s.mu.Lock()
	busy := s.life.Err() == nil && (s.working || !insist && time.Since(s.lastCall) < idleAfter)
	s.mu.Unlock()
	if !busy {
		give()
		s.announceTab()
	}
}

// yieldSpare need not wait for a running call, which [Session.keep] holds back from the tab.
func (s *Session) yieldSpare(tab browser.TabID, give func()) bool {
	s.giving.Lock()
	defer s.giving.Unlock()
	s.mu.Lock()
	spare := s.working && s.spare[tab]
	s.mu.Unlock()
	if spare {
		give()
	}
	return spare
}

// called notes the end of a call.
func (s *Session) called() {
	s.mu.Lock()
	s.lastCall = time.Now()
	s.mu.Unlock()
	s.announceTab()
}

// announceTab tells [Options.Moved] of the current tab.
func (s *Session) announceTab() {
	var id browser.TabID
	if tab := s.current(); tab != nil && !tab.HandedOver() && !tab.Closed() && s.pointedAt() == 0 {
		id = tab.ID
	}
	if s.options.Moved != nil {
		s.options.Moved(id)
	}
}
