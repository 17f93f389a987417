package main

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/install"
	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy/hook"
	"github.com/terminal-to-web/ttw/runner/setup"
)

func init() { root.AddCommand(setupCmd()) }

func setupCmd() *cobra.Command {
	cmd := &cobra.Command{Use: "setup", Short: "Connect ttw to your browsers and agents", Args: cobra.NoArgs}
	var options setup.Options
	cmd.Flags().StringSliceVar(&options.Agents, "agent", nil, "only the agent with this `NAME` (default all that are found): "+strings.Join(hook.Agents(), ", "))
	cmd.Flags().BoolVar(&options.NoHook, "no-hook", false, "give the agents the browser tools, and leave their hooks alone")
	undo := cmd.Flags().Bool("undo", false, "take it all out again; with --agent, only that agent's part")
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(hook.Agents(), cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = withHome(func(ctx context.Context, dir home.Dir, _ []string) error {
		for _, agent := range options.Agents {
			if !slices.Contains(hook.Agents(), agent) {
				return cli.UsageError{Err: nearest.Unknown("agent", agent, hook.Agents())}
			}
		}
		site, err := install.Here(dir)
		if err != nil {
			return err
		}
		if *undo {
			return setup.Undo(ctx, site, options, cmd.OutOrStdout())
		}
		return setup.Install(site, options, cmd.OutOrStdout())
	})
	return cmd
}
