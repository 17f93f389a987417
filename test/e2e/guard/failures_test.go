//go:build linux

package guard_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
	"github.com/terminal-to-web/ttw/policy/client"
)

func (u user) check(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

// services counts the processes that serve the user's home.
func (u user) services() (count int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); bytes.HasSuffix(line, []byte("ttw-guard\x00serve\x00--home\x00"+u.TTW+"\x00")) {
			count++
		}
	}
	return count
}

func TestHooksRacingFromAColdStart(t *testing.T) {
	u := newUser(t)
	var racers sync.WaitGroup
	for i := range 64 {
		racers.Go(func() {
			command, want, rule := allowed, policy.Allow, "read-only"
			if i%2 == 1 {
				command, want, rule = "cat .env", policy.Deny, "secret-file"
			}
			if result := u.hook(command); verdictIn(result) != want || !strings.Contains(result.Stdout, rule) {
				t.Errorf("%q: %s", command, result)
			}
		})
	}
	if racers.Wait(); u.services() != 1 {
		t.Errorf("%d services", u.services())
	}
}

// Each edit moves a command between ask and deny, so one revision must always give it the same verdict.
func TestManyDecisionsDuringReloads(t *testing.T) {
	const clients = 16
	total := int64(100_000) // enough to show a leak
	if harness.RaceDetector {
		total = 8_000
	}
	each := int(total / clients)
	u := newUser(t)
	edit := func(n int) error {
		return atomicfile.Write(u.Path(userPolicy), fmt.Appendf(nil, "# %d\nask: [frob%d]\ndeny: [frob%d]", n, n%2, 1-n%2), 0o600)
	}
	u.check(edit(0))
	u.want(policy.Allow, allowed)
	pid := u.status().PID

	var done, early atomic.Int64
	var byRevision, ids sync.Map
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			c := client.New(u.TTW)
			defer c.Close()
			for i := 0; i < each && !t.Failed(); i++ {
				command := []string{"pwd", "true", "frob0", "other"}[i%4]
				d := c.Decide(t.Context(), policy.Request{Cwd: u.Project, Command: command, Env: map[string]string{"HOME": u.Home}})
				want := map[string]any{"pwd": policy.Allow, "true": policy.Allow, "other": policy.Defer}[command]
				if command == "frob0" && d.Verdict.Stricter(policy.Defer) {
					want, _ = byRevision.LoadOrStore(d.Revisions["user"], d.Verdict)
				}
				if ids.Store(d.ID, true); want != d.Verdict || len(d.Revisions) != 2 || len(d.Warnings) > 0 {
					t.Errorf("%s: %+v", command, d)
				}
				if n := done.Add(1); n%(total/100) == 0 {
					if err := edit(int(n * 100 / total)); err != nil {
						t.Error(err)
					}
				} else if n == total/5+1 {
					early.Store(int64(harness.ResidentKB(t, pid)))
				}
			}
		})
	}
	all.Wait()

	if late := int64(harness.ResidentKB(t, pid)); !harness.RaceDetector && late > early.Load()*3/2 {
		t.Errorf("the service grew from %d to %d kB", early.Load(), late)
	}
	revisions, recorded := map[string]bool{}, 0
	u.records(func(r audit.Record) {
		if _, ours := ids.LoadAndDelete(r.ID); ours {
			revisions[r.Revisions["user"]] = true
			recorded++
		}
	})
	if recorded != clients*each || len(revisions) < 90 {
		t.Errorf("%d of %d decisions are recorded, under %d revisions", recorded, clients*each, len(revisions))
	}
}

// wantRight checks both kinds of hook on a command that is allowed and on one that the user's own layer denies.
func (u user) wantRight(ifAllowed policy.Verdict) {
	u.t.Helper()
	u.want(ifAllowed, allowed)
	u.want(policy.Deny, "frob", "deny-frob")
	u.says(u.Feed(u.payload("frob"), "ttw-guard", "hook", "--agent", "claude"), 2, "deny-frob")
}

func failingUser(t *testing.T) user {
	u := newUser(t)
	u.Write(userPolicy, "deny: [frob]")
	return u
}

func TestAKilledServiceLeavesAStaleSocket(t *testing.T) {
	u := failingUser(t)
	u.want(policy.Allow, allowed)
	u.check(syscall.Kill(u.status().PID, syscall.SIGKILL))
	harness.Eventually(t, "the service to die", func() bool { return u.services() == 0 })
	_, err := os.Stat(daemon.Guard(u.TTW).Socket())
	u.check(err)
	if u.wantRight(policy.Allow); u.services() != 1 {
		t.Errorf("%d services", u.services())
	}
}

func TestAFrozenService(t *testing.T) {
	u := failingUser(t)
	u.want(policy.Allow, allowed)
	pid := u.status().PID
	u.check(syscall.Kill(pid, syscall.SIGSTOP))
	defer syscall.Kill(pid, syscall.SIGCONT) //nolint:errcheck // It may be gone by then.
	u.wantRight(policy.Allow)
	count := 0
	if u.records(func(audit.Record) { count++ }); count != 4 {
		t.Errorf("%d records of 4 decisions", count)
	}
}

func TestAServiceThatCannotStart(t *testing.T) {
	u := failingUser(t)
	u.Write("~/.ttw/run", "a file, where the socket's folder should be")
	u.wantRight(policy.Allow)
}

func TestAFullDisk(t *testing.T) {
	u := failingUser(t)
	u.want(policy.Allow, allowed)
	u.StopServices()
	files, _ := filepath.Glob(u.Path("~/.ttw/audit/*.jsonl"))
	for _, file := range files {
		u.check(os.Remove(file))
		u.check(os.Symlink("/dev/full", file))
	}
	u.want(policy.Defer, allowed, "no space left")
	u.wantRight(policy.Defer)
	u.says(u.Run("ttw-guard", "status"), 1, "audit records cannot be written", "no space left")
}

func TestAReadOnlyHome(t *testing.T) {
	u := failingUser(t)
	scratch := filepath.Dir(u.Home)
	chmodAll := func(mode fs.FileMode) {
		u.check(filepath.WalkDir(u.Home, func(path string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			return os.Chmod(path, mode)
		}))
	}
	for _, name := range []string{"ttw-hook", "ttw-guard"} { // the checkout may be closed to others
		u.check(os.WriteFile(filepath.Join(scratch, name), []byte(u.Read(harness.Bin(t, name))), 0o755))
	}
	u.check(os.Chmod(scratch, 0o755))
	chmodAll(0o555)
	defer chmodAll(0o700)
	hook := func(command string) harness.Result {
		cmd := u.Command(filepath.Join(scratch, "ttw-hook"), "--agent", "claude")
		cmd.Stdin = strings.NewReader(u.payload(command))
		return harness.Run(t, unprivileged(cmd))
	}
	result := hook(allowed)
	if u.says(result, 0, "permission denied"); verdictIn(result) != policy.Defer {
		t.Error(result)
	}
	u.says(hook("frob"), 2, "deny-frob")
}

// unprivileged keeps a test that runs as root from passing every permission.
func unprivileged(cmd *exec.Cmd) *exec.Cmd {
	if os.Getuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	return cmd
}

func TestARuleThatNeverEnds(t *testing.T) {
	u := newUser(t)
	u.Write("~/.ttw/policy/slow.rego", `package ttw
deny contains {"rule": "slow"} if {
	input.program == "ls"
	n := numbers.range(1, 9999)
	some a in n; some b in n; some c in n
	a + b + c < 0
}`)
	u.want(policy.Deny, "ls", "guard-failure")
	u.says(u.Run("ttw-guard", "check", "ls"), 5, fmt.Sprint("more than ", 2*time.Second*slowdown.Factor), "user policy")
	u.want(policy.Allow, "pwd")
}

func TestAHookWithNoGuardBesideIt(t *testing.T) {
	u := newUser(t)
	alone := u.Path("~/ttw-hook")
	u.check(os.WriteFile(alone, []byte(u.Read(harness.Bin(t, "ttw-hook"))), 0o700))
	u.Env = append(u.Env, "PATH=/nowhere")
	u.says(u.Feed(u.payload(allowed), alone, "--agent", "claude"), 2, "cannot find ttw-guard")
}

func TestAllStateIsForItsOwnerAlone(t *testing.T) {
	u := newUser(t)
	u.TTW = home.Dir(u.Path("~/" + strings.Repeat("long ", 30) + "home"))
	u.Env = append(u.Env, "TTW_HOME="+string(u.TTW))
	u.want(policy.Deny, denied)
	if u.services() != 1 {
		t.Error("no service runs for a home too long for a socket's address")
	}
	u.check(filepath.WalkDir(string(u.TTW), func(path string, entry fs.DirEntry, err error) error {
		if info, _ := entry.Info(); err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestAnUpgradeReplacesTheService(t *testing.T) {
	u := newUser(t)
	install := func() {
		for _, name := range []string{"ttw-hook", "ttw-guard"} {
			u.check(atomicfile.Write(u.Path("~/bin/"+name), []byte(u.Read(harness.Bin(t, name))), 0o700))
		}
	}
	install()
	u.says(u.Feed(u.payload(allowed), u.Path("~/bin/ttw-hook"), "--agent", "claude"), 0, `"allow"`)
	install()
	harness.Eventually(t, "the old service to end", func() bool { return u.services() == 0 })
}
