// Package launch finds ttw's programs, and starts and stops its services.
//
// ttw-hook imports it, so it must stay clear of net and other large packages. The sockets are in package daemon.
package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/internal/home"
)

const (
	poll = 5 * time.Millisecond

	// maxSocketPath is what every system's socket address can hold.
	maxSocketPath = 100
)

// Service is one of the services of a ttw home.
type Service struct {
	home    home.Dir
	name    string
	program string
	args    []string // that start it
}

// Guard is the decision service, `ttw-guard serve`.
func Guard(dir home.Dir) Service { return Service{dir, "guard", "ttw-guard", serve(dir)} }

// Runner is the browser and session service, `runner serve`.
func Runner(dir home.Dir) Service { return Service{dir, "runner", "runner", serve(dir)} }

// Supervisor is the supervisor of one agent's contained commands, `ttw-guard box`.
func Supervisor(dir home.Dir, session string) Service {
	return Service{dir, filepath.Join("box", session, "supervisor"), "ttw-guard", []string{"box", dir.Path("run", "box", session)}}
}

func serve(dir home.Dir) []string { return []string{"serve", "--home", string(dir)} }

// Socket returns the path of the service's socket.
func (s Service) Socket() string { return s.file(".sock") }

// Log returns the file that takes the output of a service started on demand.
func (s Service) Log() string { return s.file(".log") }

func (s Service) file(extension string) string { return s.home.Path("run", s.name+extension) }

// Self is the running program's path as it was first found. An upgrade may move the file aside before it puts the new one there.
var Self = sync.OnceValues(os.Executable)

// Program finds one of ttw's programs: beside the running one, else on PATH.
func Program(name string) (string, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if self, err := Self(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), name)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("cannot find %s: keep ttw's programs in one folder", name)
	}
	return path, nil
}

// AtSocket calls open with a name for the service's socket that fits in a socket
// address. A long path is reached through a link that lasts for the call.
func AtSocket[T any](s Service, open func(socket string) (T, error)) (T, error) {
	return AtPath(s.Socket(), open)
}

// AtPath is [AtSocket] for any socket.
func AtPath[T any](socket string, open func(socket string) (T, error)) (none T, err error) {
	if len(socket) <= maxSocketPath {
		return open(socket)
	}
	dir, err := os.MkdirTemp(shortTemp, "ttw")
	if err != nil {
		return none, err
	}
	defer os.RemoveAll(dir)
	link := filepath.Join(dir, "run")
	if err := os.Symlink(filepath.Dir(socket), link); err != nil {
		return none, err
	}
	return open(filepath.Join(link, filepath.Base(socket)))
}

// Stop ends the service, and reports whether it was running. One that is
// still there after five seconds is killed.
func (s Service) Stop(ctx context.Context) (bool, error) {
	if !s.Running() {
		return false, nil
	}
	text, err := os.ReadFile(s.file(".pid"))
	if err != nil {
		return true, err
	}
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || pid <= 0 {
		return true, fmt.Errorf("%s holds no process id: end `%s serve` by hand", s.file(".pid"), s.program)
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return true, err
	}
	deadline := time.Now().Add(5 * time.Second)
	if process.Signal(syscall.SIGTERM) != nil { // Windows has no such signal
		deadline = time.Now()
	}
	// A client may start a successor at once, which writes its own id.
	for now := text; s.Running() && string(now) == string(text); now, _ = os.ReadFile(s.file(".pid")) {
		if time.Now().After(deadline) {
			if err := process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
				return true, err
			}
		}
		if err := pause(ctx); err != nil {
			return true, err
		}
	}
	return true, nil
}

// Running reports whether a process holds the service's lock.
func (s Service) Running() bool {
	lock := flock.New(s.file(".lock"), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(poll):
		return nil
	}
}
