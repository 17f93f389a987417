package supervisor

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Commands see the machine's processes, with their real ids. The kernel keeps them out of the memory and
// files of those in another user namespace, but would let them signal any of the user's.

// owns reports whether a process or thread is one that the session's commands have started.
func (s *system) owns(pid int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := os.Stat(fmt.Sprintf("/proc/%d/task/%d", s.holderPID, pid))
	return s.holder != nil && err != nil && sandbox.InNamespace(pid, s.namespaces[1])
}

// signal answers a call that sends a signal. Of a group, only the session's own processes get it.
func (s *system) signal(c *command, call *call) error {
	target := int(int32(call.args[0]))
	ours, _ := os.Readlink("/proc/self/ns/pid")
	theirs, _ := os.Readlink(fmt.Sprintf("/proc/%d/ns/pid", call.thread))
	switch {
	case call.number == unix.SYS_PIDFD_SEND_SIGNAL:
		info, _ := os.ReadFile(fmt.Sprintf("/proc/%d/fdinfo/%d", call.thread, target))
		_, rest, _ := strings.Cut(string(info), "\nPid:\t")
		number, _, _ := strings.Cut(rest, "\n")
		if target, _ = strconv.Atoi(number); target == 0 || uint32(call.args[3])&unix.PIDFD_SIGNAL_PROCESS_GROUP != 0 {
			return unix.EPERM
		}
	case target != 0 && theirs != ours && theirs != "": // it has made a namespace, whose ids name only its own
		return errGoOn
	case call.number == unix.SYS_KILL && target <= 0:
		return s.signalGroup(int(call.thread), -target, unix.Signal(call.args[1]))
	}
	if target <= 0 || s.owns(target) {
		return errGoOn
	} else if _, err := os.Stat(fmt.Sprintf("/proc/%d", target)); err != nil {
		return unix.ESRCH
	}
	c.refusals.add(refusal{what: fmt.Sprintf("a signal to process %d, which this session's commands did not start", target), routine: true})
	return unix.EPERM
}

// signalGroup takes a group as kill does: 0 is the caller's own, and 1 stands for every process but the caller.
func (s *system) signalGroup(caller, group int, signal unix.Signal) error {
	all := group == 1
	if group == 0 {
		group, _ = unix.Getpgid(caller) // if it has gone, so has its group
	}
	var own []int
	others := false
	for _, pid := range sandbox.Processes() {
		if found, err := unix.Getpgid(pid); err != nil || !all && found != group || all && pid == caller {
			continue
		} else if s.owns(pid) {
			own = append(own, pid)
		} else {
			others = true
		}
	}
	switch {
	case !others:
		return errGoOn
	case len(own) == 0:
		return unix.EPERM
	}
	for _, pid := range own {
		_ = unix.Kill(pid, signal) // it may have ended
	}
	return nil
}

// jobs lists the session's processes.
func (s *system) jobs(sandbox.Session) (jobs []sandbox.Job) {
	for _, pid := range sandbox.Processes() {
		if !s.owns(pid) {
			continue
		}
		// One with no words has ended, and bubblewrap only waits for another.
		if words := sandbox.Arguments(pid); len(words) > 0 && !slices.Contains(words, "--userns") {
			jobs = append(jobs, sandbox.Job{PID: pid, Command: strings.Join(words, " ")})
		}
	}
	return jobs
}

// openSocket lets commands connect to a socket of the supervisor's.
func (s *system) openSocket(path string) error {
	file, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	s.sockets.Store(identity(file), true)
	return unix.Close(file)
}
