package agents

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// ErrNoSandbox is about an agent that here has no way to put a wrapper before its commands. The user has nothing to fix.
var ErrNoSandbox = errors.New("cannot be put in the sandbox, so its verdicts are those of edit")

// Unwrap finds the command in a line that the agent gives to the shell, and the offset at which the agent's
// own set-up ends. A line of another form is all command.
func (a Agent) Unwrap(line string) (command string, at int) {
	if a.unwrap != nil {
		if command, at = a.unwrap(line); command != "" {
			return command, at
		}
	}
	return line, 0
}

// Unwrapped tells the user of a session whose commands do not go through the wrapper how to get the sandbox.
func (a Agent) Unwrapped() error {
	switch {
	case !a.Wrapped() || a.NeedsRun() && runtime.GOOS != "linux":
		return fmt.Errorf("the commands of %s cannot be put in the sandbox: pick another preset for it", a.Name)
	case a.NeedsRun():
		return fmt.Errorf("%s gets the sandbox only when ttw starts it: start it with `ttw-guard run %s`", a.Title, a.Name)
	}
	return fmt.Errorf("this session's commands do not go through ttw's wrapper: run `ttw-guard install --agent %s`, and restart %s", a.Name, a.Title)
}

// AddedFolders lists the folders that the user has opened to a request's session by the agent's own means. Links are resolved.
func (a Agent) AddedFolders(request policy.Request, home string) []string {
	if a.folders == nil {
		return nil
	}
	return slices.DeleteFunc(a.folders(request, home), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir() || pathname.Within(home, path)
	})
}

// CheckWrapper returns nil if an agent's commands will go through the sandbox, or else the cause and its fix.
func (s Site) CheckWrapper(name string) error {
	t, err := s.target(name)
	if err != nil {
		return err
	}
	if !t.Wrapped() {
		return fmt.Errorf("the commands of %s %w", name, ErrNoSandbox)
	}
	return t.checkWrapper(t)
}

// CheckWrapperIn is [Site.CheckWrapper] for an agent that is started in a folder, whose settings have a say.
func (s Site) CheckWrapperIn(name, dir string) error {
	err := s.CheckWrapper(name)
	if unwraps := Named(name).projectUnwraps; err == nil && unwraps != nil {
		return unwraps(dir, s.Getenv("HOME"))
	}
	return err
}

// CheckSandbox returns nil unless the config asks for the sandbox and these agents will not get it. It runs the self-test.
func (s Site) CheckSandbox(ctx context.Context, agents []string) error {
	settings, err := config.Load(s.Home)
	if err != nil || settings.Preset != "contained" {
		return err
	}
	if _, err = sandbox.SelfTest(ctx, s.Home, settings.Contained.Bubblewrap); err != nil {
		return fmt.Errorf("%w; until then, verdicts are those of edit", err)
	}
	for _, name := range agents {
		err = errors.Join(err, s.CheckWrapper(name))
	}
	return err
}

// CanSandbox returns nil if the self-test passes, and one of these agents could use the sandbox.
func (s Site) CanSandbox(ctx context.Context, agents []string) error {
	if !slices.ContainsFunc(agents, func(name string) bool { return s.CheckWrapper(name) == nil }) {
		return ErrNoSandbox
	}
	settings, err := config.Load(s.Home)
	if err == nil {
		_, err = sandbox.SelfTest(ctx, s.Home, settings.Contained.Bubblewrap)
	}
	return err
}

// Aliases tells a user of the contained preset how to start those of the agents that need `ttw-guard run`.
func (s Site) Aliases(agents []string) (text string) {
	if settings, err := config.Load(s.Home); err != nil || settings.Preset != "contained" {
		return ""
	}
	for _, name := range agents {
		if agent := Named(name); agent.NeedsRun() && s.CheckWrapper(name) == nil {
			text += fmt.Sprintf("  alias %s='ttw-guard run %s'\n", agent.Program, name)
		}
	}
	if text == "" {
		return ""
	}
	return "\nThese agents get the sandbox only when ttw starts them. Add to your shell's profile:\n" + text
}
