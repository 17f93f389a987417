package facts

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/git"
)

// printers is a part of secrets/data.yaml.
type printers struct {
	ShownBy []struct {
		Commands, With, Unless []string
		What                   string
	} `json:"shown_by"`
	Searches struct{ Commands, Patterns, Unless []string }
}

// findPrintedSecrets marks the actions that would print a known secret, where the call's output cannot be masked.
func findPrintedSecrets(c *call) {
	if !c.layers.Context.Unmasked {
		return
	}
	command := &policy.Action{}
	for i := range c.actions {
		a := &c.actions[i]
		if a.Kind == policy.KindCommand {
			command = a
		}
		files := c.shownByGit(a)
		if a.Op == policy.OpRead && a.Exists && a.Cause == "" && !slices.Contains(a.Effects, "probes") {
			files = []string{a.Path}
			for _, entry := range a.Entries {
				file := a.Path + "/" + entry
				hidden := slices.Contains(a.Effects, "skips-hidden") && strings.HasPrefix(entry, ".")
				if !hidden && slices.Contains(c.secrets().Files(), file) {
					files = append(files, file)
				}
			}
		}
		if len(files) > 0 && !c.secrets().Empty() {
			prints := c.printedLines(command)
			a.PrintsSecrets = slices.ContainsFunc(files, func(file string) bool { return c.hasSecretLine(file, prints) })
		}
	}
}

func (c *call) hasSecretLine(file string, printed func(line string) bool) bool {
	text, _ := c.read(file) // a folder has none, and a large file is not searched
	if len(c.secrets().In(string(text))) == 0 {
		return false
	}
	for line := range strings.Lines(string(text)) {
		if printed(strings.TrimRight(line, "\r\n")) && len(c.secrets().In(line)) > 0 {
			return true
		}
	}
	return false
}

// printedLines says which lines of its files a command may print: all of them, unless it is a search with a plain pattern.
func (c *call) printedLines(command *policy.Action) func(line string) bool {
	all, known := func(string) bool { return true }, &c.known.Secrets.Searches
	operands, isSearch := runs(command, known.Commands...)
	if !isSearch || command.Unknown != nil || len(command.UnknownWords) > 0 || hasFlag(command, known.Unless) {
		return all
	}
	patterns := flagValues(command, known.Patterns...)
	if patterns == nil {
		patterns = operands[:min(1, len(operands))]
	}
	// Only signs that mean the same in each dialect, or more in this one, are followed.
	either := strings.NewReplacer(`\|`, "|", `\(`, ".?", `(`, "|", `)`, "|", "\n", "|")
	source := either.Replace(strings.Join(patterns, "|"))
	parts := strings.FieldsFunc(source, func(r rune) bool { return r == '|' })
	pattern, err := regexp.Compile("(?i)" + strings.Join(parts, "|"))
	if err != nil || strings.ContainsAny(source, "{+") || strings.Contains(source, `\<`) {
		return all
	}
	return pattern.MatchString
}

// shownByGit lists the files with secrets whose lines a use of git would print.
func (c *call) shownByGit(a *policy.Action) (files []string) {
	for _, use := range c.known.Secrets.ShownBy {
		operands, ok := runs(a, use.Commands...)
		has := func(word string) bool { return slices.Contains(a.Argv, word) || hasFlag(a, []string{word}) }
		if !ok || slices.ContainsFunc(use.Unless, has) || use.With != nil && !slices.ContainsFunc(use.With, has) || c.repoFor(a) == nil {
			continue
		}
		repo, budget := c.repoFor(a), git.Budget{Files: maxCompared, Bytes: maxComparedBytes}
		for _, file := range c.secrets().Files() {
			shown := use.What == "config" && strings.Contains(file, "/.git/") && (c.repoOf(path.Dir(file)) == repo || strings.HasPrefix(file, repo.Top+"/"))
			if use.What != "config" && strings.HasPrefix(file, repo.Top+"/") && c.pathspecsCover(a, operands, file) {
				status, err := repo.Status(file, false, &budget)
				shown = err != nil || status.Tracked && (use.What == "tracked" || status.Changed || status.Staged || len(operands) > 0)
			}
			if shown {
				files = append(files, file)
			}
		}
	}
	return files
}

// pathspecsCover reports whether a file is among those that git's operands leave in. Any that name no file are revisions.
func (c *call) pathspecsCover(a *policy.Action, operands []string, file string) bool {
	narrowed, named := false, false
	for _, operand := range operands {
		if glob, excludes := strings.CutPrefix(operand, ":!"); excludes {
			if matched, _ := path.Match(glob, path.Base(file)); matched || path.Join(a.Dir, glob) == file {
				return false
			}
		} else if place := path.Join(a.Dir, operand); disk.Exists(place) {
			narrowed, named = true, named || strings.HasPrefix(file+"/", place+"/")
		}
	}
	return named || !narrowed
}
