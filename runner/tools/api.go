// Package tools holds the browser_* tools. Each is declared once, and every
// call takes one path: validate, resolve the target, ask the guard, get
// approval, check the target again, act, report what changed, redact, cap.
package tools

import (
	"context"
	"encoding/json"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// Declaration is what a model is told about a tool.
type Declaration struct {
	Name        string
	Description string
	Schema      json.RawMessage // of the arguments
	Kind        Kind
}

// Kind is the most that a tool does, in the words of [policy.Action.Act]. The
// guard is told what each call really is: a click may be a submit.
type Kind string

// The kinds of tool.
const (
	KindList     Kind = "list"
	KindRead     Kind = "read"
	KindAct      Kind = "act"
	KindNavigate Kind = "navigate"
	KindSubmit   Kind = "submit"
	KindReset    Kind = "reset"
	KindUpload   Kind = "upload"
	KindDialog   Kind = "dialog"
	KindEvaluate Kind = "evaluate"
	KindMock     Kind = "mock"
	KindSend     Kind = "send" // no tool is of this kind: it is a request that follows from one
)

// ReadOnly reports whether tools of this kind leave the page as it is.
func (k Kind) ReadOnly() bool { return k == KindList || k == KindRead }

// Gate stands before every action of one session.
type Gate interface {
	// Decide asks the guard. The request has Tool and Actions; the gate adds the
	// session's agent, folder, mode and environment. A failure is a deny. One call
	// may ask several times: for each frame, listed tab and redirect.
	Decide(ctx context.Context, request policy.Request) policy.Decision
	// Read adds to the session's history, and returns the reading's output with known secrets masked.
	Read(ctx context.Context, reading policy.Reading) (string, error)
	// Approve settles a defer or an ask, and returns nil if the call may go on: at once
	// for a defer in full-auto or on a site granted for the session, else when a person
	// says yes. The error is shown to the model. No deadline of the call runs meanwhile.
	// Both methods may be called for a send after the call has ended.
	Approve(ctx context.Context, question Question) error
	// Granted reports whether Approve would return nil without asking.
	Granted(question Question) bool
}

// Reload is the error of a denial with which the person has asked to reload the page.
type Reload struct{ Denial error }

func (r Reload) Error() string { return r.Denial.Error() }

// Question is what a person is asked. It holds no secrets.
type Question struct {
	Decision    policy.Decision
	Tool        string
	Kind        Kind            // what this call really is; ReadOnly tells a reading grant from an acting one
	Site        string          // the origin that a grant would cover; for a navigation, the destination's
	Element     string          // role and name, an address or file names; may be empty
	Destination string          // where a form or link leads; may be empty
	Reason      string          // of the deciding rule
	Arguments   json.RawMessage // redacted
	Key         string          // equal for the same call on the same target, for a grant by code
	Method      string          // of a submit or a send

	// Of sends.
	Requests   []string          // what a grant would cover, as lines of requests.allow
	Operations []string          // the same, with each message's operation in place of its connection; nil if one names none
	With       []policy.Decision // of the others that share the card
	Reloadable bool              // the page may hold the change after a denial

	// Preview reads from the page what a person needs to see. Call it once, and only before asking one.
	Preview func() Preview
}

// Preview is the part of a question that costs a look at the page. Only secrets are masked.
type Preview struct {
	Page        string          // its title and address; empty if the call is not on a page
	Destination string          // as in the question, but with no query if that is among the values
	Values      []Value         // what a submit or a request sends
	Arguments   json.RawMessage // with the text that goes into fields that are not secret
}

// Value is one value of a form or a request.
type Value struct {
	Name, Text string
	Folded     bool // it is out of sight at first
	Request    bool // it is the method and address of a further request, whose values follow
}

// Options sets up a [Session].
type Options struct {
	Name string // titles the group of the tabs that the session opens
	Dir  string // where relative upload paths start
	Gate Gate
	// Browser is asked on every call, so that a reconnected browser is picked up. Its error is shown to the model.
	Browser func(context.Context) (*browser.Browser, error)
	// V2 is asked on every call, after Browser, whether the V2 tools are on.
	V2 func() bool
	// Typed, if set, keeps the secrets that the session types, for longer than the session lives.
	Typed *secrets.Memory
	// Moved, if set, hears which tab the session works in now; zero means none.
	Moved func(browser.TabID)
}

// Result is the outcome of a call, redacted and capped.
type Result struct {
	Text    string // always set
	Image   []byte // a screenshot, or nil
	MIME    string // of Image
	IsError bool
	Err     error `json:"-"` // why the call failed, for [errors.Is]; not redacted

	// For timelines.
	Arguments json.RawMessage // redacted
	Verdict   policy.Verdict  // empty if the call failed before the guard was asked
	Rule      string
}
