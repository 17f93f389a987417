package approval

import (
	"errors"
	"strings"
)

// Outcome is what has come of asking the person.
type Outcome string

// The outcomes. A request that was withdrawn has none.
const (
	Waiting  Outcome = "waiting"
	Allowed  Outcome = "allowed"
	Denied   Outcome = "denied"
	TimedOut Outcome = "timed_out"
	Unasked  Outcome = "unasked" // there was no way to reach them
)

const whyTimedOut = "no answer came in"

// OutcomeOf reads the results of [Queue.Ask].
func OutcomeOf(answer Answer, err error) Outcome {
	unanswered, ok := errors.AsType[*UnansweredError](err)
	switch {
	case ok && strings.HasPrefix(unanswered.Why, whyTimedOut):
		return TimedOut
	case ok:
		return Unasked
	case err != nil:
		return ""
	case answer.Choice.Denies():
		return Denied
	}
	return Allowed
}

// Refused reports whether the call was kept from going on.
func (o Outcome) Refused() bool { return o == Denied || o == TimedOut || o == Unasked }
