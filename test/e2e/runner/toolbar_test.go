package runner_test

import (
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/chrome"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// A browser with a window is a place to ask even with its panel closed.
func TestTheToolbarAndItsNotifications(t *testing.T) {
	user, web := harness.NewUser(t), newSite(t)
	browser := chrome.Start(t, user, chrome.Options{Headed: true, URL: web.URL})
	waiting := func(want string) {
		t.Helper()
		harness.Eventually(t, "the badge to show "+want, func() bool { return browser.InWorker(`chrome.action.getBadgeText({})`) == want })
	}
	ask := func(a *agent, tool string, arguments args) <-chan result {
		t.Helper()
		waiting("")
		done := a.start(t.Context(), tool, arguments)
		waiting("1")
		return done
	}
	a := newAgent(t, user, nil)

	done := ask(a, "click", count)
	contains(t, onTerminal(t, user, "y", "approve"), `button "Count"`, "Approved")
	<-done
	web.expect(t, "/count", 1)

	done = ask(a, "click", count)
	harness.Eventually(t, "Deny on the notification", func() bool {
		return browser.InWorker(`chrome.notifications.getAll().then((all) =>
			Object.keys(all).map((id) => chrome.notifications.onButtonClicked.dispatch(id, 1)).length > 0)`) == true
	})
	contains(t, (<-done).text, denied)

	// A request does not outlive the agent that made it.
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		ending := newAgent(t, user, nil)
		ask(ending, "navigate", args{"url": web.URL})
		must(t, syscall.Kill(ending.pid, signal))
		waiting("")
	}
	web.expect(t, "/count", 1)

	browser.InWorker(`chrome.tabs.query({active: true}).then(([tab]) =>
		chrome.contextMenus.onClicked.dispatch({menuItemId: "selection", selectionText: "these words"}, tab))`)
	browser.OpenPanel().WaitText("these words")
}
