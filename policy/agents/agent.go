// Package agents knows the coding agents. Each has one file here, with all that
// is particular to it: its payloads and replies, its settings, and how it is started.
//
// [Parse] turns a hook's payload into a request, and [Call.Reply] turns the decision
// into what that agent understands. A [Site] writes ttw into the agents' settings.
package agents

import (
	"context"
	"slices"

	"github.com/terminal-to-web/ttw/policy"
)

// all lists the agents, the most preferred first.
var all []*Agent

// Their functions refer to the list, so it cannot be a plain initializer.
func init() { all = []*Agent{&claude, &codex, &gemini, &autohand, &copilot, &cursor, &opencode} }

// Agent is all that one client does in its own way. A nil function means the usual way, or that it cannot.
type Agent struct {
	Name    string
	Title   string
	Program string // on PATH
	Folder  string // of its settings, in the user's home
	MovedBy string // the variable that names another folder
	// ShellVariable is set for an agent that runs the user's own shell. It names the variable that outranks SHELL.
	ShellVariable string
	Session       Session
	TypesUnseen   bool // it can type into a running command, and runs no hook for that

	// read fills in the request from a payload.
	read func(req *policy.Request, payload fields) error
	// sender names another agent that has sent a payload to this one's hook, or nil.
	sender func(payload fields) *Agent
	// block is the JSON that refuses a call.
	block func(message string) any
	// prompt is the JSON that skips or forces the agent's own prompt.
	prompt func(verdict policy.Verdict, message string) fields
	// denies reports whether the user has deny rules of the agent's own, which a hook's allow would outrank.
	denies func(env map[string]string) bool
	// forcePrompt is that JSON for an agent that can ask only at a terminal.
	forcePrompt func(message string) fields
	// unprompted reports whether a call would run unasked, once `ttw-guard run` has switched the prompts off.
	unprompted func(req *policy.Request, payload fields) bool
	// warn is the JSON that shows a message and decides nothing.
	warn func(message string) fields

	// result reads the payload that follows a call.
	result func(payload fields) result
	// replace is the JSON that puts another value in place of a result.
	replace func(value any) fields
	// longestOutput is the size to which it cuts a command's output, if it does not cut a replacement.
	longestOutput int
	// withhold is the JSON that keeps a result from the model when nothing is known of it.
	withhold func(message string) fields
	// masksCommands is set if every output of a command passes that hook, also when it fails or is slow.
	masksCommands bool
	// attached parts a prompt into what was typed, and the paths of the files that the agent adds to it.
	attached func(req *policy.Request, prompt string) (typed string, paths []string)
	// attachesUnmasked is set if no hook can replace the text of those files.
	attachesUnmasked bool
	// note is the JSON that adds text to a prompt.
	note func(text string) fields

	hooks   hookSettings
	mcp     mcpSettings
	shell   shellSettings
	project projectSettings
	// locate corrects where the settings are, and what they hold.
	locate func(*target)
	// add, remove and check stand in for the methods of target, for a user's own settings.
	add    func(target) (changed []string, err error)
	remove func(target) (changed []string, err error)
	check  func(target) error
	// checkWrapper says why its commands will not go through the sandbox's wrapper.
	checkWrapper func(target) error
	// projectUnwraps says how a project's settings keep them from it.
	projectUnwraps func(dir, userHome string) error
	// bareTools run a command, but not through the wrapper.
	bareTools []string
	// unwrap finds what the hook was shown in the line that the agent gives to the shell, or "", and where the set-up before it ends.
	unwrap func(line string) (command string, at int)
	// folders lists those that the user has opened to a session, beside its project.
	folders func(request policy.Request, home string) []string
	// launch puts the hooks in force for one session, whatever the settings say.
	launch func(context.Context, target, *Launch) error
}

// Session says how the side panel and the REPL run an agent.
type Session struct {
	Command    []string // nil if they cannot
	StreamJSON bool     // it speaks Claude Code's protocol, and not ACP
	Install    string   // how to get the program
	Login      string   // how to log in
	Unhooked   string   // what the guard's hook does in such a session, unless it fires
}

// All returns the agents, the most preferred first.
func All() []Agent {
	list := make([]Agent, len(all))
	for i, a := range all {
		list[i] = *a
	}
	return list
}

// Agents lists their names.
func Agents() []string {
	names := make([]string, len(all))
	for i, a := range all {
		names[i] = a.Name
	}
	return names
}

// Named returns an agent. For an unknown name it is the zero Agent, which can do nothing.
func Named(name string) Agent {
	for _, a := range all {
		if a.Name == name {
			return *a
		}
	}
	return Agent{}
}

// Wrapped reports whether the agent's commands can be made to go through the sandbox's wrapper.
func (a Agent) Wrapped() bool { return a.checkWrapper != nil }

// Wraps reports whether a tool's command then goes through it.
func (a Agent) Wraps(tool string) bool { return !slices.Contains(a.bareTools, tool) }
