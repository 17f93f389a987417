// Package agent runs the user's own coding agent for a session: Claude Code by
// its stream-json protocol, and any other by the Agent Client Protocol.
package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy/agents"
)

const (
	// serverName is what agents call our MCP server.
	serverName = "ttw"
	// startTimeout is how long an agent may take to open its conversation.
	startTimeout = 2 * time.Minute
	// cancelGrace is how long an agent may ignore a cancel before it is ended.
	cancelGrace = 10 * time.Second
)

// Agent is one running agent with one conversation.
type Agent interface {
	// Prompt runs a turn to its end. Ending ctx cancels the turn, and the agent stays usable.
	Prompt(ctx context.Context, prompt Prompt) error
	// Done is closed when the agent's process has ended.
	Done() <-chan struct{}
	// Close ends the agent and every process that it started.
	Close()
}

// ending is the outcome of a turn, which is of no interest once the turn is cancelled.
type ending struct{ err error }

// Options says how to start an agent.
type Options struct {
	Dir    string
	Env    []string          // the person's environment
	Guard  map[string]string // variables that the guard reads, which a project must not override
	Site   agents.Site       // whose hooks the agent gets
	MCP    []string          // our MCP server's command line; it replaces the one that `runner setup` registers
	Resume string            // an earlier Status.Conversation to go on with
	Host   Host
	Turns  TurnHost // may be nil
}

// Host hears what the agent does. Calls to ttw's own browser tools are left
// out: the runner carries those out, and knows more about them.
type Host interface {
	// Status reports the fields that have changed; the others are zero.
	Status(Status)
	Text(delta string)
	TextEnded()
	ToolStarted(Call)
	// HookRan says that the guard may have judged a call that has started.
	HookRan()
	ToolEnded(id string, result Result)
	// Permit answers the agent's own prompt, with an error that tells the model why not.
	Permit(ctx context.Context, call Call) error
	// Ask puts a question to the person, and gives their answer or an error for the model.
	Ask(ctx context.Context, question Question) (string, error)
	// Todos changes the agent's to-do list.
	Todos(change func([]Todo) []Todo)
	// Cleared says that the agent has forgotten the conversation, at the person's command.
	Cleared()
	Notice(text string)
}

// TurnHost hears of the work that an agent does unasked.
type TurnHost interface {
	// TurnBegan reports a turn that no prompt started, as after a background command. It must not block.
	TurnBegan(Turn)
	// Retrying says that a request to the model has failed, and is made again. Text that has not ended is void.
	Retrying(why string)
	// Background gives the number of commands that run in the background.
	Background(tasks int)
}

// Turn is a turn that has begun.
type Turn interface {
	// Wait follows it to its end. Ending ctx cancels it.
	Wait(ctx context.Context) error
	Ended() bool
}

type deaf struct{}

func (deaf) TurnBegan(Turn)  {}
func (deaf) Retrying(string) {}
func (deaf) Background(int)  {}

// Status is what an agent tells about its conversation.
type Status struct {
	Conversation   string
	Model          string
	ContextPercent int
}

// Call is a call of one of the agent's own tools.
type Call struct {
	ID      string
	Name    string
	Summary string
	Input   json.RawMessage // nil when the agent does not show it
	Forced  bool            // a hook, not the agent's own permissions, wants a person to be asked
	Reason  string          // that hook's
	Edits   []Edit
	Plan    bool // it asks to go ahead with the plan that the agent has just said
}

// Result is how a call ended.
type Result struct {
	Output  string
	Failed  bool
	Blocked bool   // by a hook, whose message is the output. A tool cannot cause this, whatever it prints.
	Edits   []Edit // nil leaves the call's own
}

// Problem is a failure that the person can fix.
type Problem struct {
	Cause string
	Fix   string
}

func (p *Problem) Error() string { return p.Cause + " " + p.Fix }

// Start runs the agent that a spec describes. The context bounds only the start.
func Start(ctx context.Context, spec Spec, opts Options) (Agent, error) {
	program, err := spec.Find(opts.Env)
	if err != nil {
		return nil, err
	}
	spec.Command = append([]string{program}, spec.Command[1:]...)
	opts.Env = withProgramDir(opts.Env, program)
	for name, value := range opts.Guard {
		opts.Env = append(opts.Env, name+"="+value)
	}
	if opts.Turns == nil {
		opts.Turns = deaf{}
	}
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	launch := agents.Launch{Command: spec.Command, Dir: opts.Dir, Env: opts.Env, Guard: opts.Guard}
	opts.Site.Getenv = func(name string) string { return Getenv(opts.Env, name) }
	if err := opts.Site.Prepare(ctx, spec.Name, &launch); err != nil {
		return nil, &Problem{
			Cause: fmt.Sprintf("%s was not started, because the guard's hook could not be added: %v.", spec.Title, err),
			Fix:   spec.Install + " to get its latest version.",
		}
	}
	spec.launch, opts.Env = launch, launch.Env
	if spec.StreamJSON {
		return startClaude(ctx, spec, opts)
	}
	return startACP(ctx, spec, opts)
}

// Check starts an agent and ends it again, to find what would fail a first prompt. It asks the model nothing.
func Check(ctx context.Context, spec Spec, opts Options) error {
	started, err := Start(ctx, spec, opts)
	if err != nil {
		return err
	}
	defer started.Close()
	// An agent that speaks ACP does not open a conversation while it is logged out.
	if c, ok := started.(*claude); ok && c.loggedOut {
		return spec.loggedOut("it has no account and no key")
	}
	return nil
}

// retrying words a failed request to the model. Status is that of HTTP, or zero if none came.
func retrying(status int, attempt string) string {
	why := "The connection to the model broke"
	switch status {
	case 0:
	case http.StatusUnauthorized, http.StatusForbidden:
		why = fmt.Sprintf("The model's service refuses the login or key (%d)", status)
	case http.StatusTooManyRequests:
		why = fmt.Sprintf("The model's rate limit is reached (%d)", status)
	default:
		why = fmt.Sprintf("The model's service has failed (%d)", status)
	}
	if attempt = strings.Replace(attempt, "/", " of ", 1); attempt != "" {
		attempt = " (" + attempt + ")"
	}
	return why + ". Trying again" + attempt + "…"
}

// forgotten is said when an agent cannot go on with an earlier conversation.
func forgotten(spec Spec) string {
	return spec.Title + " could not resume the earlier conversation, so it does not remember the turns above."
}

// silent is the error for an agent that never opened its conversation.
func silent(spec Spec) error {
	return &Problem{
		Cause: spec.Title + " started but did not answer.",
		Fix:   "Check that `" + spec.Command[0] + "` runs in a terminal, and that it is up to date.",
	}
}
