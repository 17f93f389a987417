package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/wire"
)

func approveCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "approve [CODE]",
		Short: "Answer a request that waits, or one that was refused for want of an answer",
		Long: "Answer a request that waits, or one that was refused for want of an answer.\n\n" +
			"It shows the request and asks on the terminal. Without a code it goes through all of them.",
		Args: cobra.MaximumNArgs(1),
		RunE: withHome(runApprove),
	}
}

func runApprove(ctx context.Context, dir home.Dir, args []string) error {
	var open wire.Approvals
	if err := callService(ctx, dir, "ttw.permissionList", nil, &open); err != nil {
		return err
	}
	requests := slices.Concat(open.Requests, open.Refused)
	if len(args) == 1 {
		requests = slices.DeleteFunc(requests, func(r approval.Request) bool { return !strings.EqualFold(r.ID, args[0]) })
		if len(requests) == 0 {
			return fmt.Errorf("no request has the code %q: it was answered, or is over 10 minutes old; repeat the call for a new one", args[0])
		}
	}
	if len(requests) == 0 {
		fmt.Println("Nothing is waiting for approval.")
		return nil
	}
	if !onTerminal() {
		for _, request := range requests {
			fmt.Printf("%s  %s\n", request.ID, request.Summary())
		}
		return errors.New("nothing was approved: a person has to confirm this, so run it on a terminal")
	}
	for _, request := range requests {
		if err := approveOne(ctx, dir, request); err != nil {
			return err
		}
	}
	return nil
}

func approveOne(ctx context.Context, dir home.Dir, request approval.Request) error {
	answer, ok := askOnTerminal(ctx, request)
	if !ok {
		fmt.Println("Not answered.")
		return ctx.Err()
	}
	params := map[string]any{"requestId": request.ID, "decision": answer.Choice, "via": answer.Via}
	if err := callService(ctx, dir, "ttw.permissionResponse", params, nil); err != nil {
		return err
	}
	if answer.Choice.Denies() {
		fmt.Println("Denied.")
	} else {
		fmt.Println("Approved. If the call was refused already, repeat it within 10 minutes.")
	}
	return nil
}
