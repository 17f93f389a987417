package audit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func entry(command string, verdict policy.Verdict) audit.Entry {
	words := strings.Fields(command)
	return audit.Entry{
		Request: policy.Request{Agent: "claude", Session: "s1", Tool: "Bash", Cwd: "/home/dev/p", Mode: policy.Interactive, Command: command},
		Actions: []policy.Action{{Kind: policy.KindCommand, Program: words[0], Argv: words, Operands: words[1:], Dir: "/home/dev/p"}},
		Context: policy.Context{Home: "/home/dev", TTWHome: "/home/dev/.ttw", Workspaces: []string{"/home/dev/p"}, Temp: []string{"/tmp"}},
		Decision: policy.Decision{
			Verdict: verdict, ID: audit.NewID(), Code: "CODE", Revisions: map[string]string{"builtin": "r1"},
			Findings: []policy.Finding{{Rule: words[0] + "-rule", Verdict: verdict, Reason: "It is what the rule is about."}},
		},
		Duration: 250 * time.Microsecond,
	}
}

func read(t *testing.T, reader *audit.Reader) (records []audit.Record) {
	t.Helper()
	check(t, reader.Read(func(line audit.Line) error {
		records = append(records, line.Record)
		return nil
	}))
	return records
}

func today(dir home.Dir) string {
	return dir.Path("audit", time.Now().UTC().Format(time.DateOnly)+".jsonl")
}

func TestADecisionIsOnDiskWhenTheCallReturns(t *testing.T) {
	dir, e := home.Dir(t.TempDir()), entry("git reset --hard", policy.Deny)
	check(t, audit.Open(audit.Options{Home: dir}).Decision(e))

	got := read(t, &audit.Reader{Home: dir})
	want := []audit.Record{{
		Version: 1, Time: got[0].Time, Event: "decision", ID: e.Decision.ID, Agent: "claude", Session: "s1", Tool: "Bash",
		Verdict: policy.Deny, Rules: []string{"git-rule"}, Command: "git reset --hard", Cwd: "/home/dev/p", Mode: policy.Interactive,
		Revisions: e.Decision.Revisions, Micros: 250, Findings: e.Decision.Findings, Actions: e.Actions, Context: &e.Context,
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for path, mode := range map[string]os.FileMode{dir.Path("audit"): 0o700, today(dir): 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != mode {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestConcurrentWritersTearNothing(t *testing.T) {
	dir := home.Dir(t.TempDir())
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			log := audit.Open(audit.Options{Home: dir}) // shares no lock with the others, as in another process
			for i := range 50 {
				if err := log.Decision(entry("echo "+strings.Repeat("x", i*200), policy.Allow)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	reader := &audit.Reader{Home: dir}
	if got := len(read(t, reader)); got != 400 || reader.Damaged != 0 {
		t.Errorf("%d records, %d damaged", got, reader.Damaged)
	}
}

func TestHalfALineSpoilsNoLaterRecord(t *testing.T) {
	dir := home.Dir(t.TempDir())
	check(t, os.Mkdir(dir.Path("audit"), 0o700))
	check(t, os.WriteFile(today(dir), []byte(`{"version":2,"time":1}`+"\n"+`{"version":1,"ti`), 0o600))
	check(t, audit.Open(audit.Options{Home: dir}).Approval(policy.Approval{Decision: "d1", Choice: "once", Via: "panel"}))
	reader := &audit.Reader{Home: dir}
	if got := read(t, reader); len(got) != 1 || got[0].Approval.Decision != "d1" || reader.Damaged != 1 || reader.Newer != 1 {
		t.Errorf("%+v by %+v", got, reader)
	}
}

func TestAFailedWriteIsReportedAndTheNextWorks(t *testing.T) {
	dir := home.Dir(t.TempDir())
	log := audit.Open(audit.Options{Home: dir})
	check(t, os.WriteFile(dir.Path("audit"), nil, 0o600))
	if err := log.Decision(entry("ls", policy.Allow)); err == nil || !strings.Contains(err.Error(), dir.Path("audit")) {
		t.Errorf("got %v", err)
	}
	check(t, os.Remove(dir.Path("audit")))
	check(t, log.Decision(entry("ls", policy.Allow)))
}

func TestOldFilesGo(t *testing.T) {
	dir := home.Dir(t.TempDir())
	check(t, os.Mkdir(dir.Path("audit"), 0o700))
	ago := func(days int) string {
		return dir.Path("audit", time.Now().UTC().AddDate(0, 0, -days).Format(time.DateOnly)+".jsonl")
	}
	notes := dir.Path("audit", "2001-01-01-notes.jsonl")
	for _, path := range []string{ago(8), ago(7), notes} {
		check(t, os.WriteFile(path, nil, 0o600))
	}
	check(t, audit.Open(audit.Options{Home: dir, Retention: 7 * 24 * time.Hour}).Event(audit.EventPause, "30m"))
	got, _ := filepath.Glob(dir.Path("audit", "*"))
	if diff := cmp.Diff([]string{notes, ago(7), ago(0)}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFiltersAndFollowing(t *testing.T) {
	dir := home.Dir(t.TempDir())
	log := audit.Open(audit.Options{Home: dir})
	other := entry("make", policy.Defer)
	other.Request.Agent, other.Request.Session = "codex", "t2"
	for _, e := range []audit.Entry{entry("ls", policy.Allow), entry("git", policy.Deny), other} {
		check(t, log.Decision(e))
	}
	commands := func(reader *audit.Reader) (all string) {
		for _, record := range read(t, reader) {
			all += record.Command + " "
		}
		return all
	}
	follower := &audit.Reader{Home: dir}
	second := read(t, follower)[1].Time
	for want, filter := range map[string]audit.Filter{
		"ls git ":   {Verdicts: []policy.Verdict{policy.Allow, policy.Deny}},
		"git ":      {Rule: "git-rule"},
		"make ":     {Session: "t"},
		"":          {Agent: "gemini"},
		"git make ": {Since: second},
		"ls ":       {Until: second},
	} {
		if got := commands(&audit.Reader{Home: dir, Filter: filter}); got != want {
			t.Errorf("%+v gave %q, want %q", filter, got, want)
		}
	}
	check(t, log.Decision(entry("pwd", policy.Allow)))
	if got := commands(follower); got != "pwd " {
		t.Errorf("reading on gave %q", got)
	}
}

// The bare append is the floor that a record's cost compares with.
func BenchmarkWrite(b *testing.B) {
	dir, e := home.Dir(b.TempDir()), entry("git log --oneline -n 5 origin/main", policy.Allow)
	b.Run("record", func(b *testing.B) {
		b.ReportAllocs()
		for log := audit.Open(audit.Options{Home: dir}); b.Loop(); {
			check(b, log.Decision(e))
		}
	})
	b.Run("bare append", func(b *testing.B) {
		line := fmt.Appendf(nil, "%800s\n", "")
		for b.Loop() {
			f, err := os.OpenFile(dir.Path("bare"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
			check(b, err)
			_, err = f.Write(line)
			check(b, err)
			check(b, f.Close())
		}
	})
}
