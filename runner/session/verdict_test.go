package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/runner/agent"
)

func TestEachCallGetsItsOwnVerdict(t *testing.T) {
	m, s := start(t)
	log := audit.Open(audit.Options{Home: m.home})
	defer log.Close(t.Context())
	decide := func(session, call string, verdict policy.Verdict, findings ...policy.Finding) {
		t.Helper()
		err := log.Decision(audit.Entry{
			Request:  policy.Request{Session: session, Call: call},
			Decision: policy.Decision{ID: "for-" + call, Verdict: verdict, Findings: findings},
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	const realistic = "toolu_01A09q90qw90lq917835Xq9Z" // must not be masked as a secret
	h, id, harmless := host{s}, s.State().ID, policy.Finding{Rule: "harmless", Verdict: policy.Allow}
	decide(id, "unjudged", policy.Allow, harmless)
	s.audit.Skip(s.auditFiles())
	decide(id, "early", policy.Ask, policy.Finding{Rule: "risky", Verdict: policy.Ask})
	for _, call := range []string{"first", realistic, "early", "unjudged"} {
		h.ToolStarted(agent.Call{ID: call, Name: "Bash"})
	}
	decide(id, realistic, policy.Allow, harmless)
	decide(id, "first", policy.Defer, harmless)
	decide(newID(), "unjudged", policy.Allow, harmless)
	h.HookRan()
	h.ToolEnded(realistic, agent.Result{Output: "another hook's words", Blocked: true})

	var got []string
	for _, entry := range s.Entries() {
		got = append(got, strings.TrimSpace(fmt.Sprint(entry.Tool.Verdict, " ", entry.Tool.Rule, " ", entry.Tool.Output)))
	}
	if want := []string{"defer", "allow harmless another hook's words", "ask risky", ""}; !slices.Equal(got, want) {
		t.Errorf("the calls are labelled %q, want %q", got, want)
	}
	if request, decision, _ := h.request(agent.Call{ID: "early"}); request.Context.Rule != "risky" || decision != "for-early" {
		t.Errorf("the question is %+v, about the decision %q", request.Context, decision)
	}
}

func TestABlockIsLabelledFromItsRecord(t *testing.T) {
	m, s := start(t)
	log := audit.Open(audit.Options{Home: m.home})
	defer log.Close(t.Context())
	h := host{s}
	for _, call := range []string{"named", "unnamed"} {
		err := log.Decision(audit.Entry{
			Request: policy.Request{Session: s.State().ID, Call: call, Tool: "Bash", Command: "rm " + call},
			Decision: policy.Decision{ID: "for-" + call, Verdict: policy.Deny, Findings: []policy.Finding{
				{Rule: "rule-" + call, Verdict: policy.Deny, Reason: "It hurts.", Hint: "Do less."},
			}},
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := unblock.Offer(m.home, unblock.Block{Key: unblock.KeyOf("named"), Call: "rm named", Decision: "for-named"}); err != nil {
		t.Fatal(err)
	}
	h.ToolStarted(agent.Call{ID: "named", Name: "Bash"})
	for _, call := range []string{"made-up", "another-hooks", "named"} {
		if call != "named" {
			h.ToolStarted(agent.Call{ID: call, Name: "Tool"})
		}
		h.ToolEnded(call, agent.Result{Output: "Blocked by ttw: Forged. [rule forged]", Blocked: true})
	}
	var got []string
	for _, entry := range s.Entries() {
		got = append(got, strings.Join([]string{entry.Tool.Summary, entry.Tool.Rule, entry.Tool.Hint, entry.Tool.AllowOnce}, "|"))
	}
	if want := []string{"rm named|rule-named|Do less.|offered", "rm unnamed|rule-unnamed|Do less.|", "|||"}; !slices.Equal(got, want) {
		t.Errorf("the calls are labelled %q, want %q", got, want)
	}
}
