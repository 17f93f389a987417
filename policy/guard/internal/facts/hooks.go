package facts

import (
	"slices"

	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
)

// hooked says which of a repository's hooks a command may run.
type hooked struct {
	Commands, Hooks []string
	Effect          string
}

// findHooks adds an effect to a git command that would run one of the repository's hooks.
func findHooks(c *call) {
	for i := range c.actions {
		a := &c.actions[i]
		for _, entry := range c.known.Situation.Hooks {
			if _, ok := runs(a, entry.Commands...); ok && c.hasHook(a, entry.Hooks) {
				a.Effects = slices.Sorted(slices.Values(ordered.Union(a.Effects, entry.Effect)))
			}
		}
	}
}

func (c *call) hasHook(a *policy.Action, hooks []string) bool {
	if a.Dir == "" {
		return false
	}
	repo := c.repoOf(a.Dir)
	return repo != nil && slices.ContainsFunc(hooks, repo.HasHook)
}
