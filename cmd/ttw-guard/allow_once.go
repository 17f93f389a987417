package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard"
)

func allowOnceCmd() *cobra.Command {
	return &cobra.Command{
		Use:   "allow-once CODE",
		Short: "Let one blocked call pass, once, within 10 minutes",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return allowOnce(args[0]) },
	}
}

func allowOnce(code string) error {
	dir, err := findHome()
	if err != nil {
		return err
	}
	block, err := unblock.Find(dir, code)
	if err != nil {
		return err
	}
	shown := fmt.Sprintf("In %s:\n\n%s\nBlocked because:\n\n%s\n",
		terminal.Inert(block.Cwd), terminal.Indented(block.Call), terminal.Indented(strings.Join(block.Reasons, "\n")))
	if err := terminal.Confirm(shown, "Let exactly this pass once?"); err != nil {
		return err
	}
	approval := policy.Approval{Decision: block.Decision, Session: block.Session, Tool: block.Tool, Choice: "once", Via: "terminal"}
	err = guard.New(dir, guard.Options{}).RecordApproval(approval)
	if err != nil {
		return err
	}
	if err := unblock.Grant(dir, block); err != nil {
		return err
	}
	fmt.Printf("It passes once, within %.0f minutes. Tell the agent to try again.\n", unblock.Lifetime.Minutes())
	return nil
}
