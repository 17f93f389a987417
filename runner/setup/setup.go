// Package setup connects ttw to the user's browsers and agents, takes it out
// again, and finds the hop that is broken.
package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/runner/chrome"
)

// Options narrows what Install and Undo do.
type Options struct {
	Agents []string // empty means all that are found
	NoHook bool     // leave the agents' hooks alone
}

// A report lists each step's changes. A step that fails does not stop the rest.
type report struct {
	out      io.Writer
	changes  int
	failures error
}

func (r *report) step(title string) func(changed []string, err error) {
	return func(changed []string, err error) {
		if err != nil {
			r.failures = errors.Join(r.failures, fmt.Errorf("%s: %w", title, err))
		}
		if len(changed) > 0 {
			r.changes += len(changed)
			fmt.Fprintf(r.out, "%s\n  %s\n", title, strings.Join(changed, "\n  "))
		}
	}
}

// IsFirst reports whether no agent has the browser tools yet.
func IsFirst(site agents.Site) bool {
	return !slices.ContainsFunc(site.Found(), func(agent string) bool { return site.CheckMCP(agent) == nil })
}

// Install writes out the extension and its native host, registers the MCP
// server and the hook with the agents, and tells out what changed and what is left to do.
func Install(site agents.Site, options Options, out io.Writer) error {
	names := options.Agents
	if len(names) == 0 {
		names = site.Found()
	}
	r := report{out: out}
	r.step("Extension and native host")(chrome.Install(site.Home))
	for _, agent := range names {
		r.step("MCP server for " + agent)(site.AddMCP(agent))
		if !options.NoHook {
			r.step("Hook for " + agent)(site.AddHook(agent))
		}
	}
	switch {
	case r.failures != nil:
		return r.failures
	case r.changes == 0:
		fmt.Fprintln(out, "Everything is already set up; nothing changed.")
	case len(names) > 0:
		fmt.Fprintln(out, "\nRestart any agent that is running.")
	}
	if len(names) == 0 {
		fmt.Fprintln(out, "\nFound no agent. Install Claude Code, Codex or Gemini CLI, then run `runner setup` again.")
	}
	if !chrome.ExtensionDetected(site.Home) {
		fmt.Fprintf(out, "\nOne step is left, which Chrome keeps for you:\n  %s\nThen `runner doctor` checks each hop.\n", loadUnpacked(site))
	}
	return nil
}

func loadUnpacked(site agents.Site) string {
	return "open chrome://extensions, switch on Developer mode, choose Load unpacked, and pick " + chrome.ExtensionDir(site.Home)
}

// Undo takes out what Install wrote. With agents named, it leaves the browsers
// and the other agents as they are. Policy, config, records and sessions always stay.
func Undo(ctx context.Context, site agents.Site, options Options, out io.Writer) error {
	r := report{out: out}
	for _, agent := range agents.Agents() {
		if len(options.Agents) > 0 && !slices.Contains(options.Agents, agent) {
			continue
		}
		r.step("Removed the MCP server for " + agent)(site.RemoveMCP(agent))
		if !options.NoHook {
			r.step("Removed the hook for " + agent)(site.RemoveHook(agent))
		}
	}
	if len(options.Agents) == 0 {
		r.step("Removed the extension and native host")(chrome.Uninstall(site.Home))
		for _, service := range []daemon.Service{daemon.Runner(site.Home), daemon.Guard(site.Home)} {
			_, err := service.Stop(ctx)
			r.failures = errors.Join(r.failures, err)
		}
	}
	switch {
	case r.failures != nil:
	case r.changes == 0:
		fmt.Fprintln(out, "Nothing was set up; nothing changed.")
	case len(options.Agents) == 0:
		fmt.Fprintf(out, "\nRemove the extension at chrome://extensions. Your policy, records and sessions stay in %s.\n", site.Home)
	}
	return r.failures
}
