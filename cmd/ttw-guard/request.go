package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/guard"
)

const (
	presetUsage = "what is allowed without a prompt, as a `PRESET`: read, edit, develop or contained"
	modeUsage   = "what becomes of an ask, as a `MODE`: interactive, restricted or full-auto"
)

// requestFlags describe a command that is to be judged as if an agent had asked to run it.
type requestFlags struct{ cwd, preset, mode string }

func (f *requestFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.cwd, "cwd", ".", "the `DIR` that the command would run in")
	cmd.Flags().StringVar(&f.preset, "preset", "", presetUsage)
	cmd.Flags().StringVar(&f.mode, "permission-mode", "", modeUsage)
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("give the command as one argument, in quotes, or - to read it from standard input")
		}
		return nil
	}
}

func (f *requestFlags) request(command string) (policy.Request, error) {
	mode, err := policy.ParseMode(f.mode)
	if err != nil {
		return policy.Request{}, usageError{Err: err}
	}
	if f.preset != "" && !slices.Contains(guard.Presets(), f.preset) {
		return policy.Request{}, usageError{Err: nearest.Unknown("preset", f.preset, guard.Presets())}
	}
	if command == "-" {
		text, err := io.ReadAll(io.LimitReader(os.Stdin, hook.MaxPayload))
		if err != nil {
			return policy.Request{}, err
		}
		command = string(text)
	}
	request, err := requestIn(f.cwd)
	request.Command, request.Mode, request.Preset = command, mode, f.preset
	return request, err
}

// requestIn is an empty request from a folder, with this process's variables.
func requestIn(dir string) (policy.Request, error) {
	cwd, err := filepath.Abs(dir)
	if err != nil {
		return policy.Request{}, err
	}
	if info, err := os.Stat(cwd); err != nil || !info.IsDir() {
		return policy.Request{}, fmt.Errorf("there is no folder %s", cwd)
	}
	return policy.Request{Cwd: cwd, Env: policy.Environ(os.Getenv)}, nil
}
