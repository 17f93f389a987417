// Command ttw-guard decides what a coding agent may do, and manages the policy behind that.
//
// Each subcommand is one file that adds itself to root. An error from a
// subcommand is printed and exits 1; bad flags, bad arguments and a usageError
// exit 2; an exitCode exits with that code and prints nothing.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/version"
)

var root = &cobra.Command{
	Use:           "ttw-guard",
	Short:         "One policy for all that a coding agent does: shell, files and browser",
	Version:       version.Version,
	SilenceErrors: true,
	SilenceUsage:  true,
}

var homeFlag = root.PersistentFlags().String("home", "", "keep state in `DIR` (default $TTW_HOME, else ~/.ttw)")

// findHome returns the ttw home that this run works on.
func findHome() (home.Dir, error) { return home.Find(*homeFlag) }

// exitCode ends the program with a status, once the subcommand has said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// usageError marks a mistake in the command line that only the subcommand can see.
type usageError struct{ error }

func main() { os.Exit(run()) }

func run() int {
	// Cobra does not tell its own errors from a subcommand's, so note whether one began.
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
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	fmt.Fprintln(os.Stderr, "ttw-guard:", err)
	if _, usage := errors.AsType[usageError](err); usage || !began {
		fmt.Fprintf(os.Stderr, "Run `%s --help` for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}
