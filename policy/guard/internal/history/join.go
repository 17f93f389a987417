package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
)

// An MCP server is not told which session its client is in. The client's hook knows, and sees each call
// just before the server does. So the hook announces the call, and the server's request names it. An
// announcement is an empty file, as the hook may have decided in a process of its own.

const announcedFor = 10 * time.Minute

func announcements(dir home.Dir) string { return dir.Path("run", "browser-calls") }

// Announce says that a session is about to make a browser call, which package callkey names.
func (st *Store) Announce(session, call string) error {
	if st.DryRun || session == "" {
		return nil
	}
	err := os.MkdirAll(announcements(st.Home), 0o700)
	if err == nil {
		err = os.WriteFile(filepath.Join(announcements(st.Home), call+"."+keyOf(session)), nil, 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot join the browser's session to this one: %w", err)
	}
	return nil
}

// Withdraw takes back an announcement, if it is still there when its call has ended.
func (st *Store) Withdraw(session, call string) {
	_ = os.Remove(filepath.Join(announcements(st.Home), call+"."+keyOf(session))) // it expires anyway
}

// Joined returns the sessions that a request belongs to: its own, unless that is a browser's which an agent's
// has been joined to. There are several only if they made the same call at once, and then each counts.
func (st *Store) Joined(session, call string) ([]*Session, error) {
	own, err := st.Open(session)
	if err != nil {
		return nil, err
	}
	own.mu.Lock()
	keys := own.joined
	own.mu.Unlock()
	if announced := st.takeAnnounced(call, append(slices.Clip(keys), keyOf(session))); announced != nil && !slices.Equal(announced, keys) {
		if err := st.join(own, keyOf(session), announced, keys == nil); err != nil {
			return nil, err
		}
		keys = announced
	}
	if keys == nil {
		return []*Session{own}, nil
	}
	sessions := make([]*Session, len(keys))
	for i, key := range keys {
		if sessions[i], err = st.open(key); err != nil {
			return nil, err
		}
	}
	return sessions, nil
}

// takeAnnounced returns the sessions that have announced a call. If some of them are expected, it takes only those.
func (st *Store) takeAnnounced(call string, expected []string) (keys []string) {
	if call == "" || st.DryRun {
		return nil
	}
	entries, _ := os.ReadDir(announcements(st.Home)) // there is none without a hook
	for _, entry := range entries {
		if key, ok := strings.CutPrefix(entry.Name(), call+"."); ok && !olderThan(entry, announcedFor) {
			keys = append(keys, key)
		}
	}
	unexpected := func(key string) bool { return !slices.Contains(expected, key) }
	if known := slices.DeleteFunc(slices.Clone(keys), unexpected); len(known) > 0 {
		keys = known
	}
	if len(keys) == 1 { // of several, each is also for another server
		_ = os.Remove(filepath.Join(announcements(st.Home), call+"."+keys[0])) // it expires anyway
	}
	return keys
}

// join makes a browser's session a part of others. The first time, they get what it has read by itself.
func (st *Store) join(own *Session, ownKey string, keys []string, first bool) error {
	earlier, err := os.ReadFile(own.file.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, key := range keys {
		if !first || len(earlier) == 0 || key == ownKey {
			continue
		}
		s, err := st.open(key)
		if err != nil {
			return err
		}
		s.mu.Lock()
		err = s.append(earlier)
		s.mu.Unlock()
		if err != nil {
			return err
		}
	}
	own.mu.Lock()
	defer own.mu.Unlock()
	return own.write(record{Joined: keys})
}
