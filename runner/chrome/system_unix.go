//go:build unix

package chrome

import (
	"os"
	"os/exec"
	"syscall"
)

// HostParent returns the process id of the browser that started this native host, or zero if that is not known.
func HostParent() int { return os.Getppid() }

// Running reports whether one of the user's processes has that id.
func Running(pid int) bool { return syscall.Kill(pid, 0) == nil }

func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killGroup(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // it fails when all are gone

func passPipes(cmd *exec.Cmd, input, output *os.File) error {
	cmd.ExtraFiles = []*os.File{input, output}
	return nil
}

// Here a manifest's place is all the registration that it needs.
func register(string) error   { return nil }
func unregister(string) error { return nil }
