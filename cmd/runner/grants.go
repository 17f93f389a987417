package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/wire"
)

func grantsCmd() *cobra.Command {
	list := &cobra.Command{
		Use:   "grants",
		Short: "List the sites that you have approved",
		Args:  cobra.NoArgs,
		RunE:  withHome(listGrants),
	}
	list.AddCommand(&cobra.Command{
		Use:   "revoke ORIGIN [read|act|development|read_only|send]",
		Short: "Take back a site's grants, or one of them",
		Args:  cobra.RangeArgs(1, 2),
		RunE:  withHome(revokeGrant),
	})
	return list
}

func listGrants(ctx context.Context, dir home.Dir, _ []string) error {
	var list wire.Grants
	if err := callService(ctx, dir, "ttw.grants.list", nil, &list); err != nil {
		return err
	}
	if len(list.Grants) == 0 {
		fmt.Println("No site has a grant.")
	}
	for _, grant := range list.Grants {
		fmt.Println(strings.TrimSpace(fmt.Sprintf("%-40s %-12s %s %s %s", grant.Origin, grant.Access, grant.Scope, grant.Session, grant.Request)))
	}
	return nil
}

func revokeGrant(ctx context.Context, dir home.Dir, args []string) error {
	grant := approval.Grant{Origin: strings.TrimSuffix(args[0], "/")}
	if len(args) == 2 {
		grant.Access = approval.Access(args[1])
	}
	if err := callService(ctx, dir, "ttw.grants.revoke", grant, nil); err != nil {
		return err
	}
	fmt.Println("Revoked.")
	return nil
}
