package main

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/runner/setup"
)

func setupCmd() *cobra.Command {
	cmd := &cobra.Command{Use: "setup", Short: "Connect ttw to your browsers and agents", Args: cobra.NoArgs}
	var options setup.Options
	cli.AgentsFlag(cmd, &options.Agents, "only the agent with this `NAME` (default all that are found)", agents.Agents())
	cmd.Flags().BoolVar(&options.NoHook, "no-hook", false, "give the agents the browser tools, and leave their hooks alone")
	undo := cmd.Flags().Bool("undo", false, "take it all out again; with --agent, only that agent's part")
	v2 := cmd.Flags().Bool("v2", false, "switch the V2 browser tools on, as a first setup does; --v2=false for off")
	var preset cli.Preset
	preset.AddTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("preset", "undo")
	cmd.MarkFlagsMutuallyExclusive("v2", "undo")
	cmd.RunE = withHome(func(ctx context.Context, dir home.Dir, _ []string) error {
		site, err := agents.Here(dir)
		if err != nil {
			return err
		}
		if *undo {
			return setup.Undo(ctx, site, options, cmd.OutOrStdout())
		}
		if err := preset.Save(dir, cmd.OutOrStdout()); err != nil {
			return err
		}
		byDefault := !cmd.Flags().Changed("v2") && setup.IsFirst(site) && !config.Has(dir, browserToolsV2Key)
		if byDefault || cmd.Flags().Changed("v2") {
			if err := config.Set(dir, browserToolsV2Key, byDefault || *v2); err != nil {
				return err
			}
		}
		if err := setup.Install(site, options, cmd.OutOrStdout()); err != nil {
			return err
		}
		describeV2(dir, byDefault, cmd.OutOrStdout())
		if options.NoHook {
			return nil
		}
		if len(options.Agents) == 0 {
			options.Agents = site.Found()
		}
		for _, agent := range options.Agents {
			if err := site.CheckHook(agent); err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "runner: warning:", err)
			}
		}
		if err := preset.Propose(dir, cmd.OutOrStdout(), func() error { return site.CanSandbox(ctx, options.Agents) }); err != nil {
			return err
		}
		if err := site.CheckSandbox(ctx, options.Agents); err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "runner: warning:", err)
		}
		preset.Offer(dir, cmd.OutOrStdout())
		fmt.Fprint(cmd.OutOrStdout(), site.Aliases(options.Agents))
		return nil
	})
	return cmd
}

func describeV2(dir home.Dir, byDefault bool, out io.Writer) {
	const what = "They add page snapshots, forms, dialogs, tabs and uploads, and for web development\nemulation, scripts, mocked requests and page speed."
	if byDefault {
		fmt.Fprintln(out, "\nSwitched on the V2 browser tools.", what, "To switch them off, run this again with --v2=false.")
	} else if settings, err := config.Load(dir); err == nil && !settings.Features.ExperimentalBrowserToolsV2 {
		fmt.Fprintln(out, "\nThe V2 browser tools are off.", what, "To switch them on, run this again with --v2.")
	}
}
