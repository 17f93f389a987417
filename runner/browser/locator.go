package browser

import "context"

// Locator is how a Playwright test finds an element.
type Locator struct {
	Code          string // that follows "page."
	Width, Height float64
	Entry         string // how a value gets in: fill, keys, paste or files; empty if it is no field
	Empty         bool   // it holds no value
}

// Locator describes the element, or with field the field that it stands for.
func (e *Element) Locator(ctx context.Context, field bool) (Locator, error) {
	var locator Locator
	if e.Located != nil && !field {
		locator = *e.Located
	} else if err := e.Document.Read(ctx, "playwrightLocator", e.Args(Args{"field": field}), &locator); err != nil {
		return locator, err
	}
	frames, err := e.Document.FrameLocator(ctx)
	locator.Code = frames + locator.Code
	return locator, err
}

// FrameLocator returns the Playwright code that leads from the page into this document, with a dot after each frame.
func (d *Document) FrameLocator(ctx context.Context) (path string, err error) {
	for child := d; child.parent != nil && err == nil; child = child.parent {
		var frame string
		err = child.parent.Read(ctx, "frameLocator", Args{"frame": child.frame}, &frame)
		path = frame + "." + path
	}
	return path, err
}
