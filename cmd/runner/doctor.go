package main

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/runner/setup"
)

func doctorCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check each hop to the guard and the browser, and name the fix for a broken one",
		Args:  cobra.NoArgs,
		RunE: withHome(func(ctx context.Context, dir home.Dir, _ []string) error {
			site, err := agents.Here(dir)
			if err != nil {
				return err
			}
			if !setup.Doctor(ctx, site, os.Stdout) {
				return cli.ExitCode(1)
			}
			return nil
		}),
	}
}
