package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestMistakesInACommandLineAreSentences(t *testing.T) {
	for line, want := range map[string]string{
		"log --folow":            "did you mean --follow?",
		"log --xyz":              "`tool log` has no flag --xyz",
		"log -x":                 "`tool log` has no flag -x",
		"log -summary":           "-summary needs two dashes: use --summary",
		"log -n":                 "--last needs a value: use `--last N`",
		"log -n ten":             `--last takes a whole number, not "ten"`,
		"log --follow=maybe":     `--follow takes true or false, not "maybe"`,
		"log ---follow":          `"---follow" is not a flag`,
		"log --follow --summary": "--follow and --summary cannot be used together",
		"log today":              "`tool log` takes no arguments, but was given \"today\"",
		"lgo":                    `did you mean "log"`,
		"replay x":               "`tool replay` needs --policy",
		"replay":                 "use `tool replay FILE`",
	} {
		run := func(*cobra.Command, []string) {}
		root := &cobra.Command{Use: "tool", SilenceErrors: true, SilenceUsage: true}
		log := &cobra.Command{Use: "log", Args: cobra.NoArgs, Run: run}
		log.Flags().Bool("follow", false, "")
		log.Flags().Bool("summary", false, "")
		log.Flags().IntP("last", "n", 0, "only `N` records")
		log.MarkFlagsMutuallyExclusive("summary", "follow")
		replay := &cobra.Command{Use: "replay FILE", Args: cobra.ExactArgs(1), Run: run}
		replay.Flags().String("policy", "", "")
		_ = replay.MarkFlagRequired("policy")
		root.AddCommand(log, replay)
		root.SetArgs(strings.Fields(line))
		cmd, err := root.ExecuteC()
		if err == nil {
			t.Errorf("%s was taken", line)
		} else if got := explainUsage(cmd, err).Error(); !strings.Contains(got, want) {
			t.Errorf("%s gave %q, want %q in it", line, got, want)
		}
	}
}
