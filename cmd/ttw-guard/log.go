package main

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/review"
	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy/audit"
)

type logFlags struct {
	json, follow, summary, reasons bool
	last                           int
}

func logCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "log",
		Short:   "Show the recorded decisions and approvals",
		Example: "  ttw-guard log --verdict ask,deny --since 2h\n  ttw-guard log -n 20 --follow\n  ttw-guard log --summary --since 7d",
		Args:    cobra.NoArgs,
	}
	var flags logFlags
	records := addRecordFlags(cmd)
	cmd.Flags().BoolVar(&flags.json, "json", false, "print JSON Lines")
	cmd.Flags().BoolVarP(&flags.follow, "follow", "f", false, "keep printing new records")
	cmd.Flags().BoolVar(&flags.summary, "summary", false, "print only counts, by verdict, agent and rule")
	cmd.Flags().BoolVar(&flags.reasons, "reasons", false, "print the deciding rules' reasons under each record")
	cmd.Flags().IntVarP(&flags.last, "last", "n", 0, "print only the last `N` records")
	cmd.MarkFlagsMutuallyExclusive("summary", "follow")
	cmd.MarkFlagsMutuallyExclusive("summary", "last")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		reader, err := records.reader()
		switch {
		case err != nil:
			return err
		case flags.last < 0:
			return usageError{Err: errors.New("--last takes a number from 0 up")}
		case flags.summary:
			return flags.sumUp(cmd, reader)
		}
		reader.Filter.NoOutcomes = !flags.json && reader.Filter.Session == ""
		return flags.list(cmd, reader)
	}
	return cmd
}

func (f logFlags) sumUp(cmd *cobra.Command, reader *audit.Reader) error {
	summary := review.NewSummary()
	err := readWithProgress(cmd, reader, func(line audit.Line) error {
		summary.Add(line.Record)
		return nil
	})
	switch {
	case err != nil:
	case f.json:
		err = printJSONLine(cmd, summary)
	default:
		_, err = fmt.Fprint(cmd.OutOrStdout(), summary)
	}
	return err
}

func (f logFlags) list(cmd *cobra.Command, reader *audit.Reader) error {
	summary := review.NewSummary()
	// Like the last line's counts, the header goes to stderr, so that a pipe gets only records.
	printHeader := sync.OnceFunc(func() { fmt.Fprintln(cmd.ErrOrStderr(), review.Header) })
	show := func(line audit.Line) error {
		if !f.json {
			printHeader()
		}
		summary.Add(line.Record)
		_, err := fmt.Fprintln(cmd.OutOrStdout(), f.format(line))
		return err
	}
	var err error
	if cmd.Flags().Changed("last") {
		err = readLast(cmd, reader, f.last, show)
	} else {
		err = readRecords(cmd, reader, show)
	}
	for err == nil && f.follow {
		time.Sleep(200 * time.Millisecond)
		err = readRecords(cmd, reader, show)
	}
	if err == nil && !f.json {
		fmt.Fprintln(cmd.ErrOrStderr(), summary.Line())
	}
	return err
}

func (f logFlags) format(line audit.Line) string {
	if f.json {
		return terminal.InertJSON(line.JSON)
	}
	if f.reasons {
		return review.Row(line.Record) + review.Reasons(line.Record)
	}
	return review.Row(line.Record)
}

func readLast(cmd *cobra.Command, reader *audit.Reader, count int, visit func(audit.Line) error) error {
	last, err := reader.Last(count)
	warnOfSkipped(cmd, reader)
	for _, line := range last {
		if err == nil {
			err = visit(line)
		}
	}
	return err
}
