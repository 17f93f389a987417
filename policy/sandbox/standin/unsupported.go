//go:build !linux

package standin

import (
	"context"
	"errors"
)

// Run would start the agent.
func Run(context.Context, Place, Agent) (int, error) {
	return 0, errors.New("its commands can be put in the sandbox only on Linux")
}

// Main would be the stand-in.
func Main([]string) int { return 1 }
