package audit

import "github.com/terminal-to-web/ttw/policy"

// maxChanged bounds the files that an outcome names. Undo lists them all.
const maxChanged = 100

// Outcome is what came of a call.
type Outcome struct {
	Decision string   `json:"decision,omitempty"` // the ID of its record; empty when the guard does not know it
	Approved bool     `json:"approved,omitempty"` // it was an ask, so a person let it run at the agent's own prompt
	Failed   bool     `json:"failed,omitempty"`
	Exit     *int     `json:"exit,omitempty"`
	Changed  []string `json:"changed,omitempty"`
	More     int      `json:"more_changed,omitempty"` // files that Changed leaves out
	Hosts    []string `json:"hosts,omitempty"`
}

// Outcome records the end of a call. Where no decision names the call, the record has the start of its command.
func (l *Log) Outcome(request policy.Request, actions []policy.Action, outcome Outcome) error {
	if len(outcome.Changed) > maxChanged {
		outcome.Changed, outcome.More = outcome.Changed[:maxChanged], len(outcome.Changed)-maxChanged
	}
	r := Record{Event: EventOutcome, Agent: request.Agent, Session: request.Session, Tool: request.Tool, Call: request.Call, Outcome: &outcome}
	if outcome.Decision == "" {
		r.Command, r.Cwd = Shown(request, actions, nil), request.Cwd
	}
	return l.write(r)
}
