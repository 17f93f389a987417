//go:build linux || darwin

package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/passfd"
)

const (
	// GitParameters gives git settings, as its -c does.
	GitParameters = "GIT_CONFIG_PARAMETERS"
	// GitVariable holds what the supervisor has added to those for a handed-over command.
	GitVariable = "TTW_BOX_GIT"

	notFound = 127
)

// handOver is a shim: it stands first on PATH in the sandbox, in the name of a program that may need the user's logins.
// words, if there are any, are those of which a use must have one to be worth asking about.
func handOver(ttwHome, words string, command []string) int {
	dir := home.Dir(ttwHome)
	asks := words == "" || hasWord(command, strings.Fields(words))
	if session := visibleSession(dir); asks && session != "" {
		left, err := leave(session, command)
		if err != nil {
			left = Left{Message: fmt.Sprintf("ttw: %s could not be handed to the sandbox's supervisor: %v", command[0], err), Exit: NotRun}
		}
		if left.Message != "" {
			fmt.Fprintln(os.Stderr, left.Message)
		}
		if !left.Stay {
			return left.Exit
		}
	}
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		if program := filepath.Join(folder, command[0]); !IsShims(dir, folder) && Runnable(program) {
			fmt.Fprintf(os.Stderr, "%s: %v\n", program, syscall.Exec(program, command, os.Environ()))
			return NotRun
		}
	}
	fmt.Fprintf(os.Stderr, "%s: command not found\n", command[0])
	return notFound
}

// IsShims reports whether a folder on PATH is one of a home's shims.
func IsShims(dir home.Dir, folder string) bool {
	return filepath.Dir(filepath.Clean(folder)) == Shims(dir)
}

// Runnable reports whether a path names a program.
func Runnable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

// visibleSession returns the session in whose sandbox this process is. There is
// none where a build has kept a shim's path, and the user runs that build.
func visibleSession(dir home.Dir) Session {
	if !Session(filepath.Join(Sessions(dir), "any")).enclosed() {
		return ""
	} else if call := os.Getenv(CallVariable); call != "" {
		return Session(filepath.Dir(call))
	} else if all := AllSessions(dir); len(all) == 1 { // the sandbox shows no other
		return all[0]
	}
	return ""
}

func leave(session Session, command []string) (left Left, err error) {
	request := Leave{Args: command, Env: os.Environ(), Umask: Umask(), Files: []int{0, 1, 2}}
	if request.Dir, err = syscall.Getwd(); err != nil {
		return left, fmt.Errorf("the current folder is gone: %w", err)
	}
	files := []*os.File{os.Stdin, os.Stdout, os.Stderr}
	for _, word := range command { // as in `-f <(…)`
		_, number, _ := strings.Cut(strings.Replace(word, "/proc/self/fd/", "/dev/fd/", 1), "/dev/fd/")
		fd, err := strconv.Atoi(number)
		if err == nil && !slices.Contains(request.Files, fd) && len(files) < passfd.MaxFiles && syscall.Fstat(fd, new(syscall.Stat_t)) == nil {
			request.Files, files = append(request.Files, fd), append(files, os.NewFile(uintptr(fd), word))
		}
	}
	conn, err := launch.AtPath(session.Path(DoorSocket), func(path string) (*net.UnixConn, error) {
		return net.DialUnix("unix", nil, &net.UnixAddr{Name: path})
	})
	if err != nil {
		return left, err
	}
	defer conn.Close()
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, passedOn...)
	defer signal.Stop(signals)
	if err := Send(conn, request, files...); err != nil {
		return left, err
	}
	go func() {
		for received := range signals {
			_ = Send(conn, received) // the command may have ended
		}
	}()
	_, err = Receive(conn, &left)
	runtime.KeepAlive(files) // a command that stays inside needs them open
	return left, err
}

// Umask returns this process's. It must not be making a file meanwhile.
func Umask() int {
	mask := syscall.Umask(0o777)
	syscall.Umask(mask)
	return mask
}

// goBack runs in the sandbox what a handed-over command starts of the project's.
func goBack(command []string) (int, error) {
	call := os.Getenv(CallVariable)
	if call == "" {
		return 0, errors.New("it is not known which sandbox it belongs in")
	}
	forgetGitSettings()
	session := Session(filepath.Dir(call))
	if session.enclosed() {
		return 0, become(command)
	}
	return run(session, Start{Args: command, Back: true})
}

// runHook stands in for one of git's hooks. It finds the real one, if there is one, and runs that in the sandbox.
func runHook(name string, args []string) (int, error) {
	forgetGitSettings()
	found, err := exec.Command("git", "rev-parse", "--git-path", "hooks/"+filepath.Base(name)).Output()
	if err != nil {
		return 0, fmt.Errorf("git cannot find its hooks: %w", err)
	}
	hook, err := filepath.Abs(strings.TrimSuffix(string(found), "\n"))
	if err != nil || !Runnable(hook) {
		return 0, err
	}
	// Like git, the shell takes a file with no #! line for a script.
	return goBack(append([]string{"/bin/sh", "-c", `exec "$0" "$@"`, hook}, args...))
}

func forgetGitSettings() {
	if ours := os.Getenv(GitVariable); ours != "" {
		_ = os.Unsetenv(GitVariable) // neither name can be refused
		theirs := strings.TrimSpace(strings.Replace(os.Getenv(GitParameters), ours, "", 1))
		_ = os.Unsetenv(GitParameters)
		if theirs != "" {
			_ = os.Setenv(GitParameters, theirs)
		}
	}
}
