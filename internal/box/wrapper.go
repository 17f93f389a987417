//go:build linux || darwin

package box

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

const (
	notRun     = 126 // as a shell says it
	startLimit = 20 * time.Second
)

// Main is ttw-box, and returns the exit code.
func Main(args []string) int {
	var code int
	var err error
	switch {
	case len(args) > 2 && args[0] == "run":
		code, err = run(Session(args[1]), args[2:])
	case len(args) == 1 && args[0] == "hold":
		err = hold()
	case len(args) == 2 && args[0] == "probe":
		return probe(args[1])
	default:
		fmt.Fprintln(os.Stderr, "ttw-box is for ttw's own use: it starts the commands of the contained preset. See `ttw-guard --help`.")
		return notRun
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "ttw: the command was not run, as its box could not be set up: %v. Tell the user; `runner doctor` checks the box.\n", err)
		return notRun
	}
	return code
}

// run runs a command in the session's box, or outside it if the guard has said so.
func run(session Session, command []string) (int, error) {
	text := claudeCommand(command[len(command)-1])
	placement := session.placement(text)
	if placement.Outside {
		program, err := exec.LookPath(command[0])
		if err != nil {
			return 0, err
		}
		return 0, syscall.Exec(program, command, os.Environ())
	}
	conn, ready, files, err := ask(session, placement)
	if err != nil { // a supervisor that was idle may have been on its way out
		conn, ready, files, err = ask(session, placement)
	}
	session.started(text)
	if errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.EPERM) {
		return 0, fmt.Errorf("%w, as happens inside Claude Code's own sandbox, which must be off", err)
	} else if err != nil {
		return 0, err
	}
	defer conn.Close()
	if ready.Error != "" {
		return 0, errors.New(ready.Error)
	}
	cmd := exec.Command(ready.Args[0], append(ready.Args[1:], command...)...)
	cmd.Env = append(os.Environ(), ready.Env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = os.Stdin, files[0], files[1], files[2:]

	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	pid, err := start(cmd, conn)
	Close(files...)
	code := notRun
	if err == nil {
		go func() {
			for received := range signals {
				_ = syscall.Kill(pid, received.(syscall.Signal)) // it may have ended
			}
		}()
		code = wait(pid, cmd.Process.Pid)
	}
	if Send(conn, Done{Failed: code != 0}) == nil {
		_, _ = conn.Read(make([]byte, 1)) // it ends once the output so far is written
	}
	return code, err
}

func ask(session Session, placement Placement) (conn *net.UnixConn, ready Ready, files []*os.File, err error) {
	dir, err := syscall.Getwd()
	if err != nil {
		return nil, ready, nil, fmt.Errorf("the current folder is gone: %w", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	dialled, err := session.Supervisor().Connect(ctx)
	if err != nil {
		return nil, ready, nil, err
	}
	conn = dialled.(*net.UnixConn)
	defer context.AfterFunc(ctx, func() { _ = dialled.Close() })()
	if err = Send(conn, Start{Dir: dir, Env: os.Environ(), Worktrees: placement.Worktrees}, os.Stdout, os.Stderr); err == nil {
		files, err = Receive(conn, &ready)
	}
	if err != nil {
		return nil, ready, nil, errors.Join(fmt.Errorf("its supervisor does not answer: %w", err), conn.Close())
	}
	return conn, ready, files, nil
}

// wait returns the command's exit code. Its parent passes that on, unless a
// signal to the whole group ends the parent first; the command is then our child.
func wait(command, parent int) int {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case err != nil:
			return 1
		case status.Exited() && (pid == command || pid == parent):
			return status.ExitStatus()
		case pid == command:
			return 128 + int(status.Signal())
		}
	}
}
