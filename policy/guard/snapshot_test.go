//go:build unix

package guard

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/undo"
)

func TestASourceFolderWithABuildInItIsSaved(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: edit")
	for _, name := range []string{"c/CMakeLists.txt", "c/CMakeCache.txt", "c/a", "py/pyproject.toml", "py/pyvenv.cfg", "py/a", "made/CMakeCache.txt", "made/a"} {
		m.write("project/"+name, "text")
	}
	m.want(policy.Defer, "rm made/a")
	m.want(policy.Allow, "rm c/a py/a")
	m.wantUndone(m.project, "c/a", "py/a")
}

// wantUndone deletes files as the latest call, and checks that undo brings them back.
func (m *machine) wantUndone(root string, names ...string) {
	m.t.Helper()
	for _, name := range names {
		m.check(os.Remove(filepath.Join(root, name)))
	}
	m.EndCalls("")
	store, err := undo.Find(m.home, root)
	m.check(err)
	_, err = store.Undo(m.t.Context(), undo.Selection{})
	m.check(err)
	for _, name := range names {
		_, err := os.Stat(filepath.Join(root, name))
		m.check(err)
	}
}

func TestACheckoutOfWhatNoSnapshotHoldsStillAsks(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: contained")
	m.write("project/.gitignore", "vendor\n")
	write := func(text string) {
		m.write("project/vendor/a.go", text)
		m.write("project/b.go", text)
	}
	write("old")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "git init -q && git add -f .")
	cmd.Dir, cmd.Env = m.project, []string{"PATH=" + os.Getenv("PATH")}
	m.check(cmd.Run())
	write("edited")
	for command, want := range map[string]policy.Verdict{
		"git checkout -- b.go": policy.Allow, "git checkout b.go": policy.Allow,
		"git checkout -- vendor/a.go": policy.Ask, "git checkout vendor/a.go": policy.Ask,
		"git restore b.go vendor": policy.Ask, "git checkout-index -f vendor/a.go": policy.Ask,
	} {
		layers := m.layers(m.request(command))
		layers.Context.Box = policy.BoxInside
		if result, err := m.judge(t.Context(), layers, &audit.Entry{Request: m.request(command)}); err != nil || result.Decision.Verdict != want {
			t.Errorf("%s: want %s, got %s, %v", command, want, result.Decision.Verdict, err)
		}
	}
}

func TestEachWorkspaceThatTheSandboxOpensIsSaved(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: contained\nworkspaces: [~/lib, ~/missing]")
	added := filepath.Dir(m.write("lib/a", "text"))
	entry := audit.Entry{Request: m.request("python3 x.py")}
	layers := m.layers(entry.Request)
	layers.Context.Box = policy.BoxInside
	_, err := m.judge(t.Context(), layers, &entry)
	m.check(err)
	m.check(m.snapshot(t.Context(), time.Now(), layers, &entry, policy.Allow))
	m.wantUndone(added, "a")
}

func TestAPassOutlastsASnapshotThatIsGivenUp(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "preset: edit")
	m.want(policy.Allow, "touch a")
	m.EndCalls("")
	m.allowOnce(m.want(policy.Deny, "git reset --hard").Code)
	locks, _ := filepath.Glob(m.home.Path("undo", "*.lock"))
	busy := flock.New(locks[0])
	m.check(busy.Lock())
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	m.Decide(ctx, m.request("git reset --hard"))
	m.check(busy.Unlock())
	m.want(policy.Allow, "git reset --hard")
	m.want(policy.Deny, "git reset --hard")
}

func TestWhatChangesWhileACardWaitsIsNotTheCalls(t *testing.T) {
	m := newMachine(t)
	m.write("project/notes", "text")
	for _, choice := range []string{"deny", "once"} {
		request := m.request("python3 tidy.py")
		request.Session, request.Call = "s", choice
		decision := m.Decide(t.Context(), request)
		m.write("project/mine-"+choice, "text")
		m.check(m.RecordApproval(policy.Approval{Decision: decision.ID, Choice: choice}))
		if choice == "once" {
			m.check(os.Remove(filepath.Join(m.project, "notes")))
			_, err := m.Ended(t.Context(), policy.Outcome{Request: request})
			m.check(err)
		}
	}
	if got := m.outcomes(); len(got) != 1 || !slices.Equal(got[0].Outcome.Changed, []string{"notes"}) {
		t.Errorf("the outcomes are %+v", got)
	}
	m.wantUndone(m.project)
	if left, _ := filepath.Glob(filepath.Join(m.project, "[mn]*")); len(left) != 3 {
		t.Errorf("the project has %q", left)
	}
	if notes := m.Prompted(t.Context(), policy.Request{Session: "s", Cwd: m.project}); len(notes) != 1 || !strings.Contains(notes[0], "tidy.py") {
		t.Errorf("the agent is told %q", notes)
	}
}
