package agents

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

// What has become of an agent's own prompts, in [standin.PromptsVariable]. Either way, a defer must not run unasked.
const (
	promptsOff    = "off"
	promptsForced = "forced" // off, but a hook can force one
)

// shellSettings says how ttw gets between an agent and its shell.
type shellSettings struct {
	sign  string // see [standin.Agent]
	cover bool   // it starts the system's shells by their paths
	// prepare adds to a start what makes its commands reach the stand-in, and an allow run unasked.
	prepare func(*start) error
}

// A start is an agent that is about to be started with a stand-in for its shell.
type start struct {
	standin.Agent
	place    standin.Place
	cover    bool
	driven   bool                          // by the runner, which has put the hooks in force
	terminal bool                          // a person could answer its prompts
	prompts  string                        // empty if they stay as they are
	unhooked func(line, dir string) fields // the payload for a command, where the agent runs no hook for it
}

// has reports whether the user has given one of the flags.
func (s *start) has(flags ...string) bool {
	return slices.ContainsFunc(s.Command[1:], func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(flags, name)
	})
}

func (s *start) addFlags(flags ...string) { s.Command = slices.Insert(s.Command, 1, flags...) }

// Run is how to start an agent for [Site.Run].
type Run struct {
	Args     []string
	Terminal bool // a person is at the other end of its streams
	Driven   bool // Args is a whole command line from [Site.Prepare]
}

// ErrAsItIs says that ttw has nothing to add to an agent's start.
var ErrAsItIs = errors.New("the agent starts as it is")

// ErrNotContained says that an agent would get no sandbox here, and so keeps its own.
var ErrNotContained = errors.New("the preset is not contained")

// Run starts an agent so that each of its commands goes through the wrapper, and returns its exit code.
func (s Site) Run(ctx context.Context, name string, run Run) (int, error) {
	t, err := s.target(name)
	if err != nil {
		return 0, err
	}
	begin := start{cover: t.shell.cover, driven: run.Driven, terminal: run.Terminal}
	begin.Agent = standin.Agent{Name: name, Command: slices.Clone(run.Args), Env: os.Environ(), Sign: t.shell.sign, HookMarker: marker}
	begin.place = standin.Place{Home: s.Home, Wrapper: s.beside("ttw-box"), Name: fmt.Sprintf("%s-%d", name, os.Getpid())}
	if !run.Driven {
		program, err := s.Find(name)
		if err != nil {
			return 0, err
		}
		begin.Command = slices.Insert(begin.Command, 0, program)
	}
	if err := t.prepareStart(ctx, &begin); err != nil {
		return 0, fmt.Errorf("%s was not started: %w", t.Title, err)
	}
	return standin.Run(ctx, begin.place, begin.Agent)
}

// Find returns the path of an agent's program.
func (s Site) Find(name string) (string, error) {
	if program := s.onPath(Named(name).Program); program != "" {
		return program, nil
	}
	return "", fmt.Errorf("`%s` is not on PATH: install %s first", Named(name).Program, Named(name).Title)
}

func (t target) prepareStart(ctx context.Context, s *start) error {
	settings, err := config.Load(t.Home)
	if err != nil {
		return err
	}
	if !s.driven {
		if err := t.checkRun(ctx); err != nil {
			return err
		}
	}
	if t.shell.prepare == nil {
		return ErrAsItIs
	}
	if err := t.shell.prepare(s); err != nil {
		return err
	}
	if s.cover || !s.driven {
		bubblewrap, err := sandbox.Certain(ctx, t.Home, settings.Contained.Bubblewrap)
		if err != nil {
			return err
		}
		if s.cover {
			s.Cover = bubblewrap
		}
	}
	s.Env = append(s.Env, standin.PromptsVariable+"="+s.prompts)
	s.HookEnv = []string{standin.PromptsVariable + "=" + s.prompts, sandbox.SessionVariable + "=" + s.place.Session()}
	if s.unhooked != nil {
		s.Judge, err = t.judgeAtWrapper(s)
	}
	return err
}

// checkRun finds a reason why an agent that a person starts would get no sandbox, or run unjudged once its prompts are off.
func (t target) checkRun(ctx context.Context) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	if err := t.checkContained(ctx, dir); err != nil {
		return err
	}
	return cmp.Or(t.CheckWrapperIn(t.Name, dir), t.CheckHook(t.Name), t.CheckProject(t.Name, dir))
}

// checkContained asks the guard for a folder's preset, which a policy may set or cap.
func (s Site) checkContained(ctx context.Context, dir string) error {
	guard := client.New(s.Home)
	defer guard.Close()
	status, err := guard.Status(ctx, dir)
	if err == nil && status.Preset != "contained" {
		return ErrNotContained
	}
	return err
}

// judgeAtWrapper runs the agent's hook for each command, as the agent would have.
func (t target) judgeAtWrapper(s *start) (func(ctx context.Context, line, dir string) error, error) {
	command, err := t.Command(t.Name)
	workspace, _ := os.Getwd() // with none, the command's own folder serves
	return func(ctx context.Context, line, dir string) error {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
		cmd.Env = slices.Concat([]string{"TTW_WORKSPACE=" + workspace, "TTW_SESSION=" + s.place.Name}, os.Environ(), s.HookEnv)
		cmd.Stdin, cmd.Stderr = strings.NewReader(compact(s.unhooked(line, dir))), &stderr
		if cmd.Run() != nil {
			return errors.New(strings.TrimSpace(stderr.String()))
		}
		return nil
	}, err
}

// changesOrReaches reports whether a call does more than read: it is what agents ask about when their prompts are on.
func changesOrReaches(req *policy.Request, mcp bool) bool {
	return req.Command != "" || slices.ContainsFunc(req.Actions, func(a policy.Action) bool {
		return a.Op == policy.OpWrite || a.Op == policy.OpDelete || a.Kind == policy.KindFetch || mcp && a.Server != ""
	})
}

// checkStandIn says why `ttw-guard run` cannot stand in for an agent's shell.
func checkStandIn(t target) error {
	switch {
	case runtime.GOOS != "linux":
		return fmt.Errorf("on this system the commands of %s %w", t.Name, ErrNoSandbox)
	case t.beside("ttw-box") == "":
		return fmt.Errorf("ttw-box is not in %s: keep ttw's programs in one folder", t.Bin)
	}
	return nil
}

// NeedsRun reports whether the agent's commands go through the wrapper only when `ttw-guard run` starts it.
func (a Agent) NeedsRun() bool { return a.shell.prepare != nil }

// sandboxed reports whether a session that starts now can have the sandbox.
func (t target) sandboxed(ctx context.Context, dir string) bool {
	settings, err := config.Load(t.Home)
	if err != nil || t.CheckWrapper(t.Name) != nil || t.checkContained(ctx, dir) != nil {
		return false
	}
	_, err = sandbox.Certain(ctx, t.Home, settings.Contained.Bubblewrap)
	return err == nil
}

// throughRun makes a session's launch go through `ttw-guard run`.
func (t target) throughRun(launch *Launch) error {
	guard, err := t.program("ttw-guard")
	launch.Command = slices.Concat([]string{guard, "run", "--home", string(t.Home), "--driven", t.Name}, launch.Command)
	return err
}
