package supervisor

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

var refusedByKernel = []string{"peration not permitted"}

// system is empty: Seatbelt needs no help while a command runs.
type system struct{}

func (*system) enclose(session sandbox.Session, c *command) ([]string, []*os.File, error) {
	door, err := filepath.EvalSymlinks(session.Path(sandbox.DoorSocket))
	if err != nil {
		return nil, nil, err
	}
	c.plan.Limits.Sockets = append(slices.Clip(c.plan.Limits.Sockets), door)
	return seatbelt(c), nil, nil
}

func (*system) answer(*command, *os.File) {}

// The profile opens the door's socket.
func (*system) openSocket(string) error { return nil }

// jobs knows the session's processes by a variable of theirs.
func (*system) jobs(session sandbox.Session) (jobs []sandbox.Job) {
	list := func(flags string) map[int]string {
		out, _ := exec.Command("/bin/ps", flags, "-o", "pid=,command=").Output() // it lists what it can
		lines := map[int]string{}
		for line := range strings.Lines(string(out)) {
			number, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if pid, err := strconv.Atoi(number); err == nil {
				lines[pid] = rest
			}
		}
		return lines
	}
	commands := list("-xww")
	for pid, line := range list("-xEww") {
		if strings.Contains(line, " "+sandbox.CallVariable+"="+string(session)+"/") && commands[pid] != "" {
			jobs = append(jobs, sandbox.Job{PID: pid, Command: commands[pid]})
		}
	}
	return jobs
}
