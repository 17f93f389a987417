package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/policy/guard"
)

func statusCmd() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show the service, the layers in force here, and any problem",
		Long:  "Status also fetches the org policy, if there is one. It exits with 1 when there is a problem to fix.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := findHome()
			if err != nil {
				return err
			}
			request, err := requestIn(".")
			if err != nil {
				return err
			}
			status := statusOf(cmd.Context(), dir, request)
			if asJSON {
				err = printJSON(status)
			} else {
				_, err = fmt.Print(formatStatus(dir, status))
			}
			if err == nil && len(status.Problems) > 0 {
				return exitCode(1)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the status as JSON")
	return cmd
}

// statusOf reads the policy itself, and adds what only a running service knows. It starts none.
func statusOf(ctx context.Context, dir home.Dir, request policy.Request) policy.Status {
	g := guard.New(dir, guard.Options{})
	refreshOrg(ctx, g, true)
	status := g.Status(ctx, request)
	if site, err := agents.Here(dir); err == nil {
		addAgents(&status, site, request.Cwd)
	}

	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := daemon.Guard(dir).Dial(ctx)
	if err != nil {
		return status
	}
	_ = conn.Close() // it was only a knock
	served, err := client.New(dir).Status(ctx, request.Cwd)
	if err != nil {
		served.Problems = []string{fmt.Sprintf("the service does not answer (%v), so hooks are slow: `ttw-guard stop` ends it", err)}
	}
	status.PID = served.PID
	for _, problem := range served.Problems {
		if !strings.Contains(strings.Join(status.Problems, "\n"), problem) {
			status.Problems = append(status.Problems, problem)
		}
	}
	return status
}

// addAgents describes each agent that ttw is set up for. Under contained, one that goes without the sandbox is a problem.
func addAgents(status *policy.Status, site agents.Site, dir string) {
	contained := status.Preset == "contained"
	working := contained && !strings.Contains(strings.Join(status.Problems, "\n"), "contained preset is not in force")
	for _, name := range agents.Agents() {
		if !site.Mentions(name) && site.Managed(name) == "" {
			continue
		}
		state := site.State(name, dir, working)
		status.Agents = append(status.Agents, state)
		if contained {
			status.Problems = append(status.Problems, state.Problems...)
		} else {
			status.Notices = append(status.Notices, state.Problems...)
		}
	}
}

func formatAgent(a policy.AgentStatus) string {
	not := map[bool]string{false: "not "}
	text := fmt.Sprintf("%shooked, %smasked, %ssandboxed", not[a.Hooked], not[a.Masked], not[a.Sandboxed])
	if a.Start != "" {
		text += " when started by `" + a.Start + "`"
	}
	return text
}

func formatStatus(dir home.Dir, status policy.Status) string {
	var b strings.Builder
	row := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%-8s %s\n", name, terminal.Inert(value))
		}
	}
	row("version", status.Version)
	row("home", string(dir))
	if status.PID == 0 {
		row("service", "not running; the next hook starts it")
	} else {
		row("service", fmt.Sprintf("running, pid %d", status.PID))
	}
	row("mode", string(status.Mode))
	row("preset", status.Preset)
	if !status.PausedUntil.IsZero() {
		row("paused", "until "+status.PausedUntil.Local().Format(time.DateTime)+"; `ttw-guard pause 0` ends it")
	}
	for _, l := range status.Layers {
		text := "revision " + l.Revision
		if l.Source != "" {
			text += " from " + l.Source
		}
		if !l.Trusted {
			text += " (not trusted: it only asks and denies until you run `ttw-guard trust`)"
		} else if l.Name == guard.Project {
			text += " (trusted)"
		}
		if l.Trial {
			text += " (not enforced: `ttw-guard log --summary` shows what it would change)"
		}
		row(l.Name, text)
	}
	if len(status.Agents) == 0 {
		row("agents", "none has the hook; `ttw-guard install --agent NAME` adds it")
	}
	for _, agent := range status.Agents {
		row(agent.Name, formatAgent(agent))
	}
	for _, notice := range status.Notices {
		row("warning", notice)
	}
	for _, problem := range status.Problems {
		row("problem", problem)
	}
	return b.String()
}
