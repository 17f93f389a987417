package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/sandbox/supervisor"
)

func superviseCmd() *cobra.Command {
	return &cobra.Command{
		Use:    "box SESSION",
		Short:  "Supervise one agent's contained commands (the wrapper starts it by itself)",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return supervisor.Serve(ctx, sandbox.Session(args[0]))
		},
	}
}
