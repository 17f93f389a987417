// Package hook holds what a hook's own process needs, whichever agent starts it.
// Every tool call pays for what this package imports.
package hook

import (
	"fmt"
	"time"

	"github.com/terminal-to-web/ttw/policy"
)

const (
	// MaxPayload is the size in bytes of the largest payload that is read.
	// A payload holds the whole of a file that the agent is about to write.
	MaxPayload = 16 << 20

	// Blocked starts the message of a block.
	Blocked = "Blocked by ttw"

	// ExitBlock blocks a call in every agent, with a reason on standard error.
	ExitBlock = 2
)

// Event is the moment for which an agent runs the hook. The zero value is that
// of an entry which names none: it is before a call, and no other hook goes with it.
type Event string

// The events, as --event names them.
const (
	Before Event = "before" // a tool call
	After  Event = "after"  // a tool call, also one that failed
	Prompt Event = "prompt"
	Stop   Event = "stop" // the end of a turn
)

// Decides reports whether the hook is asked for a verdict on a tool call.
func (e Event) Decides() bool { return e == "" || e == Before }

// Reply is what the hook's process prints, and its exit code.
type Reply struct {
	Stdout string `json:"stdout,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	Exit   int    `json:"exit"`
}

// Refuse blocks a call that could not be judged, in a form that every agent obeys.
func Refuse(cause error) Reply {
	f := policy.Failure(cause).Findings[0]
	return Reply{Stderr: fmt.Sprintf("%s: %s [rule %s]\nSafer: %s\n", Blocked, f.Reason, f.Rule, f.Hint), Exit: ExitBlock}
}

// Answer is a reply whose record is still to be written. Only the hook's own
// process knows which reply the agent gets, as the service may freeze or die at
// any point and another decider take over. So that process writes the record.
type Answer struct {
	Reply      Reply
	Unrecorded Reply     // the reply if the record cannot be written
	Record     string    // a line for the audit log; empty when there is none to write
	Time       time.Time // of the record
	Export     bool      // a copy goes to the outbox, for the collector
	Approval   string    // the code of a one-time approval, if the hook may wait for a person to give it
}
