package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard"
)

const longestPause = 24 * time.Hour

func pauseCmd() *cobra.Command {
	return &cobra.Command{
		Use:     "pause DURATION",
		Short:   "Leave decisions to the agent's own permissions for a while",
		Long:    "While paused, the guard defers, on the record. The org's rules and the guard's self-protection still hold.",
		Example: "  ttw-guard pause 30m\n  ttw-guard pause 0     # ends a pause",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			length, err := time.ParseDuration(args[0])
			if err != nil || length < 0 || length > longestPause {
				return usageError{Err: fmt.Errorf("%q is not a duration of up to 24h: write 30m or 2h, or 0 to end a pause", args[0])}
			}
			return pause(length)
		},
	}
}

func pause(length time.Duration) error {
	dir, err := findHome()
	if err != nil {
		return err
	}
	record := func(note string) error {
		return guard.New(dir, guard.Options{}).RecordEvent(audit.EventPause, note)
	}
	if length == 0 {
		// Tightening needs no terminal, and does not wait for its record.
		if err := unblock.Pause(dir, time.Time{}); err != nil {
			return err
		}
		fmt.Println("The guard is not paused.")
		return record("ended")
	}
	shown := "While paused, only the org's rules and the guard's self-protection stop an agent.\n"
	if err := terminal.Confirm(shown, fmt.Sprintf("Pause the guard for %v, for every agent?", length)); err != nil {
		return err
	}
	until := time.Now().Add(length)
	if err := record("until " + until.Format(time.RFC3339)); err != nil {
		return err
	}
	if err := unblock.Pause(dir, until); err != nil {
		return err
	}
	fmt.Printf("Paused until %s. `ttw-guard pause 0` ends it sooner.\n", until.Format(time.DateTime))
	return nil
}
