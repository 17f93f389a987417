package sandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"

	"golang.org/x/sys/unix"
)

// Where bubblewrap is looked for. PATH will not do: it may lead into a project.
var programs = []string{"/usr/bin/bwrap", "/usr/local/bin/bwrap", "/bin/bwrap", "/run/current-system/sw/bin/bwrap"}

const missing = "bubblewrap is not installed: install the package bubblewrap, or name its program as contained.bubblewrap in the config"

// startSandboxed starts bubblewrap under the system call filter, and returns the id of the command that it runs.
func startSandboxed(cmd *exec.Cmd, supervisor *net.UnixConn) (pid int, err error) {
	runtime.LockOSThread() // the filter is this thread's, and its children's
	listener, err := installFilter()
	if err != nil {
		return 0, noListener(err)
	}
	if err := errors.Join(Send(supervisor, nil, listener), listener.Close(), unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)); err != nil {
		return 0, err
	}
	info, infoEnd, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer info.Close()
	cmd.ExtraFiles = append(cmd.ExtraFiles, infoEnd) // for its --info-fd
	if err := errors.Join(cmd.Start(), infoEnd.Close()); err != nil {
		return 0, err
	}
	return ChildPID(info)
}

// noListener names the cause. A process can be under only one listener.
func noListener(err error) error {
	release, _ := os.ReadFile("/proc/sys/kernel/osrelease")
	if errors.Is(err, unix.EBUSY) && bytes.Contains(bytes.ToLower(release), []byte("microsoft")) {
		return errors.New("WSL's mirrored networking holds the only seccomp listener: set networkingMode=NAT in .wslconfig, and run `wsl --shutdown`")
	}
	return fmt.Errorf("the kernel refused a seccomp listener, as it does inside another sandbox: %w", err)
}

// ChildPID reads what bubblewrap writes to its --info-fd.
func ChildPID(info *os.File) (int, error) {
	var child struct {
		PID int `json:"child-pid"`
	}
	if json.NewDecoder(info).Decode(&child) != nil || child.PID <= 0 {
		return 0, errors.New("bubblewrap did not start")
	}
	return child.PID, nil
}

// hold is the first process of a session's user namespace. It is alone in a
// network of its own, and makes sockets there for the supervisor, who is on its standard input.
func hold() error {
	signal.Ignore()
	own, err := os.Open("/proc/self/ns/user")
	if err != nil {
		return err
	}
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil { // keeps commands out of its memory and files
		return err
	}
	conn, err := net.FileConn(os.Stdin)
	if err != nil {
		return err
	}
	supervisor := conn.(*net.UnixConn)
	for err = Send(supervisor, nil); err == nil; {
		var args [3]int
		if _, err = Receive(supervisor, &args); err != nil {
			break
		}
		if fd, refused := unix.Socket(args[0], args[1], args[2]); refused != nil {
			err = Send(supervisor, refused)
		} else {
			socket := os.NewFile(uintptr(fd), "socket")
			err = errors.Join(Send(supervisor, 0, socket), socket.Close())
		}
	}
	// The supervisor has gone, and so must all that it supervised. One may start another meanwhile.
	killed := map[int]bool{os.Getpid(): true}
	for known := 0; known < len(killed); {
		known = len(killed)
		for _, pid := range Processes() {
			if !killed[pid] && InNamespace(pid, own) {
				killed[pid] = true
				_ = unix.Kill(pid, unix.SIGKILL) // it may have ended
			}
		}
	}
	return nil
}
