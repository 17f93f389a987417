package sandbox

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// SignalArguments gives, for each system call that sends a signal, the argument that names it.
// The first argument always names whom it goes to.
var SignalArguments = map[int32]int{
	unix.SYS_KILL: 1, unix.SYS_TKILL: 1, unix.SYS_TGKILL: 2,
	unix.SYS_RT_SIGQUEUEINFO: 1, unix.SYS_RT_TGSIGQUEUEINFO: 2, unix.SYS_PIDFD_SEND_SIGNAL: 1,
}

// Processes lists the ids of the machine's processes.
func Processes() (pids []int) {
	entries, _ := os.ReadDir("/proc") // the sandbox cannot start without it
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// Arguments returns the words that a process was started with. There are none once it has ended.
func Arguments(pid int) []string {
	words, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return strings.FieldsFunc(string(words), func(r rune) bool { return r == 0 })
}

// InNamespace reports whether a process or thread is in a user namespace, or in one under it.
func InNamespace(pid int, namespace *os.File) bool {
	var wanted, found unix.Stat_t
	if unix.Fstat(int(namespace.Fd()), &wanted) != nil {
		return false
	}
	fd, err := unix.Open(fmt.Sprintf("/proc/%d/ns/user", pid), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	for err == nil {
		defer unix.Close(fd)
		if unix.Fstat(fd, &found) == nil && found.Ino == wanted.Ino {
			return true
		}
		fd, err = unix.IoctlRetInt(fd, unix.NS_GET_PARENT)
	}
	return false
}
