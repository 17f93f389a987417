package session

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/hook"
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
	if err := s.audit.Skip(); err != nil {
		t.Fatal(err)
	}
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
	if request, decision, _ := h.question(agent.Call{ID: "early"}); request.Context.Rule != "risky" || decision != "for-early" {
		t.Errorf("the question is %+v, about the decision %q", request.Context, decision)
	}
}

func TestReadBlockReadsWhatTheHookWrites(t *testing.T) {
	call, err := hook.Parse("claude", []byte(`{"hook_event_name":"PreToolUse","cwd":"/","tool_name":"Bash","tool_input":{"command":"x"}}`), policy.Request{})
	if err != nil {
		t.Fatal(err)
	}
	finding := policy.Finding{Rule: "a-rule", Reason: "It [would] hurt.", Hint: "Do less."}
	reply := call.Reply(policy.Decision{Verdict: policy.Deny, Code: "K7QF2M", Findings: []policy.Finding{finding}})
	message := reply.Stderr
	if _, rest, ok := strings.Cut(reply.Stdout, `"permissionDecisionReason":`); ok {
		_, _ = fmt.Sscanf(rest, "%q", &message)
	}
	if got, ours := readBlock(message); !ours || got.Code != "K7QF2M" || got.Findings[0] != finding {
		t.Errorf("%q was read as %+v", message, got)
	}
}
