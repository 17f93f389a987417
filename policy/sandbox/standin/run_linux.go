package standin

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Run starts the agent on this process's streams, runs its commands until it ends, and returns its exit code.
func Run(ctx context.Context, place Place, a Agent) (int, error) {
	folder := place.Folder()
	// An earlier process may have had the same id.
	if err := errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o700)); err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	listener, err := atSocket(folder, func(address *net.UnixAddr) (*net.UnixListener, error) { return net.ListenUnix("unix", address) })
	if err != nil {
		return 0, err
	}
	listener.SetUnlinkOnClose(false) // its name is good no longer
	defer listener.Close()
	go func() {
		for {
			conn, err := listener.AcceptUnix()
			if err != nil {
				_ = listener.Close() // so that no stand-in waits in vain
				return
			}
			go serve(ctx, conn, place, a)
		}
	}()

	signals := make(chan os.Signal, 8)
	signal.Notify(signals, endings...)
	cmd, pid, err := start(place, a)
	if err != nil {
		return 0, err
	}
	return await(cmd, pid, signals)
}

// start returns the agent's process id, which under bubblewrap is not the command's own.
func start(place Place, a Agent) (*exec.Cmd, int, error) {
	cmd := exec.Command(a.Command[0], a.Command[1:]...)
	cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = a.Env, os.Stdin, os.Stdout, os.Stderr
	if a.Sign != "" {
		cmd.Env = append(slices.Clip(a.Env), a.Sign+"=") // another agent's command may have started this one
	}
	if a.Cover == "" {
		if err := place.writeNamed(a); err != nil {
			return nil, 0, err
		}
		if err := cmd.Start(); err != nil {
			return nil, 0, err
		}
		return cmd, cmd.Process.Pid, nil
	}
	mounts, err := place.writeCovers(a)
	if err != nil {
		return nil, 0, err
	}
	info, infoEnd, err := os.Pipe()
	if err != nil {
		return nil, 0, err
	}
	defer info.Close()
	cmd.Path, cmd.ExtraFiles = a.Cover, []*os.File{infoEnd}
	cmd.Args = slices.Concat([]string{a.Cover, "--info-fd", "3", "--dev-bind", "/", "/"}, mounts, []string{"--"}, a.Command)
	if err := errors.Join(cmd.Start(), infoEnd.Close()); err != nil {
		return nil, 0, err
	}
	pid, err := sandbox.ChildPID(info)
	return cmd, pid, err
}

// await waits for the agent, also when a signal to the terminal's whole group has ended bubblewrap before it.
func await(cmd *exec.Cmd, pid int, signals <-chan os.Signal) (int, error) {
	agent, gone := unix.PidfdOpen(pid, 0)
	go func() {
		for received := range signals {
			if keyed := received == syscall.SIGINT || received == syscall.SIGQUIT; !keyed || !inForeground() {
				_ = unix.PidfdSendSignal(agent, received.(syscall.Signal), nil, 0)
			}
		}
	}()
	code, err := exitCode(cmd)
	for waiting := gone == nil; waiting; {
		_, err := unix.Poll([]unix.PollFd{{Fd: int32(agent), Events: unix.POLLIN}}, -1)
		waiting = errors.Is(err, unix.EINTR)
	}
	return code, err
}

// inForeground reports whether a terminal's keys signal this process, and with it the agent.
func inForeground() bool {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer tty.Close()
	group, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
	return err == nil && group == unix.Getpgrp()
}

func exitCode(cmd *exec.Cmd) (int, error) {
	err := cmd.Wait()
	if cmd.ProcessState == nil {
		return 0, err
	}
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}

// serve runs one stand-in's request. If the agent kills the stand-in, it means the command.
func serve(ctx context.Context, conn *net.UnixConn, place Place, a Agent) {
	defer conn.Close()
	var r request
	streams, err := sandbox.Receive(conn, &r)
	defer sandbox.Close(streams...)
	if err != nil || len(streams) != 3 || len(r.Args) == 0 {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	signals := make(chan syscall.Signal, 8)
	go func() {
		defer cancel()
		for {
			var received syscall.Signal
			if _, err := sandbox.Receive(conn, &received); err != nil {
				return
			}
			select {
			case signals <- received:
			default: // it has not started yet
			}
		}
	}()
	var reply answer
	if reply.Exit, err = run(ctx, place, a, r, streams, signals); err != nil {
		reply.Error = err.Error()
	}
	_ = sandbox.Send(conn, reply) // it may have been killed
}

func run(ctx context.Context, place Place, a Agent, r request, streams []*os.File, signals <-chan syscall.Signal) (int, error) {
	args, env := r.Args, place.without(r.Env)
	if r.Hook {
		env = append(env, a.HookEnv...)
	} else {
		args = slices.Concat([]string{place.Wrapper, "run", "--agent", a.Name, place.Session()}, args)
	}
	if line, _ := Line(r.Args[1:]); !r.Hook && a.Judge != nil {
		if err := a.Judge(ctx, line, r.Dir); err != nil {
			return 0, err
		}
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = r.Dir, env, streams[0], streams[1], streams[2]
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGTERM}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return 0, fmt.Errorf("ttw: the command was not run: %w", err)
	}
	ended := make(chan struct{})
	defer close(ended)
	go func() {
		for {
			select {
			case received := <-signals:
				_ = syscall.Kill(-cmd.Process.Pid, received) // it may have ended
			case <-ended:
				return
			}
		}
	}()
	return exitCode(cmd)
}

// without takes the stand-ins out of a command's variables, so that what it starts gets the real shell.
func (p Place) without(env []string) (rest []string) {
	for _, setting := range env {
		switch name, value, _ := strings.Cut(setting, "="); {
		case name == "PATH":
			folders := slices.DeleteFunc(filepath.SplitList(value), func(folder string) bool { return folder == p.Folder() })
			rest = append(rest, "PATH="+strings.Join(folders, ":"))
		case name == "SHELL" && filepath.Dir(value) == p.Folder():
			rest = append(rest, "SHELL="+os.Getenv("SHELL"))
		case name != ShellVariable && name != PromptsVariable && name != sandbox.SessionVariable:
			rest = append(rest, setting)
		}
	}
	return rest
}
