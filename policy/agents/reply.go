package agents

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/sandbox/standin"
)

const maxReasons = 5 // a long script may break dozens of rules

// Reply puts a decision in the agent's terms. An agent that cannot be made to
// prompt is blocked on an ask, and hears nothing of an allow.
func (c Call) Reply(d policy.Decision) hook.Reply {
	switch {
	case c.agent.prompt != nil && (d.Verdict == policy.Allow && c.mayAllow() || d.Verdict == policy.Ask):
		return c.answer(c.agent.prompt(d.Verdict, strings.TrimSpace("ttw: "+reasons(d))), d.Warnings)
	case d.Verdict == policy.Allow || d.Verdict == policy.Defer:
		return c.answer(fields{}, d.Warnings)
	case d.Verdict == policy.Ask && c.canAsk():
		return c.answer(c.agent.forcePrompt(strings.TrimSpace("ttw: "+reasons(d)+warnings(d.Warnings))), nil)
	}
	message := BlockMessage(d)
	reply := hook.Reply{Stderr: message + "\n", Exit: hook.ExitBlock}
	if c.agent.block != nil {
		reply.Stdout = encode(c.agent.block(message))
	}
	return reply
}

// mayAllow reports whether an allow should skip the agent's own permissions.
func (c Call) mayAllow() bool {
	return !c.Request.Unprompted && (c.agent.denies == nil || !c.agent.denies(c.Request.Env))
}

// CanWait reports whether the hook should wait for a person's approval: the agent cannot ask, and gives its hook the time.
func (c Call) CanWait() bool { return !c.canAsk() && c.Heard() }

func (c Call) canAsk() bool {
	return c.agent.prompt != nil || c.agent.forcePrompt != nil && c.Request.Env[standin.PromptsVariable] == promptsForced
}

// answer is a reply that blocks nothing, with warnings for the person.
func (c Call) answer(answer fields, problems []string) hook.Reply {
	reply := hook.Reply{Stderr: warnings(problems)}
	if c.agent.warn != nil && reply.Stderr != "" {
		maps.Copy(answer, c.agent.warn(strings.TrimSpace(reply.Stderr)))
	}
	if len(answer) > 0 {
		reply.Stdout = encode(answer)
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

// compact is JSON on one line, with sorted keys and no needless escapes.
func compact(value any) string { return strings.TrimSpace(encode(value)) }

// BlockMessage is read by the model first, and by the person through it.
func BlockMessage(d policy.Decision) string {
	message := hook.Blocked + ": "
	if d.Verdict == policy.Ask {
		message = hook.Blocked + " until the user approves: "
	}
	message += reasons(d)
	if d.Code != "" {
		message += fmt.Sprintf("To pass this exact call once, the user can run `ttw-guard allow-once %s` in their own terminal; then try it again.\n", d.Code)
	}
	if d.Regrade != "" {
		message += fmt.Sprintf("To override the rule, the user can add this line to %s: %s\n", cmp.Or(d.RegradeIn, "their policy.yaml"), d.Regrade)
	}
	return strings.TrimSpace(message + warnings(d.Warnings))
}

// reasons gives the findings that made the verdict, each with its rule and safer way.
func reasons(d policy.Decision) string {
	var lines []string
	for _, f := range d.Findings {
		if len(lines) == maxReasons || (len(lines) > 0 && d.Verdict.Stricter(f.Verdict)) {
			break
		}
		line := fmt.Sprintf("%s [rule %s]\n", f.Reason, f.Rule)
		if f.Flow != nil && f.Flow.Text != "" {
			line += fmt.Sprintf("The text: %q\n", f.Flow.Text)
		}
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

func warnings(problems []string) string {
	var b strings.Builder
	for _, warning := range problems {
		b.WriteString("ttw warning: " + warning + "\n")
	}
	return b.String()
}
