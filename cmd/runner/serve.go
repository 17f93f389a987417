package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/server"
)

func serveCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the service in the foreground (it also starts by itself when needed)",
		Args:  cobra.NoArgs,
		RunE:  withHome(func(ctx context.Context, dir home.Dir, _ []string) error { return server.Serve(ctx, dir) }),
	}
}
