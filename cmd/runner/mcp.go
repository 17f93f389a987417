package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/runner/mcp"
)

func mcpCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Offer the browser tools to an agent, as an MCP server on stdin and stdout",
		Args:  cobra.NoArgs,
	}
	flags := addBrowserFlags(cmd)
	session := cmd.Flags().String("session", "", "join the conversation with this `ID` (the runner passes it to the agents that it starts)")
	cmd.RunE = withHome(func(ctx context.Context, dir home.Dir, _ []string) error {
		here, _ := os.Getwd() // settings reports it
		for _, name := range agents.ProjectVariables(here, os.Getenv) {
			_ = os.Unsetenv(name) // the name is valid
		}
		settings, err := flags.settings()
		if err != nil {
			return err
		}
		settings.Session = *session
		return mcp.Serve(ctx, dir, settings, os.Stdin, os.Stdout)
	})
	return cmd
}
