package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/nativehost"
)

func nativeHostCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "native-host [ORIGIN]",
		Short: "Pass messages between the extension and the service (the browser runs this)",
		// On Windows, Chrome adds --parent-window.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: withHome(func(ctx context.Context, dir home.Dir, _ []string) error {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return errors.New("native-host is for the browser to run: `runner setup` tells it how")
			}
			return nativehost.Run(ctx, dir, os.Stdin, os.Stdout)
		}),
	}
}
