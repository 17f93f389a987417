package agents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

// Call is a tool call that an agent is waiting to make or has made, or else a prompt or the end of a turn.
type Call struct {
	Request  policy.Request
	Warnings []string
	agent    Agent
	result   result
}

// Parse reads an agent's payload before a tool call. The request starts as base, which holds
// what the hook's own process knows: its directory, variables, mode and preset. On an
// error the call is still good for a [Call.Reply] that blocks.
func Parse(agent string, payload []byte, base policy.Request) (Call, error) {
	base.Agent = agent
	call, decoded, err := begin(base, payload)
	if err != nil {
		return call, err
	}
	req := &call.Request
	if err := call.agent.read(req, decoded); err != nil {
		return call, fmt.Errorf("cannot use the hook payload from %s: %w", req.Agent, err)
	}
	addInput(req, decoded)
	if err := call.place(base); err != nil {
		return call, err
	}
	req.Unprompted = req.Env[standin.PromptsVariable] != "" && call.agent.unprompted != nil && call.agent.unprompted(req, decoded)
	wrapped := sandbox.Wrapped(req.Env) && call.agent.Wraps(req.Tool)
	req.Unmasked = req.Unmasked || call.agent.result == nil || req.Command != "" && !call.agent.masksCommands && !wrapped
	return call, nil
}

// ParseEvent reads the payload of any other event.
func ParseEvent(event hook.Event, base policy.Request, payload []byte) (Call, error) {
	if event != hook.After && event != hook.Prompt && event != hook.Stop {
		return Call{}, fmt.Errorf("unknown event %q: set --event to before, after, prompt or stop", event)
	}
	call, decoded, err := begin(base, payload)
	if err != nil || !call.Heard() {
		return call, err
	}
	delete(decoded, "hook_event_name")
	if event != hook.After {
		decoded["tool_name"] = PromptTool
	}
	req := &call.Request
	_ = call.agent.read(req, decoded) // a call that made no sense has an output to mask all the same
	if event == hook.After {
		call.result = call.agent.result(decoded)
	} else {
		req.Actions = nil
	}
	if event == hook.Prompt {
		call.agent.readPrompt(req, decoded)
	}
	return call, call.place(base)
}

// Heard reports whether ttw knows the events of the call's agent that follow a decision.
func (c Call) Heard() bool { return c.agent.result != nil }

// begin finds the agent that has sent a payload.
func begin(base policy.Request, payload []byte) (Call, fields, error) {
	call := Call{Request: base, agent: Named(base.Agent)}
	if call.agent.Name == "" {
		return call, nil, fmt.Errorf("unknown agent %q: set --agent to one of %s", base.Agent, strings.Join(Agents(), ", "))
	}
	decoded, err := decode(payload)
	if err == nil && call.agent.sender != nil {
		call.agent = *cmp.Or(call.agent.sender(decoded), &call.agent)
		call.Request.Agent = call.agent.Name
	}
	return call, decoded, err
}

// place settles the session and the workspace. A session that ttw started
// names itself, so that its shell and browser records belong together.
func (c *Call) place(base policy.Request) (err error) {
	req := &c.Request
	c.Warnings, err = c.agent.dropProjectVariables(req)
	req.Session = cmp.Or(req.Env["TTW_SESSION"], req.Session)
	req.Workspace = cmp.Or(req.Env["TTW_WORKSPACE"], base.Workspace, req.Workspace)
	return err
}

func decode(payload []byte) (fields, error) {
	if len(payload) > hook.MaxPayload {
		return nil, fmt.Errorf("the hook payload is over the limit of %d MiB: make the call in smaller parts", hook.MaxPayload>>20)
	}
	payload, err := textfile.Decode(payload) // PowerShell starts what it pipes with a byte order mark
	if err != nil {
		return nil, fmt.Errorf("the hook payload is not text: %w", err)
	}
	if payload = bytes.TrimSpace(payload); len(payload) == 0 {
		return nil, errors.New("the hook payload is empty: the agent must send the tool call as JSON on standard input")
	}
	var value any
	if err := json.Unmarshal(payload, &value); err != nil {
		var syntax *json.SyntaxError
		if errors.As(err, &syntax) && strings.HasPrefix(syntax.Error(), "unexpected end") {
			return nil, fmt.Errorf("the hook payload is cut off: its JSON ends after %d bytes", len(payload))
		}
		return nil, fmt.Errorf("the hook payload is not JSON: %w", err)
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("the hook payload is not a JSON object")
	}
	return object, nil
}
