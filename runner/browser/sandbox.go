package browser

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// sandbox is a document in a sandboxed frame. The browser gives it no origin,
// but site policy goes by its address all the same.
type sandbox struct {
	scriptContext
	frame string
}

// sandboxOf returns the sandbox that a script context is in, or nil.
func (t *Tab) sandboxOf(session string, c *runtime.ExecutionContextDescription) *sandbox {
	var aux struct{ FrameID string }
	if c.Origin != "://" && c.Origin != "null" || json.Unmarshal(c.AuxData, &aux) != nil || aux.FrameID == t.top {
		return nil
	}
	return &sandbox{scriptContext{session, c.ID}, aux.FrameID}
}

// placeSandboxed gives the messages of sandboxes their frame's site. It leaves
// out those whose document is gone, as their site cannot be known.
func (t *Tab) placeSandboxed(ctx context.Context, messages []Message) (placed []Message) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	sites := map[*sandbox]string{}
	for _, message := range messages {
		if box := message.sandbox; box != nil {
			if _, asked := sites[box]; !asked {
				sites[box] = t.siteOf(ctx, box, message.Page)
			}
			message.Frame = sites[box]
		}
		if message.Frame != "" {
			placed = append(placed, message)
		}
	}
	return placed
}

func (t *Tab) siteOf(ctx context.Context, box *sandbox, pageOrigin string) string {
	tree, err := command(ctx, t, box.session, page.GetFrameTree, none)
	if err != nil || locked(t, func() bool { return t.console.origins[box.scriptContext].sandbox != box }) {
		return ""
	}
	return siteIn(tree.FrameTree, box.frame, pageOrigin)
}

// siteIn finds a frame's site in a tree, or "". A frame with no web address has that of the frame around it.
func siteIn(tree *page.FrameTree, frameID, around string) (site string) {
	if origin := Origin(tree.Frame.URL); IsWeb(origin) {
		around = origin
	}
	if string(tree.Frame.ID) == frameID {
		return around
	}
	for _, child := range tree.ChildFrames {
		site = cmp.Or(site, siteIn(child, frameID, around))
	}
	return site
}
