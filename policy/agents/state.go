package agents

import (
	"cmp"
	"errors"

	"github.com/terminal-to-web/ttw/policy"
)

// State says what guards an agent that is started in a folder. sandbox is whether the contained preset is in force there.
func (s Site) State(name, dir string, sandbox bool) policy.AgentStatus {
	agent, hooks := Named(name), s.CheckHook(name)
	off := s.CheckProject(name, dir)
	unhooked := off
	if !errors.Is(hooks, ErrOutdated) {
		unhooked = cmp.Or(hooks, unhooked)
	}
	state := policy.AgentStatus{Name: name, Hooked: unhooked == nil}
	state.Masked = state.Hooked && hooks == nil && agent.result != nil
	problems := []error{hooks, off}
	if sandbox {
		unwrapped := s.CheckWrapperIn(name, dir)
		state.Sandboxed = unwrapped == nil && (state.Masked || !agent.NeedsRun())
		if !errors.Is(unwrapped, ErrNoSandbox) {
			problems = append(problems, unwrapped)
		}
	}
	if state.Sandboxed && agent.NeedsRun() {
		state.Start = "ttw-guard run " + name
	}
	for _, problem := range problems {
		if problem != nil {
			state.Problems = append(state.Problems, problem.Error())
		}
	}
	return state
}
