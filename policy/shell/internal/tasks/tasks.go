// Package tasks finds the shell text that a name stands for: a package's script, a Makefile's target, a justfile's
// recipe or a git alias. It knows those formats; which program uses which is bundle data.
package tasks

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// Step is shell text that a task runs in a shell of its own.
type Step struct {
	File, Kind, Name string // as in [policy.Source]
	Line             int    // of the start of Text
	Text, Dir        string
	Args             []argv.Word // $1 and on
}

// Place is where a command runs. Its paths are absolute.
type Place interface {
	// Read gives the text of a project's file, and ReadConfig that of a program's settings, wherever they are.
	Read(file string) (string, bool)
	ReadConfig(file string) (string, bool)
	Exists(file string) bool
	Glob(dir, pattern string) []string
	// Getenv gives a variable, if its value is known.
	Getenv(name string) (string, bool)
	// Spend counts work, and ends the search by a panic when there has been too much.
	Spend(bytes int)
	// PastLimit notes that something was not followed because of its size or depth.
	PastLimit()
}

// Runners is the file tasks/data.yaml of a bundle.
type Runners struct {
	ShellSuffixes []string `json:"shell_suffixes"`
	Runners       map[string]*runner
	grammars      *argv.Grammars
}

type runner struct {
	Format         string
	Files          []string
	WorkspaceFiles []string `json:"workspace_files"`
	Upward         bool
	Variables      map[string]string
	Grammar        any
}

var formats = map[string]func(*call) []Step{
	"package.json": packageSteps, "make": makeSteps, "just": justSteps, "git-config": aliasSteps,
}

// Load reads the decoded file.
func Load(data any) (*Runners, error) {
	text, err := json.Marshal(data)
	r := &Runners{}
	if err == nil {
		err = json.Unmarshal(text, r)
	}
	if err != nil {
		return nil, err
	}
	grammars := map[string]any{}
	for name, runner := range r.Runners {
		if runner == nil || formats[runner.Format] == nil {
			return nil, fmt.Errorf("%s: the format must be package.json, make, just or git-config", name)
		}
		grammars[name] = runner.Grammar
	}
	r.grammars, err = argv.Load(grammars)
	return r, err
}

// call is one use of a runner.
type call struct {
	*argv.Call
	*runner
	Place
	dir string
}

func (c *call) is(effect string) bool { return slices.Contains(c.Effects, effect) }

// Runs reports whether a program runs tasks by name.
func (r *Runners) Runs(program string) bool { return r.grammars.Has(path.Base(program)) }

// Steps gives what a command runs from dir. own is the command as its program's full grammar reads it.
func (r *Runners) Steps(words []argv.Word, own *argv.Call, dir string, at Place) []Step {
	c := &call{Call: r.grammars.Parse(words), Place: at, dir: dir}
	if c.runner = r.Runners[c.Program]; c.runner == nil {
		return nil
	}
	for _, v := range c.Values {
		if v.Unknown {
			return nil
		}
		c.dir = resolve(c.dir, v.Text)
	}
	if c.is("operand-package") && len(c.Operands) > 1 {
		selected := c.Operands[0].Text
		c.Call = r.grammars.Parse(append(words[:1:1], c.Operands[1:]...))
		c.Flags = map[string][]string{"--filter": {selected}}
	}
	// A program's own command comes before a task of the same name.
	builtIn := !slices.Contains(own.Unknown, policy.UnknownSubcommand) && !slices.Contains(own.Effects, "runs-project")
	if c.is("no-task") || c.is("command-task") && builtIn {
		return nil
	}
	return formats[c.Format](c)
}

// named gives the tasks that the command names, and the words that it passes on to them.
func (c *call) named() (names []string, args []argv.Word) {
	for _, effect := range c.Effects {
		if name, ok := strings.CutPrefix(effect, "task:"); ok {
			names = append(names, name)
		}
	}
	switch {
	case c.is("command-task") && len(c.Subcommand) > 0:
		return c.Subcommand[len(c.Subcommand)-1:], c.Operands
	case c.is("operand-task") && len(c.Operands) > 0:
		return []string{c.Operands[0].Text}, c.Operands[1:]
	case c.is("operand-tasks"):
		for _, word := range c.Operands {
			names = append(names, word.Text)
		}
	}
	return names, nil
}

// taskFile finds the file that the command names, or else the nearest of those that its program looks for.
func (c *call) taskFile() (string, bool) {
	if given := c.Flags["--file"]; len(given) > 0 {
		return resolve(c.dir, given[0]), true
	}
	for dir := c.dir; ; dir = path.Dir(dir) {
		for _, name := range c.Files {
			if file := path.Join(dir, name); c.Exists(file) {
				return file, true
			}
		}
		if !c.Upward || dir == path.Dir(dir) {
			return "", false
		}
	}
}

func resolve(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// unknown stands in a step's text for a value that could not be worked out.
const unknown = "${unknown}"

// withArgs is put after a text that is given the command's remaining words.
const withArgs = ` "$@"`

// maxDepth bounds includes, and values that are made of other values.
const maxDepth = 16

// past reports whether a count is past its limit, and notes it if so.
func (c *call) past(count, limit int) bool {
	if count > limit {
		c.PastLimit()
	}
	return count > limit
}

// valueOf gives a word's text, with any unknown part marked.
func valueOf(word argv.Word) string {
	if word.Unknown {
		return word.Prefix() + unknown
	}
	return word.Text
}
