package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/policy/agents"
)

func installCmd() *cobra.Command {
	return forAgentsCmd("install", "Put the guard's hook into an agent's user settings", installHook)
}

func uninstallCmd() *cobra.Command {
	return forAgentsCmd("uninstall", "Take the guard's hook out of an agent's user settings", uninstallHook)
}

// findSite returns the installation that this run works on.
func findSite() (agents.Site, error) {
	dir, err := findHome()
	if err != nil {
		return agents.Site{}, err
	}
	return agents.Here(dir)
}

// forAgentsCmd is a command that does one thing for each agent named. One that fails does not stop the rest.
func forAgentsCmd(name, short string, do func(*cobra.Command, agents.Site, string) error) *cobra.Command {
	known := strings.Join(agents.Agents(), ", ")
	cmd := &cobra.Command{Use: name + " --agent NAME", Short: short, Args: cobra.NoArgs}
	var names []string
	cli.AgentsFlag(cmd, &names, "the agent's `NAME`, or several with commas", agents.Agents())
	system := cmd.Flags().Bool("system", false, "in the agent's managed settings, which hold for all users and which no project can switch off; needs root")
	var preset cli.Preset
	if name == "install" {
		preset.AddTo(cmd)
		cmd.MarkFlagsMutuallyExclusive("preset", "system")
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if len(names) == 0 {
			return usageError{Err: fmt.Errorf("name an agent with --agent: one of %s", known)}
		}
		site, err := findSite()
		if err != nil {
			return err
		}
		site.System = *system
		if err := preset.Save(site.Home, cmd.OutOrStdout()); err != nil {
			return err
		}
		for _, agent := range names {
			err = errors.Join(err, do(cmd, site, agent))
		}
		if err != nil || name != "install" || *system {
			return err
		}
		if err := preset.Propose(site.Home, cmd.OutOrStdout(), func() error { return site.CanSandbox(cmd.Context(), names) }); err != nil {
			return err
		}
		if err := site.CheckSandbox(cmd.Context(), names); err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "ttw-guard: warning:", err)
		}
		preset.Offer(site.Home, cmd.OutOrStdout())
		fmt.Fprint(cmd.OutOrStdout(), site.Aliases(names))
		return nil
	}
	return cmd
}

func installHook(cmd *cobra.Command, site agents.Site, agent string) error {
	changed, err := site.AddHook(agent)
	listChanged(cmd, changed)
	if err != nil {
		return err
	}
	switch managed := site.Managed(agent); {
	case managed != "" && !site.System:
		fmt.Fprintf(cmd.OutOrStdout(), "The hook for %s is in %s, for all users. You need none of your own.\n", agent, managed)
	case len(changed) == 0:
		fmt.Fprintf(cmd.OutOrStdout(), "The hook for %s is already installed.\n", agent)
	default:
		fmt.Fprintf(cmd.OutOrStdout(), "Installed the hook for %s. Restart any session that is running.\n", agent)
	}
	if err := site.CheckHook(agent); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "ttw-guard: warning:", err)
	}
	return nil
}

func uninstallHook(cmd *cobra.Command, site agents.Site, agent string) error {
	changed, err := site.RemoveHook(agent)
	listChanged(cmd, changed)
	switch {
	case err != nil:
		return err
	case len(changed) == 0:
		fmt.Fprintf(cmd.OutOrStdout(), "The hook for %s is not installed.\n", agent)
	default:
		fmt.Fprintf(cmd.OutOrStdout(), "Removed the hook for %s.\n", agent)
	}
	return nil
}

func listChanged(cmd *cobra.Command, files []string) {
	for _, file := range files {
		fmt.Fprintln(cmd.OutOrStdout(), "Changed", file)
	}
}
