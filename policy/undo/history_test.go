//go:build unix

package undo

import (
	"os"
	"strings"
	"testing"
	"time"
)

func named(session, text string) Call {
	return Call{Ref: Ref{Session: session, Call: text}, Text: text}
}

// waiting is a call that needs approval, of an agent that reports the ends of its calls.
func waiting(text string) Call {
	call := named("s", text)
	call.Waits, call.Reports = true, true
	return call
}

func TestAChangeIsACallsOnlyFromItsStartToItsEnd(t *testing.T) {
	w := newWorkspace(t, "touch a b")
	call := waiting("script")
	w.begin(call)
	w.sh("echo mine >while-it-waits")
	w.check(w.Start(t.Context(), call.Ref))
	w.sh("rm a; touch b")
	w.same([]string{"a"}, w.end("s", "script"))
	w.sh("echo mine >after")
	w.same([]string{"script: deleted a", ": added while-it-waits", ": added after"}, w.listed())
}

func TestACallThatNeverRanOwnsNothing(t *testing.T) {
	wrapped := waiting("asked")
	wrapped.Wrapped = true
	for name, test := range map[string]struct {
		call Call
		then func(*workspace)
		want string
	}{
		"refused":       {waiting("asked"), func(w *workspace) { w.check(w.Refuse(w.Context(), named("s", "asked").Ref)) }, ": added mine"},
		"never started": {wrapped, func(*workspace) {}, ": added mine"},
		"never ended":   {waiting("asked"), func(w *workspace) { w.endTurn(w.Context(), "s", false) }, ": added mine (unsure)"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, "touch a")
			w.call("rm a")
			w.begin(test.call)
			w.sh("touch mine")
			test.then(w)
			w.same([]string{"rm a: deleted a", test.want}, w.listed())
			w.undo()
			w.same("a\nmine\n", w.sh("ls"))
		})
	}
}

func TestUndoDoesNotGuessPastACallThatMayHaveRun(t *testing.T) {
	w := newWorkspace(t, "echo mine >a")
	w.call("touch good")
	w.begin(waiting("script"))
	w.sh(": >a")
	s, h := w.found()
	if _, err := s.Undo(t.Context(), Selection{}); err == nil || !strings.Contains(err.Error(), "ttw-guard undo "+h.Entries[1].ID) {
		t.Fatalf("got %v", err)
	}
	w.undo(h.Entries[1].ID)
	w.same("mine\n", w.sh("cat a good"))

	remove := waiting("rm a")
	remove.Paths, remove.Only = []string{"a"}, true
	w.begin(remove)
	w.sh("rm a")
	w.same([]string{noEnd}, w.undo().Unsure())
	w.same("mine\n", w.sh("cat a good"))
}

func TestAMissingEndLosesNothingAndIsSaid(t *testing.T) {
	w := newWorkspace(t, "touch a b")
	w.begin(named("s", "first"))
	w.sh("rm a")
	w.moveOn(t.Context(), "s")
	w.sh("touch mine")
	w.begin(named("s", "second"))
	w.sh("rm b")
	w.same([]string{"first: deleted a (unsure)", ": added mine", "second: deleted b (unsure)"}, w.listed())
	w.same([]string{noEnd}, w.undo().Unsure())
	w.undo()
	w.same("a\nb\nmine\n", w.sh("ls"))
}

func TestAnAgentsWordOnHowLongACallRanSparesEarlierEdits(t *testing.T) {
	w := newWorkspace(t, "touch a; mkdir d; touch d/old")
	w.begin(waiting("timed"))
	w.sh("touch mine")
	time.Sleep(reportDelay + 100*time.Millisecond) // the person takes their time to answer
	began := time.Now()
	w.sh("echo 1 >a; mv d e") // that leaves the times of its files as they were
	_, err := w.End(t.Context(), named("s", "timed").Ref, time.Since(began))
	w.check(err)
	w.begin(waiting("unasked"))
	w.sh("echo 2 >a")
	_, err = w.End(t.Context(), named("s", "unasked").Ref, time.Minute)
	w.check(err)
	w.begin(waiting("untimed"))
	w.sh("rm a")
	w.end("s", "untimed")
	w.same([]string{"timed: deleted d/old changed a added e/old (unsure)", ": added mine", "unasked: changed a", "untimed: deleted a (unsure)"}, w.listed())
}

func TestAWaitLeavesInDoubtWhatIsWrittenInAFolderThatTheCallNames(t *testing.T) {
	w := newWorkspace(t, "mkdir d")
	for _, step := range [][2]string{{"touch d/a", "d/a"}, {"touch d/mine", "d"}, {"rm -r d", "d"}} {
		call := waiting(step[0])
		call.Paths = step[1:]
		w.begin(call)
		w.sh(call.Text)
		w.end("s", call.Text)
	}
	w.same([]string{"touch d/a: added d/a", "touch d/mine: added d/mine (unsure)", "rm -r d: deleted d/a deleted d/mine"}, w.listed())
}

func TestCallsThatOverlap(t *testing.T) {
	w := newWorkspace(t, "touch a b c d")
	write := named("2", "write")
	write.Paths, write.Only = []string{"b"}, true
	w.begin(named("1", "long"))
	w.begin(write)
	w.sh("rm a; echo 1 >b")
	w.end("2", "write")
	w.begin(named("2", "short"))
	w.sh("rm c")
	w.end("2", "short")
	w.endTurn(t.Context(), "2", false)
	w.sh("rm d")
	w.end("1", "long")
	w.same([]string{"long: deleted a deleted d", "write: changed b", "short: deleted c (unsure)"}, w.listed())
	w.same("long", w.undo().Entries[0].Text)
}

func TestAnEndWhoseSnapshotFailsStillCounts(t *testing.T) {
	w := newWorkspace(t, "echo 1 >a")
	call := waiting("script")
	w.begin(call)
	w.sh("rm a")
	w.check(os.Rename(w.path("objects"), w.path("away")))
	if _, err := w.End(t.Context(), call.Ref, 0); err == nil {
		t.Fatal("a snapshot with nowhere to go passed for stored")
	}
	w.check(os.Rename(w.path("away"), w.path("objects")))
	w.same([]string{late}, w.undo().Unsure())
	w.same("1\n", w.sh("cat a"))
}

func TestAServerInTheBackgroundDoesNotOwnWhatFollows(t *testing.T) {
	w := newWorkspace(t, "touch a")
	server, watcher := named("s", "server"), named("s", "watcher")
	w.begin(server)
	w.check(w.Start(t.Context(), server.Ref))
	w.check(w.Detach(t.Context(), server.Ref))
	w.sh("touch log")
	w.call("rm a")
	w.sh("touch in-the-turn")
	w.begin(watcher)
	w.check(w.Start(t.Context(), watcher.Ref))
	w.endTurn(t.Context(), "s", false)
	w.sh("touch after-the-turn")
	w.end("s", "server")
	w.end("s", "watcher")
	w.same([]string{"server: added log (unsure)", "rm a: deleted a", ": added in-the-turn", ": added after-the-turn"}, w.listed())
}

func TestAnUndoThatWasKilledOwnsNoLaterCallsChanges(t *testing.T) {
	w := newWorkspace(t, "touch a b")
	w.call("rm a")
	_, h := w.found()
	w.check(w.mark(time.Now(), &event{Began: &Call{Ref: Ref{Call: "undo-1"}, Text: "undo", Undoes: h.Entries[0].ID}}))
	w.call("rm b")
	w.same([]string{"rm a: deleted a", "rm b: deleted b"}, w.listed())
}
