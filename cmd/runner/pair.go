package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/wire"
)

func pairCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pair",
		Short: "Switch on the WebSocket link (WSL, SSH, Snap, Flatpak) and print its pairing code",
		Args:  cobra.NoArgs,
	}
	revoke := cmd.Flags().Bool("revoke", false, "void the code, drop the browsers that use it, and switch the link off")
	cmd.RunE = withHome(func(ctx context.Context, dir home.Dir, _ []string) error {
		if *revoke {
			return unpair(ctx, dir)
		}
		var pairing wire.Pairing
		if err := callService(ctx, dir, "ttw.pairing.get", nil, &pairing); err != nil {
			return err
		}
		fmt.Printf("Paste this pairing code on the extension's options page, and keep it secret:\n\n  %s\n", pairing.Code)
		return nil
	})
	return cmd
}

func unpair(ctx context.Context, dir home.Dir) error {
	if err := callService(ctx, dir, "ttw.pairing.revoke", nil, nil); err != nil {
		return err
	}
	fmt.Println("The pairing code is void, and the WebSocket link is off.")
	return nil
}
