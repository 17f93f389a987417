package guard

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
)

type object = map[string]any

// use is the request that a hook makes for a call of an agent's tool.
func (m *machine) use(agent, tool string, input object) policy.Request {
	m.t.Helper()
	payload, err := json.Marshal(object{"tool_name": tool, "tool_input": input})
	m.check(err)
	call, err := agents.Parse(agent, payload, m.request(""))
	m.check(err)
	return call.Request
}

func (m *machine) denyIf(condition string) {
	m.write(".ttw/policy/a.rego", "package ttw\n\ndeny contains \"No.\" if { "+condition+" }")
}

func TestAPassIsForExactlyTheseArgumentsAndThisContent(t *testing.T) {
	m := newMachine(t)
	m.denyIf("true")
	patch := func(line string) object { return object{"command": "*** Update File: a\n-" + line + "\n+shown"} }
	for _, test := range []struct {
		agent, tool   string
		passed, other object
	}{
		{"claude", "mcp__db__query", object{"sql": "select shown"}, object{"sql": "drop table t"}},
		{"claude", "Write", object{"file_path": "a", "content": "shown"}, object{"file_path": "a", "content": "other"}},
		{"claude", "Edit", object{"file_path": "a", "old_string": "x", "new_string": "shown"}, object{"file_path": "a", "old_string": "y", "new_string": "shown"}},
		{"codex", "apply_patch", patch("x"), patch("y")},
	} {
		passed := m.use(test.agent, test.tool, test.passed)
		code := m.wantOf(passed, policy.Deny).Code
		if block, err := unblock.Find(m.home, code); err != nil || !strings.Contains(block.Call, "shown") {
			t.Errorf("%s: the person is shown %q, %v", test.tool, block.Call, err)
		}
		m.allowOnce(code)
		m.wantOf(m.use(test.agent, test.tool, test.other), policy.Deny)
		m.wantOf(passed, policy.Allow)
	}
}

func TestARuleSeesArgumentsAndContent(t *testing.T) {
	m := newMachine(t)
	m.denyIf("input.arguments.to[0].amount > 9.5")
	m.wantOf(m.use("claude", "mcp__bank__pay", object{"to": []any{object{"amount": 9.75}}}), policy.Deny)
	m.wantOf(m.use("claude", "mcp__bank__pay", object{"to": []any{object{"amount": 9, "note": nil}}}), policy.Defer)

	m.write(userPolicy, "preset: edit")
	m.denyIf(`contains(input.content, "verify=False"); endswith(input.path, ".py")`)
	for text, verdict := range map[string]policy.Verdict{
		"verify=False": policy.Deny, "verify=True": policy.Allow, strings.Repeat(" ", 1<<20) + "verify=False": policy.Defer,
	} {
		for _, request := range []policy.Request{
			m.use("claude", "Write", object{"file_path": "a.py", "content": text}),
			m.use("claude", "MultiEdit", object{"file_path": "a.py", "edits": []any{object{"old_string": "verify=False", "new_string": text}}}),
			m.use("codex", "apply_patch", object{"command": "*** Add File: a.md\n+verify=False\n*** Add File: a.py\n+" + text}),
		} {
			if d := m.Decide(t.Context(), request); d.Verdict != verdict {
				t.Errorf("%s of %.20q: %+v", request.Tool, text, d)
			}
		}
	}
}

func TestARuleSeesTheAgentAndTheSubagent(t *testing.T) {
	m := newMachine(t)
	m.denyIf(`input.context.agent == "claude"; input.context.subagent == "Explore"`)
	for fields, verdict := range map[string]policy.Verdict{
		`"agent_id": "a", "agent_type": "Explore"`: policy.Deny,
		`"agent_id": "a", "agent_type": "Plan"`:    policy.Allow,
		`"agent_type": "Explore"`:                  policy.Allow,
	} {
		call, err := agents.Parse("claude", []byte(`{"tool_name": "Bash", "tool_input": {"command": "ls"}, `+fields+`}`), m.request(""))
		m.check(err)
		m.wantOf(call.Request, verdict)
	}
}
