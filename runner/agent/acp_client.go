package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/coder/acp-go-sdk"

	"github.com/terminal-to-web/ttw/policy"
)

// codexBlock starts the text by which Codex's adapter reports a hook's block.
const codexBlock = "PreToolUse hook blocked the tool call: "

// replayPause is the silence that marks the end of a loaded session's replay.
const replayPause = 300 * time.Millisecond

// maxPrinted bounds what is kept of a command's output, of which a view shows only the start.
const maxPrinted = 64 << 10

// kindNames name the calls of an agent that gives only their kind.
var kindNames = map[acp.ToolKind]string{
	acp.ToolKindExecute: "Shell", acp.ToolKindRead: "Read", acp.ToolKindEdit: "Edit", acp.ToolKindDelete: "Delete",
	acp.ToolKindMove: "Move", acp.ToolKindSearch: "Search", acp.ToolKindFetch: "Fetch", acp.ToolKindThink: "Think",
}

// acpClient is our side of the protocol: it hears updates and answers prompts.
type acpClient struct {
	unsupported
	host  Host
	turns TurnHost

	judgedCommands bool       // the wrapper asks about a command, if need be
	files          *fileGuard // nil if the agent's hooks judge its file tools

	mu        sync.Mutex
	listening bool // false while a loaded session replays what the transcript already has
	lastHeard time.Time
	failure   error // of the turn, where the agent does not answer the prompt with it
	calls     map[acp.ToolCallId]*acpCall
	running   map[string]policy.Request // the calls that files has let through
}

type acpCall struct {
	Call
	browser bool // one of ttw's own tools
	output  string
	printed string // by a command
}

func newACPClient(host Host, turns TurnHost) *acpClient {
	return &acpClient{host: host, turns: turns, calls: map[acp.ToolCallId]*acpCall{}, running: map[string]policy.Request{}}
}

// awaitQuiet waits for the end of a replay, which Gemini CLI goes on with after it has answered.
func (c *acpClient) awaitQuiet(ctx context.Context) {
	for quiet := false; !quiet; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(replayPause):
		}
		c.mu.Lock()
		quiet = time.Since(c.lastHeard) >= replayPause
		c.mu.Unlock()
	}
}

func (c *acpClient) listen() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listening = true
}

func (c *acpClient) SessionUpdate(ctx context.Context, note acp.SessionNotification) error {
	if note.Update.ToolCallUpdate != nil {
		c.endFiles(ctx, note.Update.ToolCallUpdate)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastHeard = time.Now()
	if !c.listening {
		return nil
	}
	switch update := note.Update; {
	case update.AgentMessageChunk != nil && update.AgentMessageChunk.Content.Text != nil:
		c.onText(update.AgentMessageChunk)
	case update.ToolCall != nil:
		call := update.ToolCall
		c.track(acp.ToolCallUpdate{
			ToolCallId: call.ToolCallId, Title: acp.PatchSet(call.Title), Kind: acp.PatchSet(call.Kind),
			Name: acp.PatchFromPtr(call.Name), RawInput: acp.PatchSet(call.RawInput), Meta: acp.PatchSet(call.Meta),
			Content: acp.PatchSet(call.Content),
		})
		c.onProgress(call.ToolCallId, call.Status, call.Content, call.Meta)
	case update.ToolCallUpdate != nil:
		status, _ := update.ToolCallUpdate.Status.Value()
		content, _ := update.ToolCallUpdate.Content.Value()
		meta, _ := update.ToolCallUpdate.Meta.Value()
		c.onProgress(update.ToolCallUpdate.ToolCallId, status, content, meta)
	case update.Plan != nil:
		c.host.Todos(func([]Todo) []Todo { return todosIn(update.Plan.Entries) })
	case update.SessionInfoUpdate != nil:
		meta, _ := update.SessionInfoUpdate.Meta.Value()
		c.onCodexInfo(meta["codex"])
	case update.AgentThoughtChunk != nil && update.AgentThoughtChunk.Content.Text != nil:
		c.onThought(update.AgentThoughtChunk.Content.Text.Text)
	case update.UsageUpdate != nil && update.UsageUpdate.Size > 0:
		c.host.Status(Status{ContextPercent: int(100 * update.UsageUpdate.Used / update.UsageUpdate.Size)})
	}
	return nil
}

func (c *acpClient) onText(chunk *acp.SessionUpdateAgentMessageChunk) {
	text := chunk.Content.Text.Text
	if c.failure != nil && chunk.MessageId == nil {
		c.failure = errors.New(strings.TrimSpace(text))
		return
	}
	// What the model itself says has a message id, so it cannot pass for a hook.
	message, blocked := strings.CutPrefix(text, codexBlock)
	if !blocked || chunk.MessageId != nil {
		c.host.Text(text)
		return
	}
	id := rand.Text()
	c.host.ToolStarted(Call{ID: id, Name: "Tool"})
	c.host.ToolEnded(id, Result{Output: message, Failed: true, Blocked: true})
}

// track finds a call, and reports it if it is new.
func (c *acpClient) track(update acp.ToolCallUpdate) *acpCall {
	if call := c.calls[update.ToolCallId]; call != nil {
		return call
	}
	title, _ := update.Title.Value()
	name, _ := update.Name.Value()
	kind, _ := update.Kind.Value()
	input, _ := update.RawInput.Value()
	call := &acpCall{
		Call:    Call{ID: string(update.ToolCallId), Name: cmp.Or(name, kindNames[kind], "Tool"), Summary: title, Input: input},
		browser: isACPBrowserTool(update),
	}
	if content, _ := update.Content.Value(); kind != acp.ToolKindExecute {
		call.Edits = editsIn(content)
	}
	c.calls[update.ToolCallId] = call
	c.host.TextEnded()
	if !call.browser {
		c.host.ToolStarted(call.Call)
	}
	return call
}

func editsIn(content []acp.ToolCallContent) (edits []Edit) {
	for _, item := range content {
		if item.Diff == nil {
			continue
		}
		edit := Edit{Path: item.Diff.Path, New: item.Diff.NewText, Created: item.Diff.OldText == nil}
		if !edit.Created {
			edit.Old = *item.Diff.OldText
		}
		edits = append(edits, edit)
	}
	return edits
}

func todosIn(entries []acp.PlanEntry) (todos []Todo) {
	for _, entry := range entries {
		todos = append(todos, Todo{Text: entry.Content, Status: string(entry.Status)})
	}
	return todos
}

// isACPBrowserTool knows ttw's own tools by fields that the agent sets, never by
// a title, which the model can choose. The protocol has no field for this.
func isACPBrowserTool(call acp.ToolCallUpdate) bool {
	if strings.HasPrefix(string(call.ToolCallId), "mcp_"+serverName+"_browser_") { // Gemini CLI
		return true
	}
	if name, _ := call.Name.Value(); isClaudeBrowserTool(name) {
		return true
	}
	meta, _ := call.Meta.Value()
	input, _ := call.RawInput.Value()
	var codex struct{ Server string }
	return string(meta["is_mcp_tool_call"]) == "true" && json.Unmarshal(input, &codex) == nil && codex.Server == serverName
}

func (c *acpClient) onProgress(id acp.ToolCallId, status acp.ToolCallStatus, content []acp.ToolCallContent, meta acp.Meta) {
	call := c.calls[id]
	if call == nil {
		return
	}
	if content != nil {
		call.output = ""
	}
	for _, item := range content {
		if item.Content != nil && item.Content.Content.Text != nil {
			call.output += item.Content.Content.Text.Text
		}
	}
	// Codex's adapter streams a command's output beside the protocol.
	var chunk struct{ Data string }
	if json.Unmarshal(meta["terminal_output_delta"], &chunk) == nil && len(call.printed) < maxPrinted {
		call.printed += chunk.Data
	}
	if status != acp.ToolCallStatusCompleted && status != acp.ToolCallStatusFailed {
		return
	}
	delete(c.calls, id)
	if !call.browser {
		failed := status == acp.ToolCallStatusFailed
		c.host.ToolEnded(call.ID, Result{Output: cmp.Or(call.output, call.printed), Failed: failed, Edits: editsIn(content)})
	}
}

func (c *acpClient) RequestPermission(ctx context.Context, request acp.RequestPermissionRequest) (acp.RequestPermissionResponse, error) {
	c.mu.Lock()
	call := *c.track(request.ToolCall)
	c.mu.Unlock()
	if input, ok := request.ToolCall.RawInput.Value(); ok {
		call.Input = input
	}
	if content, _ := request.ToolCall.Content.Value(); call.Name != kindNames[acp.ToolKindExecute] && editsIn(content) != nil {
		call.Edits = editsIn(content)
	}
	want := acp.PermissionOptionKindAllowOnce
	if c.permit(ctx, call, request.ToolCall) != nil {
		want = acp.PermissionOptionKindRejectOnce
	}
	var outcome acp.RequestPermissionOutcome
	for _, option := range request.Options {
		if option.Kind == want {
			outcome.Selected = &acp.RequestPermissionOutcomeSelected{OptionId: option.OptionId}
			return acp.RequestPermissionResponse{Outcome: outcome}, nil
		}
	}
	outcome.Cancelled = &acp.RequestPermissionOutcomeCancelled{}
	return acp.RequestPermissionResponse{Outcome: outcome}, nil
}

func (c *acpClient) permit(ctx context.Context, call acpCall, update acp.ToolCallUpdate) error {
	kind, _ := update.Kind.Value()
	if call.browser || c.judgedCommands && kind == acp.ToolKindExecute {
		return nil // it is judged where it runs
	}
	if c.files != nil {
		if request := c.files.request(call.Call, update); len(request.Actions) > 0 {
			return c.permitFiles(ctx, call.Call, request)
		}
	}
	return c.host.Permit(ctx, call.Call)
}
