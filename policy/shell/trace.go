package shell

import (
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// shows emits the values of variables that the shell prints by itself: in a trace or an error.
func (w *walker) shows(variables []string, at *policy.Position, sc scope) {
	if len(variables) > 0 {
		a := w.remark(at, sc)
		a.Cause, a.Variables, a.Sourced = "trace", variables, w.sourced
	}
}

// mention notes that data has gone into the words of a command, a test or an assignment.
func (x *world) mention(from *flow, at *policy.Position) {
	if from == nil {
		return
	}
	x.mentioned = x.mentioned.with(&flow{variables: from.variables})
	if x.st.traced {
		x.shows(from.variables, at, x.sc)
	}
}

// option reports whether set, or a shell, is given an option with that sign, by its letter or its name.
func (c *command) option(sign, letter, name string) bool {
	return c.has(sign+letter) || slices.Contains(c.call.Flags[sign+"o"], name)
}

func (c *command) traces() bool {
	return c.option("-", "x", "xtrace") || c.option("-", "v", "verbose") || c.has("--verbose")
}

// trace emits what set -x would print of a command, and of the file of shell text that it runs.
func (c *command) trace() {
	a := c.actions[c.action]
	c.mention(flowOf(c.words), a.Position)
	if a.Script != "" && c.call.Language == string(argv.Shell) && (c.st.traced || c.traces()) {
		c.showsFile(a.Script)
	}
}

// showsFile emits that the shell prints whatever variables a file sets.
func (c *command) showsFile(file string) {
	c.shows([]string{"*"}, c.actions[c.action].Position, c.sc)
	c.actions[len(c.actions)-1].Sourced = []string{file}
}
