package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/convert"
	"github.com/terminal-to-web/ttw/policy/agents"
)

// ruleFormats are the permission rules that can be imported, by the agent that has them.
var ruleFormats = map[string]struct {
	files string // a user's own, in the agent's folder
	carry func(p *convert.Policy, file string, own bool) error
}{
	"claude": {"settings.json", (*convert.Policy).Claude},
	"codex":  {"rules/*.rules", func(p *convert.Policy, file string, _ bool) error { return p.Codex(file) }},
}

func importCmd() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import --agent claude|codex [FILE...]",
		Short:   "Print an agent's permission rules as a policy.yaml, with what could not be carried over",
		Long:    "Import reads your own rules, or those in the files named. It changes nothing.",
		Example: "  ttw-guard import --agent claude >> ~/.ttw/policy/policy.yaml\n  ttw-guard import --agent claude .claude/settings.local.json",
	}
	agent := cmd.Flags().String("agent", "", "the agent's `NAME`: claude or codex")
	cmd.RunE = func(cmd *cobra.Command, files []string) (err error) {
		if ruleFormats[*agent].files == "" {
			return usageError{Err: errors.New("say whose rules to import: --agent claude or --agent codex")}
		}
		own := len(files) == 0
		if own {
			if files, err = ownRules(*agent); err != nil {
				return err
			}
		}
		var converted convert.Policy
		for _, file := range files {
			if _, err = os.Stat(file); err == nil {
				err = ruleFormats[*agent].carry(&converted, file, own)
			}
			if err != nil {
				return err
			}
		}
		text, carried, left := converted.Result()
		fmt.Fprint(cmd.OutOrStdout(), text)
		fmt.Fprintf(cmd.ErrOrStderr(), "From %s: %d carried over, %d not.\n", strings.Join(files, ", "), carried, len(left))
		return nil
	}
	return cmd
}

func ownRules(agent string) ([]string, error) {
	dir, err := agents.Site{Getenv: os.Getenv}.Dir(agent)
	if err != nil {
		return nil, err
	}
	files, _ := fs.Glob(os.DirFS(dir), ruleFormats[agent].files)
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no %s: name the file that holds the rules", filepath.Join(dir, ruleFormats[agent].files))
	}
	for i, file := range files {
		files[i] = filepath.Join(dir, file)
	}
	return files, nil
}
