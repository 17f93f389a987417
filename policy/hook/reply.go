package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

const (
	blocked    = "Blocked by ttw"
	exitBlock  = 2 // with a reason on standard error, this blocks in every agent
	maxReasons = 5 // a long script may break dozens of rules
)

// Reply is what the hook's process prints, and its exit code.
type Reply struct {
	Stdout string `json:"stdout,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	Exit   int    `json:"exit"`
}

// Refuse blocks a call that could not be judged, in a form that every agent obeys.
func Refuse(cause error) Reply { return Call{}.Reply(policy.Failure(cause)) }

// Reply puts a decision in the agent's terms. An agent that cannot be made to
// prompt is blocked on an ask, and hears nothing of an allow.
func (c Call) Reply(d policy.Decision) Reply {
	prompts := c.adapter != nil && c.adapter.prompt != nil
	if d.Verdict == policy.Allow || d.Verdict == policy.Defer || (d.Verdict == policy.Ask && prompts) {
		reply := Reply{Stderr: warnings(d)}
		answer := fields{}
		if prompts && d.Verdict != policy.Defer {
			answer = c.adapter.prompt(d.Verdict, strings.TrimSpace("ttw: "+reasons(d)))
		}
		if c.adapter != nil && c.adapter.warn != nil && reply.Stderr != "" {
			maps.Copy(answer, c.adapter.warn(strings.TrimSpace(reply.Stderr)))
		}
		if len(answer) > 0 {
			reply.Stdout = encode(answer)
		}
		return reply
	}
	message := blockMessage(d)
	reply := Reply{Stderr: message + "\n", Exit: exitBlock}
	if c.adapter != nil {
		reply.Stdout = encode(c.adapter.block(message))
	}
	return reply
}

func encode(reply any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(reply) // maps of strings always encode
	return b.String()
}

// blockMessage is read by the model first, and by the person through it.
func blockMessage(d policy.Decision) string {
	message := blocked + ": "
	if d.Verdict == policy.Ask {
		message = blocked + " until the user approves: "
	}
	message += reasons(d)
	if d.Code != "" {
		message += fmt.Sprintf("To pass this exact call once, the user can run `ttw-guard allow-once %s` in their own terminal; then try it again.\n", d.Code)
	}
	if d.Regrade != "" {
		message += fmt.Sprintf("To re-grade the rule, the user can add this line to %s: %s\n", cmp.Or(d.RegradeIn, "their policy.yaml"), d.Regrade)
	}
	return strings.TrimSpace(message + warnings(d))
}

// reasons gives the findings that made the verdict, each with its rule and safer way.
func reasons(d policy.Decision) string {
	var lines []string
	for _, f := range d.Findings {
		if len(lines) == maxReasons || (len(lines) > 0 && d.Verdict.Stricter(f.Verdict)) {
			break
		}
		line := fmt.Sprintf("%s [rule %s]\n", f.Reason, f.Rule)
		if f.Hint != "" && d.Verdict != policy.Allow {
			line += "Safer: " + f.Hint + "\n"
		}
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return fmt.Sprintf("the verdict is %q.\n", d.Verdict)
	}
	return strings.Join(lines, "")
}

func warnings(d policy.Decision) string {
	var b strings.Builder
	for _, warning := range d.Warnings {
		b.WriteString("ttw warning: " + warning + "\n")
	}
	return b.String()
}
