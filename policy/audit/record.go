// Package audit keeps the record of what the guard decided and what people
// approved. Each is one OpenTelemetry log record: a line in that day's file
// under the home's audit folder, and a copy for a collector if one is set.
package audit

import (
	"slices"
	"time"

	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/policy"
)

// Version is the format of the records that this build writes and reads.
const Version = auditfile.Version

// Event tells what a record is about.
type Event string

// The events.
const (
	EventDecision Event = "decision"
	EventOutcome  Event = "outcome"  // a call has ended
	EventApproval Event = "approval" // a person answered a request, or ran allow-once

	// What a person did. These are plain strings, for the guard's RecordEvent.
	EventPause = "pause"
	EventUndo  = "undo"
	EventTrust = "trust"
)

// Entry is a decision as the guard made it, secrets and all.
type Entry struct {
	Request  policy.Request // with the mode that was in force
	Actions  []policy.Action
	Context  policy.Context // before the layers add to it, so that a replay can use other layers
	Decision policy.Decision
	Duration time.Duration
	Note     string // what overrode the rules, such as a pause

	Mask func(string) string // if set, it masks the secrets that are known by their values
}

// Record is one line of the log.
type Record struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Event   Event     `json:"event"`
	ID      string    `json:"id"`
	Agent   string    `json:"agent,omitempty"`
	Session string    `json:"session,omitempty"`
	Tool    string    `json:"tool,omitempty"`
	Note    string    `json:"note,omitempty"`

	// A decision.
	Call      string            `json:"call,omitempty"`
	Verdict   policy.Verdict    `json:"verdict,omitempty"`
	Rules     []string          `json:"rules,omitempty"` // strictest first
	Command   string            `json:"command,omitempty"`
	Cwd       string            `json:"cwd,omitempty"`
	Mode      policy.Mode       `json:"mode,omitempty"`
	Revisions map[string]string `json:"revisions,omitempty"`
	Micros    int64             `json:"duration_us,omitempty"`
	Findings  []policy.Finding  `json:"findings,omitempty"`
	Trial     *policy.Trial     `json:"trial,omitempty"`
	Warnings  []string          `json:"warnings,omitempty"`
	Actions   []policy.Action   `json:"actions,omitempty"`
	Context   *policy.Context   `json:"context,omitempty"`

	Approval *policy.Approval `json:"approval,omitempty"`
	Outcome  *Outcome         `json:"outcome,omitempty"`
}

// NewID makes the ID for a decision.
func NewID() string { return auditfile.NewID() }

// Shown returns the start of a call's shell text, masked as it is in the call's record.
func Shown(request policy.Request, actions []policy.Action, known func(string) string) string {
	const length = 200
	text := []rune(mask(Record{Command: request.Command, Actions: actions}, known).Command)
	if len(text) > length {
		return string(text[:length]) + "…"
	}
	return string(text)
}

// record leaves out the request's own actions and variables, and the allow-once code.
func (e Entry) record() Record {
	var rules []string
	for _, finding := range e.Decision.Findings {
		if !slices.Contains(rules, finding.Rule) {
			rules = append(rules, finding.Rule)
		}
	}
	return Record{
		Event:     EventDecision,
		ID:        e.Decision.ID,
		Agent:     e.Request.Agent,
		Session:   e.Request.Session,
		Tool:      e.Request.Tool,
		Note:      e.Note,
		Call:      e.Request.Call,
		Verdict:   e.Decision.Verdict,
		Rules:     rules,
		Command:   e.Request.Command,
		Cwd:       e.Request.Cwd,
		Mode:      e.Request.Mode,
		Revisions: e.Decision.Revisions,
		Micros:    max(1, e.Duration.Microseconds()),
		Findings:  e.Decision.Findings,
		Trial:     e.Decision.Trial,
		Warnings:  e.Decision.Warnings,
		Actions:   e.Actions,
		Context:   &e.Context,
	}
}
