package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/nearest"
)

var presets = [][2]string{
	{"read", "commands that only read"},
	{"edit", "and changes to files in the workspace, which can be undone"},
	{"develop", "and the project's own scripts, builds and tests, with all of your rights"},
	{"contained", "almost any command, in a sandbox that holds it to the workspace (needs bubblewrap)"},
}

// Preset is the --preset of a command that sets ttw up.
type Preset string

// AddTo gives a command the flag.
func (p *Preset) AddTo(cmd *cobra.Command) {
	cmd.Flags().Var(p, "preset", "also save this `PRESET` in your config: read, edit, develop or contained")
	_ = cmd.RegisterFlagCompletionFunc("preset", cobra.FixedCompletions(presetNames(), cobra.ShellCompDirectiveNoFileComp))
}

func presetNames() (names []string) {
	for _, preset := range presets {
		names = append(names, preset[0])
	}
	return names
}

// Set takes the flag's value.
func (p *Preset) Set(name string) error {
	for _, preset := range presets {
		if preset[0] == name {
			*p = Preset(name)
			return nil
		}
	}
	return nearest.Unknown("preset", name, presetNames())
}

func (p *Preset) String() string { return string(*p) }

// Type names the flag's kind of value.
func (*Preset) Type() string { return "string" }

// Save writes the preset to the config, if one was given.
func (p *Preset) Save(dir home.Dir, out io.Writer) error {
	if *p == "" {
		return nil
	}
	if err := config.Set(dir, "preset", string(*p)); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "The preset is %s.\n", *p)
	return err
}

// Propose asks a person at a terminal, who has picked no preset, to take contained. works says whether it would.
func (p *Preset) Propose(dir home.Dir, out io.Writer, works func() error) error {
	atTerminal := term.IsTerminal(int(os.Stdin.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
	if saved, err := config.Load(dir); err != nil || cmp.Or(string(*p), saved.Preset) != "" || !atTerminal || works() != nil {
		return nil
	}
	fmt.Fprint(out, "\nThe sandbox works on this machine. Under the preset contained, almost any command runs in it with no\n"+
		"prompt, held to the workspace. Under read, the default, only commands that read run unasked.\nUse contained? [Y/n] ")
	answer, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if err != nil || !slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return nil
	}
	*p = "contained"
	return p.Save(dir, out)
}

// Offer lists the presets, unless the user has picked one.
func (p *Preset) Offer(dir home.Dir, out io.Writer) {
	if saved, err := config.Load(dir); err != nil || cmp.Or(string(*p), saved.Preset) != "" {
		return
	}
	fmt.Fprintln(out, "\nThe preset says what runs with no prompt. The default is read; to change it, run this again with --preset:")
	for _, preset := range presets {
		fmt.Fprintf(out, "  %-11s%s\n", preset[0], preset[1])
	}
}
