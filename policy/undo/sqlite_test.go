//go:build unix

package undo

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// app opens the database as a dev server would, runs statements, and returns the function that closes it.
func (w *workspace) app(statements string) (quit func()) {
	cmd := exec.CommandContext(w.Context(), "sqlite3", "app.db")
	cmd.Dir = w.Settings.Root
	in, err := cmd.StdinPipe()
	w.check(err)
	out, err := cmd.StdoutPipe()
	w.check(err)
	w.check(cmd.Start())
	fmt.Fprintln(in, statements, "select 'ready';")
	for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != "ready"; {
		w.Log(lines.Text())
	}
	return func() {
		w.check(in.Close())
		w.check(cmd.Wait())
	}
}

const (
	rows    = "pragma journal_mode=wal; create table t(a); with recursive n(i) as (select 1 union all select i+1 from n where i<500) insert into t select randomblob(100) from n;"
	counted = "sqlite3 app.db 'pragma integrity_check; select count(*) from t'"
)

func TestAnOpenDatabaseWaitsUntilItIsClosed(t *testing.T) {
	w := newWorkspace(t, "")
	quit := w.app(rows)
	w.call("sqlite3 app.db 'delete from t; vacuum'")
	if left := w.undo().Left; len(left) != 1 || !strings.Contains(left[0].Reason, "has this database open") {
		t.Errorf("left %v", left)
	}
	w.same("ok\n0\n", w.sh(counted))
	quit()
	w.same([]Left(nil), w.undo().Left)
	w.same("ok\n500\n", w.sh(counted))
}

func TestADatabaseWithLaterRowsIsLeftWhole(t *testing.T) {
	w := newWorkspace(t, "")
	quit := w.app(rows)
	w.call("sqlite3 app.db 'delete from t'")
	w.sh("sqlite3 app.db 'insert into t values(1)'")
	quit()
	w.same([]Left{{"app.db", editedSince}}, w.undo().Left)
	w.same("ok\n1\n", w.sh(counted))
	w.undoOf(Selection{Force: true, Paths: []string{"app.db"}})
	w.same("ok\n500\n", w.sh(counted))
}

func TestADatabaseThatWasMovedStaysIfItCannotGoBack(t *testing.T) {
	w := newWorkspace(t, "")
	w.app(rows)()
	w.call("mv app.db old.db")
	w.app("create table fresh(a);")()
	w.same([]Left{{"app.db", editedSince}, {"old.db", onlyCopy}}, w.undo().Left)
}

func TestALogGoesWithItsDatabaseThoughOtherNewFilesStay(t *testing.T) {
	w := newWorkspace(t, "mkdir videos")
	w.app(rows)()
	w.call(`rmdir videos; sqlite3 app.db '.dbconfig no_ckpt_on_close on' 'delete from t; vacuum; pragma wal_checkpoint; insert into t values(1)'`)
	w.same([]Left{{"videos/", neverKept}}, w.undo().Left)
	w.same("ok\n500\n", w.sh(counted))
}
