package shell

import (
	"slices"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/argv"
)

// noteContent adds what a command is known to print to the files that it goes to: by a redirect or, as with tee, as operands.
func (c *command) noteContent() {
	passesOn := c.call.Output == argv.OutputInput && c.sc.stdin != nil
	if c.sc.stdout == nil && !passesOn {
		return
	}
	printed, files := c.builtinOutput(), c.sc.stdout
	if passesOn {
		printed, files = c.sc.stdin, slices.Concat(files, c.writtenSince(c.action))
	}
	if printed == nil {
		return
	}
	for _, i := range files {
		for _, text := range printed.texts {
			if a := &c.actions[i]; len(a.Content) <= maxBytes {
				c.spend(len(a.Content) / 256)
				a.Content += text.text
			}
		}
	}
}

// writtenSince lists the files that the actions from first on write.
func (w *walker) writtenSince(first int) (files []int) {
	for i := first; i < len(w.actions); i++ {
		if w.actions[i].Op == policy.OpWrite {
			files = append(files, i)
		}
	}
	return files
}
