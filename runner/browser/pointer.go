package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
)

type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// aim checks the element once more, brings it into view, and returns a point where it is on top.
func (e *Element) aim(ctx context.Context, purpose string, offset Offset) (point, error) {
	var at point
	if err := e.Document.Read(ctx, "aim", e.Args(Args{"purpose": purpose, "x": offset.X, "y": offset.Y}), &at); err != nil {
		return at, err
	}
	return e.Document.expose(ctx, at)
}

// expose checks that a point is not covered in any document around this one. It
// returns the point as the document's own process sees it: input that is sent
// there directly does not depend on the browser's last drawn frame.
func (d *Document) expose(ctx context.Context, at point) (point, error) {
	local := at
	for child := d; child.parent != nil; child = child.parent {
		if err := child.parent.run(ctx, "passThrough", Args{"frame": child.frame, "x": at.X, "y": at.Y}, &at); err != nil {
			return at, err
		}
		if child.parent.session == d.session {
			local = at
		}
	}
	return local, nil
}

func moveTo(at point) message {
	return message{input.CommandDispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: at.X, Y: at.Y}}
}

// withButton is a mouse event of the left button.
func withButton(kind input.DispatchMouseEventType, at point) message {
	event := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: "left", Buttons: 1, ClickCount: 1}
	if kind == "mouseReleased" {
		event.Buttons = 0
	}
	return message{input.CommandDispatchMouseEvent, event}
}

// Offset is a point of an element, from its top left corner. What is left out is its middle.
type Offset struct{ X, Y *int }

// Click says how to click. The zero value is one click of the left button, where the element is on top.
type Click struct {
	Count  int
	Button string // left, right or middle
	Offset
}

func (c Click) events(at point) []message {
	button := cmp.Or(c.Button, "left")
	events := []message{moveTo(at)}
	for count := range max(c.Count, 1) {
		event := input.DispatchMouseEventParams{X: at.X, Y: at.Y, Button: input.MouseButton(button), ClickCount: int64(count + 1)}
		event.Type, event.Buttons = "mousePressed", map[string]int64{"left": 1, "right": 2, "middle": 4}[button]
		events = append(events, message{input.CommandDispatchMouseEvent, event})
		event.Type, event.Buttons = "mouseReleased", 0
		events = append(events, message{input.CommandDispatchMouseEvent, event})
	}
	return events
}

// Click clicks the element once.
func (e *Element) Click(ctx context.Context) error { return e.ClickWith(ctx, Click{}) }

// ClickWith clicks the element. A file chooser that the click asks for is kept from opening.
func (e *Element) ClickWith(ctx context.Context, click Click) error {
	if err := permitted(ctx); err != nil {
		return err
	}
	d, t := e.Document, e.Document.Tab
	defer d.holdChoosers()() // first, so that the answer to aim shows that it has arrived
	if t.Synthetic() && (click.Count > 1 || cmp.Or(click.Button, "left") != "left") {
		return needsDebugger("such a click")
	}
	at, err := e.aim(ctx, "click", click.Offset)
	if err != nil {
		return err
	}
	if t.Synthetic() {
		return d.Do(ctx, "syntheticClick", Args{"x": at.X, "y": at.Y}, nil)
	}
	return d.act(ctx, func() error {
		return t.pipeline(ctx, d.session, click.events(at)...)
	})
}

// holdChoosers keeps file choosers closed until release is called. After that, one may be the person's own.
func (d *Document) holdChoosers() (release func()) {
	t := d.Tab
	intercept := func(on bool) {
		if t.Debugged() {
			t.post(d.session, page.CommandSetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: on})
		}
	}
	t.update(func() { t.chooser = nil })
	intercept(true)
	return func() {
		intercept(false)
		t.update(func() { t.changes.chooser = t.chooser != nil })
	}
}

// Hover moves the mouse over the element.
func (e *Element) Hover(ctx context.Context) error {
	at, err := e.aim(ctx, "hover", Offset{})
	if err != nil {
		return err
	}
	d := e.Document
	if d.Tab.Synthetic() {
		return d.Do(ctx, "syntheticHover", Args{"x": at.X, "y": at.Y}, nil)
	}
	defer d.Tab.keepDrawing(ctx)()
	return d.act(ctx, func() error { return d.Tab.pipeline(ctx, d.session, moveTo(at)) })
}

func (t *Tab) dragBegan(_ string, e *struct {
	Data rawJSON `json:"data"`
},
) {
	t.dragged = e.Data
}

// DragTo takes the element at a point, and drops it at a point of another in the same document.
func (e *Element) DragTo(ctx context.Context, grip Offset, destination *Element, drop Offset) error {
	d, t := e.Document, e.Document.Tab
	if t.Synthetic() {
		return needsDebugger("dragging")
	}
	if _, err := destination.aim(ctx, "drop", drop); err != nil {
		return err
	}
	from, err := e.aim(ctx, "drag", grip)
	if err != nil {
		return err
	}
	t.update(func() { t.dragged = nil })
	defer t.keepDrawing(ctx)()
	defer t.post(d.session, input.CommandSetInterceptDrags, input.SetInterceptDragsParams{})
	return d.act(ctx, func() error {
		// The browser's own drag would wait for the real mouse.
		intercept := message{input.CommandSetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}}
		if err := t.pipeline(ctx, d.session, intercept, moveTo(from), withButton("mousePressed", from)); err != nil {
			return err
		}
		return d.carry(ctx, from, destination.Args(Args{"x": drop.X, "y": drop.Y}))
	})
}

// carry moves the pressed mouse to the destination, and lets go there.
func (d *Document) carry(ctx context.Context, from point, destination Args) error {
	t := d.Tab
	const threshold = 8 // pixels before a press counts as a drag
	if err := t.pipeline(ctx, d.session, withButton("mouseMoved", point{from.X + threshold, from.Y})); err != nil {
		return err
	}
	var to point
	err := d.run(ctx, "dropPoint", destination, &to)
	if err == nil {
		to, err = d.expose(ctx, to)
	}
	if err != nil {
		return errors.Join(err, t.pipeline(ctx, d.session, withButton("mouseReleased", from)))
	}
	const steps = 4 // one at a time, or the browser would merge them
	for step := 1.0; step <= steps; step++ {
		at := point{from.X + (to.X-from.X)*step/steps, from.Y + (to.Y-from.Y)*step/steps}
		if err := t.pipeline(ctx, d.session, withButton("mouseMoved", at)); err != nil {
			return err
		}
	}
	if data := locked(t, func() json.RawMessage { return t.dragged }); data != nil {
		for _, kind := range []string{"dragEnter", "dragOver", "drop"} {
			event := message{input.CommandDispatchDragEvent, Args{"type": kind, "x": to.X, "y": to.Y, "data": data}}
			if err := t.pipeline(ctx, d.session, event); err != nil {
				return err
			}
		}
	}
	return t.pipeline(ctx, d.session, withButton("mouseReleased", to))
}
