//go:build unix

package agent

import (
	"io"
	"os/exec"
	"sync"
	"syscall"
)

// keeperScript leads the agent's process group, and ends the group when its
// input closes. That happens even if the runner is killed, so no agent goes on
// working with nobody watching.
const keeperScript = `trap '' TERM; read -r _; kill -TERM 0; /bin/sleep 3; kill -KILL 0`

// family is an agent and the processes that it starts.
type family struct {
	keeper   *exec.Cmd
	lifeline io.Closer
	killed   sync.Once
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	keeper := exec.Command("/bin/sh", "-c", keeperScript) //nolint:noctx // it outlives the call
	keeper.Env = []string{}
	keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := keeper.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := keeper.Start(); err != nil {
		return nil, err
	}
	f := &family{keeper: keeper, lifeline: lifeline}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: keeper.Process.Pid}
	if err := cmd.Start(); err != nil {
		f.kill()
		return nil, err
	}
	return f, nil
}

// stop asks the family to end.
func (f *family) stop() { _ = f.lifeline.Close() }

func (f *family) kill() {
	f.killed.Do(func() {
		// The group's id cannot be reused before the keeper is waited for.
		_ = syscall.Kill(-f.keeper.Process.Pid, syscall.SIGKILL)
		_ = f.keeper.Wait()
	})
}
