package layer

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// The entries under allow, ask and deny. policy_yaml.rego gives them their meaning; this file checks them.

// notice is how long before an entry lapses the status says so.
const notice = 14 * 24 * time.Hour

var (
	scopedTool = regexp.MustCompile(`^(\w+)\((.*)\)$`)
	editTools  = []string{"Edit", "MultiEdit", "Write", "NotebookEdit"}
	fileTools  = append([]string{"Read", "Grep", "Glob", "LS"}, editTools...)
)

type doubt struct {
	shape  *regexp.Regexp
	advice string
}

// doubts are the shapes of entries that load, but that match nothing of what their author meant.
var doubts = sync.OnceValue(func() []doubt {
	return []doubt{
		{regexp.MustCompile(`^(Bash|Read|Edit|Write|WebFetch):? `), "a tool's scope goes in brackets, as in Bash(git push:*)"},
		{regexp.MustCompile(`^mcp(_[^_]|[:./])`), "an MCP tool is written mcp__SERVER__TOOL, for every agent"},
		{regexp.MustCompile(`^\^|^\w+( \w+)*\.[*+]\S|\\s`), "an entry is words, where * matches any text, and no regular expression"},
		{regexp.MustCompile(`^\w+://`), "a site goes under sites, or in WebFetch(domain:example.com)"},
		{regexp.MustCompile(`^(\.\w|\*\.)[^/ ]*$`), "a file goes under secret_paths, or in Read(…) or Edit(…)"},
		{
			regexp.MustCompile(`^((?i:web_?fetch)|fetch_url|run_shell_command|exec_command|run_command|apply_patch|(read|write)_file|Monitor|PowerShell|Shell)$`),
			"this tool's calls are judged as commands, files and sites, so name Bash, Read, Edit or WebFetch",
		},
	}
})

// text is the command that an entry names, or else the word for its tool.
func (e Entry) text() string {
	match := scopedTool.FindStringSubmatch(e.Command)
	switch {
	case e.Command == "Bash":
		return "*"
	case match == nil:
		return e.Command
	case match[1] != "Bash":
		return match[1]
	case strings.HasSuffix(match[2], ":*"):
		return strings.TrimSuffix(match[2], ":*") + " *"
	}
	return match[2]
}

func (p *parser) command(node *yaml.Node) string {
	command := strings.Join(strings.Fields(p.item(node)), " ")
	p.entryLines[command] = node.Line
	if problem := problemIn(command); command != "" && problem != "" {
		p.fail(node, fmt.Errorf("%q would never match: %s", command, problem))
	}
	return command
}

func problemIn(command string) string {
	match := scopedTool.FindStringSubmatch(command)
	switch {
	case match == nil || match[1] == "Bash":
		text := Entry{Command: command}.text()
		program, _, _ := strings.Cut(text, " ")
		if program == "" || strings.ContainsAny(text, "|&;<>'\"`()‘’“”–—") || strings.HasPrefix(text, "-") || strings.Contains(program, "=") {
			return "give the leading words of one command, from its program on, with plain hyphens and no quotes, pipes or redirects"
		}
	case match[1] == "WebFetch":
		if site, ok := strings.CutPrefix(match[2], "domain:"); !ok || !sitePattern.MatchString(site) {
			return "write WebFetch(domain:example.com)"
		}
	case !slices.Contains(fileTools, match[1]):
		return "only Bash, WebFetch and the file tools, such as Read and Edit, take a scope in brackets"
	case match[2] == "" || strings.ContainsAny(match[2], `$\`) || strings.HasPrefix(match[2], "!") ||
		slices.Contains(strings.Split(match[2], "/"), "..") || !doublestar.ValidatePattern(match[2]):
		return "give a path or a glob that starts with //, ~/ or a name in the workspace, and has no .. in it"
	}
	return ""
}

// doubtEntries finds the entries that cannot match what their author meant.
func (l *Layer) doubtEntries() (found []string) {
	for _, entry := range slices.Concat(l.Settings.Allow, l.Settings.Ask, l.Settings.Deny) {
		if entry.Command == "WebFetch" || scopedTool.MatchString(entry.Command) {
			continue
		}
		var why string
		if words, ok := strings.CutSuffix(entry.Command, ":*"); ok && colonIsNoPartOf(words) {
			why = fmt.Sprintf("write %q, or %q", words, "Bash("+entry.Command+")")
		}
		for _, doubt := range doubts() {
			if doubt.shape.MatchString(entry.Command) {
				why = doubt.advice
			}
		}
		if why != "" {
			found = append(found, fmt.Sprintf("%s: %q cannot match what it seems to mean: %s", l.placeOf(entry), entry.Command, why))
		}
	}
	return found
}

// colonIsNoPartOf tells `git push:*`, which means any more words, from `npm run lint:*`, which names scripts.
func colonIsNoPartOf(command string) bool {
	words := strings.Fields(command)
	if len(words) <= 1 || strings.HasPrefix(words[len(words)-1], "-") {
		return true
	}
	builtin, err := LoadBuiltin()
	if err != nil {
		return false
	}
	call := parseWords(builtin.Grammars, words)
	return len(call.Subcommand) == len(words)-1 && len(call.Effects) > 0 && len(parseWords(builtin.Grammars, strings.Fields(command+":x")).Effects) == 0
}

func (l *Layer) placeOf(entry Entry) string { return cmp.Or(l.entryAt[entry.Command], "data") }

// Lapsing names the entries whose last day is near, or past.
func (l *Layer) Lapsing(today time.Time) (notes []string) {
	for _, entry := range slices.Concat(l.Settings.Allow, l.Settings.Ask, l.Settings.Deny) {
		switch {
		case entry.Until == "":
		case entry.Until < today.Format(time.DateOnly):
			notes = append(notes, fmt.Sprintf("%s: %q has not counted since %s: remove it, or move its `until`", l.placeOf(entry), entry.Command, entry.Until))
		case entry.Until <= today.Add(notice).Format(time.DateOnly):
			notes = append(notes, fmt.Sprintf("%s: %q lapses after %s", l.placeOf(entry), entry.Command, entry.Until))
		}
	}
	return notes
}

// CheckSettings returns the first problem or doubt in the text of a policy.yaml, without its line.
func CheckSettings(text []byte) error {
	parsed, err := parseSettings(text)
	if err != nil {
		return err
	}
	if found := (&Layer{Settings: parsed.Settings}).doubtEntries(); len(found) > 0 {
		return errors.New(strings.TrimPrefix(found[0], "data: "))
	}
	return nil
}
