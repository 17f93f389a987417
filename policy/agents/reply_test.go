package agents_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

func reply(agent string, d policy.Decision) hook.Reply {
	call, _ := agents.Parse(agent, nil, policy.Request{})
	return call.Reply(d)
}

func decision(verdict policy.Verdict) policy.Decision {
	finding := policy.Finding{Rule: "git-discard", Verdict: verdict, Reason: `It drops "a" & b.`, Hint: "Use git stash."}
	return policy.Decision{
		Verdict: verdict, Code: "K7-Q2", Regrade: "rules: {git-discard: defer}",
		Findings: []policy.Finding{finding, finding, {Rule: "reads", Verdict: policy.Allow, Reason: "It only reads."}},
	}
}

func TestBlocksInEachDialect(t *testing.T) {
	const message = `Blocked by ttw: It drops "a" & b. [rule git-discard]
Safer: Use git stash.
To pass this exact call once, the user can run ` + "`ttw-guard allow-once K7-Q2`" + ` in their own terminal; then try it again.
To override the rule, the user can add this line to their policy.yaml: rules: {git-discard: defer}`
	quoted, _ := json.Marshal(message)
	const preToolUse = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":MESSAGE}}`
	for agent, form := range map[string]string{
		"claude":   preToolUse,
		"codex":    preToolUse,
		"gemini":   `{"decision":"deny","reason":MESSAGE}`,
		"autohand": `{"decision":"deny","reason":MESSAGE}`,
		"copilot":  `{"permissionDecision":"deny","permissionDecisionReason":MESSAGE}`,
		"cursor":   `{"agent_message":MESSAGE,"permission":"deny","user_message":MESSAGE}`,
	} {
		stdout := strings.ReplaceAll(form, "MESSAGE", strings.ReplaceAll(string(quoted), `\u0026`, "&")) + "\n"
		want := hook.Reply{Stdout: stdout, Stderr: message + "\n", Exit: 2}
		if got := reply(agent, decision(policy.Deny)); got != want {
			t.Errorf("%s\ngot  %+v\nwant %+v", agent, got, want)
		}
	}
}

func TestOnlyAgentsThatPromptAreToldToAllowOrAsk(t *testing.T) {
	for _, agent := range agents.Agents() {
		allow, ask := reply(agent, decision(policy.Allow)), reply(agent, decision(policy.Ask))
		ok := allow == hook.Reply{} && ask.Exit == 2 && strings.Contains(ask.Stderr, "allow-once K7-Q2")
		if agent == "claude" || agent == "copilot" {
			ok = allow.Exit == 0 && strings.Contains(allow.Stdout, `"permissionDecision":"allow"`) &&
				ask.Exit == 0 && strings.Contains(ask.Stdout, `"permissionDecision":"ask"`) && strings.Contains(ask.Stdout, "git-discard")
		}
		if !ok {
			t.Errorf("%s: allow gave %+v, ask gave %+v", agent, allow, ask)
		}
		if got := reply(agent, decision(policy.Defer)); got != (hook.Reply{}) {
			t.Errorf("%s: defer gave %+v", agent, got)
		}
	}
}

func TestWarningsAreShownWithEveryVerdict(t *testing.T) {
	for _, verdict := range []policy.Verdict{policy.Allow, policy.Defer, policy.Ask, policy.Deny} {
		d := decision(verdict)
		d.Warnings = []string{"policy.yaml:3: broken"}
		if got := reply("claude", d); !strings.Contains(got.Stdout, "policy.yaml:3") || !strings.Contains(got.Stderr, "policy.yaml:3") {
			t.Errorf("%s gave %+v", verdict, got)
		}
	}
}

func TestAMaskedOutputIsNoLongerThanGeminisOwn(t *testing.T) {
	for tool, cut := range map[string]bool{"run_shell_command": true, "read_file": false} {
		payload := `{"tool_name": "` + tool + `", "tool_input": {"command": "make", "file_path": "log"}, "tool_response": {"llmContent": "secret"}}`
		call, err := agents.ParseEvent(hook.After, policy.Request{Agent: "gemini"}, []byte(payload))
		if err != nil {
			t.Fatal(err)
		}
		got := call.Masked(policy.Ending{Output: []string{"first" + strings.Repeat("é", 50_000) + "last"}}).Stdout
		if (len(got) < 41_000) != cut || !strings.Contains(got, "firsté") || !strings.Contains(got, "élast") {
			t.Errorf("%s gave %d bytes: %.200s", tool, len(got), got)
		}
	}
}
