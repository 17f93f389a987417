package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/textfile"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

func envNamesCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "env-names [FILE]",
		Short: "List the names that a .env file sets, and none of its values",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			text, err := textfile.Read(append(args, ".env")[0])
			for _, name := range secrets.EnvNames(string(text)) {
				fmt.Println(name)
			}
			return err
		},
	}
}
