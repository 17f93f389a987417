package session

import (
	"errors"
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/unblock"
)

// pass is an "Allow once" that waits for its call.
type pass struct {
	entry   int
	key     unblock.Key
	expires time.Time
}

// AllowOnce lifts the guard's block of an entry's call, by passing its code to grant.
func (s *Session) AllowOnce(id int, grant func(code string) error) error {
	s.mu.Lock()
	offered := id >= 1 && id <= len(s.entries) && s.entries[id-1].Tool.AllowOnce == Offered
	var code string
	if offered {
		code = s.entries[id-1].Tool.code
	}
	s.mu.Unlock()
	if !offered {
		return errors.New("that is not a block that can be lifted: it was lifted already, or its rule does not permit it")
	}
	expires := s.manager.now().Add(unblock.Lifetime)
	if err := grant(code); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	entry := s.entries[id-1]
	entry.Tool.AllowOnce = Granted
	s.put(entry)
	if block, err := unblock.Find(s.manager.home, code); err == nil {
		s.passes = append(s.passes, pass{id, block.Key, expires})
		time.AfterFunc(unblock.Lifetime+time.Second, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.checkPasses()
		})
	}
	return nil
}

// checkPasses marks the entries whose pass the guard no longer holds.
func (s *Session) checkPasses() {
	s.passes = slices.DeleteFunc(s.passes, func(p pass) bool {
		if unblock.Held(s.manager.home, p.key) {
			return false
		}
		entry := s.entries[p.entry-1]
		entry.Tool.AllowOnce = Used
		if s.manager.now().After(p.expires) {
			entry.Tool.AllowOnce = Expired
		}
		s.put(entry)
		return true
	})
}
