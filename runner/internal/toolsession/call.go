package toolsession

import (
	"cmp"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/tools"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// maxTold bounds the rows that one call's page can add to a transcript.
const maxTold = 10

// Event reports a call's progress: at its start, when it waits for a person and when that is over, and at its end.
type Event struct {
	ID        int64 // the same for each event of a call
	Name      string
	Arguments json.RawMessage  // redacted; typed text shows once its field is known to hold no secret
	Decision  *policy.Decision // nil until the guard has decided
	Approval  approval.Outcome // empty if nobody was asked; one refusal outweighs the call's other answers
	Result    *tools.Result    // nil until the end
	Denied    bool             // at the end: by the policy or by the person
}

// call is one call in progress, and the [tools.Gate] before its actions.
// Two clients may share a session, so each call has its caller's settings.
type call struct {
	session  *Session
	settings wire.Settings
	prompt   approval.Prompt
	event    Event

	announced atomic.Pointer[string] // until the guard has heard of the call
	decisions sync.Map               // the latest of each verdict

	mu     sync.Mutex
	ended  bool            // a request that follows from it may be asked about later
	asking int             // its requests that wait for a person
	told   map[string]bool // the requests that policy has denied since its end
}

func (c *call) note(decision policy.Decision) { c.decisions.Store(decision.Verdict, &decision) }

func (c *call) waiting(decision policy.Decision, arguments json.RawMessage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		return
	}
	c.asking++
	event := c.event
	event.Decision, event.Approval = &decision, approval.Waiting
	if arguments != nil {
		event.Arguments = arguments
	}
	c.session.owner.Observe(event)
}

// answered reports how a wait has ended. After the call's end, the request is reported by itself.
func (c *call) answered(request approval.Request, decision policy.Decision, outcome approval.Outcome) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended {
		if about := request.Context; outcome != "" {
			c.session.owner.Late(about.Method+" "+cmp.Or(about.Destination, about.Site), decision, outcome)
		}
		return
	}
	if outcome != "" && !c.event.Approval.Refused() {
		c.event.Approval = outcome
	}
	c.asking--
	if c.asking == 0 {
		event := c.event
		event.Decision, event.Arguments = &decision, nil
		c.session.owner.Observe(event)
	}
}

// decided reports what policy denies after the call's end, but not each time that the page tries it.
func (c *call) decided(request policy.Request, decision policy.Decision) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.ended || decision.Verdict != policy.Deny || len(request.Actions) == 0 || len(c.told) >= maxTold {
		return
	}
	action := request.Actions[0]
	what := action.Method + " " + cmp.Or(action.Destination, action.Origin)
	if c.told == nil {
		c.told = map[string]bool{}
	}
	if !c.told[what] {
		c.told[what] = true
		c.session.owner.Late(what, decision, "")
	}
}

func (c *call) end(result tools.Result) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended = true
	event := c.event
	event.Arguments = result.Arguments
	deciding, _ := c.decisions.Load(result.Verdict)
	event.Decision, _ = deciding.(*policy.Decision)
	event.Result = &result
	event.Denied = result.IsError && (result.Verdict == policy.Deny || errors.Is(result.Err, errDenied))
	c.session.owner.Observe(event)
}

// scope says whose calls an answer that came late is good for. A conversation's is its own; any
// other agent may well repeat the call from a new process, and so in a new session in the same folder.
func (c *call) scope() string {
	if c.session.owner.Conversation {
		return c.session.id
	}
	return c.settings.Dir
}
