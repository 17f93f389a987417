package runner_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	ttwchrome "github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

// oldExtension writes out an extension that knows nothing of the negotiation.
func oldExtension(t *testing.T, user *harness.User) string {
	t.Helper()
	_, err := ttwchrome.WriteExtension(user.Path("~/old"))
	must(t, err)
	source := user.Read("~/old/worker/link.js")
	contains(t, source, "await negotiate(peer)")
	user.Write("~/old/worker/link.js", strings.Replace(source, "await negotiate(peer)", "1", 1))
	return user.Path("~/old")
}

func TestProfiles(t *testing.T) {
	user, web := harness.NewUser(t), newSite(t)
	user.Must("runner", "experiments", "enable", v2)
	changed := make(chan struct{}, 9)
	early := newAgent(t, user, &sdk.ClientOptions{
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { changed <- struct{}{} },
	}, fullAuto)
	if early.hasV2() {
		t.Error("V2 is on offer before any negotiation")
	}
	<-changed // for the first list

	first := chrome.Start(t, user, chrome.Options{URL: web.URL + "/first"})
	<-changed
	if !early.hasV2() {
		t.Error("V2 is not on offer after the negotiation")
	}
	contains(t, early.do("get_tabs", nil), "/first")

	second := chrome.Start(t, user, chrome.Options{Profile: "second", URL: web.URL + "/second", Extension: oldExtension(t, user)})
	newAgent(t, user, nil, fullAuto).refused("get_tabs", nil, "chromium, chromium-2", "--profile NAME")
	second.InWorker(`chrome.storage.local.set({profileName: "Work"})`)
	harness.Eventually(t, "the new name", func() bool { return second.Link()["profile"] == "Work" })
	newAgent(t, user, nil, "--profile", "play").refused("get_tabs", nil, `no browser profile is named "play"`, "Work, chromium")

	work := newAgent(t, user, nil, fullAuto, "--profile", "work")
	contains(t, work.do("get_tabs", nil), "/second")
	contains(t, early.do("get_tabs", nil), "/first")
	work.refused("snapshot", nil)
	if work.hasV2() {
		t.Error("V2 is on offer with an older extension")
	}

	// A session never moves to the profile that is left, not even under a new service.
	first.Close()
	early.refused("get_tabs", nil, `profile "chromium" is not running`, "--profile: Work")
	user.Must("runner", "stop")
	contains(t, work.do("get_tabs", nil), "/second")
	early.refused("get_tabs", nil, `profile "chromium" is not running`)

	if !newAgent(t, user, nil, "--profile", "chromium").hasV2() {
		t.Error("the list must follow the last negotiation while the browser is closed")
	}
	user.Must("runner", "experiments", "disable", v2)
	if newAgent(t, user, nil, "--profile", "chromium").hasV2() {
		t.Error("V2 is on offer with its flag off")
	}
}

// startHost runs the native host as Chrome does, and returns the extension's end.
func startHost(t *testing.T, user *harness.User) *rpc.Conn {
	t.Helper()
	cmd := user.Command("runner", "native-host", "chrome-extension://abc/", "--parent-window=0")
	var in io.WriteCloser
	out, err := cmd.StdoutPipe()
	if err == nil {
		in, err = cmd.StdinPipe()
	}
	must(t, err)
	must(t, cmd.Start())
	conn := rpc.NewConn(rpc.Native(out, in), nil)
	t.Cleanup(func() {
		_ = conn.Close()
		_ = cmd.Wait()
	})
	return conn
}

func TestNegotiation(t *testing.T) {
	user := harness.NewUser(t)
	host := startHost(t, user)
	expect := func(offer any, want args) {
		t.Helper()
		var got args
		must(t, host.Call(t.Context(), "ttw.browserCapabilities.set", offer, &got))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v:\n%s", offer, diff)
		}
	}
	offer := func(version, extension, tools any) args {
		return args{"protocolVersion": version, "extensionVersion": extension, "tools": tools}
	}
	known, legacy := []any{"browser_snapshot", "browser_fly"}, args{"enabled": false, "protocolVersion": 1.0, "tools": []any{}}

	expect(offer(2, "1.0", known), legacy)
	user.Must("runner", "experiments", "enable", v2)
	expect(offer(2, "1.0", known), args{"enabled": true, "protocolVersion": 2.0, "tools": known[:1]})
	for _, unusable := range []any{
		nil, []any{}, offer(1, "1.0", known), offer(3, "1.0", known), offer("2", "1.0", known),
		offer(2, " ", known), offer(2, "1.0", nil), offer(2, "1.0", []any{1}),
	} {
		expect(unusable, legacy)
	}
}
