//go:build linux || darwin

package supervisor

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// reportLimit is how long a command waits for the guard to take its snapshot. The hook has no longer.
const reportLimit = 4 * time.Second * slowdown.Factor

// progress is what has come of a call so far. It is safe for concurrent use.
type progress struct {
	starting sync.WaitGroup

	mu     sync.Mutex
	ended  bool
	hosts  map[string]bool
	masks  map[string]bool
	handed map[string]bool // the commands that have asked to leave
}

func (p *progress) note(set *map[string]bool, items ...string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, item := range items {
		if *set == nil {
			*set = map[string]bool{}
		}
		(*set)[item] = true
	}
}

// reached notes a host for the call's record.
func (c *command) reached(host string) { c.call.note(&c.call.hosts, host) }

// findPlan takes the plan that the hook has left for a command, or has the guard make one, and reports the start.
func (s *supervisor) findPlan(ctx context.Context, c *command, start sandbox.Start) (blocked string, err error) {
	var found bool
	if c.plan, found = s.session.Claim(c.text); !found {
		request, hooked := s.ownRequest(c, start)
		if hooked {
			err = s.guard.Started(ctx, request)
		} else if blocked = s.decide(ctx, request); blocked != "" {
			return blocked, nil
		}
		if c.plan, found = s.session.Claim(c.text); !found {
			return "", cmp.Or(err, errors.New("the guard has left no plan for it"))
		} else if hooked {
			return "", nil
		}
	}
	c.call.starting.Go(func() { s.report(c, func(request policy.Request) error { return s.guard.Started(ctx, request) }) })
	return "", nil
}

// ownRequest describes a command that no hook has announced, and reports whether the session's hooks work at all.
func (s *supervisor) ownRequest(c *command, start sandbox.Start) (request policy.Request, hooked bool) {
	state := s.session.State()
	if start.ID != "" && start.ID != state.Request.Session { // an earlier process had the same id
		state = sandbox.State{}
	}
	request = state.Request
	request.Agent, request.Session = start.Agent, cmp.Or(request.Session, start.ID, filepath.Base(string(s.session)))
	request.Tool, request.Call, request.Cwd, request.Command = sandbox.ShellTool, rand.Text(), c.dir, c.text
	request.Env = policy.Environ(func(name string) string { return c.env[name] })
	for _, name := range agents.ProjectVariables(cmp.Or(request.Workspace, c.dir), func(name string) string { return c.env[name] }) {
		delete(request.Env, name)
	}
	request.Env[sandbox.SessionVariable] = string(s.session)
	site := agents.Site{Getenv: func(name string) string { return c.env[name] }}
	return request, state.Hooked && site.CheckProject(start.Agent, request.Workspace) == nil // a checkout can switch them off at any time
}

// decide stands in for a hook that is off. It cannot ask the person, so an ask blocks too.
func (s *supervisor) decide(ctx context.Context, request policy.Request) (blocked string) {
	if decision := s.guard.Decide(ctx, request); decision.Verdict.Stricter(policy.Defer) {
		return agents.BlockMessage(decision)
	}
	return ""
}

func (s *supervisor) reportEnd(ctx context.Context, c *command, exit int) {
	if c.back != nil {
		return // it went back into the sandbox, and is a part of another's call
	}
	c.call.starting.Wait()
	c.call.mu.Lock()
	c.call.ended = true
	outcome := policy.Outcome{Failed: exit != 0, Hosts: slices.Sorted(maps.Keys(c.call.hosts)), Output: slices.Sorted(maps.Keys(c.call.masks))}
	c.call.mu.Unlock()
	if exit >= 0 {
		outcome.Exit = &exit
	}
	s.report(c, func(request policy.Request) error {
		outcome.Request = request
		_, err := s.guard.Ended(ctx, outcome)
		return err
	})
}

// report tells the guard of a call. A guard that is slow, or fails, does not hold the command up: the verdict has been given.
func (s *supervisor) report(c *command, tell func(policy.Request) error) {
	request := c.plan.Call
	if request.Cwd == "" {
		return
	}
	request.Command = c.text
	told := make(chan struct{})
	go func() {
		defer close(told)
		if err := tell(request); err != nil {
			log.Print(err)
		}
	}()
	select {
	case <-told:
	case <-time.After(reportLimit):
	}
}
