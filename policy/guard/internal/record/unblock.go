package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard/internal/judge"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// AllowOnce is the note of a decision that a one-time approval has lifted.
const AllowOnce = "allow-once"

// Unblocked applies a pause or a one-time approval to a decision, and says for the record when it did.
func (r *Recorder) Unblocked(result judge.Result, request policy.Request) (_ policy.Decision, note string) {
	if r.DryRun {
		return r.unblocked(result, request, unblock.Held)
	}
	return r.unblocked(result, request, unblock.Spend)
}

// Lifts reports whether a pause or a one-time approval would lift a deny. It spends no one-time approval.
func (r *Recorder) Lifts(result judge.Result, request policy.Request) bool {
	decision, _ := r.unblocked(result, request, unblock.Held)
	return decision.Verdict != policy.Deny
}

func (r *Recorder) unblocked(result judge.Result, request policy.Request, use func(home.Dir, unblock.Key) bool) (_ policy.Decision, note string) {
	decision, locked := result.Decision, result.Locked
	if until := unblock.PausedUntil(r.Home); !until.IsZero() {
		if locked == nil {
			return lifted(decision, policy.Defer, "paused", "The user has paused the guard until "+until.Local().Format(time.TimeOnly)+"."), "paused"
		}
		decision = *locked
	}
	// The runner has its own approvals for what happens in the browser.
	inBrowser := slices.ContainsFunc(request.Actions, func(a policy.Action) bool { return a.Kind == policy.KindBrowser })
	if !decision.Verdict.Stricter(policy.Defer) || locked != nil && !orgAsks(*locked) || inBrowser {
		return decision, ""
	}
	key := keyOf(request)
	if use(r.Home, key) {
		return lifted(decision, policy.Allow, "allow-once", "The user has passed this call once."), AllowOnce
	}
	decision.Code = key.Code()
	return decision, ""
}

// Approved allows a handed-over command that the person has approved as part of its call.
func Approved(decision policy.Decision) (_ policy.Decision, note string) {
	return lifted(decision, policy.Allow, "approved-call", "The user has approved the call that this command is part of."), "approved-call"
}

// orgAsks reports whether all that is locked is the org's wish for a person's yes. A one-time approval is such a yes,
// and the only one that an agent with no prompt of its own can get.
func orgAsks(locked policy.Decision) bool {
	return locked.Verdict == policy.Ask && !slices.ContainsFunc(locked.Findings, func(f policy.Finding) bool { return f.Layer != layer.Org })
}

// keyOf names one exact call in one folder and, for an agent that the runner drives, in one session.
func keyOf(request policy.Request) unblock.Key {
	return unblock.KeyOf(filepath.Clean(request.Cwd), request.Command, append([]policy.Action{}, request.Actions...), request.Input, request.Env["TTW_SESSION"])
}

// lifted gives a decision another verdict. The rules that were overridden stay in it, for the record.
func lifted(decision policy.Decision, verdict policy.Verdict, rule, reason string) policy.Decision {
	findings := []policy.Finding{{Rule: rule, Verdict: verdict, Reason: reason, Layer: layer.User}}
	for _, f := range decision.Findings {
		if f.Verdict.Stricter(policy.Defer) {
			f.Reason, f.Verdict, f.Hint = fmt.Sprintf("Overridden %s: %s", f.Verdict, f.Reason), verdict, ""
			findings = append(findings, f)
		}
	}
	decision.Verdict, decision.Findings, decision.Regrade, decision.RegradeIn = verdict, findings, "", ""
	return decision
}

// offerPass keeps what `ttw-guard allow-once` shows to the person.
func offerPass(dir home.Dir, entry audit.Entry) error {
	request := entry.Request
	block := unblock.Block{
		Key: keyOf(request), Cwd: request.Cwd,
		Decision: entry.Decision.ID, Session: request.Session, Tool: request.Tool,
	}
	lines := []string{request.Command}
	for _, a := range request.Actions {
		lines = append(lines, cmp.Or(a.Op, string(a.Kind))+" "+cmp.Or(a.Path, a.URL, a.Tool)+givenTo(a))
	}
	call := strings.TrimSpace(strings.Join(lines, "\n"))
	if block.Call = secrets.Text(entry.Mask(call)); block.Call != call {
		block.Call += entry.Mask(commandsIn(entry.Actions))
	}
	for _, f := range entry.Decision.Findings {
		reason := secrets.Text(fmt.Sprintf("%s [rule %s]", f.Reason, f.Rule))
		if f.Verdict.Stricter(policy.Defer) && !slices.Contains(block.Reasons, reason) {
			block.Reasons = append(block.Reasons, reason)
		}
	}
	return unblock.Offer(dir, block)
}

// givenTo shows the start of an action's arguments or content, since the one-time approval is for just those.
func givenTo(a policy.Action) string {
	const shown = 2000
	text := a.Content
	if len(a.Arguments) > 0 {
		arguments, _ := json.MarshalIndent(a.Arguments, "", "  ") // it came as JSON
		text = string(arguments)
	}
	if text == "" {
		return ""
	} else if len(text) > shown {
		text = fmt.Sprintf("%s\n[%d more bytes]", strings.ToValidUTF8(text[:shown], ""), len(text)-shown)
	}
	return "\n" + text
}

// commandsIn lists what a call runs, as a masked value may hold a command of its own.
func commandsIn(actions []policy.Action) string {
	var list strings.Builder
	for _, a := range actions {
		if len(a.Argv) > 0 {
			list.WriteString("\n# runs: " + strings.Join(secrets.Args(a.Argv), " "))
		}
	}
	return list.String()
}
