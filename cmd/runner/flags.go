package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/internal/cli"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/client"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// browserFlags choose a session's browser and mode.
type browserFlags struct {
	mode, profile, cdp string
	launch, headless   bool
}

func addBrowserFlags(cmd *cobra.Command) *browserFlags {
	var f browserFlags
	flags := cmd.Flags()
	flags.StringVar(&f.mode, "permission-mode", "", "the `MODE`: interactive, restricted or full-auto (default $TTW_PERMISSION_MODE, else the config's)")
	flags.StringVar(&f.profile, "profile", "", "use the connected browser profile with this `NAME`")
	flags.BoolVar(&f.launch, "launch", false, "start a browser in a throwaway profile, with the extension")
	flags.BoolVar(&f.headless, "headless", false, "with --launch, show no window")
	flags.StringVar(&f.cdp, "cdp", "", "use the browser whose debugging port is at `URL`, with no extension")
	return &f
}

// settings describes a session that starts here, in this folder and environment.
func (f *browserFlags) settings() (wire.Settings, error) {
	dir, err := os.Getwd()
	if err != nil {
		return wire.Settings{}, err
	}
	settings := wire.Settings{Dir: dir, Env: policy.Environ(os.Getenv), Profile: f.profile, CDP: f.cdp}
	if f.launch {
		settings.Launch = &wire.Launch{Headless: f.headless, Env: os.Environ()}
	}
	settings.Mode, err = policy.ParseMode(cmp.Or(f.mode, os.Getenv("TTW_PERMISSION_MODE")))
	if err = cmp.Or(err, f.check(), client.Check(settings)); err != nil {
		return wire.Settings{}, cli.UsageError{Err: err}
	}
	return settings, nil
}

func (f *browserFlags) check() error {
	switch {
	case f.launch && f.cdp != "", f.profile != "" && (f.launch || f.cdp != ""):
		return errors.New("--profile, --launch and --cdp each choose the browser: give only one")
	case f.headless && !f.launch:
		return errors.New("--headless needs --launch")
	}
	return nil
}
