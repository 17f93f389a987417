package guard

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

func (m *machine) outcomes() (found []audit.Record) {
	m.t.Helper()
	m.check((&audit.Reader{Home: m.home}).Read(func(line audit.Line) error {
		if line.Event == audit.EventOutcome {
			found = append(found, line.Record)
		}
		return nil
	}))
	return found
}

func TestAnOutcomeJoinsItsDecisionOnce(t *testing.T) {
	m := newMachine(t)
	wrapper := m.request("pwd")
	wrapper.Session = "s"
	refused, hook := wrapper, wrapper
	refused.Call, hook.Call = "refused at the prompt", "run"
	m.Decide(t.Context(), refused)
	decision := m.Decide(t.Context(), hook)

	m.check(m.Started(t.Context(), wrapper))
	for _, outcome := range []policy.Outcome{{Request: wrapper, Exit: new(3), Hosts: []string{"b", "a", "b"}}, {Request: hook, Failed: true}} {
		_, err := m.Ended(t.Context(), outcome)
		m.check(err)
	}
	want := &audit.Outcome{Decision: decision.ID, Failed: true, Exit: new(3), Hosts: []string{"a", "b"}}
	if got := m.outcomes(); len(got) != 1 || got[0].Call != "run" || !cmp.Equal(got[0].Outcome, want) {
		t.Errorf("want one record with %+v, got %+v", want, got)
	}
}

func TestAnOutcomeWithNoKnownDecisionNamesItsCommand(t *testing.T) {
	m := newMachine(t)
	request := m.request("API_TOKEN=Wren4410xMedlar pwd")
	m.Decide(t.Context(), request)
	m.restart()
	_, err := m.Ended(t.Context(), policy.Outcome{Request: request})
	m.check(err)
	if got := m.outcomes(); len(got) != 1 || got[0].Command != "API_TOKEN=[REDACTED] pwd" || got[0].Outcome.Decision != "" {
		t.Errorf("got %+v", got)
	}
}
