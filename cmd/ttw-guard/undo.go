package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/review"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/guard"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/policy/undo"
)

type undoFlags struct {
	cwd                          string
	yes, json, turn, show, force bool
	last                         int
}

func undoCmd() *cobra.Command {
	var f undoFlags
	cmd := &cobra.Command{
		Use:   "undo [ID] [-- PATH...]",
		Short: "List the calls that changed files here, or take them back",
		Long: "Undo lists the calls that changed files in this workspace. With an ID it shows what taking that call back\n" +
			"would change, and asks. A file that has been edited since is merged. If a file must be left alone, the exit\n" +
			"status is 1. An undo can itself be undone.",
		Example: "  ttw-guard undo                    # list\n" +
			"  ttw-guard undo 3f9a01c2           # show, ask, take back\n" +
			"  ttw-guard undo 3f9a01c2 -- a.txt  # only that file\n" +
			"  ttw-guard undo --turn             # the latest turn\n" +
			"  ttw-guard undo --yes              # the latest call, unasked",
		Args: func(cmd *cobra.Command, args []string) error {
			if ids, _ := splitAtDash(cmd, args); len(ids) > 1 {
				return errors.New("undo takes one ID; put -- before the names of files")
			}
			return nil
		},
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.cwd, "cwd", ".", "a `DIR` in the workspace, even one that is gone")
	cmd.Flags().BoolVarP(&f.yes, "yes", "y", false, "do not ask; with no ID, take back the latest call")
	cmd.Flags().BoolVar(&f.turn, "turn", false, "take back the call's whole turn; with no ID, the latest turn")
	cmd.Flags().BoolVar(&f.show, "show", false, "print the difference, and change nothing")
	cmd.Flags().BoolVar(&f.force, "force", false, "also replace what has been edited since")
	cmd.Flags().BoolVar(&f.json, "json", false, "print the list as JSON Lines, or the result as JSON")
	cmd.Flags().IntVarP(&f.last, "last", "n", 20, "list the last `N` calls; 0 lists all")
	return cmd
}

func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

func (f *undoFlags) run(cmd *cobra.Command, args []string) error {
	if f.last < 0 {
		return usageError{Err: errors.New("--last takes a number from 0 up")}
	}
	dir, err := findHome()
	if err != nil {
		return err
	}
	folder, err := filepath.Abs(f.cwd)
	if err != nil {
		return fmt.Errorf("cannot tell which folder this is (%w): name it with --cwd", err)
	}
	lists := len(args) == 0 && !f.yes && !f.turn && !f.show && !f.force
	store, err := undo.Find(dir, folder)
	if errors.Is(err, undo.ErrNoSnapshots) {
		err = fmt.Errorf("%w: one is taken before each call that could change it, unless undo.enabled is false in the config", err)
		if lists {
			fmt.Fprintln(cmd.ErrOrStderr(), "ttw-guard:", err)
			return nil
		}
	}
	if err != nil {
		return err
	}
	if lists {
		return f.list(cmd, store)
	}
	ids, names := splitAtDash(cmd, args)
	chosen := undo.Selection{IDs: ids, Turn: f.turn, Force: f.force}
	for _, name := range names {
		if !filepath.IsAbs(name) {
			name = filepath.Join(folder, name)
		}
		path, inside := store.Relative(name)
		if !inside {
			return fmt.Errorf("%s is outside the workspace, %s", name, store.Root())
		}
		chosen.Paths = append(chosen.Paths, path)
	}
	if f.show || !f.yes {
		plan, err := f.preview(cmd, store, chosen)
		if err != nil || f.show || len(plan.Changes()) == 0 {
			return err
		}
		chosen.IDs, chosen.Turn = plan.IDs(), false // what was shown, whatever the agent has done since
	}
	return f.takeBack(cmd, dir, store, chosen)
}

func waitForStore(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(cmd.Context(), time.Minute, errors.New("if that is the service, `ttw-guard stop` ends it"))
}

func (f *undoFlags) list(cmd *cobra.Command, store *undo.Store) error {
	ctx, cancel := waitForStore(cmd)
	defer cancel()
	history, err := store.History(ctx)
	if err != nil {
		return err
	}
	entries := history.Entries
	if f.last > 0 {
		entries = entries[max(0, len(entries)-f.last):]
	}
	if !f.json {
		_, err = fmt.Fprint(cmd.OutOrStdout(), review.Undoable(store.Root(), entries, len(history.Entries)))
		return err
	}
	for _, e := range entries {
		err = errors.Join(err, printJSONLine(cmd, e))
	}
	return err
}

// preview prints what an undo would do, and asks unless that is all that was wanted.
func (f *undoFlags) preview(cmd *cobra.Command, store *undo.Store, chosen undo.Selection) (undo.Plan, error) {
	ctx, cancel := waitForStore(cmd)
	defer cancel()
	plan, err := store.Plan(ctx, chosen)
	if err != nil {
		return plan, err
	}
	diff, err := store.Diff(plan)
	if err != nil {
		return plan, err
	}
	result, asks := plan.Result(), !f.show && len(plan.Changes()) > 0
	result.Diff = secrets.Text(diff)
	if f.json && !asks {
		err = printJSON(result)
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), review.UndoPlan(plan, result.Diff, f.show))
	}
	switch {
	case err != nil, f.show:
		return plan, err
	case !asks:
		return plan, leftAlone(plan)
	}
	if err := terminal.Confirm("", "Take it back?"); err != nil {
		return plan, fmt.Errorf("%w; with --yes it does not ask", err)
	}
	return plan, nil
}

func (f *undoFlags) takeBack(cmd *cobra.Command, dir home.Dir, store *undo.Store, chosen undo.Selection) error {
	ctx, cancel := waitForStore(cmd)
	defer cancel()
	plan, err := store.Undo(ctx, chosen)
	if err != nil && len(plan.Entries) > 0 {
		return fmt.Errorf("%w\nNothing is lost: fix that, and the same command does the rest", err)
	} else if err != nil {
		return err
	}
	g := guard.New(dir, guard.Options{})
	if err := g.RecordEvent(audit.EventUndo, plan.Note()); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "ttw-guard: warning:", err)
	}
	if f.json {
		err = printJSON(plan.Result())
	} else {
		_, err = fmt.Fprint(cmd.OutOrStdout(), review.Undone(plan, len(chosen.IDs) == 0))
	}
	return cmp.Or(err, leftAlone(plan))
}

func leftAlone(plan undo.Plan) error {
	if len(plan.Left) > 0 {
		return exitCode(1)
	}
	return nil
}
