package session

import (
	"context"
	"slices"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/runner/agent"
)

// ensureAgent returns an agent that has the session's present settings. It takes the lock.
func (s *Session) ensureAgent(ctx context.Context, program string) (agent.Agent, error) {
	s.mu.Lock()
	// A terminal names no program, and does not thereby take the panel's away.
	h, old, outdated := s.header, s.agent, s.outdated || program != s.program && (program != "" || !s.inTerminal)
	s.outdated = false
	s.mu.Unlock()
	if old != nil {
		if !ended(old) && !outdated {
			return old, nil
		}
		old.Close() // first, so that it has saved the conversation
	}
	env, notices := s.environment(0)
	s.noteOnce(notices)
	spec, opts, err := s.launchOptions(h, env)
	if err != nil {
		return nil, err
	}
	started, err := agent.Start(ctx, spec.At(program), opts)
	if err != nil {
		return nil, err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.agent, s.toolsDue, s.program, s.background = started, h.Browser, program, 0
	s.event("agentStart", fields{"agent": h.Agent, "workspace": h.Workspace})
	if warning := spec.Warning(); warning != "" && h.Conversation == "" {
		s.note(KindNotice, warning, "")
	}
	go func() {
		<-started.Done()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.event("agentEnd", fields{"agent": h.Agent, "workspace": h.Workspace})
	}()
	return started, nil
}

// noteOnce adds the notices that the transcript does not have yet. It takes the lock.
func (s *Session) noteOnce(notices []Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, notice := range notices {
		if !slices.ContainsFunc(s.entries, func(e Entry) bool { return e.Kind == KindNotice && e.Text == s.browser.Redact(notice.Text) }) {
			s.note(KindNotice, notice.Text, notice.Fix)
		}
	}
}

// checkTools says so if a new agent has ended its first turn without starting our MCP server. It takes the lock.
func (s *Session) checkTools() {
	loaded := s.browser.Loaded()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.toolsDue && !loaded && s.header.Browser && !s.outdated {
		s.endMessage()
		s.note(KindNotice, "The agent did not load the browser tools.",
			"Some agents, such as Gemini CLI, load them only in a folder that they trust: run the agent once in "+s.header.Workspace+" and trust it.")
		s.outdated = true // so that the next prompt tries again
	}
	s.toolsDue = false
}

func ended(a agent.Agent) bool {
	select {
	case <-a.Done():
		return true
	default:
		return false
	}
}

// launchOptions needs no lock.
func (s *Session) launchOptions(h header, env []string) (agent.Spec, agent.Options, error) {
	opts := agent.Options{
		Dir: h.Workspace, Env: env, Resume: h.Conversation, Host: host{s}, Turns: host{s},
		Guard: map[string]string{
			"TTW_HOME": string(s.manager.home), "TTW_SESSION": h.ID,
			"TTW_WORKSPACE": h.Workspace, "TTW_PERMISSION_MODE": string(h.Mode),
		},
	}
	if err := checkWorkspace(h.Workspace); err != nil {
		return agent.Spec{}, opts, err
	}
	cfg, err := config.Load(s.manager.home)
	if err != nil {
		return agent.Spec{}, opts, err
	}
	spec, err := agent.NewCatalog(cfg.Agents).Get(h.Agent)
	if err == nil {
		opts.Site, err = agents.Here(s.manager.home)
	}
	if err == nil {
		opts.MCP, err = s.browser.Command() // with the browser off, it offers no tools
	}
	return spec, opts, err
}

// retire ends an agent whose mode is no longer the session's: even when idle, it may go on working by itself.
// It stays the session's agent, so that the next one waits until it has saved the conversation.
func (s *Session) retire() {
	if s.agent == nil || ended(s.agent) {
		return
	}
	if s.background > 0 {
		s.note(KindNotice, "The agent starts anew in this mode, so its background commands have been ended.", "")
	}
	s.background = 0
	go s.agent.Close()
}

// dismiss ends the agent without waiting for it.
func (s *Session) dismiss() {
	if s.agent != nil {
		go s.agent.Close()
		s.agent = nil
	}
}
