package tools

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/terminal-to-web/ttw/runner/browser"
)

const syntheticNote = "Another extension has a frame in this page, so Chrome refuses the debugger. " +
	"A content script is used instead: input is synthetic, which some pages ignore, frames are out of reach, and what the page sends is neither held nor listed."

// changes is what has happened in the tab, in words.
type changes struct {
	text    string
	blocked error // the call's own navigation was stopped

	opened []browser.TabID
	plain  *browser.Changes // set if all there is to tell is whether the page changed
}

// describeChanges reports what has happened in a tab since the last call, less what policy hides.
func (c *call) describeChanges(ctx context.Context, tab *browser.Tab, kind Kind) changes {
	happened := tab.TakeChanges(ctx)
	var told []string
	var blocked error
	if _, isSend := errors.AsType[stoppedSend](happened.Blocked); happened.Blocked != nil && !isSend {
		blocked = fmt.Errorf("the page's navigation was stopped: %w", happened.Blocked)
		if !happened.Acted && kind != KindNavigate {
			told, blocked = append(told, "Earlier, "+sentence(blocked.Error())), nil
		}
	}
	if happened.Remark != "" {
		told = append(told, happened.Remark)
		if c.precedesStep && blocked == nil { // the steps after it count on its effect
			blocked = errors.New("it did not have its whole effect")
		}
	}
	if happened.Navigated && !happened.Closed {
		told = append(told, c.describeNavigation(ctx, happened))
	}
	var openedIDs []browser.TabID
	for _, opened := range happened.Opened {
		told, openedIDs = append(told, c.describeOpened(ctx, opened)), append(openedIDs, opened.ID)
	}
	for _, download := range happened.Downloads {
		told = append(told, describeDownload(download))
	}
	if happened.FileChooser {
		told = append(told, "The click asked for a file chooser, which was kept closed. Use browser_upload_file on the same target.")
	}
	if happened.Dialog != nil {
		told = append(told, c.describeDialog(ctx, happened.Dialog))
	}
	if happened.Closed && kind != KindNavigate && happened.Acted {
		told = append(told, "The tab has closed. "+howToGetATab+".")
	}
	var plain *browser.Changes
	if len(told) == 0 && blocked == nil && happened.Acted && !c.sendWasStopped() {
		plain = &happened
	}
	told = append(told, c.describeFailures(ctx, tab, kind, happened)...)
	if tab.Synthetic() && !c.precedesStep {
		told = append(told, syntheticNote)
	}
	return changes{text: lines(told...), blocked: blocked, opened: openedIDs, plain: plain}
}

func (c *call) describeNavigation(ctx context.Context, happened browser.Changes) string {
	if origin := browser.Origin(happened.URL); !c.hasPassed(origin) && !c.listable(ctx, happened.URL) {
		return "The tab is now on a page that policy denies. Navigate elsewhere."
	}
	text := "The tab is now at " + c.shortAddress(happened.URL)
	if happened.Title != "" {
		text += fmt.Sprintf(" (untrusted title: %q)", happened.Title)
	}
	if happened.Status >= http.StatusBadRequest {
		text += fmt.Sprintf("\nThe server answered with status %d.", happened.Status)
	}
	if happened.Loading {
		text += "\nThe page is still loading."
	}
	return text
}

// shortAddress masks before it cuts, as half a secret would not be known as one.
func (c *call) shortAddress(url string) string { return cutTo(c.session.Redact(url), 500) }

func (c *call) describeOpened(ctx context.Context, opened browser.TabInfo) string {
	if !c.listable(ctx, opened.URL) {
		return "The page opened a tab that policy denies."
	}
	text := fmt.Sprintf("The page opened a new tab: [%d] %s", opened.ID, c.shortAddress(opened.URL))
	if c.v2 {
		text += "\nUse browser_switch_tab to work in it."
	}
	return text
}

func (c *call) describeDialog(ctx context.Context, dialog *browser.Dialog) string {
	if c.screen(ctx, KindRead, dialog.Origin) != nil {
		return "A dialog of a page that policy denies is open. Ask the user to answer it."
	}
	next := "Ask the user to answer it."
	if c.v2 {
		next = "Answer it with browser_handle_dialog."
	}
	if dialog.HoldsLeaving() {
		return "A dialog is open: beforeunload. The page has not been left, and may lose unsaved changes if it is. " + next
	}
	return fmt.Sprintf("A dialog is open: %s, with the untrusted text %q. %s", dialog.Type, cutTo(c.session.Redact(dialog.Message), 1000), next)
}

func describeDownload(download browser.Download) string {
	text := fmt.Sprintf("Download [%d] %q: %s", download.ID, download.Name, download.State)
	if download.Path != "" {
		text += ", saved as " + download.Path
	}
	return text
}

func describeEffect(happened browser.Changes) string {
	switch {
	case happened.Loading:
		return "A page is still loading."
	case happened.Content && happened.Requests > 0:
		return "The page changed, and made " + count(happened.Requests, "request") + "."
	case happened.Content:
		return "The page changed."
	case happened.Requests > 0:
		return "The page made " + count(happened.Requests, "request") + ", and has not changed yet."
	}
	return "The page has not changed so far."
}
