package supervisor

import (
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// A signal can interrupt a call that waits for the supervisor, and unless its handler asks for a restart, the program
// gets an EINTR that mkdir or rename would never give it. No seccomp flag prevents that. It is likely only under a
// fast timer, such as a profiler's, so a thread that sets one is traced, and has those calls restarted.

const fastTimer = 100 * time.Millisecond

// The kernel's own results for a call that is restarted if the handler asks, and for one that always is.
const (
	restartIfAsked = ^uint64(512 - 1)
	restartAlways  = ^uint64(513 - 1)
)

// watchTimer lets setitimer or timer_settime go on.
func (c *call) watchTimer() error {
	arg, unit := 1, time.Microsecond
	if c.number == unix.SYS_TIMER_SETTIME {
		arg, unit = 2, time.Nanosecond
	}
	setting, _ := c.read(arg, make([]byte, 32)) // its interval and its first wait, each in seconds and a fraction
	if len(setting) < 32 {
		return errGoOn
	}
	for wait := range slices.Chunk(setting, 16) {
		seconds, fraction := binary.NativeEndian.Uint64(wait), time.Duration(binary.NativeEndian.Uint64(wait[8:]))*unit
		if seconds == 0 && fraction > 0 && fraction <= fastTimer {
			first, _ := strconv.Atoi(processStatus(int(c.thread), "Tgid")) // it gets most of a process's signals
			trace(first)
			trace(int(c.thread))
			break
		}
	}
	return errGoOn
}

// trace returns once a thread is traced, by us or by a debugger, or cannot be.
func trace(thread int) {
	if processStatus(thread, "TracerPid") != "0" {
		return
	}
	seized := make(chan struct{})
	go func() {
		runtime.LockOSThread() // for good: when this thread ends, the kernel lets go of the traced one
		err := unix.PtraceSeize(thread)
		close(seized)
		for err == nil || errors.Is(err, unix.EINTR) {
			err = passSignal(thread)
		}
	}()
	<-seized
}

// passSignal waits for a traced thread's next signal, and lets it through.
func passSignal(thread int) error {
	var status unix.WaitStatus
	if _, err := unix.Wait4(thread, &status, unix.WALL, nil); err != nil {
		return err
	}
	if !status.Stopped() {
		return unix.ESRCH
	}
	if status>>16 == unix.PTRACE_EVENT_STOP { // its process has been stopped, and stays so when we let go
		return errors.Join(unix.ESRCH, unix.PtraceDetach(thread))
	}
	var registers unix.PtraceRegs
	if unix.PtraceGetRegs(thread, &registers) == nil && registers.Rax == restartIfAsked && neverBlocks(int32(registers.Orig_rax)) {
		registers.Rax = restartAlways
		_ = unix.PtraceSetRegs(thread, &registers) // it has been killed, which the next call shows
	}
	return unix.PtraceCont(thread, int(status.StopSignal()))
}

func neverBlocks(call int32) bool {
	_, changes := sandbox.Changes()[call]
	others := []int32{unix.SYS_SOCKET, unix.SYS_LISTEN, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_SETITIMER, unix.SYS_TIMER_SETTIME}
	return changes || slices.Contains(others, call)
}
