package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

const maxWait = 25_000 // milliseconds

func timeoutParam() param { return integer("timeout").or(10_000).within(0, maxWait).about("ms") }

func conditionParam(name string) param {
	return object(name, withTarget(
		choice("kind", "element", "text", "value", "url", "load", "network_idle").must(),
		choice("state", "attached", "visible", "hidden", "enabled"),
		text("text"), text("value"), text("url"), choice("match", "contains", "equals"),
		integer("idleMs").or(500).within(0, 2000),
	)...)
}

func waitTools() []tool {
	return []tool{
		{
			"wait_for", v2Only, KindRead,
			"Wait for a condition: element (target, state), text (text, optional target, state hidden), value (target, value), url, load or network_idle.",
			[]param{conditionParam("condition").must(), timeoutParam()}, planned(planWaitFor),
		},
		{
			"wait_for_element", always, KindRead, "Wait until a CSS selector matches a visible element.",
			[]param{text("selector").must(), timeoutParam().or(5000)}, planned(planWaitForElement),
		},
		{
			"wait_for_download", v2Only, KindRead, "Wait until a download from this tab has ended, and get its path.",
			[]param{integer("downloadId"), text("filenamePattern").about("Part of the name"), timeoutParam()}, planned(planWaitForDownload),
		},
	}
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

// condition is what to wait for.
type condition struct {
	target
	Kind, State, Text, URL, Match string
	Value                         *string
	IdleMs                        int
}

func (w condition) check() error {
	if w.Kind == "text" && w.Text == "" || w.Kind == "url" && w.URL == "" || w.Kind == "value" && w.Value == nil {
		return fmt.Errorf("a condition of kind %s needs the argument %q. Add it", w.Kind, w.Kind)
	}
	if w.Kind == "element" || w.Kind == "value" || w.given() {
		_, err := w.one()
		return err
	}
	return nil
}

// awaitsAbsence reports whether an element or a text is to go.
func (w condition) awaitsAbsence() bool {
	return w.State == "hidden" && (w.Kind == "element" || w.Kind == "text")
}

// String never quotes an awaited text or value: it may be a secret.
func (w condition) String() string {
	l, _ := w.one()
	switch w.Kind {
	case "element":
		return fmt.Sprintf("%s to be %s", l, cmp.Or(w.State, "visible"))
	case "load":
		return "the page to load"
	case "network_idle":
		return "the network to be idle"
	}
	if w.awaitsAbsence() {
		return "the text to be hidden"
	}
	return "the " + w.Kind + " to match"
}

type waitArgs struct {
	Condition condition
	Timeout   int
}

func planWaitFor(ctx context.Context, c *call, args waitArgs) (step, error) {
	if err := args.Condition.check(); err != nil {
		return step{}, err
	}
	c.willType(args.Condition.Text, false) // it is looked for
	_, origin, err := c.site(ctx)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onSite(KindRead, origin)}, func(ctx context.Context) (report, error) {
		start := time.Now()
		err := c.waitAndAssert(ctx, args.Condition, milliseconds(args.Timeout))
		return said("Waited %d ms for %s.", time.Since(start).Milliseconds(), args.Condition), err
	}}, nil
}

func planWaitForElement(ctx context.Context, c *call, args struct {
	target
	Timeout int
},
) (step, error) {
	return planWaitFor(ctx, c, waitArgs{condition{target: args.target, Kind: "element"}, args.Timeout})
}

// wait waits for a condition, across navigations.
func (c *call) wait(ctx context.Context, w condition, limit time.Duration) error {
	end := time.Now().Add(limit)
	for {
		held, err := c.look(ctx, w, end)
		switch {
		case held:
			return nil
		case errors.Is(err, browser.ErrNoTab) && c.inTab.Opener() != nil && time.Now().Before(end): // it goes on there
		case err != nil && !pageMoved(err) && !errors.Is(err, errWaitOver):
			return err
		case !time.Now().Before(end):
			return fmt.Errorf("timed out after %d ms waiting for %s. %s to see where the page is", limit.Milliseconds(), w, c.howToLook())
		}
	}
}

var errWaitOver = errors.New("the wait is over")

// look checks a condition once, and if it does not hold waits for the page to change.
func (c *call) look(ctx context.Context, w condition, end time.Time) (held bool, err error) {
	const grace = 5 * time.Second // so that even a wait of no time gets one look
	ctx, cancel := context.WithDeadlineCause(ctx, end.Add(grace), errWaitOver)
	defer cancel()
	top, err := c.waitedPage(ctx)
	if err != nil {
		return false, err
	}
	switch w.Kind {
	case "url":
		held, err = top.Tab.AwaitURL(ctx, time.Until(end), func(url string) bool {
			return url == w.URL || url == w.URL+"/" || w.Match != "equals" && strings.Contains(url, w.URL)
		})
		if url, _ := top.Tab.URL(ctx); err == nil { // whether a denied address matches is not for the model to learn
			err = c.screen(ctx, KindRead, browser.Origin(url))
		}
		return held && err == nil, err
	case "network_idle":
		return top.Tab.AwaitIdle(ctx, milliseconds(w.IdleMs), time.Until(end))
	case "load":
		held, err = loaded(ctx, top, time.Until(end))
	default:
		held, err = c.holds(ctx, top, w)
	}
	if !held && err == nil && time.Now().Before(end) {
		err = top.AwaitChange(ctx)
	}
	return held, err
}

// waitedPage returns the current page, and asks the guard again if the wait has led to another site.
func (c *call) waitedPage(ctx context.Context) (*browser.Document, error) {
	top, err := c.page(ctx)
	if errors.Is(err, browser.ErrNoTab) {
		if back := c.returnToOpener(); back != "" {
			c.notice = lines(c.notice, back)
			top, err = c.page(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	if c.hasPassed(top.Origin) {
		return top, nil
	}
	return top, c.authorize(onSite(KindRead, top.Origin))
}

func loaded(ctx context.Context, top *browser.Document, limit time.Duration) (bool, error) {
	if idle, err := top.Tab.AwaitLoaded(ctx, limit); !idle {
		return false, err
	}
	var facts pageFacts // the load may have begun before the tab was attached
	err := top.Read(ctx, "pageFacts", nil, &facts)
	return facts.State == "complete", err
}

// holds checks a condition on an element, a text or a value.
func (c *call) holds(ctx context.Context, top *browser.Document, w condition) (bool, error) {
	args := browser.Args{"state": w.State, "equals": w.Match == "equals"}
	switch w.Kind {
	case "text":
		args["text"] = w.Text
	case "value":
		args["value"] = *w.Value
	}
	hidden := w.awaitsAbsence()
	frames, err := c.frames(ctx, top)
	if err != nil {
		return false, err
	}
	if l, _ := w.one(); l.Ref != "" {
		found, err := c.session.refs.find(l.Ref, top.Tab)
		if _, stale := errors.AsType[staleRef](err); stale && hidden {
			return true, nil
		}
		if err == nil && found.document.Origin != top.Origin {
			err = c.screen(ctx, KindRead, found.document.Origin)
		}
		if err != nil {
			return false, err
		}
		args["id"], frames.Documents = found.id, []*browser.Document{found.document}
	} else if w.given() {
		args["query"] = l.query().Args()
	}
	somewhere := false
	err = gather(ctx, frames, "conditionMet", args, func(document *browser.Document, here bool) {
		if here && !somewhere {
			somewhere, c.heldIn = true, document
		}
	})
	return err == nil && somewhere != hidden, err
}

func planWaitForDownload(ctx context.Context, c *call, args struct {
	DownloadID, Timeout int
	FilenamePattern     string
},
) (step, error) {
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onSite(KindRead, top.Origin)}, func(ctx context.Context) (report, error) {
		download, err := top.Tab.AwaitDownload(ctx, args.DownloadID, args.FilenamePattern, milliseconds(args.Timeout))
		if err == nil && download.State != "completed" {
			err = fmt.Errorf("download %d (%q) was %s. Start it again", download.ID, download.Name, download.State)
		}
		if err == nil {
			c.session.recording.lastAction(top.Tab.ID).download = true
		}
		return said("%s", describeDownload(download)), err
	}}, nil
}
