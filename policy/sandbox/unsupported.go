//go:build !linux && !darwin

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/terminal-to-web/ttw/internal/home"
)

var errNoSandbox = errors.New("there is no sandbox for this system: use Linux, WSL 2 or macOS, or another preset")

// Main is ttw-box, and returns the exit code.
func Main([]string) int {
	fmt.Fprintln(os.Stderr, "ttw:", errNoSandbox)
	return 1
}

// SelfTest fails.
func SelfTest(context.Context, home.Dir, string) (string, error) { return "", errNoSandbox }

// Certain fails.
func Certain(context.Context, home.Dir, string) (string, error) { return "", errNoSandbox }

// Jobs finds none.
func (Session) Jobs(context.Context) ([]Job, error) { return nil, nil }

// Arguments knows none.
func Arguments(int) []string { return nil }
