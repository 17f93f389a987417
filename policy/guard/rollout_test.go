package guard

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

func TestALayerInAuditModeChangesNoVerdict(t *testing.T) {
	m := newMachine(t)
	m.write("project/plans.db", "")
	m.write(".ttw/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("deny: [wipe]")}))
	m.check(m.Refresh(t.Context(), true))
	m.write(projectPolicy, "ask: [ship]")
	m.write(userPolicy, `
enforce: false
preset: edit
allow: [frob, wipe]
deny: [ls, ship]
secret_paths: ["*.db"]
rules: {wipe-work: off}
`)
	for command, want := range map[string][2]policy.Verdict{
		"ls":               {policy.Allow, policy.Deny},
		"cat plans.db":     {policy.Allow, policy.Deny},
		"frob":             {policy.Defer, policy.Allow},
		"mkdir out":        {policy.Defer, policy.Allow},
		"git reset --hard": {policy.Deny, policy.Defer},
		"ship":             {policy.Ask, policy.Deny},
	} {
		if d := m.want(want[0], command); d.Trial == nil || d.Trial.Verdict != want[1] || d.Trial.Revisions[User] == "" {
			t.Errorf("%s: the trial gave %+v, want %s", command, d.Trial, want[1])
		}
	}
	if d := m.want(policy.Deny, "wipe"); d.Trial != nil {
		t.Errorf("the org's deny would not change, but the trial gave %+v", d.Trial)
	}

	m.write(".ttw/policy/a.rego", "package ttw\n\ndeny contains \"no\" if to_number(input.program) > 1\n")
	m.wantWarning(m.want(policy.Allow, "pwd"), "would be denied")
}

func TestALayerInAuditModeIsJudgedWithItsOwnGrammars(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "enforce: false")
	m.write(".ttw/policy/programs/shipit/data.yaml", "commands: {status: read-only, release: publishes}")
	for command, want := range map[string]policy.Verdict{"shipit status": policy.Allow, "shipit release": policy.Ask} {
		if d := m.want(policy.Defer, command); d.Trial == nil || d.Trial.Verdict != want {
			t.Errorf("%s: the trial gave %+v, want %s", command, d.Trial, want)
		}
	}
}

func TestOneRuleInAuditModeLeavesTheOthersInForce(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("deny: [wipe, frob]\nrules: {deny-frob: audit}")}))
	m.check(m.Refresh(t.Context(), true))
	m.want(policy.Deny, "wipe")
	if d := m.want(policy.Defer, "frob"); d.Trial == nil || d.Trial.Verdict != policy.Deny {
		t.Errorf("the trial gave %+v", d.Trial)
	}
	var found []string
	reader := audit.Reader{Home: m.home, Filter: audit.Filter{Rule: "deny-frob"}}
	m.check(reader.Read(func(line audit.Line) error {
		found = append(found, line.Command)
		return nil
	}))
	if !slices.Equal(found, []string{"frob"}) {
		t.Errorf("the log has %q under the rule", found)
	}
}

func TestADraftOfTheOrgGetsWarnings(t *testing.T) {
	m := newMachine(t)
	draft := filepath.Dir(m.write("draft/policy.yaml", "rules: {elevat: deny}"))
	m.Guard = newGuard(m.home, Options{Draft: draft, DraftLayer: Org, DryRun: true}, m.system)
	m.wantWarning(m.want(policy.Allow, "ls"), `"elevate"`)
}

func TestALayersOwnDataMayBeCalledEnforce(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy/data.yaml", "enforce: {level: high}\ndeny: [frob]")
	m.want(policy.Deny, "frob")

	m = newMachine(t)
	m.write(".ttw/policy/data.yaml", "enforce: false\nwrite_paths: [\"build/*.o\"]\ndeny: [frob]")
	m.write(".ttw/policy/a.rego", "package ttw\n\nask contains \"mine\" if {\n\tdata.enforce == false\n\tinput.operands[0] in data.write_paths\n}\n")
	m.want(policy.Deny, "frob")
	m.want(policy.Ask, "ls 'build/*.o'")
}

func TestAPersonCanAnswerTheOrgsAsk(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/config.json", m.serveOrg(layer.Source{"policy.yaml": []byte("ask: [ship]\ndeny: [wipe]")}))
	m.check(m.Refresh(t.Context(), true))
	m.allowOnce(m.want(policy.Ask, "ship").Code)
	unattended := m.request("ship")
	unattended.Mode = policy.FullAuto
	m.wantOf(unattended, policy.Deny)
	m.want(policy.Allow, "ship")
	m.want(policy.Ask, "ship")
	for _, command := range []string{"ship; wipe", "ship; ttw-guard pause 1h"} {
		if d := m.want(policy.Deny, command); d.Code != "" {
			t.Errorf("%s has a code", command)
		}
	}
}

func TestRegoThatReadsNoFieldIsNamed(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy/a.rego", `package ttw

deny contains "a" if input.program == "frob"
deny contains "b" if input.programm == "twiddle"
deny contains "c" if input.context.sites.denied
deny contains "d" if input.argv == "rm"
`)
	d := m.want(policy.Deny, "frob")
	m.wantWarning(d, "a.rego:4: this condition cannot hold as meant: input.programm is never set")
	m.wantWarning(d, `"program"`)
	m.wantWarning(d, "a.rego:5:")
	m.wantWarning(d, "a.rego:6:")
	if len(d.Warnings) != 3 {
		t.Errorf("want three warnings, got %q", d.Warnings)
	}
}

func TestALayersOwnRegoKeepsItsNames(t *testing.T) {
	for _, rule := range []string{
		`limits := {"files": 10}`, `entries := ["a"]`, `_blocks := 1`, `_candidates := 1`, `_listed := 1`, `_lapsed := 1`, `_is_tool := 1`,
	} {
		m := newMachine(t)
		m.write(userPolicy, "deny: [frob]")
		m.write(".ttw/policy/a.rego", "package ttw\n\n"+rule+"\n")
		m.want(policy.Deny, "frob")
	}
}
