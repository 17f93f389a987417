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
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// Patience bounds every wait. It is long so that a busy machine fails no test.
const Patience = 2 * time.Minute

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

var build = sync.OnceValue(func() error {
	if err := os.MkdirAll(filepath.Join(Root(), "bin"), 0o750); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(Root(), "bin", ".lock")) // test packages run side by side
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	cmd := exec.CommandContext(context.Background(), "go", "build", "-o", "bin/", "./cmd/...")
	cmd.Dir = Root()
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
})

// Bin returns the path of one of ttw's programs, built from the checkout.
func Bin(t testing.TB, name string) string {
	t.Helper()
	if err := build(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(Root(), "bin", name)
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
	for deadline := time.Now().Add(Patience); !ok(); time.Sleep(25 * time.Millisecond) {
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
