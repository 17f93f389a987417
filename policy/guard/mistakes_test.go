package guard

import (
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
)

func TestAProjectThatUsesUpTheTimeLocksNobodyOut(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "allow: [mkdir]")
	m.write("project/.ttw/policy/a.rego", `package ttw
deny contains {"rule": "r"} if { some a in numbers.range(1, 50000); some b in numbers.range(1, 50000); a + b < 0 }`)
	m.wantWarning(m.want(policy.Defer, "mkdir new"), "stopped in the project policy")
}

func TestADataFileIsReadAsAPolicyYAMLIs(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy/data.yaml", "deny: [frob  push]")
	if d := m.want(policy.Deny, "frob push"); d.RegradeIn != m.home.Path("policy", "policy.yaml") {
		t.Errorf("the line belongs in %q", d.RegradeIn)
	}
}

func TestAPassShowsACommandInsideAMaskedValue(t *testing.T) {
	m := newMachine(t)
	block, err := unblock.Find(m.home, m.want(policy.Deny, `A_TOKEN="hunter2$(git reset --hard)" frob`).Code)
	if err != nil || !strings.Contains(block.Call, "git reset --hard") || strings.Contains(block.Call, "hunter2") {
		t.Errorf("got %q, %v", block.Call, err)
	}
}

func TestAFailedFetchShowsNoCredential(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/config.json", `{"org": {"url": "http://ada:pw@127.0.0.1:1/b?x=hunter2", "publicKey": "-----BEGIN"}}`)
	if reason := m.wantOf(m.request("ls"), policy.Deny).Findings[0].Reason; strings.Contains(reason, "hunter2") || !strings.Contains(reason, "request failed") {
		t.Error(reason)
	}
}

func TestARuleMayGiveJustAMessage(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy/a.rego", `package ttw
deny contains "No wiping." if input.program == "wipe"
deny contains 1 if input.program == "odd"`)
	if d := m.want(policy.Deny, "wipe"); d.Findings[0].Reason != "No wiping." {
		t.Errorf("got %+v", d)
	}
	m.wantFailure(m.request("odd"), "the user policy failed")
}
