//go:build linux || darwin

package sandbox

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// NotRun is the exit status of a command that was refused, as a shell says it.
	NotRun = 126

	startLimit = 20 * time.Second
)

var passedOn = []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2}

// Main is ttw-box, and returns the exit code.
func Main(args []string) int {
	var code int
	var err error
	switch {
	case len(args) > 2 && args[0] == "run":
		code, err = wrap(args[1:])
	case len(args) > 3 && args[0] == "hand":
		return handOver(args[1], args[2], args[3:])
	case len(args) > 1 && args[0] == "back":
		code, err = goBack(args[1:])
	case len(args) > 1 && args[0] == "hook":
		code, err = runHook(args[1], args[2:])
	case len(args) == 1 && args[0] == "hold":
		err = hold()
	case len(args) == 2 && args[0] == "probe":
		return probe(args[1])
	default:
		fmt.Fprintln(os.Stderr, "ttw-box is for ttw's own use: it starts an agent's commands. See `ttw-guard --help`.")
		return NotRun
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "ttw: the command was not run, as it could not be set up: %v. Tell the user; `runner doctor` checks the set-up.\n", err)
		return NotRun
	}
	return code
}

// wrap is `ttw-box run [--agent NAME] [--id ID] SESSION SHELL ARGS...`, which stands in for an agent's shell.
func wrap(args []string) (int, error) {
	var start Start
	flags := flag.NewFlagSet("run", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&start.Agent, "agent", "claude", "")
	flags.StringVar(&start.ID, "id", "", "")
	if err := flags.Parse(args); err != nil || flags.NArg() < 2 {
		return 0, errors.Join(errors.New("`ttw-box run` needs a session and a shell"), err)
	}
	session := Session(flags.Arg(0))
	start.Args = flags.Args()[1:]
	if !session.enclosed() {
		return run(session, start)
	}
	if session.State().Contained {
		return 0, errors.New("the sandbox cannot start inside the agent's own sandbox, which must be off")
	}
	return 0, become(start.Args)
}

// enclosed reports whether this process is in a sandbox already, ttw's or the agent's own, from which no supervisor can be had.
func (s Session) enclosed() bool {
	err := unix.Access(string(s.Home()), unix.W_OK)
	return errors.Is(err, unix.EROFS) || errors.Is(err, unix.EPERM)
}

// become replaces this process with a command.
func become(command []string) error {
	program, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	return syscall.Exec(program, command, os.Environ())
}

// run runs a command as the session's supervisor says.
func run(session Session, start Start) (code int, err error) {
	if start.Dir, err = syscall.Getwd(); err != nil {
		return 0, fmt.Errorf("the current folder is gone: %w", err)
	}
	start.Env = os.Environ()
	watch := &watchdog{}
	conn, ready, files, err := ask(session, start, watch)
	if err != nil { // a supervisor that was idle may have been on its way out
		conn, ready, files, err = ask(session, start, watch)
	}
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	switch {
	case ready.Error != "":
		return 0, errors.New(ready.Error)
	case ready.Blocked != "":
		fmt.Fprintln(os.Stderr, ready.Blocked)
		return NotRun, nil
	case ready.Nested:
		return 0, become(start.Args)
	}
	cmd := exec.Command(ready.Args[0], ready.Args[1:]...)
	cmd.Env = append(os.Environ(), ready.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = os.Stdin, files[0], files[1], files[2:]

	signals := make(chan os.Signal, 4)
	signal.Notify(signals, passedOn...)
	begin := startBare
	if ready.Sandboxed {
		begin = startSandboxed
	}
	pid, err := begin(cmd, conn)
	Close(files...)
	code = NotRun
	if err == nil {
		go func() {
			for received := range signals {
				_ = syscall.Kill(pid, received.(syscall.Signal)) // it may have ended
			}
		}()
		watch.running(pid, ready.Sandboxed)
		code = wait(pid, cmd.Process.Pid)
		watch.ended(code)
	}
	signal.Stop(signals)
	if Send(conn, Done{Exit: code}) != nil {
		fmt.Fprintln(os.Stderr, "ttw: the command's supervisor ended before it did, so the command was cut short or its output is lost.")
		return max(code, 1), err
	}
	_, _ = conn.Read(make([]byte, 1)) // it ends once the output so far is written
	return code, err
}

func ask(session Session, start Start, watch *watchdog) (conn *net.UnixConn, ready Ready, files []*os.File, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	if err := os.MkdirAll(string(session), 0o700); err != nil {
		return nil, ready, nil, err
	}
	dialled, err := session.Supervisor().Connect(ctx)
	if err != nil {
		return nil, ready, nil, err
	}
	conn = dialled.(*net.UnixConn)
	pulse, pulseEnd, err := os.Pipe()
	if err != nil {
		return nil, ready, nil, err
	}
	go watch.listen(pulse)
	err = Send(conn, start, os.Stdout, os.Stderr, pulseEnd)
	Close(pulseEnd)
	if err == nil {
		files, err = Receive(conn, &ready)
	}
	if err != nil {
		return nil, ready, nil, errors.Join(fmt.Errorf("its supervisor does not answer: %w", err), conn.Close())
	}
	return conn, ready, files, nil
}

// startBare starts a command that has no system call listener.
func startBare(cmd *exec.Cmd, supervisor *net.UnixConn) (pid int, err error) {
	if err := Send(supervisor, nil); err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	return cmd.Process.Pid, nil
}

// wait returns the command's exit code. The program that started it passes that on, unless a
// signal to the whole group ends that first; the command is then our child.
func wait(command, parent int) int {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return 1
		case status.Exited() && (pid == command || pid == parent && syscall.Kill(command, 0) != nil):
			return status.ExitStatus()
		case pid == command:
			return 128 + int(status.Signal())
		}
	}
}
