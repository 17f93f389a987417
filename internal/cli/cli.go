// Package cli runs a program's commands, and turns their errors into messages and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
)

// ExitCode ends the program with a status, once the command has said all there is to say.
type ExitCode int

func (c ExitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// UsageError marks a mistake in the command line that only the command can see.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

// Run executes the command line, and returns the exit code. A command's error
// is printed and gives 1; bad flags, bad arguments and a [UsageError] give 2.
func Run(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage = true, true
	tidyFlagHelp(root)
	// Cobra does not tell its own errors from a command's, so note whether one began.
	began := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		began = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(context.Background())
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[ExitCode](err); ok {
		return int(code)
	}
	if !began {
		err = explainUsage(cmd, err)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
	if _, usage := errors.AsType[UsageError](err); usage || !began {
		fmt.Fprintf(os.Stderr, "Run `%s --help` for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}
