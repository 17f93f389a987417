// Package approval holds the requests that wait for a person's answer, and the
// site grants that their answers leave behind.
package approval

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/terminal"
)

// Choice is what a person can answer.
type Choice string

// The choices.
const (
	Once        Choice = "once"
	Session     Choice = "session"     // this site, or the operation of a send, until the session ends
	Operation   Choice = "operation"   // the operation of a WebSocket message, where Session is for its whole connection
	Always      Choice = "always"      // the same, written to the user's policy
	Development Choice = "development" // a loopback site, where submits and dialogs need no approval either
	Browse      Choice = "browse"      // this site becomes read-only, in the user's policy
	Reload      Choice = "reload"      // deny, and reload the page so that it drops the change
	Deny        Choice = "deny"
)

// Denies reports whether the choice stops the call.
func (c Choice) Denies() bool { return c == Deny || c == Reload }

// Option is a choice as a view shows it.
type Option struct {
	ID    Choice `json:"id"`
	Label string `json:"label"`

	Description string `json:"description,omitempty"` // of an answer to a question
}

var (
	allowOnce = Option{ID: Once, Label: "Allow once"}
	deny      = Option{ID: Deny, Label: "Deny"}
)

// Request is a question for the person. All of its text may come from a page
// or a model, so a view must show it as text.
type Request struct {
	ID          string    `json:"requestId"` // set by the queue; also the code for `runner approve`
	Session     string    `json:"sessionId"`
	Tool        string    `json:"tool"`
	Description string    `json:"description"`
	Context     Details   `json:"context"`
	Values      []Value   `json:"values,omitempty"` // what a submit or a request sends
	Options     []Option  `json:"options"`          // empty means once and deny
	Time        time.Time `json:"timestamp"`

	Diff string `json:"diff,omitempty"` // of an edit, in unified form; it says what Context.Input does
	// Select marks a question of the agent's, whose options are its answers. Once, with a text, is any other answer.
	Select string `json:"select,omitempty"`

	// Call is equal for calls that are the same. With it, a request that gets no
	// answer can be approved later, for the next such call.
	Call string `json:"-"`
	// Timeout, if set, replaces the usual wait for an answer.
	Timeout time.Duration `json:"-"`
	// Apply, if set, carries out an answer. When it fails, the request stays open.
	Apply func(Answer) error `json:"-"`
}

// The values of [Request.Select].
const (
	SelectOne  = "one"
	SelectMany = "many"
)

// Details says where a call would act and why it needs approval.
type Details struct {
	Site        string `json:"site,omitempty"`
	Page        string `json:"page,omitempty"`   // its title and address
	Method      string `json:"method,omitempty"` // of the request to Destination
	Element     string `json:"element,omitempty"`
	Destination string `json:"destination,omitempty"`
	Input       string `json:"input,omitempty"` // the call's arguments, redacted
	Rule        string `json:"rule,omitempty"`
	Reason      string `json:"reason,omitempty"`
}

// Value is one value of a form or a request, masked if it is a secret. A body that has no parts has no name.
type Value struct {
	Name    string `json:"name"`
	Text    string `json:"value"`
	Folded  bool   `json:"folded,omitempty"`  // it is part of a large body, and may be out of sight at first
	Request bool   `json:"request,omitempty"` // it is the method and address of a further request, whose values follow
}

func (v Value) String() string {
	if v.Name == "" {
		return v.Text
	}
	return v.Name + " = " + v.Text
}

// Answer is a choice and where it was made: panel, repl, rpc, elicitation or terminal.
type Answer struct {
	Choice Choice `json:"choice"`
	Via    string `json:"via"`
	Text   string `json:"text,omitempty"` // see [Request.Select]
}

// Fact is one row of a request as a terminal shows it.
type Fact struct{ Label, Text string }

// Facts lists what is known of the request, in the order to show it.
func (r Request) Facts() []Fact {
	c := r.Context
	facts := []Fact{{"Tool", r.Tool}, {"Site", c.Site}, {"Page", c.Page}, {"Element", c.Element}, {"Goes to", strings.TrimSpace(c.Method + " " + c.Destination)}}
	for _, value := range r.Values {
		switch {
		case value.Request:
			facts = append(facts, Fact{"And to", value.Text})
		case !value.Folded:
			facts = append(facts, Fact{"Sends", value.String()})
		}
	}
	facts = append(facts, Fact{"The rest", r.FoldedValues()})
	facts = append(facts, Fact{"Input", c.Input}, Fact{"Why", c.Reason}, Fact{"Rule", c.Rule})
	return slices.DeleteFunc(facts, func(fact Fact) bool { return fact.Text == "" })
}

// FoldedValues gives the values that are out of sight at first, on one line.
func (r Request) FoldedValues() string {
	var folded []string
	for _, value := range r.Values {
		if value.Folded {
			folded = append(folded, value.String())
		}
	}
	return strings.Join(folded, ", ")
}

// Summary describes the request in a few lines that are safe to print on a terminal.
func (r Request) Summary() string {
	lines := []string{terminal.Inert(r.Description)}
	for _, fact := range r.Facts() {
		lines = append(lines, fmt.Sprintf("  %-8s %s", fact.Label+":", terminal.Inert(fact.Text)))
	}
	return strings.Join(lines, "\n")
}

func (r Request) offers(choice Choice) bool {
	return r.Select != "" && choice == Once || slices.ContainsFunc(r.Options, func(option Option) bool { return option.ID == choice })
}

func (r Request) choices() string {
	names := make([]string, len(r.Options))
	for i, option := range r.Options {
		names[i] = string(option.ID)
	}
	return strings.Join(names, ", ")
}
