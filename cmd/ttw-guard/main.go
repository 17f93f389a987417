// Command ttw-guard decides what a coding agent may do, and manages the policy behind that.
//
// Each subcommand is one file, and main lists them. An error from a
// subcommand is printed and exits 1; bad flags, bad arguments and a usageError
// exit 2; an exitCode exits with that code and prints nothing.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/version"
)

var root = &cobra.Command{
	Use:     "ttw-guard",
	Short:   "One policy for all that a coding agent does: shell, files and browser",
	Version: version.Version,
}

var homeFlag = root.PersistentFlags().String("home", "", "keep state in `DIR` (default $TTW_HOME, else ~/.ttw)")

// findHome returns the ttw home that this run works on.
func findHome() (home.Dir, error) { return home.Find(*homeFlag) }

type (
	exitCode   = cli.ExitCode
	usageError = cli.UsageError
)

func main() {
	root.SetVersionTemplate("ttw-guard {{.Version}}\n")
	root.AddCommand(
		allowOnceCmd(), superviseCmd(), bundleCmd(), checkCmd(), envNamesCmd(), fixturesCmd(), hookCmd(), importCmd(),
		initCmd(), inputCmd(), installCmd(), uninstallCmd(), limitsCmd(), jobsCmd(), logCmd(), pauseCmd(), replayCmd(),
		runCmd(), serveCmd(), statusCmd(), stopCmd(), suggestCmd(), trustCmd(), undoCmd(), versionCmd(),
	)
	cli.Group(root, "Set up", "install", "uninstall", "run", "status")
	cli.Group(root, "See what happened, and take it back", "log", "undo", "jobs")
	cli.Group(root, "When a call is blocked", "check", "allow-once", "pause", "limits", "env-names")
	cli.Group(root, "Write a policy", "init", "import", "suggest", "replay", "trust")
	cli.Group(root, "Work with OPA", "bundle", "input", "fixtures")
	cli.Group(root, "The service and its hook", "serve", "stop", "hook")
	os.Exit(cli.Run(root))
}
