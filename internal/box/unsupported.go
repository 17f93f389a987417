//go:build !linux && !darwin

package box

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/terminal-to-web/ttw/internal/home"
)

var errNoBox = errors.New("there is no box for this system: use Linux, WSL 2 or macOS, or another preset")

// Main is ttw-box, and returns the exit code.
func Main([]string) int {
	fmt.Fprintln(os.Stderr, "ttw:", errNoBox)
	return 1
}

// SelfTest fails.
func SelfTest(context.Context, home.Dir, string) (string, error) { return "", errNoBox }

// Certain fails.
func Certain(context.Context, home.Dir, string) (string, error) { return "", errNoBox }
