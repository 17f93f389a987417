package agents

import (
	"context"
	"strings"

	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// Launch is a command that starts an agent.
type Launch struct {
	Command []string
	Dir     string
	Env     []string
	Guard   map[string]string // variables that the guard reads, which a project must not override

	// JudgedCommands is set if the wrapper judges each command, and asks about it, so that the agent's own prompt is needless.
	JudgedCommands bool
	// UnhookedFiles is set if no hook fires for the file tools. The agent asks before each read and edit, and the runner must judge those.
	UnhookedFiles bool
}

// Prepare adds to a launch what puts the guard's hooks in force for that session.
// They are the very entries that [Site.AddHook] writes, so an agent that has both runs each once.
func (s Site) Prepare(ctx context.Context, name string, launch *Launch) error {
	if Named(name).launch == nil {
		return nil
	}
	t, err := s.target(name)
	if err != nil {
		return err
	}
	return t.launch(ctx, t, launch)
}

// sessionHooks is the value of "hooks" for one session's settings. Managed hooks leave nothing to add.
func (t target) sessionHooks() (object, error) {
	hooks := object{}
	if t.Managed(t.Name) != "" {
		return hooks, nil
	}
	entries, err := t.entries()
	for _, e := range entries {
		if earlier := strings.Replace(e.command, eventFlag(hook.Before), "", 1); earlier == t.installed(t.hooks.commandKey) {
			e = t.entry(e.event, earlier) // beside an earlier release's entry, ours would judge each call again
		}
		hooks[e.event] = []any{e.item}
	}
	return hooks, err
}
