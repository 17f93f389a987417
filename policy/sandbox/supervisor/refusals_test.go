//go:build linux || darwin

package supervisor

import (
	"strings"
	"testing"
)

func TestNoGrantIsSuggestedThatTheOrgWouldIgnore(t *testing.T) {
	c := &command{}
	c.plan.Home, c.plan.Limits.OrgKeys = "/home/user", []string{"write_paths"}
	c.refuseChange(t.TempDir()+"/new", false, false)
	if got := c.refusals.explain(true, false); !strings.Contains(got, "/new. No line in the user's policy grants that.") {
		t.Errorf("got %q", got)
	}
	if got := c.grant("sockets", "/run/a: b.sock"); got != `sockets: ["/run/a: b.sock"]` {
		t.Errorf("got %q", got)
	}
}

func TestTheRefusalThatTheOutputNamesIsTold(t *testing.T) {
	c := &command{}
	for i := range 2 * maxKept {
		c.refusals.add(refusal{what: "noise", path: "/noise/" + strings.Repeat("z", i+1), routine: true})
	}
	c.refusals.add(refusal{what: "the cause", path: "/opt/tool/state.db", routine: true})
	c.notice([]byte("cannot save state.db\n"))
	if got := c.refusals.explain(false, false); got != "" {
		t.Errorf("a command that did without was told %q", got)
	}
	if got := c.refusals.explain(true, false); !strings.Contains(got, "refused the cause. ") {
		t.Errorf("got %q", got)
	}
}
