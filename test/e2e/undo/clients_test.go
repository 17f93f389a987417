//go:build linux

package undo_test

import (
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
)

// Only the agent can tell that a script has ended, and so that a later edit is not the script's.
func TestAnEditAfterTheTurnIsThePersons(t *testing.T) {
	for _, name := range []string{"claude", "gemini"} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, `{"preset": "develop"}`)
			u.Write("gen.js", `for (const file of ['notes.md', 'data/app.db']) require('fs').writeFileSync(file, '')`)
			client := agents.Setup(t, u.User, name)
			u.Must("ttw-guard", "install", "--agent", name)
			client.Add(client.Shell("node gen.js"), agents.Say("Done."))
			client.Run("go")
			u.Write("notes.md", "mine\n")
			got := u.undo("--yes")
			if u.match(got, `^exit 1.*`+name+` +node gen.js\n +reverted data/app.db\n +left alone: notes.md`); strings.Contains(got, "unsure") {
				t.Errorf("the call's end was not heard:\n%s", got)
			}
			u.match(u.sh("cat notes.md data/app.db"), "^mine\nrows\n$")
		})
	}
}
