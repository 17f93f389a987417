package runner_test

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	ttwchrome "github.com/terminal-to-web/ttw/runner/chrome"
)

func tell(page *chrome.Page, method string) {
	page.Eval(`chrome.runtime.connect({name: "ttw"}).postMessage({jsonrpc: "2.0", method: "` + method + `"})`)
}

func awaitReason(t *testing.T, browser *chrome.Browser, reason string) {
	t.Helper()
	harness.Eventually(t, "the reason "+reason, func() bool { return strings.Contains(fmt.Sprint(browser.Link()["reason"]), reason) })
}

// setPort gives the WebSocket link a free port, and returns it.
func setPort(t *testing.T, user *harness.User) uint16 {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	port := netip.MustParseAddrPort(listener.Addr().String()).Port()
	must(t, config.Set(user.TTW, "webSocket.port", port))
	return port
}

// The timings take minutes in a real browser, so Node runs the worker's link on a mock clock.
func TestRetriesAndHeartbeat(t *testing.T) {
	dir, err := os.Getwd()
	must(t, err)
	harness.NewUser(t).Must("node", "--test", dir+"/testdata/link.test.mjs")
}

func TestTheNativeLink(t *testing.T) {
	user, web := harness.NewUser(t), newSite(t)
	user.Must("runner", "experiments", "enable", v2)
	browser := chrome.Start(t, user, chrome.Options{})
	a := newAgent(t, user, nil, fullAuto)
	a.do("navigate", args{"url": web.URL})

	// Far over the 1 MiB that Chrome takes from a host, on the way to a page and back.
	options := browser.Open("ui/options.html")
	echoed := options.Eval(`import("/worker/client.js").then(async ({connect}) => {
		const method = "ttw." + "é😀\"".repeat(500000);
		const error = await new Promise((resolve) => {
			const peer = connect({"link.state": () => peer.call(method).catch(resolve)});
		});
		return error.message === "unknown method " + JSON.stringify(method);
	})`)
	if echoed != true {
		t.Error("a large message came back changed")
	}
	content := strings.Repeat("0123456789", 300_000)
	a.do("upload_file", args{"selector": "#file", "paths": []string{user.Write("large.txt", content)}})
	if web.expect(t, "/upload", 1); web.got("/upload")[0] != content {
		t.Error("a large upload arrived changed")
	}

	a.refused("navigate", args{"url": fmt.Sprint(options.Eval("location.href"))})

	tell(options, "link.disconnect")
	awaitNoBrowser(t, user)
	a.refused("click", count, `the user disconnected browser profile "chromium"`)
	browser.Restart()
	browser.AwaitLink("disconnected")
	tell(browser.Open("ui/options.html"), "link.connect")
	browser.AwaitLink("connected")
	a.do("navigate", args{"url": web.URL})
}

func TestASiteWithheldInChromeIsRefused(t *testing.T) {
	user, web := harness.NewUser(t), newSite(t)
	browser := chrome.Start(t, user, chrome.Options{})
	a := newAgent(t, user, nil, fullAuto)
	a.do("navigate", args{"url": web.URL})
	a.do("get_page_context", nil)

	id, settings := browser.InWorker("chrome.runtime.id"), browser.Open("chrome://extensions/")
	settings.Eval(fmt.Sprintf(`chrome.developerPrivate.updateExtensionConfiguration({extensionId: %q, hostAccess: "ON_SPECIFIC_SITES"})`, id))
	harness.Eventually(t, "the site to be withheld", func() bool { return (<-a.start(t.Context(), "get_page_context", nil)).failed })
	a.refused("click", count, "Site access")
	web.expect(t, "/count", 0)

	settings.Eval(fmt.Sprintf(`chrome.developerPrivate.addHostPermission(%q, "http://127.0.0.1/*")`, id))
	harness.Eventually(t, "the site to be granted", func() bool { return !(<-a.start(t.Context(), "get_page_context", nil)).failed })
}

func TestTheWebSocketLink(t *testing.T) {
	user, web := harness.NewUser(t), newSite(t)
	browser := chrome.Start(t, user, chrome.Options{NoHost: true, URL: web.URL})
	if link := browser.AwaitLink("lost"); link["installed"] != false {
		t.Errorf("a first run must say that the host is missing: %v", link)
	}
	a := newAgent(t, user, nil, fullAuto)
	a.refused("get_tabs", nil, "the native host is not installed", "runner setup")

	address := fmt.Sprint("127.0.0.1:", setPort(t, user))
	holder, err := new(net.ListenConfig).Listen(t.Context(), "tcp", address)
	must(t, err)
	contains(t, user.Run("runner", "pair").Stderr, "is taken", "webSocket.port")
	must(t, holder.Close())

	code := regexp.MustCompile(`ws://\S+`).FindString(user.Must("runner", "pair"))
	fromPage := browser.Page(web.URL).Eval(`new Promise((resolve) => {
		Object.assign(new WebSocket("ws://` + address + `/"), {onopen: () => resolve("open"), onclose: () => resolve("refused")});
	})`)
	if fromPage != "refused" {
		t.Errorf("a web page's WebSocket was %v", fromPage)
	}

	browser.InWorker(`chrome.storage.local.set({pairing: "` + code + `"})`)
	if link := browser.AwaitLink("connected"); link["transport"] != "websocket" {
		t.Fatal(link)
	}
	a.do("click", count)
	web.expect(t, "/count", 1)
	if advice := a.refused("click", args{"selector": "#file"}, "file chooser", "takes the V2 tools"); strings.Contains(advice, "browser_upload_file") {
		t.Errorf("with V2 off, a result names one of its tools: %s", advice)
	}

	// One pairing is enough: neither side asks again after a restart.
	user.Must("runner", "stop")
	contains(t, a.do("get_tabs", nil), web.URL)

	user.Must("runner", "pair", "--revoke")
	awaitReason(t, browser, "was revoked")
	user.Must("runner", "pair")
	awaitReason(t, browser, "was revoked")
	if status(t, user).Profiles[0].Connected {
		t.Error("a revoked code still connects")
	}
}

func TestANewServiceUpgradesTheExtensionAndKeepsATypedTask(t *testing.T) {
	user := harness.NewUser(t)
	browser := chrome.Start(t, user, chrome.Options{})
	browser.Open("chrome://extensions/").Eval(`chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})`)
	panel := browser.OpenPanel()
	panel.Click("#message", "")
	panel.Type("Log in with marmalade")
	panel.WaitFor(`chrome.storage.session.get().then((all) => JSON.stringify(all).includes("marmalade"))`)

	// The running extension is now that of an earlier version.
	user.Write("~/.ttw/chrome/extension/build.txt", "earlier")
	browser.InWorker(`chrome.storage.local.set({build: "earlier"})`)
	user.Must("runner", "stop")
	harness.Eventually(t, "a reload to close the extension's pages", func() bool { return len(browser.Targets("page", "sidepanel.html")) == 0 })
	newAgent(t, user, nil).do("get_tabs", nil)
	browser.OpenPanel().WaitFor(`document.querySelector("#message").value === "Log in with marmalade"`)
	if status(t, user).Profiles[0].Stale {
		t.Error("the reloaded extension counts as stale")
	}
}

func TestAnUpgradeOverTheWebSocketLink(t *testing.T) {
	user := harness.NewUser(t)
	runner, copied := user.Path("~/bin/runner"), user.Path("~/copy")
	install := func() {
		user.Must("install", "-D", harness.Bin(t, "runner"), runner+".new")
		must(t, os.Rename(runner+".new", runner))
	}
	install()
	_, err := ttwchrome.WriteExtension(copied)
	must(t, err)
	user.Write("~/copy/build.txt", "earlier")
	setPort(t, user)
	code := regexp.MustCompile(`ws://\S+`).FindString(user.Must(runner, "pair"))
	browser := chrome.Start(t, user, chrome.Options{NoHost: true, Extension: copied})
	browser.InWorker(`chrome.storage.local.set({pairing: "` + code + `"})`)
	browser.AwaitLink("connected")

	// Nothing here may start the service, so only its files say whether it is back.
	old := user.Read("~/.ttw/run/runner.pid")
	install()
	harness.Eventually(t, "a new service", func() bool { return user.Read("~/.ttw/run/runner.pid") != old })
	harness.Eventually(t, "the extension to connect to it", func() bool { return status(t, user).Profiles[0].Connected })
	contains(t, user.Run("runner", "doctor").Stdout, "BROKEN versions", "is from another version", "copy")
}

// Chrome stops a worker after 30 idle seconds, so only one that is kept alive can notice this.
func TestAnIdleExtensionNoticesAFrozenRunner(t *testing.T) {
	t.Parallel() // it only waits, so TestProblemsInTheUsersBrowser runs meanwhile
	user := harness.NewUser(t)
	browser := chrome.Start(t, user, chrome.Options{})
	a := newAgent(t, user, nil)
	a.do("get_tabs", nil)
	service := status(t, user).PID
	awaitProcesses(t, user, "native-host", 0)

	must(t, syscall.Kill(service, syscall.SIGSTOP))
	awaitProcesses(t, user, "native-host", 1) // the extension tries anew
	link := browser.AwaitLink("lost")
	must(t, syscall.Kill(service, syscall.SIGCONT))
	contains(t, fmt.Sprint(link["reason"]), "did not answer")
	browser.AwaitLink("connected")
	a.do("get_tabs", nil)
}
