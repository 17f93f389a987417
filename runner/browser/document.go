package browser

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	pagescript "github.com/terminal-to-web/ttw/extension/page"
)

// Document is one document in one frame, with the page script loaded. What is
// sent to it runs there or nowhere, so a judgement of its origin cannot go stale.
type Document struct {
	Tab    *Tab
	Origin string
	URL    string // when the script was loaded

	id      string
	frame   string
	parent  *Document
	session string
	world   runtime.ExecutionContextID
	script  runtime.RemoteObjectID // empty for a content script
}

// Args are the arguments of a method of the page script.
type Args map[string]any

// Top attaches if need be, and returns the document of the top frame.
func (t *Tab) Top(ctx context.Context) (*Document, error) {
	if err := t.attach(ctx); err != nil {
		return nil, err
	}
	if !t.Synthetic() {
		return t.document(ctx, locked(t, func() string { return t.top }), nil)
	}
	// No events tell of a navigation here, so the page is asked each time.
	fresh := &Document{Tab: t}
	if err := fresh.greet(ctx); err != nil {
		return nil, err
	}
	return locked(t, func() *Document {
		f := t.frame("")
		if f.document == nil || f.document.id != fresh.id {
			f.document = fresh
		}
		return f.document
	}), nil
}

// document returns a frame's document, and loads the script into it once.
func (t *Tab) document(ctx context.Context, frameID string, parent *Document) (*Document, error) {
	t.mu.Lock()
	before, obstacle := *t.frame(frameID), t.obstacle()
	t.mu.Unlock()
	if obstacle != nil {
		return nil, obstacle
	}
	if before.document != nil && before.document.parent == parent {
		return before.document, nil
	}
	d := &Document{Tab: t, frame: frameID, parent: parent, session: before.session}
	if d.session == "" && parent != nil {
		d.session = parent.session
	}
	if err := d.load(ctx); err != nil {
		return nil, goneOr(err)
	}
	t.update(func() { t.frame(frameID).document = d })
	return d, nil
}

func (d *Document) load(ctx context.Context) error {
	world, err := command(ctx, d.Tab, d.session, page.CreateIsolatedWorld,
		page.CreateIsolatedWorldParams{FrameID: cdp.FrameID(d.frame), WorldName: "ttw"})
	if err != nil {
		return err
	}
	loaded, err := command(ctx, d.Tab, d.session, runtime.Evaluate,
		runtime.EvaluateParams{Expression: pagescript.Script(), ContextID: world.ExecutionContextID, Silent: new(true)})
	if err != nil {
		return err
	}
	if loaded.ExceptionDetails != nil {
		return scriptFailure(loaded.ExceptionDetails)
	}
	d.world, d.script = world.ExecutionContextID, loaded.Result.ObjectID
	return d.greet(ctx)
}

// greet learns which document the script is in.
func (d *Document) greet(ctx context.Context) error {
	var hello struct{ ID, Origin, URL string }
	if err := d.run(ctx, "hello", nil, &hello); err != nil {
		return err
	}
	d.id, d.URL = hello.ID, hello.URL
	switch {
	case IsWeb(hello.Origin): // also that of a blank page which another site has filled
		d.Origin = hello.Origin
	case IsWeb(hello.URL), strings.HasPrefix(hello.URL, "chrome-extension:"):
		d.Origin = Origin(hello.URL)
	case d.parent != nil:
		d.Origin = d.parent.Origin
	case strings.HasPrefix(hello.URL, "chrome-error:"):
		d.URL = d.Tab.LastURL()
		d.Origin = Origin(d.URL)
	default:
		d.Origin = Origin(hello.URL)
	}
	return nil
}

// ID tells this document from any other.
func (d *Document) ID() string { return d.id }

// Live reports whether the document is not known to have been replaced.
func (d *Document) Live() bool {
	current := locked(d.Tab, func() bool {
		f := d.Tab.frames[d.frame]
		return d.Tab.ended == nil && f != nil && f.document == d
	})
	return current && (d.parent == nil || d.parent.Live())
}

// Ancestors lists the documents around this one, the top one last.
func (d *Document) Ancestors() []*Document {
	if d.parent == nil {
		return nil
	}
	return append([]*Document{d.parent}, d.parent.Ancestors()...)
}
