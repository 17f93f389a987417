package launch

import (
	"os/exec"
	"runtime"

	"golang.org/x/sys/unix"
)

// startWithSlack starts a program whose timers may fire late by its service's slack.
// A process inherits that from the thread that starts it, and cannot set it for the Go runtime's threads later.
func (s Service) startWithSlack(cmd *exec.Cmd) error {
	if s.slack > 0 {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		if unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(s.slack), 0, 0, 0) == nil {
			defer func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }() // back to the default
		}
	}
	return cmd.Start()
}
