//go:build unix

package undo

import (
	"os"
	"slices"
	"strings"
	"testing"
)

const (
	otherBranch  = "git commit -qam two; git switch -qc other; mkdir o; echo o >o/o; echo other >a; git add .; git commit -qm theirs; git switch -q main;"
	threeStashes = "for n in 1 2 3; do echo $n >a; git stash push -qm number$n; done;"
	collect      = "git reflog expire --expire=now --all; git gc -q --prune=now;"
	submodule    = "git init -q data; git -C data commit -q --allow-empty -m sub; git -c protocol.file.allow=always submodule -q add ./data lib; git commit -qam lib;"
)

func TestARepositoryComesBackSound(t *testing.T) {
	for name, test := range map[string]struct{ before, call, since string }{
		"a commit":               {"", "git commit -qam second", "git status; git gc -q"},
		"a split index":          {"git update-index --split-index", "touch b; git add .; git commit -qm second", "git update-index --split-index; git status"},
		"an index of version 4":  {"git update-index --index-version 4", "git add a", "git status"},
		"an amend":               {"", "git commit -qa --amend -m other", collect},
		"a switch":               {otherBranch, "git switch -q other", "git status"},
		"a detached HEAD":        {otherBranch + "git switch -q --detach", "git switch -q other", ""},
		"a deleted branch":       {otherBranch + "git branch -q -u main other", "git branch -qD other", collect},
		"a renamed branch":       {"", "git branch -m main/x", ""},
		"a tag":                  {"git tag -am note v1", "git tag -d v1; git tag v2", collect},
		"unstaging":              {"git add a; echo three >>a", "git restore --staged a", collect},
		"an intent to add":       {"mkdir d; echo b >d/b; echo c >'*'; touch e; chmod +x d/b; ln -s a l; git add -N .", "git add .; git commit -qm all", collect},
		"an empty file's":        {"touch e; git add -N e", "git add e", ""},
		"an intent taken back":   {"touch e; echo e >.gitignore; git add -fN e", "git reset -q", ""},
		"a sparse intent":        {otherBranch + "git switch -q other; git sparse-checkout set --sparse-index none; touch e; git add -N e", "git add e", ""},
		"an empty conflict":      {otherBranch + ": >a; git commit -qam ours; git merge -q other || true", "git merge --abort", ""},
		"a new intent":           {"touch e; git add e", "git rm -q --cached e; git add -N e", ""},
		"a reset":                {otherBranch + "echo edit >a", "git reset -q --hard other", ""},
		"a merge that conflicts": {otherBranch + "echo ours >a; git commit -qam ours", "git merge -q other || true", "git status"},
		"a merge given up":       {otherBranch + "echo ours >a; git commit -qam ours; git merge -q other || true", "git merge --abort", ""},
		"a stash":                {"", "git stash -q", ""},
		"a dropped stash":        {threeStashes, "git stash drop -q 'stash@{1}'", "git gc -q --prune=now"},
		"an expired stash":       {"git stash -q", collect, ""},
		"all stashes":            {threeStashes, "git stash clear", collect},
		"settings":               {"", "git remote add origin ../elsewhere; git config user.name other", ""},
		"a path from the home":   {"git config core.excludesFile '~/ignored'", "git commit -qam second", "git gc -q"},
		"a worktree":             {"", "git worktree add -q trees/fix", "git -C trees/fix status"},
		"a sparse checkout":      {otherBranch + "git switch -q other", "git sparse-checkout set none", "git status"},
		"the end of that":        {otherBranch + "git switch -q other; git sparse-checkout set none", "git sparse-checkout disable", ""},
		"a submodule":            {submodule + "git submodule -q deinit lib; rm -rf .git/modules", "git -c protocol.file.allow=always submodule -q update --init", ""},
		"a submodule's commit":   {submodule + "echo 1 >lib/f; git -C lib add f; git -C lib commit -qm f", "git submodule -q update", ""},
		"all of it":              {"git gc -q; git commit -qam second", "rm -rf .git", ""},
		"its objects":            {"", "rm -rf .git/objects", ""},
		"its refs":               {"", "rm -rf .git/refs", ""},
		"its index":              {"git add a", "echo garbage >.git/index", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, newRepository+test.before)
			files, git := w.contents(), w.gitState()
			w.call(test.call)
			w.sh(test.since)
			p := w.undo()
			w.same([]Left(nil), p.Left)
			w.same(git, w.gitState())
			w.same(files, w.contents())
			if _, h := w.found(); h.Find(p.ID) == nil {
				t.Errorf("the undo, %s, is not listed", p.ID)
			}
		})
	}
}

func TestAPreviewNamesTheCommitAndGitsUpkeepIsNoChange(t *testing.T) {
	w := newWorkspace(t, newRepository)
	w.call("git commit -qam second")
	w.call("touch .gitignore; git status")
	w.same([]string{"git commit -qam second: changed .git/"}, w.listed())
	w.call("git pack-refs --all")
	commit := strings.TrimSpace(w.sh("git rev-parse --short HEAD"))
	w.same([]string{"branch main: take back commit " + commit + ` "second"`, "index: put back a"}, w.undo().Changes()[0].Details)
}

func TestARepositoryThatHasMovedOnStaysWithItsFiles(t *testing.T) {
	for name, test := range map[string]struct{ before, call, since string }{
		"a new one":    {"", "git init -q; touch a", "git add a; git commit -qm mine"},
		"a commit":     {newRepository, "echo 3 >a; git commit -qam second", "git commit -q --allow-empty -m mine"},
		"a switch":     {newRepository + otherBranch, "git switch -q other", "git commit -q --allow-empty -m mine"},
		"a new branch": {newRepository, "git branch new", "git switch -q new"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, test.before)
			w.call(test.call)
			w.sh(test.since)
			files, git := w.contents(), w.gitState()
			if left := w.undo().Left; len(left) != 1 || left[0].Path != ".git/" {
				t.Errorf("left %v", left)
			}
			w.same(git, w.gitState())
			w.same(files, w.contents())
		})
	}
}

func TestLaterWorkInARepositoryStays(t *testing.T) {
	w := newWorkspace(t, newRepository+otherBranch+threeStashes)
	w.call("git branch -qD other; git stash drop -q; git config user.name agent")
	w.sh("echo mine >a; git commit -qam mine; echo 4 >a; git stash push -qm number4; touch b; git add b; git remote add origin ../x")
	w.same([]Left(nil), w.undo().Left)
	w.same("mine\ntheirs\nnumber4\nnumber3\nnumber2\nnumber1\nA  b\norigin\n",
		w.sh("git branch --format='%(subject)'; git stash list | cut -d' ' -f4; git status --short; git remote; ! git config user.name"))
}

func TestAnUndoRunsNothingOfTheProjects(t *testing.T) {
	w := newWorkspace(t, newRepository+"touch b; git add -N b")
	w.call("git commit -qam second")
	ran := w.home.Path("ran")
	w.sh(`for hook in reference-transaction post-index-change monitor; do printf '#!/bin/sh\ntouch ` + ran + `\n' >.git/hooks/$hook; chmod +x .git/hooks/$hook; done
		git config core.fsmonitor "$PWD/.git/hooks/monitor"; git config filter.x.clean "$PWD/.git/hooks/monitor"; echo '* filter=x' >.git/info/attributes`)
	w.undo()
	if _, err := os.Stat(ran); err == nil {
		t.Error("a hook or a filter has run")
	}
}

func TestAnIndexLosesOnlyItsCaches(t *testing.T) {
	for _, setup := range []string{"git init -q", "git init -q --object-format=sha256", "git init -q; git config index.version 4"} {
		w := newWorkspace(t, setup+"; mkdir d; echo 1 >d/a; echo 2 >d/ab; touch later; git add d; git commit -qm first; git add -N later")
		listed := w.sh("git ls-files -sv; git status --short")
		first := withoutStats([]byte(w.sh("cat .git/index")))
		if second := withoutStats([]byte(w.sh("touch -t 202001010000 d/a; git status >/dev/null; cat .git/index"))); !slices.Equal(first, second) {
			t.Errorf("%s: `git status` changes the index", setup)
		}
		w.check(os.WriteFile(w.Settings.abs(".git/index"), first, 0o600))
		w.same(listed, w.sh("git fsck --no-dangling --no-progress; git ls-files -sv; git status --short"))
		for cut := range first {
			withoutStats(first[:cut]) // it must not panic
		}
	}
}

func TestALinkedWorktreeTakesBackOnlyItsOwn(t *testing.T) {
	main := newWorkspace(t, newRepository+"git branch old")
	w := newWorkspace(t, "git -C "+main.Settings.Root+` worktree add -qb fix "$PWD"; echo fixed >a`)
	files := w.contents()
	w.begin(named("s", "commit"))
	w.sh("git commit -qam fix; git branch -qD old; git config user.name agent; touch b; git add b")
	main.sh("git commit -qam meanwhile")
	w.end("s", "commit")
	w.same([]Left(nil), w.undo().Left)
	w.same(files, w.contents())
	w.same("fix first\nmain meanwhile\nold first\n M a\n",
		w.sh("git fsck --no-dangling --no-progress; git branch --format='%(refname:short) %(subject)'; git status --short; ! git config user.name"))
	w.same("", main.sh("git status --short"))
}

func TestATurnThatIsLeftWithItsRepositoryStaysUndoable(t *testing.T) {
	w := newWorkspace(t, newRepository)
	w.call("echo 3 >a")
	w.call("git commit -qam second")
	w.sh("git commit -q --allow-empty -m mine")
	p := w.undoOf(Selection{Turn: true})
	w.same(p.IDs(), p.Unfinished())
	w.same([]Left(nil), w.undoOf(Selection{Turn: true, Paths: []string{"a"}}).Left)
	w.same("one\ntwo\n", w.sh("cat a"))
}

func TestAWorkspaceThatIsASubmoduleHasItsRepository(t *testing.T) {
	above := newWorkspace(t, newRepository+submodule)
	w := newWorkspace(t, "")
	w.Settings.Root = above.Settings.abs("lib")
	w.Store = New(w.home, w.Settings.Root)
	w.sh("git branch old; echo 1 >f")
	files, git := w.contents(), w.gitState()
	w.call("git switch -qc fix; git add f; git commit -qm fix; git branch -qD old; git config user.name agent")
	w.same([]Left(nil), w.undo().Left)
	w.same(git, w.gitState())
	w.same(files, w.contents())
}

func TestAShallowFetchLeavesNoCommitWithoutItsParents(t *testing.T) {
	const twoMore = "git commit -q --allow-empty -m 1; git commit -q --allow-empty -m 2"
	remote := newWorkspace(t, newRepository+twoMore)
	w := newWorkspace(t, "git clone -q file://"+remote.Settings.Root+" .")
	git := w.gitState()
	w.call("git fetch -q --depth 1")
	w.undo()
	w.same(git+"3\n", w.gitState()+w.sh("git rev-list --count HEAD"))

	remote.sh(twoMore)
	w.call("git fetch -q --depth 1; git reset -q --hard origin/main")
	w.undo()
	w.gitState()
	w.same("3\n", w.sh("git rev-list --count HEAD"))
}
