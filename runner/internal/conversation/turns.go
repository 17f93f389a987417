package conversation

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

type promptParams struct {
	sessionRef
	Message string        `json:"message"`
	Context *agent.Page   `json:"context"`
	Images  []agent.Image `json:"images"`
	CLIPath string        `json:"cliPath"`
	Queue   bool          `json:"queue"`

	ThinkingLevel any `json:"thinkingLevel"`
	StopWhen      any `json:"stopWhen"`
}

type promptResult struct {
	wire.Success
	TurnID string `json:"turnId"`
	Queued bool   `json:"queued,omitempty"`

	Ignored []string `json:"ignored,omitempty"` // params that have no effect
	Warning string   `json:"warning,omitempty"`
}

type unqueueResult struct {
	Message string      `json:"message"`
	Context *agent.Page `json:"context,omitempty"`
}

type messagesParams struct {
	sessionRef
	Limit int `json:"limit"`
}

type messagesResult struct {
	Messages []chatMessage `json:"messages"`
}

type chatMessage struct {
	ID      int       `json:"id"`
	Role    string    `json:"role"`
	Content string    `json:"content"`
	Time    time.Time `json:"timestamp"`
}

type modeParams struct {
	sessionRef
	Mode string `json:"mode"`
}

type modeResult struct {
	wire.Success
	Current  policy.Mode `json:"currentMode"`
	Previous policy.Mode `json:"previousMode"`
}

type entryParams struct {
	sessionRef
	EntryID int `json:"entryId"`
}

type imageParams struct {
	sessionRef
	ID string `json:"id"`
}

type imageResult struct {
	MimeType string `json:"mimeType"`
	Data     []byte `json:"data"`
}

type toolParams struct {
	sessionRef
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

func (c *conversations) serveTurns() {
	handleIn(c, "ttw.prompt", c.prompt)
	handleIn(c, "ttw.unqueue", func(_ context.Context, s *session.Session, _ sessionRef) (unqueueResult, error) {
		prompt := s.Unqueue()
		return unqueueResult{prompt.Message, prompt.Page}, nil
	})
	handleIn(c, "ttw.abort", func(_ context.Context, s *session.Session, _ sessionRef) (wire.Success, error) {
		return wire.Success{Success: s.Abort()}, nil
	})
	handleIn(c, "ttw.getState", func(_ context.Context, s *session.Session, _ sessionRef) (session.State, error) {
		return s.State(), nil
	})
	handleIn(c, "ttw.getMessages", getMessages)
	handleIn(c, "ttw.permissionModeSet", setMode)
	handleIn(c, "ttw.allowOnce", func(ctx context.Context, s *session.Session, params entryParams) (wire.Success, error) {
		via := cmp.Or(c.clients.Describe(rpc.Peer(ctx)).Via, "rpc")
		return wire.OK, s.AllowOnce(params.EntryID, func(code string) error { return c.tools.Guard.AllowOnce(ctx, code, via) })
	})
	handleIn(c, "ttw.undo", c.undo)
	handleIn(c, "ttw.undo.preview", func(ctx context.Context, s *session.Session, params undoParams) (session.UndoPreview, error) {
		return s.PreviewUndo(ctx, params.UndoRequest)
	})
	handleIn(c, "ttw.image.get", func(_ context.Context, s *session.Session, params imageParams) (imageResult, error) {
		mime, data, err := s.Image(params.ID)
		return imageResult{MimeType: mime, Data: data}, err
	})
	handleIn(c, "ttw.browserTool.list", listBrowserTools)
	handleIn(c, "ttw.browserTool.call", callBrowserTool)
}

type undoParams struct {
	sessionRef
	session.UndoRequest
}

type undoResult struct {
	Text string `json:"text"`
}

func (c *conversations) undo(ctx context.Context, s *session.Session, params undoParams) (undoResult, error) {
	via := cmp.Or(c.clients.Describe(rpc.Peer(ctx)).Via, "rpc")
	text, err := s.Undo(ctx, params.UndoRequest, func(decision string) error {
		return c.tools.Guard.Record(ctx, policy.Approval{Decision: decision, Session: s.State().ID, Choice: "undo", Via: via})
	})
	return undoResult{text}, err
}

func (c *conversations) prompt(ctx context.Context, s *session.Session, params promptParams) (promptResult, error) {
	result, err := sendPrompt(c.clients.Describe(rpc.Peer(ctx)), s, agent.Prompt{Message: params.Message, Page: params.Context, Images: params.Images}, params)
	if params.ThinkingLevel != nil {
		result.Ignored = append(result.Ignored, "thinkingLevel")
	}
	if params.StopWhen != nil {
		result.Ignored = append(result.Ignored, "stopWhen")
	}
	if result.Ignored != nil {
		result.Warning = "Ignored: " + strings.Join(result.Ignored, ", ") + ". How long the agent thinks and works is up to its own settings; ttw.abort stops a turn."
	}
	return result, err
}

func sendPrompt(from Client, s *session.Session, prompt agent.Prompt, params promptParams) (promptResult, error) {
	if params.Queue {
		queued, err := s.Queue(prompt, func(prompt agent.Prompt) error {
			_, err := sendPrompt(from, s, prompt, params)
			return err
		})
		if queued || err != nil {
			return promptResult{Success: wire.OK, Queued: true}, err
		}
	}
	if state := s.State(); state.Browser && state.Status == session.Idle {
		tab := 0
		if prompt.Page != nil {
			tab = prompt.Page.TabID
		}
		prompt.Moved = bridgeOf(s).startBeside(from.Profile, tab)
	}
	id, err := s.Prompt(prompt, params.CLIPath)
	return promptResult{Success: wire.OK, TurnID: id}, err
}

func getMessages(_ context.Context, s *session.Session, params messagesParams) (messagesResult, error) {
	messages := []chatMessage{}
	for _, entry := range s.Entries() {
		if entry.Kind == session.KindUser || entry.Kind == session.KindAssistant {
			messages = append(messages, chatMessage{ID: entry.ID, Role: entry.Kind, Content: entry.Text, Time: entry.Time})
		}
	}
	if params.Limit > 0 {
		messages = messages[max(0, len(messages)-params.Limit):]
	}
	return messagesResult{messages}, nil
}

func setMode(_ context.Context, s *session.Session, params modeParams) (modeResult, error) {
	if params.Mode == "" {
		return modeResult{}, rpc.Errorf(rpc.CodeInvalidParams, `give "mode": interactive, restricted or full-auto`)
	}
	previous := s.State().Mode
	state, err := set(s, session.Settings{Mode: params.Mode})
	return modeResult{wire.OK, state.Mode, previous}, err
}

func listBrowserTools(ctx context.Context, s *session.Session, _ sessionRef) (wire.ToolList, error) {
	if !s.State().Browser {
		return wire.ToolList{}, errBridgeOff
	}
	var list wire.ToolList
	for _, tool := range bridgeOf(s).open().List(ctx) {
		list.Tools = append(list.Tools, wire.ToolSummary{Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
	}
	return list, nil
}

var errBridgeOff = rpc.Errorf(rpc.CodeFailed, "the browser bridge is off: run /browser and pick Open in Chrome, or start with --browser")

func callBrowserTool(ctx context.Context, s *session.Session, params toolParams) (wire.ToolReply, error) {
	if !s.State().Browser {
		return wire.ToolReply{}, errBridgeOff
	}
	tools := bridgeOf(s).open()
	result := tools.Call(ctx, tools.Settings(), nil, params.Name, params.Arguments)
	return wire.ToolReply{Success: !result.IsError, Text: result.Text}, nil
}
