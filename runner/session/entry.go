package session

import (
	"fmt"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// State is what a view shows about a session as a whole.
type State struct {
	ID             string       `json:"sessionId"`
	Title          string       `json:"title"`
	Status         string       `json:"status"`
	Workspace      string       `json:"workspace"`
	Agent          string       `json:"agent"`
	Mode           policy.Mode  `json:"mode"`
	Browser        bool         `json:"browser"`
	Model          string       `json:"model"`
	ContextPercent int          `json:"contextPercent"`
	MessageCount   int          `json:"messageCount"`
	Queued         string       `json:"queued,omitempty"` // a message that waits for the end of the turn
	Todos          []agent.Todo `json:"todos,omitempty"`
	Created        time.Time    `json:"createdAt"`
	Updated        time.Time    `json:"updatedAt"`

	// These are not stored.
	Tab   Tab    `json:"tab,omitzero"`
	Retry string `json:"retry,omitempty"` // why the agent is asking its model again
}

// Tab is the browser tab that a session works in.
type Tab struct {
	ID      int    `json:"id"`
	Profile string `json:"profileId,omitempty"` // empty for a browser without the extension
}

// The values of [State.Status].
const (
	Idle       = "idle"
	Processing = "processing"
	Waiting    = "waiting_permission"
)

// Entry is one item of a transcript. Secrets are redacted, and only HTML is markup.
type Entry struct {
	ID        int         `json:"id"` // its place in the transcript, from 1
	Kind      string      `json:"kind"`
	Time      time.Time   `json:"time"`
	Text      string      `json:"text,omitempty"`
	HTML      string      `json:"html,omitempty"`
	Streaming bool        `json:"streaming,omitempty"`
	Context   *agent.Page `json:"context,omitempty"`
	Fix       string      `json:"fix,omitempty"`
	Tool      Tool        `json:"tool,omitzero"`
}

// The values of [Entry.Kind].
const (
	KindUser      = "user"
	KindAssistant = "assistant"
	KindTool      = "tool"
	KindNotice    = "notice"
	KindError     = "error"
)

// Tool is a tool call, with what the guard said about it.
type Tool struct {
	Name      string           `json:"name"`
	Summary   string           `json:"summary"`
	Status    string           `json:"status"`
	Verdict   policy.Verdict   `json:"verdict,omitempty"`
	Rule      string           `json:"rule,omitempty"`
	Reason    string           `json:"reason,omitempty"`
	Hint      string           `json:"hint,omitempty"`
	Approval  approval.Outcome `json:"approval,omitempty"`
	Output    string           `json:"output,omitempty"`
	Diff      string           `json:"diff,omitempty"`
	Image     string           `json:"image,omitempty"`
	AllowOnce string           `json:"allowOnce,omitempty"`
	Changes   *Changes         `json:"changes,omitempty"`

	// No view needs to see these.
	decision string // the id of the guard's audit record
	call     string // the agent's id for it, until its turn has ended
	code     string // for allow-once
}

// The values of [Tool.Status].
const (
	Running   = "running"
	Done      = "done"
	Failed    = "failed"
	Denied    = "denied"
	Cancelled = "cancelled"
)

// The values of [Tool.Approval], beside those of package approval.
const (
	ByMode   approval.Outcome = "full_auto" // nobody had to be asked
	ByGrant  approval.Outcome = "granted"   // nor here, as the person had approved the site
	Answered approval.Outcome = "answered"  // a question
	Skipped  approval.Outcome = "skipped"
)

// The values of [Tool.AllowOnce].
const (
	Offered = "offered"
	Granted = "granted"
	Used    = "used"
	Expired = "expired"
)

// Size limits, in bytes.
const (
	maxMessage   = 1 << 20
	maxSelection = 32 << 10
	maxOutput    = 4000
	maxQuestion  = 16 << 10
	maxDiff      = 32 << 10
	maxSummary   = 240
	maxTitle     = 80
)

// clip cuts a long text, and says by how much.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return fmt.Sprintf("%s… (%d more bytes)", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
}

// headline makes one short line of a text.
func headline(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
