// Package harness runs ttw's built programs as a user would, in a scratch home.
package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// Timeout bounds every wait. It is long so that a busy machine fails no test.
const Timeout = 2 * time.Minute

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// RaceDetector says whether the test has the race detector. Then so have the programs that it runs.
var RaceDetector = func() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

// build returns the folder of the built programs.
var build = sync.OnceValues(func() (string, error) {
	dir, cgo := filepath.Join(Root(), "bin"), "0"
	if RaceDetector {
		dir, cgo = filepath.Join(Root(), ".tools", "race"), "1"
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, ".lock")) // test packages run side by side
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	run := func(verb string, flags ...string) ([]byte, error) {
		args := slices.Concat([]string{verb, fmt.Sprint("-race=", RaceDetector)}, flags, []string{"./cmd/..."})
		cmd := exec.CommandContext(context.Background(), "go", args...)
		cmd.Dir, cmd.Env = Root(), append(os.Environ(), "CGO_ENABLED="+cgo, "GOBIN="+dir)
		return cmd.CombinedOutput()
	}
	// A build touches even a current program, which another package's services would take for an upgrade.
	if stale, err := run("list", "-f", "{{if .Stale}}{{.ImportPath}}{{end}}"); err == nil && len(stale) == 0 {
		return dir, nil
	}
	if out, err := run("build", "-o", dir); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return dir, nil
})

// Bin returns the path of one of ttw's programs, built from the checkout.
func Bin(t testing.TB, name string) string {
	t.Helper()
	dir, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

// Tool returns the path of a program that `make test` provides: a pinned Go
// tool such as opa, one from node_modules, or one on PATH such as chromium.
// An agent client is never taken from PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	places := []string{filepath.Join(Root(), ".tools", name), filepath.Join(Root(), "node_modules", ".bin", name)}
	if !strings.HasPrefix(name, "codex") && name != "claude" && name != "gemini" {
		places = append(places, name)
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path
		}
	}
	t.Fatalf("%s is missing: `make test` gets it, or says what to install", name)
	return ""
}

// Eventually waits until ok reports true, and fails the test if it never does.
func Eventually(t testing.TB, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Timeout); !ok(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

func (r Result) String() string {
	return fmt.Sprintf("exit %d\nstdout: %s\nstderr: %s", r.Code, r.Stdout, r.Stderr)
}

// Run runs cmd to its end. Only a program that cannot start fails the test.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("%s: %v", cmd, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}
