//go:build !linux && !darwin

package supervisor

import (
	"context"
	"errors"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Serve fails, as this system has no sandbox.
func Serve(context.Context, sandbox.Session) error { return errors.ErrUnsupported }
