package wire

import (
	"encoding/json"

	"github.com/terminal-to-web/ttw/runner/session"
)

// Opening is the params of ttw.session.start and ttw.session.attach.
type Opening struct {
	SessionID string `json:"sessionId,omitempty"`
	session.Settings
	Terminal *Terminal `json:"terminal,omitempty"`
}

// SessionList is the result of ttw.session.list.
type SessionList struct {
	Sessions   []session.State `json:"sessions"`
	Workspaces []string        `json:"workspaces"`
}

// Terminal is what the REPL and `--mode rpc` say about themselves when they start or attach a session.
type Terminal struct {
	Via     string   `json:"via"` // repl or rpc
	Dir     string   `json:"dir"` // the workspace of a session that names none
	Env     []string `json:"env"`
	Browser Settings `json:"browser"` // only its choice of browser counts
}

// AgentList is the result of ttw.agents.list.
type AgentList struct {
	Agents  []AgentStatus `json:"agents"`
	Default string        `json:"default"`
}

// AgentStatus says whether an agent can be run.
type AgentStatus struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Found   bool   `json:"found"`
	Path    string `json:"path,omitempty"`
	Fix     string `json:"fix,omitempty"`
	Warning string `json:"warning,omitempty"`
}

// HandoffLink is the result of ttw.browserHandoff.create.
type HandoffLink struct {
	session.Handoff
	URL string `json:"url"`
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

// AgentCheck is the params of ttw.agents.check, whose result is an [AgentStatus]; an empty one if no agent is installed.
type AgentCheck struct {
	Profile string   `json:"profile"`
	Env     []string `json:"env"` // of the terminal that asks
}
