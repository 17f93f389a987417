// Package chrome starts a scratch user's own Chromium, with the extension and
// the native host, and lets a test act as the person in front of it.
package chrome

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	ttwchrome "github.com/terminal-to-web/ttw/runner/chrome"
)

var listening = regexp.MustCompile(`DevTools listening on ws://127.0.0.1:(\d+)(\S+)\n`)

// InsecureHost leads to loopback, but the browser does not trust it as it does localhost.
const InsecureHost = "insecure.test"

// Options says how a browser differs from the usual one: headless, set up, and connected.
type Options struct {
	Headed    bool     // on a display of its own, which is added to the user's environment; a handoff needs one
	Profile   string   // a name for a second user data folder; empty means ~/.config/chromium
	NoHost    bool     // no native host is installed, as on a first run, so Start waits for no connection
	Extension string   // a folder to load in place of the extension that the runner writes out
	Also      []string // folders of other extensions
	URL       string   // of the first tab
}

// Browser is a running Chromium. It is closed when the test ends.
type Browser struct {
	DataDir string
	CDP     string // the address of its debugging port

	t       testing.TB
	user    *harness.User
	options Options
	port    string
	cmd     *exec.Cmd
	exited  chan struct{}
	control *Page // the browser's own target
}

// Start sets the user up as `runner setup` would for the browser, and starts it.
func Start(t testing.TB, user *harness.User, options Options) *Browser {
	t.Helper()
	b := &Browser{t: t, user: user, options: options, port: "0", DataDir: user.Path("~/.config/" + cmp.Or(options.Profile, "chromium"))}
	_, err := ttwchrome.WriteExtension(ttwchrome.ExtensionDir(user.TTW))
	check(t, err)
	if !options.NoHost {
		host := ttwchrome.Host{Home: user.TTW, Program: harness.Bin(t, "runner"), Settings: config.Chrome{UserDataDir: b.DataDir}}
		_, err := host.Install(user.Env)
		check(t, err)
	}
	if options.Headed {
		user.Env = append(user.Env, "DISPLAY="+startDisplay(t))
	}
	t.Cleanup(b.Close)
	b.Restart()
	return b
}

// Restart starts the browser again in the same profile, closing it first if it runs.
func (b *Browser) Restart() {
	b.t.Helper()
	b.Close()
	log, err := os.Create(b.user.Path("~/" + filepath.Base(b.DataDir) + ".log"))
	check(b.t, err)
	defer log.Close()
	cmd, exited := exec.Command(harness.Tool(b.t, "chromium"), b.flags()...), make(chan struct{}) //nolint:noctx // Close ends it.
	cmd.Env, cmd.Stderr = b.user.Env, log
	check(b.t, cmd.Start())
	go func() {
		_ = cmd.Wait() // tests kill it on purpose
		close(exited)
	}()
	b.cmd, b.exited = cmd, exited

	var address []string
	harness.Eventually(b.t, "Chromium's debugging port", func() bool {
		data, _ := os.ReadFile(log.Name())
		address = listening.FindStringSubmatch(string(data))
		return address != nil
	})
	b.port, b.CDP = address[1], "http://127.0.0.1:"+address[1]
	b.control = b.dial(address[2])
	if !b.options.NoHost {
		b.AwaitLink("connected", "disconnected")
	}
	// Chromium loses a page that is on its way while --load-extension installs an extension with network rules.
	b.Worker().Detach()
	if b.options.URL != "" {
		first := b.Page("about:blank")
		first.Eval(`void setTimeout(() => location.replace(` + quote(b.options.URL) + `))`)
		first.Detach()
		b.Page(b.options.URL).Detach()
	}
}

func (b *Browser) flags() []string {
	extensions := append([]string{cmp.Or(b.options.Extension, ttwchrome.ExtensionDir(b.user.TTW))}, b.options.Also...)
	flags := []string{
		"--user-data-dir=" + b.DataDir, "--remote-debugging-port=" + b.port, "--enable-unsafe-extension-debugging",
		"--load-extension=" + strings.Join(extensions, ","), "--disable-extensions-except=" + strings.Join(extensions, ","),
		"--no-sandbox", "--disable-gpu", "--no-first-run", "--no-default-browser-check", "--password-store=basic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--window-size=1280,800",
		"--host-resolver-rules=MAP " + InsecureHost + " 127.0.0.1", "--no-proxy-server",
	}
	if !b.options.Headed {
		flags = append(flags, "--headless")
	}
	return append(flags, "about:blank")
}

// Close closes the browser as a person would, and waits until it has gone.
func (b *Browser) Close() {
	if b.cmd != nil {
		_ = b.cmd.Process.Signal(os.Interrupt) // it may have gone already
		<-b.exited
	}
}

// Kill ends the browser as a crash would.
func (b *Browser) Kill() {
	check(b.t, b.cmd.Process.Kill())
	<-b.exited
}

// Target is a page or a worker.
type Target struct {
	ID   string `json:"targetId"`
	Type string `json:"type"`
	URL  string `json:"url"`
}

// Targets lists those of a type, such as "page" or "service_worker", whose address contains a text.
func (b *Browser) Targets(kind, inURL string) []Target {
	b.t.Helper()
	var all struct{ TargetInfos []Target }
	b.control.Call("Target.getTargets", Params{"filter": []Params{{"type": kind}}}, &all)
	return slices.DeleteFunc(all.TargetInfos, func(target Target) bool { return !strings.Contains(target.URL, inURL) })
}

// Page waits for a page whose address contains a text.
func (b *Browser) Page(inURL string) *Page {
	b.t.Helper()
	page := b.attach(b.await("page", inURL))
	page.WaitFor(`document.readyState === "complete" && location.href.includes(` + quote(inURL) + `)`)
	return page
}

// Open opens an address in a new tab in front. A path such as "ui/options.html" is the extension's.
func (b *Browser) Open(url string) *Page {
	b.t.Helper()
	if !strings.Contains(url, ":") {
		url = own(url)
	}
	var opened Target
	b.control.Call("Target.createTarget", Params{"url": url}, &opened)
	page := b.attach(opened)
	page.WaitFor(`document.readyState === "complete" && location.href !== "about:blank"`)
	return page
}

// OpenPanel presses the toolbar button, and returns the real side panel.
func (b *Browser) OpenPanel() *Page {
	b.t.Helper()
	b.TogglePanel()
	return b.Page(own("ui/sidepanel.html"))
}

// OpenPanelIn opens the side panel of the window with an id. Chrome does that only for a page of the extension's.
func (b *Browser) OpenPanelIn(from *Page, window any) *Page {
	b.t.Helper()
	before := b.Targets("page", own("ui/sidepanel.html"))
	from.Eval(fmt.Sprintf(`chrome.sidePanel.open({windowId: %.0f})`, window))
	var opened []Target
	harness.Eventually(b.t, "another side panel", func() bool {
		opened = slices.DeleteFunc(b.Targets("page", own("ui/sidepanel.html")), func(panel Target) bool { return slices.Contains(before, panel) })
		return len(opened) > 0
	})
	return b.attach(opened[0])
}

// TogglePanel presses the toolbar button.
func (b *Browser) TogglePanel() {
	b.t.Helper()
	b.InWorker(`chrome.sidePanel.getPanelBehavior()`) // the worker has set the button up by now
	tabs := slices.DeleteFunc(b.Targets("tab", ""), func(tab Target) bool { return strings.Contains(tab.URL, "sidepanel.html") })
	b.control.Call("Extensions.triggerAction", Params{"id": ttwchrome.ExtensionID(config.Chrome{}), "targetId": tabs[0].ID}, nil)
}

// InWorker evaluates JavaScript in the extension's service worker, once it runs.
func (b *Browser) InWorker(script string) any {
	b.t.Helper()
	worker := b.Worker()
	defer worker.Detach()
	return worker.Eval(script)
}

// Worker connects to the extension's service worker, once it runs. The connection keeps it alive.
func (b *Browser) Worker() *Page {
	b.t.Helper()
	worker := b.attach(b.await("service_worker", own("")))
	worker.WaitFor(`!!globalThis.chrome?.storage`)
	return worker
}

// StopWorker stops the service worker, as Chrome may at any time.
func (b *Browser) StopWorker() {
	b.t.Helper()
	// Link must not report the stopped worker's connection as the next one's.
	b.InWorker(`chrome.storage.session.get("link").then(({link}) => link?.state === "connected" && chrome.storage.session.remove("link"))`)
	b.control.Call("Target.closeTarget", Params{"targetId": b.await("service_worker", own("")).ID}, nil)
}

// Link returns the worker's LinkState, which extension/worker/protocol.js describes.
func (b *Browser) Link() map[string]any {
	b.t.Helper()
	state, _ := b.InWorker(`chrome.storage.session.get("link").then(({link}) => link)`).(map[string]any)
	return state
}

// AwaitLink waits until the link is in one of these states, and returns its LinkState.
func (b *Browser) AwaitLink(states ...string) (link map[string]any) {
	b.t.Helper()
	harness.Eventually(b.t, "the link to be "+strings.Join(states, " or "), func() bool {
		link = b.Link()
		state, _ := link["state"].(string)
		return slices.Contains(states, state)
	})
	return link
}

func (b *Browser) await(kind, inURL string) Target {
	b.t.Helper()
	var found []Target
	harness.Eventually(b.t, "a "+kind+" at "+inURL, func() bool {
		found = b.Targets(kind, inURL)
		return len(found) > 0
	})
	return found[0]
}

func own(path string) string { return ttwchrome.PageURL(config.Chrome{}, path) }

// startDisplay runs Xvfb on a free display until the test ends.
func startDisplay(t testing.TB) string {
	t.Helper()
	cmd := exec.Command(harness.Tool(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24") //nolint:noctx // It must outlive the browser.
	output, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	check(t, err)
	return ":" + strings.TrimSpace(number)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
