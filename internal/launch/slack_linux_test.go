package launch

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestOnlyTheGuardGetsTimerSlack(t *testing.T) {
	runtime.LockOSThread() // so that each start inherits what the one before it left
	defer runtime.UnlockOSThread()
	slackOf := func(s Service) string {
		var out strings.Builder
		cmd := exec.CommandContext(t.Context(), "cat", "/proc/self/timerslack_ns")
		cmd.Stdout = &out
		if err := s.startWithSlack(cmd); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(out.String())
	}
	usual := slackOf(Runner("home"))
	if got := slackOf(Guard("home")); got != "1000000" {
		t.Errorf("the guard's slack is %s ns", got)
	}
	if got := slackOf(Box("home", "session")); got != usual {
		t.Errorf("contained commands would inherit a slack of %s ns, not the usual %s", got, usual)
	}
}
