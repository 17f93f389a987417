package runner_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// cutOff breaks something in the middle of a click. The call must say so, the
// click must not happen again, and after fix the next call must work.
func cutOff(t *testing.T, a *agent, problem func(*site), fix func()) {
	t.Helper()
	web := newSite(t)
	a.do("navigate", args{"url": web.URL})
	done := a.start(t.Context(), "click", args{"selector": "#hang"})
	web.expect(t, "/hang", 1)
	problem(web)
	got := <-done
	if !got.failed || !strings.Contains(got.text, "unknown") {
		t.Fatalf("want an error about an unknown outcome, got %+v", got)
	}
	web.release()
	fix()
	a.do("navigate", args{"url": web.URL + "/again"})
	a.do("click", count)
	web.expect(t, "/count", 1)
	web.expect(t, "/hang", 1)
}

func nothing() {}

func TestProblemsInTheUsersBrowser(t *testing.T) {
	t.Parallel()
	user := harness.NewUser(t)
	browser := chrome.Start(t, user, chrome.Options{})
	for name, problem := range map[string]func(*site){
		"runner":         func(*site) { kill(t, status(t, user).PID) },
		"service worker": func(*site) { browser.StopWorker() },
		"tab": func(web *site) {
			browser.Open("ui/options.html") // so that the window stays
			browser.InWorker(`chrome.tabs.query({url: "` + web.URL + `/*"}).then(([tab]) => chrome.tabs.remove(tab.id))`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			cutOff(t, newAgent(t, user, nil, fullAuto), problem, nothing)
			awaitProcesses(t, user, "native-host", 0) // it has handed its pipes over
			awaitProcesses(t, user, "runner\x00serve", 1)
		})
	}
	t.Run("browser", func(t *testing.T) {
		a := newAgent(t, user, nil, fullAuto)
		cutOff(t, a, func(*site) { browser.Kill() }, func() {
			awaitNoBrowser(t, user)
			a.refused("get_tabs", nil, `the browser of profile "chromium" is not running`)
			browser.Restart()
		})
	})
	t.Run("browser behind --cdp", func(t *testing.T) {
		a := newAgent(t, user, nil, fullAuto, "--cdp", browser.CDP)
		cutOff(t, a, func(*site) { browser.Kill() }, func() {
			a.refused("get_tabs", nil, "no browser answers at 127.0.0.1:")
			browser.Restart()
		})
	})
}

func TestALaunchedBrowserNeverOutlivesItsOwner(t *testing.T) {
	user := harness.NewUser(t)
	const launched = "/chrome/launch/"
	profiles := func() int {
		entries, _ := os.ReadDir(user.TTW.Path("chrome", "launch"))
		return len(entries)
	}
	a := newAgent(t, user, nil, fullAuto, "--launch", "--headless")
	cutOff(t, a, func(*site) {
		for _, pid := range processes(user, launched) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // a helper may have gone with its browser
		}
	}, nothing)
	cutOff(t, a, func(*site) { kill(t, status(t, user).PID) }, func() {
		awaitProcesses(t, user, launched, 0)
		awaitProcesses(t, user, "runner\x00", 0)
	})
	must(t, a.Close())
	if profiles() != 0 {
		t.Error("a throwaway profile is left")
	}

	a = newAgent(t, user, nil, fullAuto, "--launch", "--headless")
	a.do("get_tabs", nil)
	kill(t, a.pid)
	awaitProcesses(t, user, launched, 0)
	awaitProcesses(t, user, "native-host", 0)
	harness.Eventually(t, "the profile to be removed", func() bool { return profiles() == 0 })
}

func TestAnotherUserIsKeptOut(t *testing.T) {
	user := harness.NewUser(t)
	setPort(t, user)
	user.Must("runner", "pair")
	user.Must("runner", "stop")
	user.Feed("{}", "ttw-hook", "--agent", "claude") // starts the guard, and leaves a record
	user.Feed(`{"jsonrpc":"2.0","id":1,"method":"ttw.browserHandoff.create"}
{"jsonrpc":"2.0","id":2,"method":"ttw.prompt","params":{"message":"hello"}}
`, "runner", "--mode", "rpc")
	private := []string{daemon.Runner(user.TTW).Socket(), daemon.Guard(user.TTW).Socket()}
	for _, pattern := range []string{"run/pairing.json", "audit/*.jsonl", "chrome/handoffs/*", "sessions/*/*"} {
		found, _ := filepath.Glob(user.TTW.Path(pattern))
		if private = append(private, found...); len(found) == 0 {
			t.Fatalf("there is no %s to keep private", pattern)
		}
	}
	must(t, filepath.Walk(string(user.TTW), func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
	if os.Geteuid() != 0 {
		t.Log("only root can become another user, so only the modes were checked")
		return
	}

	must(t, errors.Join(os.Chmod(filepath.Dir(user.Home), 0o755), os.Chmod(user.Home, 0o755)))
	asNobody := func(program string, arguments ...string) harness.Result {
		cmd := user.Command(program, arguments...)
		cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		return harness.Run(t, cmd)
	}
	if got := asNobody("ls", user.Home); got.Code != 0 {
		t.Fatalf("the other user must get as far as the home folder: %v", got)
	}
	for _, path := range private {
		contains(t, asNobody("stat", path).Stderr, "Permission denied")
	}
}

// Chrome lets a held request go when the debugger leaves, so it must be stopped first.
func TestAHeldRequestIsNotSentWhenItsSessionOrTheRunnerEnds(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/.ttw/policy/policy.yaml", "sites: {allow: [127.0.0.1]}")
	chrome.Start(t, user, chrome.Options{})
	for name, victim := range map[string]func(*agent) int{
		"client": func(a *agent) int { return a.pid },
		"runner": func(*agent) int { return status(t, user).PID },
	} {
		t.Run(name, func(t *testing.T) {
			web, asked, checked := newSite(t), make(chan struct{}), make(chan struct{})
			defer close(checked)
			a := newAgent(t, user, &sdk.ClientOptions{ElicitationHandler: func(context.Context, *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
				close(asked)
				<-checked
				return &sdk.ElicitResult{Action: "cancel"}, nil
			}})
			a.do("navigate", args{"url": web.URL})
			go func() {
				_, _ = a.CallTool(t.Context(), &sdk.CallToolParams{Name: "browser_click", Arguments: args{"selector": "#pay"}}) // it is cut off
			}()
			<-asked
			kill(t, victim(a))
			web.expect(t, "/failed", 1)
			web.expect(t, "/pay", 0)
		})
	}
}
