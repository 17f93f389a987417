package panel_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
)

const apiKey = "ANTHROPIC_API_KEY"

// writeProfile makes the login shell export these variables.
func (d *desk) writeProfile(env []string) {
	profile := "echo 'Welcome back'\n"
	for _, setting := range env {
		profile += "export '" + setting + "'\n"
	}
	d.Write("~/.bash_profile", profile)
}

func without(env []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool { return strings.HasPrefix(setting, name+"=") })
}

// wrapClaude writes a program that notes its API key, cluster and account in a file, and then is Claude Code.
func (d *desk) wrapClaude(name, keyFile string) string {
	path := d.Write(name, fmt.Sprintf("#!/bin/sh\necho \"[$%s] $KUBECONFIG $AWS_PROFILE\" > '%s'\nexec '%s' \"$@\"\n", apiKey, d.Path(keyFile), d.claude.Program))
	if err := os.Chmod(path, 0o700); err != nil {
		d.t.Fatal(err)
	}
	return path
}

// fromLauncher starts the browser again with next to no environment, as a desktop does.
func (d *desk) fromLauncher(more ...string) {
	terminal := d.Env
	d.Env = append([]string{"HOME=" + d.Home, "TMPDIR=" + d.claude.Getenv("TMPDIR"), "SHELL=/bin/bash", "PATH=/usr/bin:/bin"}, more...)
	d.browser.Restart()
	d.Env = terminal
}

// panelHop is what the doctor says about the panel's agent.
func (d *desk) panelHop() string {
	return regexp.MustCompile(`(?m)^\S+ +panel .*`).FindString(d.Run("runner", "doctor").Stdout)
}

func (d *desk) listProject(panel *chrome.Page, file string) {
	d.t.Helper()
	d.Write(file, "")
	d.claude.Add(d.claude.Shell("ls"), agents.Say("Listed "+file+"."))
	sendTask(panel, "List the project")
	awaitAnswer(panel, "Listed "+file+".")
	results := d.claude.Results()
	wantIn(d.t, results[len(results)-1], file)
}

func TestTheAgentGetsTheLoginShellsEnvironment(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.fromLauncher()
	wantIn(t, d.panelHop(), "BROKEN", "Claude Code was not found")
	d.writeProfile(without(d.Env, apiKey))
	wantIn(t, d.panelHop(), "BROKEN", "not logged in")
	d.writeProfile(d.Env)
	wantIn(t, d.panelHop(), "ok ", "Claude Code starts", d.claude.Program)
	if asked := d.claude.Requests(); len(asked) > 0 {
		t.Errorf("the doctor asked the model %d times", len(asked))
	}
	panel := d.openPanel()
	d.useProject(panel)
	d.listProject(panel, "by-native-messaging")

	d.Write("~/.ttw/config.json", fmt.Sprintf(`{"webSocket": {"port": %d}}`, freePort(t)))
	code := regexp.MustCompile(`ws://\S+`).FindString(d.Must("runner", "pair"))
	d.browser.InWorker(fmt.Sprintf(`chrome.storage.local.set({pairing: %q})`, code))
	panel.WaitFor(`chrome.storage.session.get("link").then(({link}) => link.transport === "websocket" && link.state === "connected")`)
	awaitReady(panel)
	newSession(panel)
	d.listProject(panel, "by-websocket")
	wantIn(t, d.panelHop(), "ok ", "Claude Code starts")

	d.Write("~/.bash_profile", "exec true\n")
	wantIn(t, d.panelHop(), "BROKEN")
	newSession(panel)
	sendTask(panel, "And now?")
	panel.WaitText("/bin/bash, did not give its environment")
}

func TestATerminalsSessionInThePanel(t *testing.T) {
	d := newDesk(t, chrome.Options{})
	d.trustSite()
	login := without(d.Env, apiKey)
	d.writeProfile(login)
	d.fromLauncher(apiKey + "=browser-key")
	d.wrapClaude("~/nvm/claude", "~/key")
	d.Env = append(d.Env, apiKey+"=terminal-key", "KUBECONFIG=/staging.yaml", "AWS_PROFILE=staging", "DATABASE_URL=postgres://me:terminal-key@db", "PATH="+d.Path("~/nvm")+":"+d.claude.Getenv("PATH"))
	d.claude.Add(agents.Say("Hello from the terminal."))
	wantIn(t, d.Feed("Say hello\n", "runner").Stdout, "Hello from the terminal.")
	d.Must("runner", "stop")

	tab := d.openTab("Page A")
	panel := d.openPanel()
	panel.Click("#show-history", "")
	panel.Click("#sessions button", "Say hello")
	awaitBar(panel, "The browser tools are off in this session. Turn on")
	inspect(t, panel, "browser-off")
	newSession(panel)
	awaitBar(panel, "")
	panel.Click("#show-history", "")
	panel.Click("#sessions button", "Say hello")
	panel.Click("#browser-on", "")
	awaitBar(panel, "")

	t.Log("its PATH, cluster and account are kept, and the browser's key does not stand in for its own")
	sendTask(panel, "Go on")
	awaitAnswer(panel, "not logged in")
	wantIn(t, d.Read("~/key")+transcript(panel), "[] /staging.yaml staging", "The agent now lacks "+apiKey+", DATABASE_URL.")
	inspect(t, panel, "terminal-gone")
	d.writeProfile(append(login, apiKey+"=login-key"))
	fillIn(panel, d.claude, "typed")
	wantEmail(t, tab, "typed")
	wantIn(t, d.Read("~/key")+transcript(panel), "[login-key]", "your login shell's "+apiKey)
	if found := d.Run("grep", "-rlE", "(terminal|browser|login)-key", string(d.TTW)); found.Code != 1 {
		t.Errorf("a key is on disk: %s", found)
	}

	t.Log("after /browser disconnect")
	d.Feed("/browser disconnect\n", "runner", "--resume")
	panel.Click("#retry", "Connect")
	awaitBar(panel, "The browser tools are off in this session. Turn on")
	panel.Click("#browser-on", "")
	awaitBar(panel, "")
	fillIn(panel, d.claude, "again")
	wantIn(t, d.Read("~/key"), "[terminal-key]") // that terminal has opened it again
	wantEmail(t, tab, "again")

	t.Log("a browser that a terminal chose gives way to the panel's")
	d.Feed("Use the debugging port\n", "runner", "--cdp", d.browser.CDP)
	panel.Click("#show-history", "")
	panel.Click("#sessions button", "Use the debugging port")
	awaitBar(panel, "")
	fillIn(panel, d.claude, "beside")
	awaitBar(panel, "Worked on Page A")
}
