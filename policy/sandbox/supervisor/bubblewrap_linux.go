package supervisor

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// system is the part of the sandbox that all of a session's commands share: a user namespace,
// by which their processes are known. Each has its own mounts.
type system struct {
	mu        sync.Mutex
	holder    *net.UnixConn // to the namespace's first process
	holderPID int
	// One bubblewrap makes a command's mounts in the outer namespace, and a second takes it into the inner one. The first
	// keeps the machine's own mounts while it waits, which a process in its namespace could reach through /proc/PID/root.
	namespaces []*os.File

	sockets sync.Map // the Unix sockets that the session has listened on
}

// enclose returns the words that run a command in the sandbox, and the files that they name.
func (s *system) enclose(_ sandbox.Session, c *command) ([]string, []*os.File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holder == nil {
		if err := s.hold(c.plan.Program); err != nil {
			return nil, nil, err
		}
	}
	args := []string{
		c.plan.Program, "--userns", "3", "--unshare-ipc", "--cap-drop", "ALL",
		"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
	}
	mounts, err := c.mounts()
	if err != nil {
		return nil, nil, err
	}
	inner := []string{"--", c.plan.Program, "--userns", "4", "--info-fd", "5", "--cap-drop", "ALL", "--dev-bind", "/", "/", "--chdir", c.dir, "--"}
	return slices.Concat(args, mounts, inner), s.namespaces, nil
}

// hold makes the namespaces.
func (s *system) hold(bubblewrap string) error {
	holder, err := launch.Program("ttw-box")
	if err != nil {
		return err
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	near, far := os.NewFile(uintptr(pair[0]), "holder"), os.NewFile(uintptr(pair[1]), "holder")
	defer sandbox.Close(near, far)
	info, infoEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer sandbox.Close(info, infoEnd)
	var said bytes.Buffer
	cmd := exec.Command(bubblewrap, "--unshare-user", "--dev-bind", "/", "/", "--",
		bubblewrap, "--unshare-user", "--unshare-net", "--cap-drop", "ALL", "--info-fd", "3", "--ro-bind", "/", "/", "--chdir", "/", "--", holder, "hold")
	cmd.Stdin, cmd.Stderr, cmd.ExtraFiles, cmd.Env = far, &said, []*os.File{infoEnd}, []string{}
	if err := cmd.Start(); err != nil {
		return err
	}
	sandbox.Close(far, infoEnd)
	conn, err := net.FileConn(near)
	if err != nil {
		return err
	}
	pid, err := sandbox.ChildPID(info)
	if err == nil {
		_, err = sandbox.Receive(conn.(*net.UnixConn), new(any))
	}
	if err != nil {
		_, _ = conn.Close(), cmd.Wait()
		return fmt.Errorf("bubblewrap cannot make namespaces here (%s): %s", strings.TrimSpace(said.String()), fix())
	}
	inner, err := os.Open(fmt.Sprintf("/proc/%d/ns/user", pid))
	outer := -1
	if err == nil {
		outer, err = unix.IoctlRetInt(int(inner.Fd()), unix.NS_GET_PARENT)
	}
	if err == nil {
		s.holder, s.holderPID, s.namespaces = conn.(*net.UnixConn), pid, []*os.File{os.NewFile(uintptr(outer), "namespace"), inner}
	} else {
		_ = conn.Close()
	}
	go func() {
		_ = cmd.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.holder == conn { // it was killed, and the next command starts another
			s.holder = nil
		}
	}()
	return err
}

// fix names the setting that keeps user namespaces from ordinary users.
func fix() string {
	is := func(setting, value string) bool {
		text, _ := os.ReadFile("/proc/sys/" + strings.ReplaceAll(setting, ".", "/"))
		return strings.TrimSpace(string(text)) == value
	}
	switch {
	case is("kernel.apparmor_restrict_unprivileged_userns", "1"):
		return "AppArmor restricts them; give bwrap a profile with `userns,`, as ttw's docs/contained.md shows"
	case is("kernel.unprivileged_userns_clone", "0"):
		return "run `sudo sysctl kernel.unprivileged_userns_clone=1`"
	case is("user.max_user_namespaces", "0"):
		return "run `sudo sysctl user.max_user_namespaces=15000`"
	}
	return "allow user namespaces (a container's seccomp profile often refuses them), or use another preset"
}

// privateSocket makes a socket in the holder's network, which leads nowhere.
func (s *system) privateSocket(args [3]int) (*os.File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holder == nil {
		return nil, unix.ENETDOWN
	}
	if err := sandbox.Send(s.holder, args); err != nil {
		return nil, err
	}
	var refused unix.Errno
	sockets, err := sandbox.Receive(s.holder, &refused)
	if err != nil {
		return nil, err
	} else if len(sockets) == 0 {
		return nil, refused
	}
	return sockets[0], nil
}
