package sandbox

import (
	"encoding/binary"
	"errors"
	"net"
	"os/exec"
	"strings"

	"golang.org/x/sys/unix"
)

var programs = []string{"/usr/bin/sandbox-exec"}

const missing = "this Mac has no /usr/bin/sandbox-exec: use another preset"

// startSandboxed starts sandbox-exec, which becomes the command.
func startSandboxed(cmd *exec.Cmd, supervisor *net.UnixConn) (pid int, err error) {
	return startBare(cmd, supervisor)
}

func hold() error { return errors.ErrUnsupported }

// Arguments returns the words that a process was started with. There are none once it has ended.
func Arguments(pid int) []string {
	raw, err := unix.SysctlRaw("kern.procargs2", pid) // their count, the program's path, the words, the variables
	if err != nil || len(raw) < 4 {
		return nil
	}
	words := strings.FieldsFunc(string(raw[4:]), func(r rune) bool { return r == 0 })
	return words[min(1, len(words)):min(1+int(binary.NativeEndian.Uint32(raw)), len(words))]
}
