package guard

import (
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

func (m *machine) layers(request policy.Request) *layer.Stack {
	m.t.Helper()
	layers, err := m.sources.Load(m.t.Context(), request)
	m.check(err)
	return layers
}

func TestABranchIsProtectedOutsideTheSandbox(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: contained\nprotected: {branches: [main]}\nrules: {publish: off}")
	for command, want := range map[string]policy.Verdict{"git push": policy.Ask, "git push --force-with-lease": policy.Deny} {
		layers := m.layers(m.request(command))
		layers.Context.Box = policy.BoxInside
		result, err := m.judge(t.Context(), layers, &audit.Entry{Request: m.request(command)})
		if err != nil || !result.Leaves || result.Decision.Verdict != want {
			t.Errorf("%s: want %s outside the sandbox, got %+v, %v", command, want, result, err)
		}
	}
}
