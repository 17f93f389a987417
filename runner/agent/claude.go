package agent

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"sync"
	"sync/atomic"
)

// object is a piece of JSON that is only ever written.
type object = map[string]any

// claude drives Claude Code through its stream-json protocol.
type claude struct {
	*process
	spec  Spec
	host  Host
	turns TurnHost
	ready chan struct{} // closed when Claude has answered our first request
	ended chan struct{} // closed when its output has been read to the end

	loggedOut bool                       // set before ready is closed
	turn      atomic.Pointer[claudeTurn] // nil between turns

	writing sync.Mutex
	prompts sync.Map // request id → the context.CancelFunc of a permission prompt

	stream claudeStream
}

func startClaude(ctx context.Context, spec Spec, opts Options) (Agent, error) {
	c, err := launchClaude(ctx, spec, opts)
	// Claude exits at once when the conversation is gone; it keeps them for a month.
	if err != nil && opts.Resume != "" && ctx.Err() == nil {
		opts.Resume = ""
		if c, err = launchClaude(ctx, spec, opts); err == nil {
			opts.Host.Notice(forgotten(spec))
		}
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

func launchClaude(ctx context.Context, spec Spec, opts Options) (*claude, error) {
	p, err := spawn(slices.Concat(spec.launch.Command, claudeFlags(opts)), opts)
	if err != nil {
		return nil, err
	}
	c := &claude{
		process: p, spec: spec, host: opts.Host, turns: opts.Turns,
		ready: make(chan struct{}), ended: make(chan struct{}),
	}
	go c.read()
	c.request("initialize")
	select {
	case <-c.ready:
		return c, nil
	case <-c.ended:
		return nil, c.died(spec)
	case <-ctx.Done():
		c.Close()
		return nil, silent(spec)
	}
}

func claudeFlags(opts Options) []string {
	server := object{"command": opts.MCP[0], "args": opts.MCP[1:], "alwaysLoad": true}
	flags := []string{
		"-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json",
		"--include-partial-messages", "--include-hook-events", "--permission-prompt-tool", "stdio",
		"--mcp-config", encode(object{"mcpServers": object{serverName: server}}),
	}
	if opts.Resume != "" {
		flags = append(flags, "--resume", opts.Resume)
	}
	return flags
}

func encode(value any) string {
	text, _ := json.Marshal(value) // we pass only maps, strings and JSON that we have decoded
	return string(text)
}

// send ignores a failed write: the process is gone then, which the reader reports.
func (c *claude) send(message object) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, _ = c.stdin.Write([]byte(encode(message) + "\n"))
}

func (c *claude) request(subtype string) {
	c.send(object{"type": "control_request", "request_id": rand.Text(), "request": object{"subtype": subtype}})
}

// answer replies to a request from Claude. A prompt may wait for minutes, so it gets a goroutine.
func (c *claude) answer(id string, request claudeRequest) {
	reply := func(response object) {
		response["request_id"] = id
		c.send(object{"type": "control_response", "response": response})
	}
	if request.Subtype != "can_use_tool" {
		go reply(object{"subtype": "error", "error": "ttw does not support " + request.Subtype})
		return
	}
	call := claudeCall(request.ToolUseID, request.ToolName, request.Input)
	if call.Forced = request.ReasonType == "hook"; call.Forced {
		call.Reason = request.Reason
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.prompts.Store(id, cancel)
	go func() {
		defer c.withdraw(id)
		input, err := c.permit(ctx, call)
		response := object{"behavior": "allow", "updatedInput": input}
		if err != nil {
			response = object{"behavior": "deny", "message": err.Error()}
		}
		if ctx.Err() == nil {
			reply(object{"subtype": "success", "response": response})
		}
	}()
}

func (c *claude) withdraw(id any) {
	if cancel, ok := c.prompts.LoadAndDelete(id); ok {
		cancel.(context.CancelFunc)()
	}
}
