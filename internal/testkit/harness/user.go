package harness

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
)

// User is a scratch user: a home, a temp folder and a git project, removed
// when the test ends, after the user's services have been stopped.
type User struct {
	t       testing.TB
	Home    string
	TTW     home.Dir // ~/.ttw
	Project string   // ~/project, where commands run
	Env     []string // the whole environment of every command; append to it
}

// NewUser makes a scratch user, with ttw's programs, node and the system's on PATH.
func NewUser(t testing.TB) *User {
	t.Helper()
	root, err := os.MkdirTemp("", "ttw") //nolint:usetesting // t.TempDir is too long for Chromium's sockets.
	if err != nil {
		t.Fatal(err)
	}
	u := &User{t: t, Home: filepath.Join(root, "home")}
	u.TTW, u.Project = home.Dir(filepath.Join(u.Home, ".ttw")), filepath.Join(u.Home, "project")
	t.Cleanup(func() {
		u.StopServices()
		races, _ := filepath.Glob(filepath.Join(root, "race.*"))
		for _, report := range races {
			t.Errorf("one of the programs had a data race:\n%s", u.Read(report))
		}
		Eventually(t, "the scratch home to be removed", func() bool { return os.RemoveAll(root) == nil })
	})

	// Links, not their folders, which may hold agent clients that are not ours.
	tools, temp := filepath.Join(root, "tools"), filepath.Join(root, "tmp")
	for _, dir := range []string{u.Project, tools, temp} {
		u.check(os.MkdirAll(dir, 0o700))
	}
	for _, name := range []string{"node", "git", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			u.check(os.Symlink(path, filepath.Join(tools, name)))
		}
	}
	path := filepath.Dir(Bin(t, "runner")) + ":" + tools + ":/usr/bin:/bin"
	u.Env = []string{"HOME=" + u.Home, "TMPDIR=" + temp, "PATH=" + path, "LANG=C.UTF-8", "SHELL=/bin/bash"}
	if RaceDetector {
		u.Env = append(u.Env, "GORACE=atexit_sleep_ms=0 log_path="+filepath.Join(root, "race"))
	}
	u.Write("~/.gitconfig", "[user]\nname = Test\nemail = test@example.test\n[init]\ndefaultBranch = main\n")
	u.Must("git", "init", "-q")
	return u
}

// StopServices ends the user's runner and guard, if they are running.
func (u *User) StopServices() {
	ctx, cancel := context.WithTimeout(context.Background(), Timeout)
	defer cancel()
	for _, service := range []daemon.Service{daemon.Runner(u.TTW), daemon.Guard(u.TTW)} {
		if _, err := service.Stop(ctx); err != nil {
			u.t.Errorf("stopping a service: %v", err)
		}
	}
}

// Command prepares a program to run as the user, in the project. It is killed when the test ends.
func (u *User) Command(program string, args ...string) *exec.Cmd {
	if program == "runner" || program == "ttw-guard" || program == "ttw-hook" || program == "ttw-box" {
		program = Bin(u.t, program)
	}
	cmd := exec.CommandContext(u.t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = u.Project, u.Env, 5*time.Second
	return cmd
}

// Run runs a program to its end.
func (u *User) Run(program string, args ...string) Result {
	u.t.Helper()
	return Run(u.t, u.Command(program, args...))
}

// Feed runs a program to its end, with stdin as its input.
func (u *User) Feed(stdin, program string, args ...string) Result {
	u.t.Helper()
	cmd := u.Command(program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	return Run(u.t, cmd)
}

// Must runs a program that has to succeed, and returns its output.
func (u *User) Must(program string, args ...string) string {
	u.t.Helper()
	result := u.Run(program, args...)
	if result.Code != 0 {
		u.t.Fatalf("%s %q: %s", program, args, result)
	}
	return result.Stdout
}

// Path resolves a name that is absolute, starts with ~/, or is relative to the project.
func (u *User) Path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(u.Home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(u.Project, name)
}

// Write writes a file, named as for Path, and returns its path.
func (u *User) Write(name, content string) string {
	u.t.Helper()
	path := u.Path(name)
	u.check(os.MkdirAll(filepath.Dir(path), 0o700))
	u.check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Read returns the content of a file, named as for Path.
func (u *User) Read(name string) string {
	u.t.Helper()
	content, err := os.ReadFile(u.Path(name))
	u.check(err)
	return string(content)
}

func (u *User) check(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}
