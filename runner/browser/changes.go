package browser

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/chromedp/cdproto/runtime"
)

const maxTitle = 300

// changes gathers what has happened in a tab since it was last told.
type changes struct {
	acted, content, navigated, chooser bool
	requests                           int
	remark                             string
	blocked                            error
	opening                            []string // addresses that the page has asked to open
	opened                             []TabID
	downloads                          []*Download
	failed                             []*Request
	thrown                             []Message
}

// Changes is what has happened in a tab since the last call to [Tab.TakeChanges].
type Changes struct {
	Acted    bool   // an action was watched
	Content  bool   // it changed the page's content
	Requests int    // that it started
	Remark   string // what kept it from its effect; may quote the page

	Navigated  bool
	URL, Title string // if Navigated
	Status     int    // of the page's own response, if known
	Loading    bool
	Blocked    error // why the judge stopped a navigation

	Failed      []Request
	Thrown      []Message // errors that nothing caught
	Opened      []TabInfo
	Downloads   []Download
	Dialog      *Dialog // open now
	FileChooser bool    // a click asked for one, and it was kept from opening
	Closed      bool
}

// TakeChanges tells what has happened, once. The caller judges whether each address may be shown.
func (t *Tab) TakeChanges(ctx context.Context) Changes {
	t.catchUp(ctx)
	t.mu.Lock()
	n, top := t.changes, t.frame(t.top)
	t.changes = changes{}
	told := Changes{
		Acted: n.acted, Content: n.content, Requests: n.requests, Remark: n.remark, Status: t.network.statusOf(t.url),
		Navigated: n.navigated, URL: t.url, Loading: top.navigating || top.parsing, Blocked: n.blocked,
		Dialog: t.dialog, FileChooser: n.chooser, Closed: errors.Is(t.ended, ErrNoTab),
		Thrown: n.thrown,
	}
	for _, request := range n.failed {
		told.Failed = append(told.Failed, *request)
	}
	t.mu.Unlock()
	if told.Navigated && !told.Loading {
		told.Title = t.title(ctx)
	}
	for _, download := range n.downloads {
		told.Downloads = append(told.Downloads, t.describeDownload(ctx, download))
	}
	for i, id := range n.opened {
		asked := ""
		if i < len(n.opening) {
			asked = n.opening[i]
		}
		t.describeOpened(ctx, &told, id, asked)
	}
	return told
}

// describeOpened adds a new tab to the changes, or the download that it has turned out to be.
func (t *Tab) describeOpened(ctx context.Context, told *Changes, id TabID, asked string) {
	var info TabInfo
	var err error
	loading, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	_ = poll(loading, func() bool { // a slow page is told of by the address that was asked for
		info, err = t.client.Info(ctx, id)
		return err != nil || !IsWeb(asked) || !info.Pending && Origin(info.URL) != blankPage
	})
	switch {
	case err == nil:
		if Origin(info.URL) == blankPage && asked != "" {
			info.URL = asked
		}
		t.client.addToGroup(ctx, id)
		told.Opened = append(told.Opened, info)
	case errors.Is(err, ErrNoTab) && IsWeb(asked):
		told.Downloads = append(told.Downloads, t.describeDownload(ctx, t.adoptDownload(asked)))
	}
}

// catchUp finds a navigation that no event has told of, as the debugger was not attached.
func (t *Tab) catchUp(ctx context.Context) {
	if t.Debugged() || !locked(t, func() bool { return t.changes.acted }) {
		return
	}
	if url, err := t.URL(ctx); err == nil {
		t.update(func() {
			t.changes.navigated = t.changes.navigated || url != t.url
			t.url = url
		})
	}
}

// title returns the page's title, or "" if it cannot be had.
func (t *Tab) title(ctx context.Context) string {
	if !t.Debugged() {
		info, _ := t.client.Info(ctx, t.ID)
		return info.Title
	}
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	var title string
	answer, err := command(ctx, t, "", runtime.Evaluate, runtime.EvaluateParams{Expression: "document.title", Silent: new(true)})
	if err != nil || json.Unmarshal(answer.Result.Value, &title) != nil {
		return ""
	}
	return clip(title, maxTitle)
}
