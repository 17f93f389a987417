package supervisor

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/box"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/launch"
)

// The ends of the messages for EROFS and, when a protected file is replaced, EBUSY.
var refusedByKernel = []string{"ead-only file system", "esource busy"}

// system is the part of the box that all of a session's commands share: a user and a process
// namespace, so that one can signal what another started. Each has its own mounts.
type system struct {
	mu         sync.Mutex
	holder     *net.UnixConn // to process 1
	namespaces []*os.File

	sockets sync.Map // the Unix sockets that the session has listened on
}

// enclose returns the words that run a command in the box, and the files that they name.
func (s *system) enclose(session box.Session, c *command) ([]string, []*os.File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holder == nil {
		if err := s.hold(c.plan.Program); err != nil {
			return nil, nil, err
		}
	}
	args := []string{
		c.plan.Program, "--userns", "3", "--pidns", "4", "--unshare-ipc", "--cap-drop", "ALL",
		"--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc",
	}
	var last []string
	for _, p := range c.files.places {
		switch info, err := os.Stat(p.path); {
		case err != nil: // gone since
		case p.access == writable:
			args = append(args, "--bind", p.path, p.path)
		case p.access == readOnly:
			args = append(args, "--ro-bind", p.path, p.path)
		case info.IsDir():
			args, last = append(args, "--tmpfs", p.path), append(last, "--remount-ro", p.path)
		default:
			file, err := standIn(session, p.path)
			if err != nil {
				return nil, nil, err
			}
			args = append(args, "--ro-bind", file, p.path)
		}
	}
	return append(append(args, last...), "--chdir", c.dir, "--"), s.namespaces, nil
}

// standIn returns what a command finds in place of a hidden file. Many a tool stops at settings that it cannot read or parse.
func standIn(session box.Session, path string) (string, error) {
	name, text := "hidden", "# ttw hides this secret file from a contained command.\n"
	switch filepath.Ext(path) {
	case ".json":
		name, text = "hidden.json", "{}\n"
	case ".xml":
		name, text = "hidden.xml", "<settings/>\n"
	}
	if disk.Exists(session.Path(name)) {
		return session.Path(name), nil
	}
	return session.Path(name), os.WriteFile(session.Path(name), []byte(text), 0o600)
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
	defer box.Close(near, far)
	info, infoEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer box.Close(info, infoEnd)
	var said bytes.Buffer
	cmd := exec.Command(bubblewrap, "--unshare-user", "--unshare-pid", "--unshare-net", "--as-pid-1", "--cap-drop", "ALL",
		"--info-fd", "3", "--ro-bind", "/", "/", "--chdir", "/", "--", holder, "hold")
	cmd.Stdin, cmd.Stderr, cmd.ExtraFiles, cmd.Env = far, &said, []*os.File{infoEnd}, []string{}
	if err := cmd.Start(); err != nil {
		return err
	}
	box.Close(far, infoEnd)
	conn, err := net.FileConn(near)
	if err != nil {
		return err
	}
	pid, err := box.ChildPID(info)
	if err == nil {
		_, err = box.Receive(conn.(*net.UnixConn), new(any))
	}
	if err != nil {
		_, _ = conn.Close(), cmd.Wait()
		return fmt.Errorf("bubblewrap cannot make namespaces here (%s): %s", strings.TrimSpace(said.String()), mend())
	}
	user, userErr := os.Open(fmt.Sprintf("/proc/%d/ns/user", pid))
	processes, processesErr := os.Open(fmt.Sprintf("/proc/%d/ns/pid", pid))
	if err = errors.Join(userErr, processesErr); err == nil {
		s.holder, s.namespaces = conn.(*net.UnixConn), []*os.File{user, processes}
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

// mend names the setting that keeps user namespaces from ordinary users.
func mend() string {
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
	if err := box.Send(s.holder, args); err != nil {
		return nil, err
	}
	var refused unix.Errno
	sockets, err := box.Receive(s.holder, &refused)
	if err != nil {
		return nil, err
	} else if len(sockets) == 0 {
		return nil, refused
	}
	return sockets[0], nil
}
