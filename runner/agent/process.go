package agent

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	exitGrace  = 3 * time.Second // for an agent to save its conversation and stop its tools
	stderrKept = 2048
)

// process is an agent's program, with its pipes.
type process struct {
	stdin  io.WriteCloser
	stdout *os.File
	stderr tail
	done   chan struct{}
	family *family
	exit   error // set before done is closed
}

func spawn(command []string, opts Options) (*process, error) {
	p := &process{done: make(chan struct{})}
	cmd := exec.Command(command[0], command[1:]...) //nolint:gosec,noctx // the user's own agent, which outlives the call
	cmd.Dir, cmd.Env, cmd.Stderr = opts.Dir, opts.Env, &p.stderr
	cmd.WaitDelay = time.Second // a tool that it left running may hold the pipe

	// With a pipe of our own, Wait does not cut off the last lines.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	p.stdout, cmd.Stdout = stdout, theirs
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		p.family, err = startFamily(cmd)
	}
	if err != nil {
		_ = stdout.Close()
		return nil, fmt.Errorf("cannot start %s in %s: %w", command[0], opts.Dir, err)
	}
	go func() {
		p.exit = cmd.Wait()
		p.family.kill()
		close(p.done)
		time.AfterFunc(exitGrace, func() { _ = stdout.Close() })
	}()
	return p, nil
}

func (p *process) Done() <-chan struct{} { return p.done }

func (p *process) Close() {
	_ = p.stdin.Close()
	p.family.stop()
	select {
	case <-p.done:
	case <-time.After(exitGrace):
		p.family.kill()
		<-p.done
	}
}

// died ends a process that has stopped talking, and explains.
func (p *process) died(spec Spec) error {
	p.Close()
	cause := spec.Title + " stopped unexpectedly"
	if p.exit != nil {
		cause += " (" + p.exit.Error() + ")"
	}
	if last := p.stderr.String(); last != "" {
		cause += ": " + last
	}
	return &Problem{
		Cause: strings.TrimSuffix(cause, ".") + ".",
		Fix:   fmt.Sprintf("Send the message again. If it keeps failing, check that `%s` runs in a terminal.", spec.Command[0]),
	}
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-stderrKept):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.ToValidUTF8(string(t.text), ""))
}
