// Command runner lets a coding agent work in the user's own browser, behind ttw's policy.
//
// Each subcommand is one file, and is listed in [rootCmd].
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/runner/client"
)

// answerTime bounds a call that waits for nobody.
const answerTime = 20 * time.Second

func main() {
	debug.SetGCPercent(50) // its processes stay for hours, with a small heap and little to do
	os.Exit(cli.Run(rootCmd()))
}

func rootCmd() *cobra.Command {
	root := &cobra.Command{
		Use:     "runner",
		Short:   "Let a coding agent work in your own browser, behind one policy",
		Version: version.Version,
	}
	root.SetVersionTemplate("runner {{.Version}}\n")
	root.PersistentFlags().String("home", "", "keep state in `DIR` (default $TTW_HOME, else ~/.ttw)")
	addREPL(root)
	root.AddCommand(
		approveCmd(), doctorCmd(), experimentsCmd(), grantsCmd(), mcpCmd(), nativeHostCmd(),
		pairCmd(), serveCmd(), setupCmd(), stopCmd(), toolCmd(), versionCmd(),
	)
	cli.Group(root, "Set up", "setup", "doctor", "experiments", "pair")
	cli.Group(root, "Use the browser", "tool", "approve", "grants")
	cli.Group(root, "The service, and what agents and browsers start", "serve", "stop", "mcp", "native-host")
	return root
}

// withHome adapts a subcommand that works on the ttw home. Its context ends at
// the first interrupt; a second one ends the program.
func withHome(run func(ctx context.Context, dir home.Dir, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		dir, err := home.Find(cmd.Flag("home").Value.String())
		if err != nil {
			return err
		}
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop)
		return run(ctx, dir, args)
	}
}

// callService makes one call to the service, which it starts if need be.
func callService(ctx context.Context, dir home.Dir, method string, params, result any) error {
	conn, err := client.Connect(ctx, dir, nil)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	if err = conn.Call(ctx, method, params, result); errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the runner service does not answer, so the outcome is unknown: run `runner stop`, and try again")
	}
	return err
}
