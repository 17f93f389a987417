// Package standin gets between an agent and its shell, for the agents that have no setting for that.
//
// [Run] starts the agent with a stand-in for its shell: first on PATH, or mounted over the
// system's shells. The stand-in passes each command back to [Run], which starts the wrapper
// for it. So no command, service or sandbox inherits the agent's mounts.
//
// ttw-box links it, so it must stay clear of net/http and other large packages.
package standin

import (
	"context"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Variables that are for the agent and ttw's hooks, and that no command gets.
const (
	PromptsVariable = "TTW_PROMPTS" // says that the agent's own prompts are off; it is in policy.Environ too
	ShellVariable   = "TTW_SHELL"   // the stand-in, for a plugin that must name it
)

// Agent is an agent to start.
type Agent struct {
	Name    string
	Command []string
	Env     []string

	// Sign is a variable that the agent sets for its commands, and not for the shells
	// of its hooks, its MCP servers or its own launcher. Empty means that all are commands.
	Sign string
	// Cover is the bubblewrap that mounts the stand-in over the system's shells. If it is empty, Env must name the stand-in.
	Cover string

	HookMarker string   // is in the line of each of ttw's hooks
	HookEnv    []string // more variables for those
	// Judge, if set, stands in for a hook that does not fire. It returns why a line must not run.
	Judge func(ctx context.Context, line, dir string) error
}

// Place is where one agent's stand-ins and their socket are.
type Place struct {
	Home    home.Dir
	Wrapper string // ttw-box
	Name    string // of the session
}

// Folder holds a stand-in by each shell's name.
func (p Place) Folder() string { return p.Home.Path("run", "shells", p.Name) }

// Session is the wrapper's session.
func (p Place) Session() string { return sandbox.Sessions(p.Home) + "/" + p.Name }
