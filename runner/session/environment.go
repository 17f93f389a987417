package session

import (
	"context"
	"errors"
	"maps"
	"math"
	"os"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/internal/loginenv"
)

// anyAge takes the login shell's environment as it was last found. An agent's start finds it anew.
const anyAge = time.Duration(math.MaxInt64)

// Env returns the environment that the session's agent starts with.
func (s *Session) Env() []string {
	env, _ := s.environment(anyAge)
	return env
}

// LoginEnv returns the environment for a session of a browser that has the one given, which may be nil.
// It runs the login shell, unless that was done within maxAge.
func (m *Manager) LoginEnv(browser []string, maxAge time.Duration) []string {
	env, _ := m.login.Get(browser, maxAge) // the agent's start reports a failure
	return env
}

// offerEnv takes a view's environment. A browser's never replaces a terminal's.
func (s *Session) offerEnv(env []string, fromTerminal bool) {
	if !fromTerminal {
		if !s.inTerminal {
			s.env = env
		}
		return
	}
	before, now := s.header.Terminal, loginenv.Remember(env)
	if before != nil && (!s.inTerminal || !maps.Equal(before.Keys, now.Keys) || !maps.Equal(before.Settings, now.Settings)) {
		s.outdated = true // a running agent may have other keys, or act on another cluster
	}
	s.env, s.inTerminal, s.header.Terminal = env, true, now
}

// environment is that of the session's terminal, or else the login shell's. It also
// returns what the person should know about it. It takes the lock.
func (s *Session) environment(maxAge time.Duration) (env []string, notices []Entry) {
	s.mu.Lock()
	env, inTerminal, terminal := s.env, s.inTerminal, s.header.Terminal
	s.mu.Unlock()
	if inTerminal {
		return env, nil
	}
	if terminal != nil {
		env = terminal.WithoutOtherKeys(env)
	}
	env, err := s.manager.login.Get(env, maxAge)
	if err != nil {
		notices = append(notices, Entry{Text: "The agent may lack your PATH and keys: " + err.Error() + "."})
	}
	if terminal == nil {
		return env, notices
	}
	env = terminal.Restore(env)
	missing, other := terminal.Compare(env)
	if len(missing)+len(other) > 0 {
		text := "This session's terminal is gone, and ttw stores none of its variables that may be secret."
		if len(missing) > 0 {
			text += " The agent now lacks " + quoted(missing) + "."
		}
		if len(other) > 0 {
			text += " It has your login shell's " + quoted(other) + ", which the terminal did not."
		}
		notices = append(notices, Entry{Text: text, Fix: "To use a terminal's variables again, run `runner --resume=" + s.State().ID + "` in it."})
	}
	return env, notices
}

func quoted(names []string) string { return "`" + strings.Join(names, "`, `") + "`" }

// CheckAgent starts an agent just as a side panel's new session would, and ends it again.
func (m *Manager) CheckAgent(ctx context.Context, name, program string, browser []string) error {
	folder, err := os.MkdirTemp("", "ttw")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	env, loginErr := m.login.Get(browser, anyAge)
	s, err := m.Start(Settings{Agent: name, Workspace: folder, Browser: new(false)}, env)
	if err != nil {
		return err
	}
	h := s.header // nobody else has the session yet
	s.env, s.inTerminal = env, true
	spec, opts, err := s.launchOptions(h, env)
	if err == nil {
		err = agent.Check(ctx, spec.At(program), opts)
	}
	return errors.Join(err, loginErr, m.Delete(h.ID))
}
