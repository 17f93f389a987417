package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/review"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard"
	"github.com/terminal-to-web/ttw/policy/guard/authoring"
)

func replayCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay --policy DIR",
		Short: "Show which recorded decisions a proposed policy would flip",
		Long: "Replay judges the recorded actions twice, under today's policy and with DIR in place of one layer,\n" +
			"and lists the calls whose verdicts differ. It runs nothing and records nothing.",
		Args: cobra.NoArgs,
	}
	var draft guard.Options
	records := addRecordFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print each flip as a line of JSON")
	cmd.Flags().StringVar(&draft.Draft, "policy", "", "the proposed policy's `DIR`")
	cmd.Flags().StringVar(&draft.DraftLayer, "layer", "", "the `LAYER` that it replaces: org, user or project (default user, or project for its own folder)")
	_ = cmd.MarkFlagRequired("policy")
	_ = cmd.MarkFlagDirname("policy")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		reader, err := records.reader()
		if err != nil {
			return err
		}
		replay := &review.Replay{
			Today:    judgeWith(cmd, guard.New(reader.Home, guard.Options{})),
			Proposed: judgeWith(cmd, guard.New(reader.Home, draft)),
		}
		// A broken proposal is an error even when there is nothing to replay.
		if _, err := authoring.CompileDir(draft.Draft); err != nil {
			return err
		}
		if _, err := replay.Proposed(audit.Record{Context: &policy.Context{}}); err != nil {
			return err
		}
		if err := readWithProgress(cmd, reader, func(line audit.Line) error { return replay.Add(line.Record) }); err != nil {
			return err
		}
		if !*asJSON {
			_, err = fmt.Fprint(cmd.OutOrStdout(), replay)
			return err
		}
		for _, flip := range replay.Flips() {
			err = errors.Join(err, printJSONLine(cmd, flip))
		}
		return err
	}
	return cmd
}

// judgeWith shows each of the guard's warnings once, and takes its failure for an error and not for a deny.
func judgeWith(cmd *cobra.Command, g *guard.Guard) review.Judge {
	warned := map[string]bool{}
	return func(r audit.Record) (policy.Decision, error) {
		d := g.Judge(cmd.Context(), guard.Facts{Actions: r.Actions, Context: *r.Context, Mode: r.Mode})
		for _, warning := range d.Warnings {
			if !warned[warning] {
				warned[warning] = true
				fmt.Fprintln(cmd.ErrOrStderr(), "ttw-guard: warning:", warning)
			}
		}
		if len(d.Revisions) == 0 && len(d.Findings) > 0 {
			return d, errors.New(d.Findings[0].Reason)
		}
		return d, nil
	}
}
