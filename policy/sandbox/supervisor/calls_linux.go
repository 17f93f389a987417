package supervisor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// notification is the kernel's seccomp_notif: a system call that waits for our answer.
type notification struct {
	id     uint64
	thread uint32
	_      uint32
	number int32
	_      uint32
	_      uint64
	args   [6]uint64
}

type call struct {
	notification
	listener int
}

// errGoOn lets the kernel make the call.
var errGoOn = errors.New("go on")

// answer answers a command's filtered system calls until its last process has ended.
func (s *system) answer(c *command, file *os.File) {
	defer file.Close()
	var pending sync.WaitGroup
	defer pending.Wait()
	listener := int(file.Fd())
	// From Linux 6.6 the two sides can share a processor, which is several times quicker.
	_ = unix.IoctlSetInt(listener, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	for {
		waiting := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(waiting, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || waiting[0].Revents&(unix.POLLHUP|unix.POLLNVAL) != 0 {
			return
		}
		next := &call{listener: listener}
		if _, err := next.control(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&next.notification)); err != nil {
			continue // the caller was interrupted
		}
		switch next.number {
		case unix.SYS_SOCKET:
			next.reply(s.socket(next))
		case unix.SYS_LISTEN:
			next.reply(0, s.listen(next))
		case unix.SYS_CONNECT:
			pending.Go(func() { next.reply(0, s.connect(c, next)) }) // it may block
		case unix.SYS_SETITIMER, unix.SYS_TIMER_SETTIME:
			next.reply(0, next.watchTimer())
		case unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO, unix.SYS_PIDFD_SEND_SIGNAL:
			next.reply(0, s.signal(c, next))
		default:
			next.reply(c.change(next, sandbox.Changes()[next.number]))
		}
	}
}

func (c *call) control(request uintptr, arg unsafe.Pointer) (int, error) {
	for {
		result, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(c.listener), request, uintptr(arg))
		if errno == 0 {
			return int(result), nil
		} else if errno != unix.EINTR || request == unix.SECCOMP_IOCTL_NOTIF_RECV {
			return 0, errno
		}
	}
}

func (c *call) reply(value int, err error) {
	response := struct { // seccomp_notif_resp
		id    uint64
		value int64
		errno int32
		flags uint32
	}{id: c.id}
	switch errno, known := errors.AsType[unix.Errno](err); {
	case err == nil:
		response.value = int64(value)
	case errors.Is(err, errGoOn):
		response.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	case known:
		response.errno = -int32(errno)
	default:
		response.errno = -int32(unix.EACCES)
	}
	_, _ = c.control(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&response)) // the caller may have been killed
}

// give adds a file to the caller's, and returns its number there.
func (c *call) give(file *os.File, flags int) (int, error) {
	request := struct { // seccomp_notif_addfd
		id                       uint64
		_, source, _, givenFlags uint32
	}{id: c.id, source: uint32(file.Fd()), givenFlags: uint32(flags)}
	return c.control(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&request))
}

// take returns a copy of one of the caller's open files.
func (c *call) take(file int32) (int, error) {
	pid, _ := strconv.Atoi(processStatus(int(c.thread), "Tgid"))
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return 0, err
	}
	defer unix.Close(process)
	// The id of a caller that has ended may be another's by now.
	if _, err := c.control(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&c.id)); err != nil {
		return 0, err
	}
	return unix.PidfdGetfd(process, int(file), 0)
}

// read copies from the caller's memory, as far as it is mapped.
func (c *call) read(arg int, into []byte) ([]byte, error) {
	local := []unix.Iovec{{Base: &into[0]}}
	local[0].SetLen(len(into))
	n, err := unix.ProcessVMReadv(int(c.thread), local, []unix.RemoteIovec{{Base: uintptr(c.args[arg]), Len: len(into)}}, 0)
	return into[:max(n, 0)], err
}

// open finds a path as the caller would, from one of its open folders or unix.AT_FDCWD.
func (c *call) open(dir int32, path string) (int, error) {
	from := "cwd"
	if filepath.IsAbs(path) {
		from = "root"
	} else if dir != unix.AT_FDCWD {
		from = fmt.Sprintf("fd/%d", dir)
	}
	fd, err := unix.Open(fmt.Sprintf("/proc/%d/%s/%s", c.thread, from, path), unix.O_PATH|unix.O_CLOEXEC, 0)
	if !errors.Is(err, unix.EACCES) || !strings.HasPrefix(from, "fd/") {
		return fd, err
	}
	// A process that guards its memory, as ssh-agent does, also closes its /proc/PID/fd.
	folder, err := c.take(dir)
	if err != nil {
		return 0, err
	}
	defer unix.Close(folder)
	return unix.Openat(folder, "./"+path, unix.O_PATH|unix.O_CLOEXEC, 0)
}

func ownPath(fd int) string { return fmt.Sprintf("/proc/self/fd/%d", fd) }
