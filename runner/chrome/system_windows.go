package chrome

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows/registry"
)

// HostParent returns zero: the host's parent is the shell that runs its script, not the browser.
func HostParent() int { return 0 }

// Running reports whether a process has that id.
func Running(pid int) bool {
	process, err := os.FindProcess(pid)
	return err == nil && process.Release() == nil
}

func ownGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup ends the browser, whose own job object then ends its helpers.
func killGroup(cmd *exec.Cmd) { _ = cmd.Process.Kill() }

func passPipes(cmd *exec.Cmd, input, output *os.File) error {
	for _, pipe := range []*os.File{input, output} {
		handle := syscall.Handle(pipe.Fd())
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
		cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, handle)
	}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", input.Fd(), output.Fd()))
	return nil
}

func registryKey(b brand) string {
	return `Software\` + b.windowsData + `\NativeMessagingHosts\` + hostName
}

func register(manifest string) (failures error) {
	for _, b := range brands {
		key, _, err := registry.CreateKey(registry.CURRENT_USER, registryKey(b), registry.SET_VALUE)
		if err == nil {
			err = errors.Join(key.SetStringValue("", manifest), key.Close())
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

// unregister removes the keys that name this manifest.
func unregister(manifest string) (failures error) {
	for _, b := range brands {
		key, err := registry.OpenKey(registry.CURRENT_USER, registryKey(b), registry.QUERY_VALUE)
		if err != nil {
			continue
		}
		named, _, err := key.GetStringValue("")
		if errors.Join(err, key.Close()) == nil && named == manifest {
			failures = errors.Join(failures, registry.DeleteKey(registry.CURRENT_USER, registryKey(b)))
		}
	}
	return failures
}
