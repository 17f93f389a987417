package session

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
)

// Settings are a person's choices for a session. An empty field keeps what the
// session has, or takes the default.
type Settings struct {
	Workspace string `json:"workspace,omitempty"`
	Agent     string `json:"agent,omitempty"`
	Mode      string `json:"mode,omitempty"`
	Browser   *bool  `json:"browser,omitempty"`
}

// Settings gives the choices that make another session like this one.
func (s State) Settings() Settings {
	return Settings{Workspace: s.Workspace, Agent: s.Agent, Mode: string(s.Mode), Browser: &s.Browser}
}

// modeAliases are the other names that programs written for Autohand send.
var modeAliases = map[string]policy.Mode{
	"default":           policy.Interactive,
	"unrestricted":      policy.FullAuto,
	"bypassPermissions": policy.FullAuto,
}

// apply checks settings, and gives the state that they lead to.
func (m *Manager) apply(state State, settings Settings, env []string) (State, error) {
	cfg, err := config.Load(m.home)
	if err != nil {
		return state, err
	}
	catalog := agent.NewCatalog(cfg.Agents)
	spec, err := catalog.Get(cmp.Or(settings.Agent, state.Agent, cfg.Agent, catalog.Default(env).Name))
	if err != nil {
		return state, err
	}
	state.Agent = spec.Name

	mode, err := policy.ParseMode(cmp.Or(string(modeAliases[settings.Mode]), settings.Mode, string(state.Mode)))
	if err != nil {
		return state, err
	}
	if mode == policy.FullAuto && !spec.Guarded() {
		return state, fmt.Errorf("full-auto is refused with %s. %s Use interactive or restricted, or another agent", spec.Title, spec.Warning())
	}
	// A default of full-auto must not keep a view from opening a session at all.
	if state.Mode = cmp.Or(mode, policy.Mode(cfg.PermissionMode), policy.Interactive); state.Mode == policy.FullAuto && !spec.Guarded() {
		state.Mode = policy.Interactive
	}

	if settings.Browser != nil {
		state.Browser = *settings.Browser
	}
	if settings.Workspace != "" || state.Workspace == "" {
		state.Workspace, err = m.workspace(settings.Workspace)
	}
	return state, err
}

// workspace resolves the folder that a person named. With none named it is the
// most recent one, else an empty folder that lies outside ttw's home, where the
// guard would let the agent write nothing.
func (m *Manager) workspace(named string) (string, error) {
	if named = home.ExpandTilde(named); named != "" {
		return filepath.Clean(named), checkWorkspace(named)
	}
	if recent := Workspaces(m.List()); len(recent) > 0 {
		return recent[0], nil
	}
	folder := filepath.Join(filepath.Dir(string(m.home)), "ttw-workspace")
	return folder, os.MkdirAll(folder, 0o700)
}

func checkWorkspace(folder string) error {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
		return fmt.Errorf("the workspace %q is not a folder: give the full path of one that exists", folder)
	}
	return nil
}

// Set changes a session's settings. The agent is started anew with them at the next prompt.
func (s *Session) Set(settings Settings) (State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, next := s.header.State, s.header.State
	var err error
	// Switching the browser off must work even when the config is broken.
	if settings.Browser != nil && settings == (Settings{Browser: settings.Browser}) {
		next.Browser = *settings.Browser
	} else if next, err = s.manager.apply(old, settings, s.env); err != nil {
		return old, err
	}
	moved := next.Agent != old.Agent || next.Workspace != old.Workspace
	if s.turn != nil && (moved || next.Mode != old.Mode) {
		return old, errors.New("a turn is running: stop it, or wait for its end, before changing the mode, agent or workspace")
	}
	s.header.State = next
	if moved {
		if s.header.Conversation != "" {
			s.note(KindNotice, fmt.Sprintf("Now %s in %s. It does not remember the turns above.", next.Agent, next.Workspace), "")
		}
		s.header.Conversation, s.header.Model, s.header.ContextPercent, s.header.Todos = "", "", 0, nil
		s.dismiss()
	} else if next.Mode != old.Mode {
		s.retire()
	}
	s.outdated = s.outdated || next.Mode != old.Mode || next.Browser != old.Browser
	s.changed()
	return s.header.State, nil
}
