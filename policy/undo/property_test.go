//go:build unix

package undo

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
)

var seeds = flag.Uint64("seeds", 4, "how many random histories to try")

// What an agent does. F and G stand for paths, B for a branch and N for a number. Many of them fail, as real ones do.
var agentSteps = []string{
	"echo N >F", "echo N >F", "echo N >>F", "rm -rf F", "mv F G", "cp -R F G", "mkdir -p F", "rmdir F", "chmod 700 F", "ln -s N F", ": >F",
	large + "F", "rm -rf F; mkdir F; echo N >F/x", "edit 3 N", "edit 9 N",
	"git add -A", "git add F", "git add -A; git commit -qm N", "git add -A; git commit -qm N", "git commit -qa --amend -m N",
	"git switch -qc B", "git switch -q B", "git switch -q --detach", "git branch B", "git branch -D B", "git branch -m B", "git tag -f vB",
	"git stash push -qum N", "git stash pop -q", "git stash drop -q", "git reset -q --hard HEAD~", "git reset -q", "git restore --staged F",
	"git merge -qm N B", "git rebase -q B", "git rebase --abort", "git clean -qfd", "git rm -qrf F", "git config user.name N", "git gc -q",
}

// What the person does between calls: they keep to their own folder, and to their own lines of a shared file.
var personSteps = []string{
	"echo N >mine/B", "echo N >>mine/B", "rm mine/B", "edit 20 N", "edit 26 N",
	"git status", "git gc -q --prune=now", "git pack-refs --all", "git update-index --split-index",
}

const edit = `edit() { sed "$1s/.*/line $1 is $2/" shared >shared.new; mv shared.new shared; }; `

func TestRandomHistoriesAreTakenBackExactly(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			pick := func(from ...string) string { return from[random.IntN(len(from))] }
			script := func(steps []string) string {
				paths := []string{"a", "b", "d", "d/e", "d/f", "'g h'"}
				words := strings.NewReplacer(" -D ", " -D ", "HEAD", "HEAD", " -R ", " -R ",
					"F", pick(paths...), "G", pick(paths...), "B", pick("main", "x", "y"), "N", fmt.Sprint(random.IntN(1000)))
				step := words.Replace(pick(steps...))
				t.Log(step)
				return edit + "(" + step + ") || true"
			}
			w := newWorkspace(t, newRepository+`mkdir d mine; echo e >d/e; seq 30 >shared; printf 'mine\nshared\n' >.git/info/exclude`)
			w.Settings.MaxSize = 1 << 30
			if seed%2 == 1 {
				w.watcher = newWatcher()
			}

			// The agent's part of the workspace must go back in time, and the person's must stay as they left it.
			agents := func() map[string]string {
				files := w.contents()
				maps.DeleteFunc(files, func(path, _ string) bool { return strings.HasPrefix(path, "/mine/") })
				files["/shared"], files["git"] = w.sh("head -15 shared"), w.gitState()
				return files
			}
			persons := func() string { return w.sh("tail -15 shared; grep -r . mine | sort") }
			var turns []map[string]string
			for range 4 {
				turns = append(turns, agents())
				for range 5 {
					w.call(script(agentSteps))
					if random.IntN(2) == 0 {
						w.sh(script(personSteps))
					}
				}
				w.call(fmt.Sprint("echo ", len(turns), " >turn"))
				w.endTurn(t.Context(), "s", false)
			}
			mine := persons()
			for turn := len(turns); turn > 0 && !t.Failed(); turn-- {
				if random.IntN(2) == 0 {
					w.same([]Left(nil), w.undoOf(Selection{Turn: true}).Left)
				} else {
					_, h := w.found()
					for _, call := range h.turnOf(h.undoable()[0]) {
						w.same([]Left(nil), w.undo(call.ID).Left)
					}
				}
				w.same(turns[turn-1], agents())
				w.same(mine, persons())
			}
			w.sh("git fsck --full --strict --no-dangling")
		})
	}
}
