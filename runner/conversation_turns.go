package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
)

type promptParams struct {
	sessionRef
	Message string        `json:"message"`
	Context *agent.Page   `json:"context"`
	Images  []agent.Image `json:"images"`
	CLIPath string        `json:"cliPath"`
}

type promptResult struct {
	success
	TurnID string `json:"turnId"`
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
	success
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

// ToolReply is the result of ttw.browserTool.call.
type ToolReply struct {
	Success bool   `json:"success"`
	Text    string `json:"text"`
}

// ToolList is the result of ttw.browserTool.list.
type ToolList struct {
	Tools []ToolSummary `json:"tools"`
}

// ToolSummary describes a browser tool.
type ToolSummary struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"inputSchema"`
}

func (c *conversations) serveTurns() {
	handleIn(c, "ttw.prompt", prompt)
	handleIn(c, "ttw.abort", func(_ context.Context, s *session.Session, _ sessionRef) (success, error) {
		return success{s.Abort()}, nil
	})
	handleIn(c, "ttw.getState", func(_ context.Context, s *session.Session, _ sessionRef) (session.State, error) {
		return s.State(), nil
	})
	handleIn(c, "ttw.getMessages", getMessages)
	handleIn(c, "ttw.permissionModeSet", setMode)
	handleIn(c, "ttw.allowOnce", func(ctx context.Context, s *session.Session, params entryParams) (success, error) {
		via := cmp.Or(c.peers.caller(ctx).state().via, "rpc")
		return success{true}, s.AllowOnce(params.EntryID, func(code string) error { return c.guard.AllowOnce(ctx, code, via) })
	})
	handleIn(c, "ttw.image.get", func(_ context.Context, s *session.Session, params imageParams) (imageResult, error) {
		mime, data, err := s.Image(params.ID)
		return imageResult{MimeType: mime, Data: data}, err
	})
	handleIn(c, "ttw.browserTool.list", listBrowserTools)
	handleIn(c, "ttw.browserTool.call", callBrowserTool)
}

func prompt(ctx context.Context, s *session.Session, params promptParams) (promptResult, error) {
	if state := s.State(); state.Browser && state.Status == session.Idle {
		tab := 0
		if params.Context != nil {
			tab = params.Context.TabID
		}
		bridgeOf(s).open().startBeside(rpc.Peer(ctx), tab)
	}
	id, err := s.Prompt(agent.Prompt{Message: params.Message, Page: params.Context, Images: params.Images}, params.CLIPath)
	return promptResult{success{true}, id}, err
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
	return modeResult{success{true}, state.Mode, previous}, err
}

func listBrowserTools(ctx context.Context, s *session.Session, _ sessionRef) (ToolList, error) {
	if !s.State().Browser {
		return ToolList{}, errBridgeOff
	}
	var list ToolList
	for _, tool := range bridgeOf(s).open().list(ctx) {
		list.Tools = append(list.Tools, ToolSummary{Name: tool.Name, Description: tool.Description, Schema: tool.Schema})
	}
	return list, nil
}

var errBridgeOff = rpc.Errorf(rpc.CodeFailed, "the browser bridge is off: run /browser and pick Open in Chrome, or start with --browser")

func callBrowserTool(ctx context.Context, s *session.Session, params toolParams) (ToolReply, error) {
	if !s.State().Browser {
		return ToolReply{}, errBridgeOff
	}
	result := bridgeOf(s).open().call(ctx, params.Name, params.Arguments)
	return ToolReply{Success: !result.IsError, Text: result.Text}, nil
}
