//go:build linux || darwin

// Package undo_test has accidents for real, each in a scratch project, and takes them back with the built programs.
package undo_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

type user struct {
	*harness.User
	t *testing.T
}

func newUser(t *testing.T, config string) user {
	u := user{harness.NewUser(t), t}
	u.Write("~/.ttw/config.json", config)
	u.sh(`printf 'data/\nnode_modules/\n' >.gitignore; echo committed >notes.md; echo template >new.md; git add .; git commit -qm first
		echo uncommitted >>notes.md; mkdir data notes node_modules; echo rows >data/app.db; for n in a b c; do echo $n >notes/$n.md; done`)
	return u
}

func (u user) sh(script string) string {
	u.t.Helper()
	return u.Must("bash", "-ec", script)
}

// ask sends Claude Code's payload for a tool, and returns the hook's output.
func (u user) ask(session, cwd, tool string, input map[string]string) harness.Result {
	u.t.Helper()
	payload, err := json.Marshal(map[string]any{"session_id": session, "cwd": u.Path(cwd), "tool_name": tool, "tool_input": input})
	if err != nil {
		u.t.Fatal(err)
	}
	return u.Feed(string(payload), "ttw-hook", "--agent", "claude")
}

func (u user) askBash(command string) string {
	u.t.Helper()
	return u.ask("s", ".", "Bash", map[string]string{"command": command}).String()
}

// agent does as an agent with the hooks of the first release would: it asks, runs the command if that is allowed, and ends its turn.
func (u user) agent(command string) {
	u.t.Helper()
	u.match(u.askBash(command), `"allow"`)
	u.sh(command)
	u.Feed(`{"session_id":"s"}`, "ttw-hook", "--ended")
}

func (u user) undo(args ...string) string {
	u.t.Helper()
	return u.Run("ttw-guard", append([]string{"undo"}, args...)...).String()
}

// match returns the pattern's last group.
func (u user) match(got, pattern string) string {
	u.t.Helper()
	groups := regexp.MustCompile("(?s)" + pattern).FindStringSubmatch(got)
	if groups == nil {
		u.t.Fatalf("want %s in:\n%s", pattern, got)
	}
	return groups[len(groups)-1]
}

func (u user) notAllowed(got, pattern string) {
	u.t.Helper()
	if u.match(got, pattern); strings.Contains(got, `"allow"`) {
		u.t.Fatalf("allowed: %s", got)
	}
}

func (u user) state() string {
	return u.sh(`find . -name .git -prune -o -type f -exec cksum {} + | sort; find . -name .git -prune -o -type f -perm -100 -print; git log --all --format='%h %d'; git status --short`)
}

func TestAccidentsAreTakenBack(t *testing.T) {
	u := newUser(t, `{"preset": "develop"}`)
	u.Write("scaffold.js", `require('fs').rmSync('.git', {recursive: true})`)
	u.Write("tidy.js", `require('child_process').execSync('git reset -q --hard && git clean -qfdx')`)
	before := u.state()
	for _, command := range []string{
		"rm data/app.db",
		"cp -f new.md notes.md",
		`for f in notes/*.md; do mv "$f" notes/all.txt; done`,
		"sort notes.md > notes.md",
		"node tidy.js",
		"node scaffold.js",
	} {
		u.agent(command)
		u.match(u.undo("--yes"), `^exit 0.*Took back \w+ .* claude +`+regexp.QuoteMeta(command))
		if after := u.state(); after != before {
			t.Fatalf("after %q and its undo:\n%s\nwant:\n%s", command, after, before)
		}
	}
	u.match(u.undo("--yes"), "^exit 1.*no call left to undo")
	u.match(u.Must("ttw-guard", "log"), `undo .*\(node scaffold.js\): 1 taken back`)
}

func TestAPersonsUse(t *testing.T) {
	u := newUser(t, `{"preset": "edit"}`)
	u.sh("rm -rf .git")
	u.match(u.askBash("cat notes.md | wc -l"), `"allow"`)
	u.match(u.undo(), "^exit 0.*no snapshots of this folder") // as that call only read

	u.match(u.ask("s", ".", "Write", map[string]string{"file_path": "new.md", "content": "x"}).Stdout, `"allow"`)
	u.Write("new.md", "x\n")
	u.agent("rm notes/a.md; echo TOKEN=canary-value-1 > notes.md")
	u.Write("notes.md", "mine\n")
	u.StopServices()
	list := u.undo()
	id := u.match(list, `Session s, turn 1\n.*Write new.md  .unsure.\n +changed +new.md\n`+
		`(\w+) [^\n]*not stored[^\n]*\n +deleted +notes/a.md\n +changed +notes.md\n.*between calls`)

	u.match(u.undo(id), `^exit 1.*\+a\n.*restore +notes/a.md.*left alone: notes.md \(edited since\).*in a terminal`)
	u.match(u.undo(id, "--show"), `^exit 0.*\+\+\+ b/notes/a.md\n`)
	u.match(u.undo(id, "--yes", "--", "new.md"), "^exit 1.*did not change new.md")
	u.match(u.undo(id, "new.md"), "^exit 2.*put -- before")
	reverse := u.match(u.undo(id, "--yes", "--cwd", "notes", "--", "a.md"), `^exit 0.*restored notes/a.md.*undo (\w+). reverses`)
	u.match(u.undo(id, "--yes"), `^exit 1.*Nothing was changed.*left alone: notes.md.*--force`)
	u.match(u.sh("cat notes.md notes/a.md"), "^mine\na\n$")
	u.match(u.undo("--json"), `"id":"`+id+`"[^\n]*"undone":false`)
	u.match(u.undo(reverse, "--yes"), "removed +notes/a.md")
	u.match(u.undo("--turn", "--force", "--yes"), "^exit 0.*Took back 2 calls")
	u.match(u.sh("cat notes.md notes/a.md new.md"), "^committed\nuncommitted\na\ntemplate\n$")
	u.match(u.undo("--json"), `"id":"`+id+`"[^\n]*"undone":true`)
	u.match(u.undo("nonesuch"), "^exit 1.*no call with the ID")
}

func TestEachWorktreeHasItsOwn(t *testing.T) {
	u := newUser(t, `{}`)
	u.sh("git worktree add -q trees/fix; echo draft >trees/fix/draft.md")
	u.ask("1", ".", "Bash", map[string]string{"command": "frob"})
	u.ask("2", "trees/fix", "Bash", map[string]string{"command": "frob"})
	u.sh("rm notes.md trees/fix/draft.md")
	u.match(u.undo("--yes", "--cwd", "trees/fix"), `frob  .unsure.\n +restored draft.md\n +unsure`)
	u.match(u.undo("--yes"), `frob  .unsure.\n +restored notes.md\n +unsure`)

	u.ask("3", ".", "Bash", map[string]string{"command": "frob <trees/fix/draft.md"})
	u.sh("rm trees/fix/draft.md")
	u.match(u.undo("--yes", "--cwd", "trees/fix"), `frob <[^\n]*\n +restored draft.md`)
}

func TestAKillLosesNothing(t *testing.T) {
	harness.Eventually(t, "kills that come before the work is done", func() bool { return killsLoseNothing(t) })
}

// killsLoseNothing kills a snapshot, and then an undo. It reports false if a kill came too late to prove anything.
func killsLoseNothing(t *testing.T) bool {
	u := newUser(t, `{"preset": "develop"}`)
	for n := range 1500 {
		u.Write(fmt.Sprint("many/", n), fmt.Sprintln(n))
	}
	// kill ends a program as soon as a file that it makes is there, and reports whether it was still running.
	kill := func(pattern string, args ...string) bool {
		cmd := u.Command("ttw-guard", args...)
		cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"cwd":%q,"tool_name":"Bash","tool_input":{"command":"frob"}}`, u.Project))
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		for found := []string(nil); len(found) == 0 && len(ended) == 0; {
			found, _ = filepath.Glob(u.Path(pattern))
		}
		_ = cmd.Process.Kill()
		if err := <-ended; cmd.ProcessState.Exited() && err != nil {
			t.Fatalf("%s: %v", args, err)
		}
		return !cmd.ProcessState.Exited()
	}
	state := func() string { return u.sh("find . -name .git -prune -o -type f -exec cksum {} + | sort") }
	before := state()
	if !kill("~/.ttw/undo/*/objects/pack/tmp_*", "hook", "--no-service", "--agent", "claude") {
		return false
	}
	harness.Eventually(t, "a snapshot", func() bool { return !strings.Contains(u.askBash("rm -r many"), "cannot be undone") })
	if err := os.RemoveAll(u.Path("many")); err != nil {
		t.Fatal(err)
	}
	if !kill("many/10", "undo", "--yes") || state() == before {
		return false
	}
	if u.match(u.undo("--yes"), "^exit 0.*Took back [^\n]* rm -r many"); state() != before {
		t.Errorf("got:\n%s", state())
	}
	return true
}
