package browser_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// extensionCases need the extension's worker, or are too slow to run twice.
var extensionCases = []func(*agent){toolListIsSmall, onlyTabsInUseAreAttached, ownPagesAreOutOfReach, noPortIsOpened, crashedPage, frozenPage, pageThatFrozeUnseen}

// attached tells whether the extension debugs the tab at an address: only then can it send a command.
func (a *agent) attached(url string) bool {
	return a.browser.InWorker(fmt.Sprintf(`chrome.tabs.query({}).then((tabs) => tabs.find((tab) => tab.url == %q))
		.then((tab) => chrome.debugger.sendCommand({tabId: tab.id}, "Page.getNavigationHistory").then(() => true, () => false))`, url)) == true
}

func onlyTabsInUseAreAttached(a *agent) {
	idle, used := a.site.page("Idle"), a.site.page("Used")
	for _, url := range []string{idle, used} {
		tab := a.browser.Open(url)
		tab.WaitFor("location.href == '" + url + "'")
		defer tab.Call("Page.close", nil, nil)
	}
	late := a.connect(a.t, "full-auto", nil)
	late.do("get_tabs", nil).has(idle, used)
	if a.attached(idle) || a.attached(used) {
		a.t.Error("listing the tabs has attached one")
	}
	late.do("snapshot", nil).has("Used")
	if a.attached(idle) || !a.attached(used) {
		a.t.Error("not just the tab in use is attached")
	}
	_ = late.session.Close()
	harness.Eventually(a.t, "the closed session to detach", func() bool { return !a.attached(used) })
}

func ownPagesAreOutOfReach(a *agent) {
	tab := a.browser.Open("ui/options.html")
	defer tab.Call("Page.close", nil, nil)
	tab.WaitFor("location.protocol == 'chrome-extension:'")
	late := a.connect(a.t, "full-auto", nil)
	late.refused("snapshot", nil)
	late.refused("click", css("button"))
	late.refused("navigate", args{"url": tab.Eval("location.href")})
	late.do("get_tabs", nil).lacks("chrome-extension:")
}

// noPortIsOpened looks for a listening TCP socket among those of the user's ttw programs.
func noPortIsOpened(a *agent) {
	listening := map[string]bool{}
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		data, _ := os.ReadFile(table) // there may be no IPv6
		for line := range strings.Lines(string(data)) {
			if fields := strings.Fields(line); fields[3] == "0A" {
				listening["socket:["+fields[9]+"]"] = true
			}
		}
	}
	programs := 0
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if exe, _ := os.Readlink(process + "/exe"); filepath.Dir(exe) != filepath.Dir(harness.Bin(a.t, "runner")) {
			continue
		}
		if command, _ := os.ReadFile(process + "/cmdline"); !strings.Contains(string(command), a.user.Home) {
			continue
		}
		programs++
		descriptors, _ := filepath.Glob(process + "/fd/*")
		for _, descriptor := range descriptors {
			if socket, _ := os.Readlink(descriptor); listening[socket] {
				a.t.Errorf("%s listens on a TCP port", process)
			}
		}
	}
	if programs < 2 || len(listening) == 0 {
		a.t.Errorf("saw %d programs and %d listening sockets; want the services, and the test's own server", programs, len(listening))
	}
}

// TestAnotherExtensionsFrame has a second extension put a frame into the page, as password managers do.
func TestAnotherExtensionsFrame(t *testing.T) {
	intruder, err := filepath.Abs("testdata/intruder")
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(t, chrome.Options{Also: []string{intruder}})
	a := w.connect(t, "full-auto", nil)
	const page = `<body data-intrude style="background:#00f"><form action=/form><input id=user name=user oninput="window.heard = true"><input type=password value=pre-Filled-19>
		<select name=size><option>S<option>L</select><button id=send>Send</button></form>
		<div id=host></div><script>host.attachShadow({mode: "closed"}).innerHTML = '<button onclick="note([event.isTrusted, heard])">Closed</button>'</script>`
	a.visit(page)
	a.untilItSays("snapshot", nil, "synthetic")

	a.do("snapshot", nil).has("Another extension", `button "Send"`).lacks("pre-Filled")
	a.do("type", args{"selector": "#user", "text": "ann"}).has("synthetic").lacks("changed the text")
	a.do("select_option", args{"selector": "select", "label": "L"})
	a.do("click", args{"ref": a.ref(`button "Closed"`)}).has("synthetic")
	a.saw("false,true")
	if got := colourAt(a.do("screenshot", nil).has("Masked").picture("png"), 600, 400); got != "#0000ff" {
		t.Errorf("the screenshot is %s, want blue", got)
	}
	a.do("read_network", nil).has("/page/")
	a.refused("read_console", nil).has("needs the debugger", "another extension")
	a.do("type", args{"selector": "#user", "text": "e", "clear": false})
	a.do("press_key", args{"key": "Enter"})
	a.saw("user=anne&size=L")
	a.do("wait_for", args{"condition": args{"kind": "text", "text": "Received"}, "timeout": 25_000})

	a.visit(page)
	a.untilItSays("snapshot", nil, "synthetic")
	w.user.Write("~/.ttw/policy/policy.yaml", "sites: {read_only: [127.0.0.1]}")
	a.refused("click", args{"ref": a.ref(`button "Closed"`)}).has("read-only-site") // what it sends could not be held
	w.user.Write("~/.ttw/policy/policy.yaml", "sites: {}")
	a.visit(`<button onclick="note(event.isTrusted)">Plain</button>`)
	a.do("click", css("button")).lacks("synthetic")
	a.saw("true")
}

func TestLegacyTools(t *testing.T) {
	w := newWorld(t, chrome.Options{})
	w.user.Must("runner", "experiments", "disable", "experimental_browser_tools_v2")
	w.user.StopServices()
	a := w.connect(t, "full-auto", nil)
	a.visit(`<input id=i value=old><input id=pw type=password><button onclick="note(i.value); this.after(pw.value)">Go</button>`)
	a.do("type", args{"selector": "#i", "text": "er"}) // it adds to the field, where V2 replaces
	a.do("type", args{"selector": "#pw", "text": "l3gacy-Secret"})
	a.do("click", css("button"))
	a.saw("older")
	a.do("get_page_context", nil).has("[REDACTED]").lacks("l3gacy")
	a.do("find_element", args{"role": "button"}).has("selector: button").lacks("ref=")
	a.refused("snapshot", nil).has("runner experiments enable experimental_browser_tools_v2")
}

// toolListIsSmall keeps down what every conversation pays for the tools.
func toolListIsSmall(a *agent) {
	list, err := a.session.ListTools(a.t.Context(), nil)
	if err != nil {
		a.t.Fatal(err)
	}
	if encoded, _ := json.Marshal(list.Tools); len(list.Tools) != 46 || len(encoded) > 24_000 {
		a.t.Errorf("%d tools take %d bytes, want 46 in 24,000", len(list.Tools), len(encoded))
	}
}
