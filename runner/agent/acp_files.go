package agent

import (
	"context"
	"errors"

	"github.com/coder/acp-go-sdk"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/client"
)

// fileGuard stands in for the hooks of an agent that runs none under ACP. It judges
// the file tools by their permission requests, and cannot mask what they read.
type fileGuard struct {
	guard *client.Client
	base  policy.Request
}

func newFileGuard(name string, opts Options) *fileGuard {
	env := policy.Environ(func(name string) string { return Getenv(opts.Env, name) })
	return &fileGuard{guard: client.New(opts.Site.Home), base: policy.Request{
		Agent: name, Session: env["TTW_SESSION"], Cwd: opts.Dir, Workspace: opts.Dir, Env: env, Unmasked: true,
	}}
}

// request describes a call that reads or edits files. For any other it has no actions.
func (g *fileGuard) request(call Call, update acp.ToolCallUpdate) policy.Request {
	request := g.base
	request.Tool, request.Call = call.Name, call.ID
	kind, _ := update.Kind.Value()
	locations, _ := update.Locations.Value()
	if kind == acp.ToolKindRead {
		for _, location := range locations {
			request.Actions = append(request.Actions, policy.Action{Kind: policy.KindFile, Op: policy.OpRead, Path: location.Path})
		}
	}
	for _, edit := range call.Edits {
		request.Actions = append(request.Actions, policy.Action{Kind: policy.KindFile, Op: policy.OpWrite, Path: edit.Path, Content: edit.New})
		request.Input = call.Edits
	}
	return request
}

// permitFiles asks the guard about a call, and the person unless the guard allows or denies it.
func (c *acpClient) permitFiles(ctx context.Context, call Call, request policy.Request) error {
	decision := c.files.guard.Decide(ctx, request)
	c.host.HookRan()
	switch decision.Verdict {
	case policy.Allow:
	case policy.Ask, policy.Defer:
		call.Forced = decision.Verdict == policy.Ask
		if err := c.host.Permit(ctx, call); err != nil {
			return err
		}
	default:
		message := agents.BlockMessage(decision)
		c.host.ToolEnded(call.ID, Result{Output: message, Failed: true, Blocked: true})
		return errors.New(message)
	}
	c.mu.Lock()
	c.running[call.ID] = request
	c.mu.Unlock()
	return c.files.guard.Started(ctx, request)
}

// endFiles tells the guard that a call which it has judged is over. It takes the lock.
func (c *acpClient) endFiles(ctx context.Context, update *acp.SessionToolCallUpdate) {
	status, _ := update.Status.Value()
	if status != acp.ToolCallStatusCompleted && status != acp.ToolCallStatusFailed {
		return
	}
	c.mu.Lock()
	request, judged := c.running[string(update.ToolCallId)]
	delete(c.running, request.Call)
	c.mu.Unlock()
	if judged {
		// If the guard misses it, undo says that it is unsure whose the change is.
		_, _ = c.files.guard.Ended(ctx, policy.Outcome{Request: request, Failed: status == acp.ToolCallStatusFailed})
	}
}
