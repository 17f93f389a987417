package guard

import (
	"fmt"
	"maps"
	"slices"

	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/shell"
)

const maxActions = 10_000

var kinds = []string{
	string(policy.KindCommand), string(policy.KindFile), string(policy.KindFetch), string(policy.KindBrowser), string(policy.KindTool),
}

// facts is what a call would do.
type facts struct {
	actions []policy.Action
	// forOrg is the same call read without the local layers' grammars, which
	// could hide a program from an org rule. It is nil when there are none.
	forOrg []policy.Action
}

func (s *stack) facts(request policy.Request) (f facts, err error) {
	if len(request.Actions) > maxActions {
		return facts{}, fmt.Errorf("the call has more than %d actions: make it in smaller parts", maxActions)
	}
	// The first grammar for a name wins, so a local one can only add a program.
	shared := s.builtin.Grammars
	if s.org.Layer != nil && s.org.Grammars != nil {
		shared = s.org.Grammars.Then(shared)
	}
	all := shared
	for _, l := range []source{s.user, s.project} {
		if l.trusted && l.Layer != nil && l.Grammars != nil {
			all = all.Then(l.Grammars)
		}
	}
	if f.actions, err = s.actions(request, all); err == nil && s.org.Layer != nil && all != shared {
		f.forOrg, err = s.actions(request, shared)
	}
	return f, err
}

func (s *stack) actions(request policy.Request, grammars *argv.Grammars) (actions []policy.Action, err error) {
	env := shell.Env{Dir: request.Cwd, Vars: map[string]string{"HOME": s.base.Home}, Grammars: grammars}
	maps.Copy(env.Vars, policy.Environ(func(name string) string { return request.Env[name] }))
	if request.Command != "" {
		if actions, err = shell.Actions(request.Command, env); err != nil {
			return nil, err
		}
	}
	for _, action := range request.Actions {
		if !slices.Contains(kinds, string(action.Kind)) {
			return nil, nearest.Unknown("kind of action", string(action.Kind), kinds)
		}
		actions = append(actions, shell.Resolve(action, env)...)
	}
	return actions, nil
}
