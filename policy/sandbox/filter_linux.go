package sandbox

import (
	"errors"
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Offsets into the kernel's seccomp_data. An argument's low half comes first.
const (
	atNumber = 0
	atArch   = 4
	atArgs   = 16
)

const x32Calls = 0x40000000

func filter() []unix.SockFilter {
	load := func(offset int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: uint32(offset)}
	}
	jump := func(test uint16, value uint32, ifSo, ifNot uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | test, K: value, Jt: ifSo, Jf: ifNot}
	}
	end := func(action uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: action} }
	fail := func(errno unix.Errno) unix.SockFilter { return end(unix.SECCOMP_RET_ERRNO | uint32(errno)) }
	allow, notify := end(unix.SECCOMP_RET_ALLOW), end(unix.SECCOMP_RET_USER_NOTIF)

	arch := map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}[runtime.GOARCH]
	program := []unix.SockFilter{ // another architecture's calls have other numbers
		load(atArch), jump(unix.BPF_JEQ, arch, 1, 0), fail(unix.ENOSYS),
		load(atNumber), jump(unix.BPF_JGE, x32Calls, 0, 1), fail(unix.ENOSYS),
	}
	always := func(call int32, action unix.SockFilter) {
		program = append(program, jump(unix.BPF_JEQ, uint32(call), 0, 1), action)
	}
	when := func(call int32, arg int, test uint16, value uint32, action unix.SockFilter) {
		program = append(program, jump(unix.BPF_JEQ, uint32(call), 0, 4), load(atArgs+8*arg), jump(test, value, 0, 1), action, allow)
	}
	for _, call := range []int32{unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_LISTEN, unix.SYS_SETITIMER, unix.SYS_TIMER_SETTIME} {
		always(call, notify)
	}
	for call, change := range Changes() {
		if change.Op == Open {
			when(call, change.Name.Path+1, unix.BPF_JSET, WriteFlags, notify)
		} else {
			always(call, notify)
		}
	}
	for call, arg := range SignalArguments {
		// Signal 0 only asks whether a process is there. SIGURG does nothing by default, and Go sends it to itself all the time.
		program = append(program, jump(unix.BPF_JEQ, uint32(call), 0, 5), load(atArgs+8*arg),
			jump(unix.BPF_JEQ, 0, 2, 0), jump(unix.BPF_JEQ, uint32(unix.SIGURG), 1, 0), notify, allow)
	}
	// Programs do without these, as older kernels lack them. They would pass the filter by, or read the user's keyring.
	for _, call := range []int32{unix.SYS_IO_URING_SETUP, unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY} {
		always(call, fail(unix.ENOSYS))
	}
	// TCP Fast Open connects with no call to connect.
	when(unix.SYS_SENDTO, 3, unix.BPF_JSET, unix.MSG_FASTOPEN, fail(unix.EOPNOTSUPP))
	when(unix.SYS_SENDMSG, 2, unix.BPF_JSET, unix.MSG_FASTOPEN, fail(unix.EOPNOTSUPP))
	when(unix.SYS_SENDMMSG, 3, unix.BPF_JSET, unix.MSG_FASTOPEN, fail(unix.EOPNOTSUPP))
	when(unix.SYS_IOCTL, 1, unix.BPF_JEQ, unix.TIOCSTI, fail(unix.EPERM)) // types into the user's terminal
	return append(program, allow)
}

// installFilter puts the calling thread under the filter, and returns what the supervisor listens on.
func installFilter() (*os.File, error) {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return nil, err
	}
	instructions := filter()
	program := unix.SockFprog{Len: uint16(len(instructions)), Filter: &instructions[0]}
	install := func(flags uintptr) (*os.File, error) {
		flags |= unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
		fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
		if errno != 0 {
			return nil, errno
		}
		return os.NewFile(fd, "seccomp"), nil
	}
	// From Linux 5.19, a signal need not interrupt a call that the supervisor is making for the command.
	listener, err := install(unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
	if errors.Is(err, unix.EINVAL) {
		return install(0)
	}
	return listener, err
}
