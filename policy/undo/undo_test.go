//go:build unix

package undo

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnUndoAndItsUndoAreExact(t *testing.T) {
	for name, test := range map[string]struct{ before, call string }{
		"an ignored file":            {newRepository + "mkdir data; echo rows >data/app.db", "rm -r data"},
		"an overwrite":               {"echo mine >a; echo other >b", "cp -f b a"},
		"the same size and time":     {"echo 1 >a; touch -t 202001010000 a", "echo 2 >a; touch -t 202001010000 a"},
		"many onto one":              {"for n in 1 2 3; do echo $n >$n.md; done", "for f in *.md; do mv $f all.txt; done"},
		"permissions":                {"mkdir -m 700 d empty; echo s >d/.env; chmod 600 d/.env; echo x >x; chmod 751 x", "rm -r d empty; chmod 644 x"},
		"links":                      {"echo a >a; ln -s a l; ln -s nowhere .gitmodules", "rm l .gitmodules; echo b >l; ln -sf l a"},
		"files and folders swap":     {"mkdir -p d/e; echo 1 >d/e/f; echo 2 >g", "rm -r d g; echo 3 >d; mkdir -p g/h; echo 4 >g/h/i"},
		"odd names":                  {`mkdir % .GIT; for n in '"q' 'a b' 'a\b' %/% %x .GIT/y "$(printf 'n\nl\377')"; do echo 1 >"$n"; done`, "rm -r ./* .GIT"},
		"the case of names":          {"mkdir d; echo 1 >d/f; echo 2 >a", "mv a x; mv x A; mv d x; mv x D"},
		"attributes are not heard":   {`printf '* text eol=lf filter=x\n' >.gitattributes; printf 'a\r\n' >a`, "rm a"},
		"a folder's permissions":     {"mkdir d; echo 1 >d/f", "chmod 700 d"},
		"an empty folder":            {"mkdir d", "rmdir d; mkdir e"},
		"a read-only folder":         {"mkdir d; echo 1 >d/f; chmod 555 d", "chmod 755 d; echo 2 >d/f; echo 3 >d/g; chmod 555 d"},
		"a large file deleted":       {large + "db", "rm db"},
		"a large file overwritten":   {large + "db", "printf x | dd of=db conv=notrunc 2>&1"},
		"a large file compressed":    {large + "db", "gzip -1 db"},
		"a large file over a small":  {large + "dump; echo mine >a", "cp dump a"},
		"a huge file deleted":        {huge + "db", "rm db"},
		"a huge file moved":          {huge + "db", "mv db moved"},
		"a huge file over a small":   {huge + "dump; echo mine >a", "cp dump a"},
		"a repository within":        {"mkdir in; cd in;" + newRepository, "rm -rf in"},
		"a new repository":           {"", newRepository},
		"a build folder not ignored": {"mkdir build; echo script >build/make.sh", "rm -r build"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, test.before)
			defer w.sh("chmod -R u+w .")
			before := w.contents()
			w.call(test.call)
			after := w.contents()
			p := w.undo()
			w.same(before, w.contents())
			w.same([]Left(nil), p.Left)
			w.undo(p.ID)
			w.same(after, w.contents())
		})
	}
}

func TestTheWholeWorkspaceComesBack(t *testing.T) {
	w := newWorkspace(t, newRepository)
	before := w.contents()
	w.begin(Call{})
	w.check(os.RemoveAll(w.Settings.Root))
	w.undo()
	w.same(before, w.contents())
}

func TestAConflictIsLeftAndTheCallStaysUndoable(t *testing.T) {
	w := newWorkspace(t, "echo 0 >a; echo 0 >b; seq 20 >c")
	w.call("echo 2 >a; echo 2 >b; echo 2 >new; seq 2 20 >c")
	w.sh("echo mine >b; echo mine >other; echo 21 >>c")
	w.same([]Left{{"b", editedSince}}, w.undo().Left)
	w.same("0\nmine\nmine\n"+w.sh("seq 21"), w.sh("test ! -e new; cat a b other c"))
	w.same([]Left{{"b", editedSince}}, w.undo().Left)

	forced := w.undoOf(Selection{Force: true, Paths: []string{"b"}})
	w.same("0\n", w.sh("cat b"))
	w.undo(forced.ID)
	w.same("mine\n", w.sh("cat b"))
}

func TestLookingChangesNothing(t *testing.T) {
	w := newWorkspace(t, "seq 20 >a")
	w.call("seq 2 20 >a; echo new >b")
	w.sh("echo 21 >>a")
	s, _ := w.found()
	before := w.contents()
	p, err := s.Plan(t.Context(), Selection{})
	w.check(err)
	diff, err := s.Diff(p)
	w.check(err)
	if !strings.Contains(diff, "+++ b/a\n@@ -1,3 +1,4 @@\n+1\n 2\n") || !strings.Contains(diff, "-new\n") || strings.Contains(diff, "21") {
		t.Errorf("the difference is\n%s", diff)
	}
	_, h := w.found()
	w.same(before, w.contents())
	w.same(false, h.Entries[0].Undone)
}

func TestATurnAndSomeOfItsFiles(t *testing.T) {
	w := newWorkspace(t, "seq 20 >notes; mkdir d")
	w.call("echo earlier >earlier")
	w.endTurn(t.Context(), "s", false)
	w.call("echo 1 >d/a; echo 1 >b; seq 2 20 >notes")
	w.sh("echo mine >>notes")
	w.call("mv notes moved")

	w.undoOf(Selection{IDs: []string{"call-2"}, Paths: []string{"d"}})
	w.same("b\nd\nearlier\nmoved\n\nd:\n", w.sh("ls . d | tail -n +2"))
	w.same([]Left(nil), w.undoOf(Selection{Turn: true}).Left)
	w.same("d\nearlier\nnotes\n"+w.sh("seq 20; echo mine"), w.sh("ls; cat notes"))
	w.same("call-1", w.undo().Entries[0].Call.Call)

	notes := TakeNotes(w.home, "s")
	if len(notes) != 3 || !strings.Contains(notes[1], `"mv notes moved" and the 1 before it: "notes" was restored`) || TakeNotes(w.home, "s") != nil {
		t.Errorf("the agent is told %q", notes)
	}
}

func TestTheRestOfATurnIsTakenBackLater(t *testing.T) {
	for name, test := range map[string]struct {
		since       string
		first, rest Selection
	}{
		"by force":                  {"echo mine >b", Selection{Turn: true}, Selection{Turn: true, Force: true}},
		"once the conflict is gone": {"echo mine >b", Selection{Turn: true}, Selection{Turn: true}},
		"after a file of a call":    {"", Selection{IDs: []string{"call-2"}, Paths: []string{"a"}}, Selection{Turn: true}},
		"after the turn's commits":  {"", Selection{Turn: true, Paths: []string{".git"}}, Selection{Turn: true}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t, newRepository)
			files, git := w.contents(), w.gitState()
			w.call("echo 1 >a; git commit -qam 1; git config user.name 1")
			w.call("echo 2 >a; git commit -qam 2; git config user.name 2; echo 2 >b; git switch -q --detach")
			w.call("git branch -qD main; echo 3 >b")
			w.sh(test.since)
			w.undoOf(test.first)
			if !test.rest.Force {
				w.sh("echo 3 >b")
			}
			w.same([]Left(nil), w.undoOf(test.rest).Left)
			w.same(files, w.contents())
			w.same(git, w.gitState())
		})
	}
}

func TestWhatWasKeptComesBackWhateverItsPathBecomes(t *testing.T) {
	for name, test := range map[string]struct{ call, stays string }{
		"an environment": {"rm -r out; mkdir out; touch out/CACHEDIR.TAG", "out/CACHEDIR.TAG"},
		"ignored":        {"echo build >.gitignore; echo lost >build/mine; touch build/made", "build/made"},
		"unreadable":     {"echo lost >out/mine; echo lost >a; chmod 0 out a", "a"},
		"a folder":       {"rm a; mkdir a; touch a/CACHEDIR.TAG", "a.before-undo/CACHEDIR.TAG"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, "mkdir out build; echo 1 >out/mine; echo 2 >build/mine; echo 3 >a")
			w.call(test.call)
			w.same([]Left(nil), w.undo().Left)
			w.same("1\n2\n3\n", w.sh("cat out/mine build/mine a; test -f "+test.stays))
		})
	}
}

func TestAFileThatACallNamesIsKeptInABuildFolder(t *testing.T) {
	w := newWorkspace(t, "echo build >.gitignore; mkdir -p build/d; echo mine >build/d/mine.py; touch build/other")
	w.call("true")
	w.call("rm build/d/mine.py; touch build/new build/made", "build/d/mine.py", "build/new")
	w.same([]string{"rm build/d/mine.py; touch build/new build/made: deleted build/d/mine.py added build/new"}, w.listed())
	w.undo()
	w.same("mine\nd\nmade\nother\n", w.sh("cat build/d/mine.py; ls build"))

	w.call("mkdir node_modules; touch node_modules/new", "node_modules/new")
	w.undo()
	w.same("", w.sh("ls node_modules"))
}

func TestWhatIsLeftOutIsKnownAndNeverRemoved(t *testing.T) {
	w := newWorkspace(t, `echo build >.gitignore; mkdir -p build node_modules cache data src videos
		touch build/x node_modules/x cache/CACHEDIR.TAG src/x; `+huge+"data/big; "+large+"db")
	for path, want := range map[string]string{
		"build": InGenerated, "build/x": InGenerated, "node_modules/x": InGenerated, "cache/CACHEDIR.TAG": InGenerated,
		"data/big": TooLarge, "data": TooLarge, "videos": TooLarge, "src": "", "src/x": "", "build/new": "", "db": "",
	} {
		if got := w.Unsaved(w.Settings, filepath.Join(w.Settings.Root, path), true); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	w.call("rm -r videos node_modules .gitignore")
	w.same([]Left{{"videos/", neverKept}}, w.undo().Left)
	w.sh("test -f build/x -a -f .gitignore")
}

func TestTheOnlyCopyOfWhatCannotComeBackStays(t *testing.T) {
	w := newWorkspace(t, huge+"db")
	w.needsNoClones("db")
	w.begin(Call{})
	if risks := New(w.home, w.Settings.Root).AtRisk(); len(risks) != 1 || !strings.Contains(risks[0], "no copy of db,") {
		t.Errorf("at risk: %q", risks)
	}
	w.call("gzip -1 <db >db.gz; : >db")
	w.same([]Left{{"db", spoiled}, {"db.gz", onlyCopy}}, w.undo().Left)
	w.sh("gzip -t db.gz")

	w.Settings.MaxSize = 8 << 20
	w.sh("rm db.gz; " + large + "db")
	if err := w.Begin(t.Context(), w.Settings, Call{Paths: []string{"db"}, writes: []string{"db"}}); err == nil || !strings.Contains(err.Error(), "no room for a copy of db") {
		t.Errorf("an overwrite with no copy: %v", err)
	}
	time.Sleep(25 * time.Millisecond) // so that it is not read again merely for being fresh
	w.begin(Call{})
	before, listed := w.contents(), w.listed()
	w.Settings.MaxSize = 64 << 20
	w.call(": >db")
	w.same(append(listed, ": >db: changed db"), w.listed())
	w.undo()
	w.same(before, w.contents())
}

func TestAFileThatCannotBeKeptMovesAside(t *testing.T) {
	w := newWorkspace(t, "echo mine >a")
	w.needsNoClones("a")
	w.begin(named("s", "overwrite"))
	w.sh(huge + "a")
	seen, err := lstat(w.Settings.abs("a"))
	w.check(err)
	w.check(os.MkdirAll(w.largePath(seen.key())+linkSuffix, 0o700)) // so that no link can be made, as from another file system
	w.end("s", "overwrite")
	w.same([]Left(nil), w.undo().Left)
	w.same("mine\n", w.sh("cat a; test -s a"+asideSuffix))
}

func TestTheLinksToAFileInUseTakeNoRoom(t *testing.T) {
	w := newWorkspace(t, huge+"db; echo 1 >a")
	w.needsNoClones("a")
	w.Settings.MaxSize = 1 << 20
	w.call("rm a")
	w.call("echo row >>db")
	w.call("echo row >>db")
	w.sh("echo row >>db")
	w.prune()
	w.undo("call-1")
	w.same("1\n", w.sh("cat a"))
}

func TestNoWriteFollowsALink(t *testing.T) {
	w := newWorkspace(t, "mkdir d other; echo 1 >d/f")
	w.call("rm -r d")
	w.sh("ln -s other d")
	w.same([]Left{{"d/f", displaced}}, w.undo().Left)
	w.same("", w.sh("ls other"))
}

func TestAFailedSnapshotSaysWhyAndSpoilsNoOther(t *testing.T) {
	w := newWorkspace(t, "echo 1 >a")
	w.call("echo 2 >a")
	w.Settings.MaxSize = 1 << 20
	w.sh("for n in $(seq 20); do head -c 90000 /dev/zero >big$n; done")
	if err := w.Begin(t.Context(), w.Settings, Call{}); err == nil || !strings.Contains(w.Problem().Error(), "undo.maxSizeMB") {
		t.Fatalf("got %v", err)
	}
	w.Settings.MaxSize *= 4
	w.check(os.Rename(w.path("objects"), w.path("away")))
	if err := w.Begin(t.Context(), w.Settings, Call{}); err == nil {
		t.Fatal("a snapshot with nowhere to go passed for stored")
	}
	w.check(os.Rename(w.path("away"), w.path("objects")))
	w.begin(Call{})
	w.check(w.Problem())
	w.undo("call-1")
	w.same("1\n", w.sh("cat a"))

	other := New(w.home, w.Settings.Root)
	defer other.background.Wait()
	_ = w.locked(t.Context(), func() error {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if other.Begin(ctx, w.Settings, Call{}) == nil {
			t.Error("two processes had the store at once")
		}
		return nil
	})
}

func TestPruningKeepsTheBoundsAndTheLatest(t *testing.T) {
	w := newWorkspace(t, newRepository)
	w.Settings.MaxSize = 150_000
	for range 8 {
		w.call("head -c 90000 /dev/urandom >random")
	}
	before := w.contents()
	w.call("rm -rf .git random")
	w.prune()
	if size := w.size(t.Context()); size > 2*w.Settings.MaxSize {
		t.Errorf("the store has %d bytes", size)
	}
	w.undo()
	w.same(before, w.contents())

	w.Settings.Retention = time.Nanosecond
	w.begin(Call{})
	w.prune()
	if _, err := Find(w.home, w.Settings.Root); err == nil {
		t.Error("snapshots outlive their retention")
	}
	w.Settings.Retention = time.Hour
	w.call("rm a")
	w.same([]string{"rm a: deleted a"}, w.listed())
}

func TestPruningGivesWayToACall(t *testing.T) {
	w := newWorkspace(t, "echo 1 >a")
	w.call("echo 2 >a")
	git, err := findGit()
	w.check(err)
	defer gitProgram.Store(&git)
	stuck := w.home.Path("git")
	w.check(os.WriteFile(stuck, []byte("#!/bin/sh\ncase \"$*\" in *repack*) : >"+stuck+".ran; exec /bin/sleep 600;; esac\nexec "+git+" \"$@\"\n"), 0o700))
	w.check(os.WriteFile(w.path(garbageFile), nil, 0o600))
	gitProgram.Store(&stuck)
	pruned := make(chan error)
	go func() { pruned <- Prune(t.Context(), w.home) }()
	w.sh("until test -e " + stuck + ".ran; do sleep 0.01; done")
	w.call("rm a")
	w.check(<-pruned)
	w.undo()
	w.same("2\n", w.sh("cat a"))
}

// The prune is under way before the retention is raised, and gets the store after.
func TestAPruneThatWaitedKeepsToTheLatestBounds(t *testing.T) {
	w := newWorkspace(t, "echo 1 >a")
	w.Settings.Retention = time.Nanosecond
	w.call("rm a")
	waiting, pruned := inFolder(w.dir), make(chan error)
	w.check(w.locked(t.Context(), func() error {
		w.check(os.Chtimes(w.lockPath(), time.Time{}, time.Unix(1, 0)))
		go func() { pruned <- waiting.prune(t.Context()) }()
		for modified(w.lockPath()).Unix() == 1 { // whoever waits touches the lock
			time.Sleep(time.Millisecond)
		}
		w.Settings.Retention = time.Hour
		return w.prepare(w.Settings)
	}))
	w.check(<-pruned)
	w.same([]string{"rm a: deleted a"}, w.listed())
}

func TestAListThatAPruneCutsIntoIsNotDamaged(t *testing.T) {
	w := newWorkspace(t, "echo 0 >a")
	for i := range 3 {
		w.call(fmt.Sprint("echo 1", i, " >a"))
	}
	git, err := findGit()
	w.check(err)
	defer gitProgram.Store(&git)
	slow := w.home.Path("git") // it holds up the first comparison of snapshots
	w.check(os.WriteFile(slow, []byte("#!/bin/sh\nPATH=/usr/bin:/bin\ncase \"$*\" in *diff-tree*) if mkdir $0.ran 2>/dev/null; then until test -e $0.go; do sleep 0.01; done; fi;; esac\nexec "+git+" \"$@\"\n"), 0o700))
	gitProgram.Store(&slow)
	s, err := Find(w.home, w.Settings.Root)
	w.check(err)
	var h History
	listed := make(chan error)
	go func() {
		var err error
		h, err = s.History(t.Context())
		listed <- err
	}()
	w.sh("until test -e " + slow + ".ran; do sleep 0.01; done")
	events, err := w.events()
	w.check(err)
	w.check(w.keepOnly(t.Context(), events[4:]))
	w.check(os.WriteFile(slow+".go", nil, 0o600))
	w.check(<-listed)
	if len(h.Entries) != 1 || h.Entries[0].Text != "echo 12 >a" {
		t.Errorf("got %v, want the last call alone", h.Entries)
	}
}
