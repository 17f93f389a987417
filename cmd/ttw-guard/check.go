package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/explain"
	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/review"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard"
	"github.com/terminal-to-web/ttw/policy/guard/authoring"
)

var exitCodes = map[policy.Verdict]exitCode{policy.Allow: 0, policy.Defer: 3, policy.Ask: 4, policy.Deny: 5}

func checkCmd() *cobra.Command {
	var flags requestFlags
	var asJSON bool
	options := guard.Options{DryRun: true}
	cmd := &cobra.Command{
		Use:   "check 'COMMAND'",
		Short: "Show what the guard would say to a command, and why",
		Long: "Check judges a shell command without running it.\n" +
			"It exits with 0 for allow, 3 for defer, 4 for ask and 5 for deny; 1 for an error and 2 for wrong usage.",
		Example: "  ttw-guard check 'git status && git reset --hard'\n  ttw-guard check --policy ./draft 'terraform apply'",
		RunE: func(cmd *cobra.Command, args []string) error {
			request, err := flags.request(args[0])
			if err != nil {
				return err
			}
			request.Agent = review.CheckAgent
			dir, err := findHome()
			if err != nil {
				return err
			}
			decision, err := check(cmd.Context(), dir, options, request)
			if err != nil {
				return err
			}
			if asJSON {
				err = printJSON(decision)
			} else {
				_, err = fmt.Print(explain.Decision(request.Command, decision))
			}
			if err != nil {
				return err
			}
			return exitCodes[decision.Verdict]
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the decision as JSON")
	cmd.Flags().StringVar(&options.Draft, "policy", "", "try the draft policy in `DIR`")
	cmd.Flags().StringVar(&options.DraftLayer, "layer", "", "the `LAYER` that the draft replaces: org, user or project (default user, or project for its own folder)")
	return cmd
}

func check(ctx context.Context, dir home.Dir, options guard.Options, request policy.Request) (policy.Decision, error) {
	if options.Draft != "" {
		// A problem in the draft is the author's error, not a verdict on the command.
		if _, err := authoring.CompileDir(options.Draft); err != nil {
			return policy.Decision{}, err
		}
	}
	switch options.DraftLayer {
	case "":
	case guard.Org, guard.User, guard.Project:
		if options.Draft == "" {
			return policy.Decision{}, usageError{Err: errors.New("--layer goes with --policy")}
		}
	default:
		return policy.Decision{}, usageError{Err: fmt.Errorf("--layer is org, user or project, not %q", options.DraftLayer)}
	}
	g := guard.New(dir, options)
	refreshOrg(ctx, g, false)
	decision := g.Decide(ctx, request)
	return decision, g.Close(ctx)
}

// refreshOrg does the polling that a running service would have done.
func refreshOrg(ctx context.Context, g *guard.Guard, force bool) {
	limit := 5 * time.Second
	if force { // a person has asked, and the bundle may be large or the link slow
		limit = 20 * time.Second
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := g.Refresh(ctx, force); err != nil {
		fmt.Fprintln(os.Stderr, "ttw-guard: warning:", err)
	}
}
