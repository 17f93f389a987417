package policy

// Decision is the guard's answer to a request, with its causes.
type Decision struct {
	Verdict   Verdict           `json:"verdict"`
	Findings  []Finding         `json:"findings"`  // strictest first
	Revisions map[string]string `json:"revisions"` // by layer: builtin, org, user, project
	ID        string            `json:"id"`        // names the audit record

	Unjudged []Position `json:"unjudged,omitempty"` // of a defer: the parts of the command that no rule speaks of
	Trial    *Trial     `json:"trial,omitempty"`

	Code      string   `json:"code,omitempty"`       // for `ttw-guard allow-once`; empty when that cannot lift the block
	Regrade   string   `json:"regrade,omitempty"`    // the policy.yaml line that would override the deciding rule
	RegradeIn string   `json:"regrade_in,omitempty"` // the file for that line
	Warnings  []string `json:"warnings,omitempty"`   // problems that the user should fix, such as a broken policy edit
}

// Trial is the other verdict that a call would have had, if the layers with `enforce: false` and the rules graded audit were in force.
type Trial struct {
	Verdict   Verdict           `json:"verdict"`
	Findings  []Finding         `json:"findings"`
	Revisions map[string]string `json:"revisions"`
}

// Finding is what one rule says about one action.
type Finding struct {
	Rule     string    `json:"rule"`
	Verdict  Verdict   `json:"verdict"`
	Reason   string    `json:"reason"`
	Hint     string    `json:"hint"`     // a safer way
	Position *Position `json:"position"` // nil when the action has no shell text

	Layer      string  `json:"layer,omitempty"`
	Source     *Source `json:"source,omitempty"`     // the line inside the script or task at Position
	Flow       *Flow   `json:"flow,omitempty"`       // what it objects to, if that is text on its way elsewhere
	Unattended Verdict `json:"unattended,omitempty"` // what an ask becomes in full-auto; empty means deny
}

// Position is a span of a request's shell text.
type Position struct {
	Start  int `json:"start"` // byte offsets; End is exclusive
	End    int `json:"end"`
	Line   int `json:"line"` // of Start, from 1
	Column int `json:"column"`
}

// Failure is the decision for a request that could not be judged: a deny that names the cause.
func Failure(cause error) Decision {
	return Decision{
		Verdict:   Deny,
		Revisions: map[string]string{},
		Findings: []Finding{{
			Rule:    "guard-failure",
			Verdict: Deny,
			Reason:  cause.Error(),
			Hint:    "Tell the user; `ttw-guard status` shows the state of the guard.",
		}},
	}
}
