package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/repl"
	"github.com/terminal-to-web/ttw/runner/session"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// latest is the value of a --resume that names no session.
const latest = "latest"

// replFlags are those of the root command, which opens a session.
type replFlags struct {
	*browserFlags
	face, agent, resume string
	on, off             bool
}

// addREPL makes the root command open a session.
func addREPL(root *cobra.Command) {
	f := &replFlags{browserFlags: addBrowserFlags(root)}
	flags := root.Flags()
	flags.StringVar(&f.face, "mode", "repl", "the `KIND` of view: repl, or rpc for JSON-RPC 2.0 on stdin and stdout")
	flags.StringVar(&f.agent, "agent", "", "the agent's `NAME`: claude, codex, gemini, autohand or one from the config (default the config's, else the first found)")
	flags.StringVar(&f.resume, "resume", "", "go on with the latest session, or the one with this `ID`")
	flags.Lookup("resume").NoOptDefVal = latest
	flags.BoolVar(&f.on, "browser", false, "start with the browser bridge on, and install the native host if need be")
	flags.BoolVar(&f.off, "no-browser", false, "start with the browser bridge off")
	root.Long = root.Short + ".\n\nWith no command, it opens a session with your agent in this folder."
	root.Args, root.SuggestionsMinimumDistance = f.takeArgs, 2
	root.RunE = withHome(f.run)
}

// takeArgs accepts `--resume ID`, which the flag parser leaves over, and names the likely mistake in any other argument.
func (f *replFlags) takeArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if len(args) == 1 && f.resume == latest {
		f.resume = args[0]
		return nil
	}
	if meant := cmd.SuggestionsFor(args[0]); len(meant) > 0 {
		return fmt.Errorf("unknown command %q: did you mean %q?", args[0], meant[0])
	}
	return fmt.Errorf("unknown command %q: to give the agent a task, type it in `runner`, or pipe it in", args[0])
}

func (f *replFlags) run(ctx context.Context, dir home.Dir, _ []string) error {
	choice, err := f.settings()
	if err != nil {
		return err
	}
	chosen := f.launch || f.cdp != "" || f.profile != ""
	switch {
	case f.face != "repl" && f.face != "rpc":
		return cli.UsageError{Err: fmt.Errorf("unknown --mode %q: use repl or rpc (for the permission mode, use --permission-mode)", f.face)}
	case f.off && (f.on || chosen):
		return cli.UsageError{Err: errors.New("--no-browser cannot go with --browser, --profile, --launch or --cdp")}
	}
	cfg, err := config.Load(dir)
	if err != nil {
		return err
	}
	opts := repl.Options{Home: dir, Resume: f.resume != "", Opening: wire.Opening{
		Settings: session.Settings{Agent: f.agent, Mode: string(choice.Mode)},
		Terminal: &wire.Terminal{Via: f.face, Env: os.Environ(), Dir: choice.Dir, Browser: choice},
	}}
	if f.resume != latest {
		opts.Opening.SessionID = f.resume
	}
	// A resumed session keeps its own setting, unless a flag says otherwise.
	if f.on || f.off || chosen || !opts.Resume {
		opts.Opening.Browser = new(!f.off && (f.on || chosen || cfg.Chrome.EnabledByDefault || f.face == "rpc"))
	}
	if (f.on || cfg.Chrome.EnabledByDefault) && !f.off && !chosen && chrome.CheckHost(dir) != nil {
		if _, err := chrome.Install(dir); err != nil {
			fmt.Fprintln(os.Stderr, "runner: cannot install the native host:", err)
		}
	}
	if f.face == "rpc" {
		return repl.ServeRPC(ctx, opts, os.Stdin, os.Stdout)
	}
	return repl.Run(ctx, opts)
}
