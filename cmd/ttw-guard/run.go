package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/policy/agents"
)

func runCmd() *cobra.Command {
	var run agents.Run
	cmd := &cobra.Command{
		Use:   "run AGENT [ARGS...]",
		Short: "Start an agent with its commands in the sandbox",
		Long: "Under the contained preset, run starts an agent so that each of its commands goes through the sandbox, and\n" +
			"what ttw allows needs no prompt. Under another preset the agent starts as it is. All after AGENT is the agent's.",
		Example:   "  alias codex='ttw-guard run codex'",
		Args:      cobra.MinimumNArgs(1),
		ValidArgs: agents.Agents(),
		RunE: func(cmd *cobra.Command, args []string) error {
			run.Args = args[1:]
			run.Terminal = term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
			return runAgent(context.WithoutCancel(cmd.Context()), args[0], run) // Ctrl+C is for the agent
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().BoolVar(&run.Driven, "driven", false, "ARGS is the whole command line, from the runner")
	_ = cmd.Flags().MarkHidden("driven")
	return cmd
}

func runAgent(ctx context.Context, name string, run agents.Run) error {
	site, err := findSite()
	if err != nil {
		return err
	}
	if _, err := site.Dir(name); err != nil {
		return usageError{Err: err}
	}
	if !run.Driven && agents.Named(name).NeedsRun() && site.CheckMCP(name) == nil {
		// The agent's MCP server would start it, and it would keep the agent's mounts long after.
		starting, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		if conn, err := daemon.Runner(site.Home).Connect(starting); err == nil {
			defer conn.Close()
		}
	}
	code, err := site.Run(ctx, name, run)
	switch {
	case errors.Is(err, agents.ErrNotContained):
		fmt.Fprintf(os.Stderr, "ttw-guard: %s starts with no sandbox, as the preset is not contained: "+
			"`ttw-guard install --agent %[1]s --preset contained` sets it, unless a policy's max_preset forbids that\n", name)
		return runAsItIs(site, name, run)
	case errors.Is(err, agents.ErrAsItIs):
		return runAsItIs(site, name, run)
	case err == nil && code != 0:
		return exitCode(code)
	}
	return err
}

func runAsItIs(site agents.Site, name string, run agents.Run) error {
	command := run.Args
	if !run.Driven {
		program, err := site.Find(name)
		if err != nil {
			return err
		}
		command = append([]string{program}, command...)
	}
	if runtime.GOOS == "windows" {
		return fmt.Errorf("there is no sandbox for Windows: start %s as it is, or use WSL 2", name)
	}
	program, err := exec.LookPath(command[0])
	if err != nil {
		return err
	}
	return syscall.Exec(program, command, os.Environ())
}
