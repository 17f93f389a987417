package session_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/internal/testkit/terminal"
)

// recordingBrowser puts a program on PATH that notes how the browser was asked to start.
func recordingBrowser(t *testing.T, user *harness.User, name string) {
	t.Helper()
	user.Write("~/bin/"+name, "#!/bin/sh\necho \"$@\" >> \"$HOME/opened\"\n")
	user.Must("chmod", "+x", user.Path("~/bin/"+name))
	user.Env = append(user.Env, "PATH="+user.Path("~/bin")+":/usr/bin:/bin")
}

func TestREPLWithNoAgentAndNoTerminal(t *testing.T) {
	user := harness.NewUser(t)
	recordingBrowser(t, user, "brave-browser")
	user.Write("~/.ttw/config.json", `{"chrome": {"browser": "brave", "userDataDir": "`+user.Path("~/data")+`",
		"profileDirectory": "Work", "extensionId": "`+strings.Repeat("b", 32)+`"}}`)
	run := func(script string, flags ...string) string {
		t.Helper()
		result := user.Feed(script, "runner", flags...)
		if result.Code != 0 || strings.Contains(result.Stdout, "\x1b") {
			t.Errorf("want plain lines and no failure: %s", result)
		}
		return result.Stdout
	}

	contains(t, run("/help\n/brwoser\n/tool\n/browser\nhello\n/mode careless\n"),
		"/browser disconnect", "did you mean /browser?", "bridge is off", "Not installed", "Native host missing", "Not detected",
		"1. Open in Chrome", "2. Manage permissions", "3. Reconnect extension", "4. Enabled by default: No",
		"Claude Code was not found", "npm install", "unknown permission mode")

	contains(t, run("/browser\n3\n/browser\n2\n/browser\nOpen in Chrome\n"), "Disconnected", "Native host installed", "Load unpacked")
	extension := "chrome-extension://" + strings.Repeat("b", 32)
	contains(t, user.Read("~/opened"), "--user-data-dir="+user.Path("~/data"), "--profile-directory=Work",
		extension+"/ui/options.html", extension+"/ui/handoff.html#")

	run("/browser\n4\n")
	contains(t, run("/tool\n/tool browser_click {nonsense\n"), "browser_navigate", "not a JSON object")
	contains(t, run("/tool\n", "--no-browser"), "bridge is off")
	contains(t, run("/browser disconnect\n/tool\n/browser\n"), "disconnected and disabled", "bridge is off", "Enabled by default: No")
	contains(t, run("/tool\n", "--browser"), "browser_navigate")
}

func TestBrowserFlagInstallsTheHost(t *testing.T) {
	user := harness.NewUser(t)
	contains(t, user.Feed("/browser\n", "runner", "--browser").Stdout, "Disconnected", "Native host installed")
	if result := user.Feed("", "runner", "--browser", "--no-browser"); result.Code != 2 {
		t.Errorf("both flags at once: %s", result)
	}
}

func TestInstallURLOpensOnlyWithoutAnExtensionID(t *testing.T) {
	user := harness.NewUser(t)
	recordingBrowser(t, user, "brave-browser")
	const settings = `{"chrome": {"browser": "brave", "installUrl": "https://store.test/ttw"`
	user.Write("~/.ttw/config.json", settings+`}}`)
	user.Feed("/browser\n1\n", "runner")
	if opened := user.Read("~/opened"); !strings.HasSuffix(opened, "https://store.test/ttw\n") {
		t.Errorf("the browser got %q, want the install page and no token", opened)
	}
	user.Write("~/.ttw/config.json", settings+`, "extensionId": "`+strings.Repeat("b", 32)+`"}}`)
	user.Feed("/browser\n1\n", "runner")
	contains(t, user.Read("~/opened"), "/ui/handoff.html#")
}

func TestResumeFindsTheConversation(t *testing.T) {
	user := harness.NewUser(t)
	older := startProgram(t, user)
	older.end(older.prompt("the walrus"), "error")
	user.Feed("the carpenter\n", "runner")
	startProgram(t, user).call("getState", nil) // the newest session, and empty
	contains(t, user.Must("runner", "--resume"), "the carpenter")
	contains(t, user.Must("runner", "--resume", older.call("getState", nil)["sessionId"].(string)), "the walrus")
	for argument, want := range map[string]string{"setpu": `did you mean "setup"`, "fix the bug": "to give the agent a task"} {
		if got := user.Run("runner", argument); got.Code != 2 || !strings.Contains(got.Stderr, want) {
			t.Errorf("runner %q: %s", argument, got)
		}
	}
}

func TestScriptedREPLApprovesOnlyWhatItAnswers(t *testing.T) {
	user, claude := setup(t, "claude")
	claude.Add(claude.Shell(deferred("a")), agents.Say("first"), claude.Shell(deferred("b")), agents.Say("second"), claude.Shell(deferred("c")), agents.Say("third"))
	result := user.Feed("one\ny\ntwo\nthree\n", "runner")
	contains(t, result.Stdout, "Approve?", "❯ three", "first", "second", "third")
	if !exists(user, "a") || exists(user, "b") || exists(user, "c") {
		t.Errorf("only the first command was approved: %s", result)
	}
}

func TestREPLInATerminal(t *testing.T) {
	user, claude := setup(t, "claude")
	claude.Add(claude.Shell(denied), claude.Shell(deferred("made")), agents.Say("Made it \x1b]52;c;Zm9v\a\x1b[2J safely."))
	term := terminal.Start(t, user, "runner")
	term.Await("Type a task, or /help")
	other := terminal.Start(t, user, "runner")
	other.Await("Type a task, or /help")
	term.Line("make the file")
	other.Await("Approve?")
	other.Type("yes") // keys meant for another session approve nothing
	other.Await("❯ yes")
	other.Type("\x15" + terminal.CtrlD)
	check(t, other.Wait())
	term.Await("Approve?")
	contains(t, term.Text(), "⊘ Bash "+denied, "blocked ", deferred("made"), "1. Allow once")
	term.Type(terminal.Enter)
	term.Await("safely.")
	if !exists(user, "made") || strings.Contains(term.Raw(), "\x1b]52") || !strings.Contains(term.Text(), "␛]52") {
		t.Error("the approved command did not run, or the model's escape sequence reached the terminal")
	}
	term.AwaitGone("Working")

	hold := agents.NewHold()
	claude.Add(agents.Step{Tool: "Bash", Input: object{"command": deferred("hasty")}, Hold: hold},
		agents.Step{Text: "this streams in, and then it hangs for ever", Hold: agents.NewHold()})
	term.Line("another")
	term.Await("Working")
	term.Type("a draft")
	term.Await("a draft")
	hold.Release()
	term.Await("Approve?")
	term.Type(" 1y" + terminal.Enter + "!") // keys meant for the draft approve nothing
	term.Await("a draft 1y!")
	term.Type(terminal.Up + terminal.Enter)
	term.Await("this streams in")
	term.Type(terminal.CtrlC)
	term.Await("Stopped.")
	if exists(user, "hasty") {
		t.Error("the denied command ran")
	}
	term.AwaitGone("Working")
	term.Type(terminal.CtrlC)
	term.AwaitGone("a draft")

	term.Line("/browser")
	term.Await("Not installed")
	term.Type(terminal.Up + terminal.Enter)
	term.Await("Enabled by default: Yes.")

	killRunner(t, startProgram(t, user))
	term.Await("Connected again.")
	claude.Add(agents.Say("still here"))
	term.Line("are you there?")
	term.Await("still here")
	if n := strings.Count(term.Text(), "make the file"); n != 1 {
		t.Errorf("the first prompt is shown %d times", n)
	}
	term.AwaitGone("Working")
	claude.Add(agents.Step{Text: "only a stop ends this", Hold: agents.NewHold()})
	term.Type("a slip" + terminal.Enter + terminal.CtrlC) // before the turn is known to have begun
	harness.Eventually(t, "the second stop", func() bool { return strings.Count(term.Text(), "Stopped.") == 2 })
	term.Type(terminal.CtrlD)
	check(t, term.Wait())

	next := terminal.Start(t, user, "runner")
	next.Await("browser on")
	next.Type(terminal.Up)
	next.Await("❯ a slip")
}

func TestALaunchedBrowserNeedsNothingInstalled(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/.ttw/config.json", `{"chrome": {"path": "/bin/false"}}`)
	contains(t, user.Feed("/browser\n1\n", "runner", "--launch", "--headless").Stdout, "Disconnected", "own browser is still starting", "has no side panel")
}

func TestREPLCallsAToolInALaunchedBrowser(t *testing.T) {
	user := harness.NewUser(t)
	result := user.Feed("/tool browser_get_tabs\n/tool browser_navigate '{\"url\": \"file:///etc/hostname\"}'\n/browser\n",
		"runner", "--launch", "--headless", "--permission-mode", "full-auto")
	contains(t, result.Stdout, "✓ browser_get_tabs", "about:blank", "⊘ browser_navigate", "Connected")
}

func TestBrowserCommandFollowsARealExtension(t *testing.T) {
	user := harness.NewUser(t)
	browser := chrome.Start(t, user, chrome.Options{Headed: true})
	term := terminal.Start(t, user, "runner", "--browser", "--permission-mode", "full-auto")
	status := func(want, colour string) {
		t.Helper()
		term.Line("/browser")
		term.Await("Connection: " + want)
		if !regexp.MustCompile(`\x1b\[([0-9]*;)*` + colour + `(;[0-9]*)*m` + want).MatchString(term.Raw()) {
			t.Errorf("%s is not in colour %s: %q", want, colour, regexp.MustCompile(".{30}"+want).FindString(term.Raw()))
		}
	}
	term.Await("browser on")
	status("Connected", "32")
	term.Line("/browser disconnect")
	term.Await("disconnected and disabled")
	browser.AwaitLink("disconnected")
	status("Disconnected", "33")

	term.Type(terminal.Enter) // Open in Chrome
	term.Await("Opened Chrome")
	browser.AwaitLink("connected")
	term.Line("/tool browser_get_tabs")
	term.Await("✓ browser_get_tabs")

	term.Line("/browser disconnect")
	browser.AwaitLink("disconnected")
	term.Line("/browser reconnect")
	browser.AwaitLink("connected")
}
