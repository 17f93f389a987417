package sandbox

import (
	"testing"

	"github.com/terminal-to-web/ttw/policy"
)

func TestOfCallsWithOneTextTheOneThatMayDoLeastStartsFirst(t *testing.T) {
	s := Session(t.TempDir())
	granted := policy.Grant{Commands: []policy.Action{{Argv: []string{"git", "push"}}}}
	for _, plan := range []Plan{
		{Call: policy.Request{Call: "older"}, Program: "bwrap"},
		{Call: policy.Request{Call: "newer"}, Program: "bwrap"},
		{Call: policy.Request{Call: "granted"}, Program: "bwrap", Grant: granted},
		{Call: policy.Request{Call: "bare"}},
		{Call: policy.Request{Call: "refused"}},
	} {
		if err := s.Announce("make", plan); err != nil {
			t.Fatal(err)
		}
	}
	s.Withdraw("make", "refused")
	if _, found := s.Claim("make all"); found {
		t.Error("another text got a plan")
	}
	for _, want := range []string{"newer", "older", "granted", "bare", ""} {
		if plan, _ := s.Claim("make"); plan.Call.Call != want {
			t.Errorf("got the plan of %q, want that of %q", plan.Call.Call, want)
		}
	}
}
