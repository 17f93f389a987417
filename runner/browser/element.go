package browser

import (
	"context"
	"maps"
)

// Element is an element, with the facts that the guard judges. Using it fails
// once those facts no longer hold.
type Element struct {
	Document *Document `json:"-"`
	ID       int       // in its document
	Label    string    // such as `button "Save"`
	Secret   bool      // what is typed into it is a secret
	OnClick  Effect    `json:"click"`
	OnEnter  Effect    `json:"enter"`
	OnSubmit *Effect   `json:"submit"` // of its form, with itself as the submitter; nil outside a form
	Seal     string
	Located  *Locator // if it was asked for with the facts
}

// Effect is what the browser itself would do.
type Effect struct {
	Act         string // act, navigate, submit or reset
	Destination string

	// Of a submit.
	Method string // GET, POST or DIALOG
	Search bool   // the form is marked up as one for searching
	Fields string // the names of its text fields, with spaces between
}

// Args returns the arguments that name the element to the page script, with more.
func (e *Element) Args(more Args) Args {
	args := Args{"id": e.ID, "seal": e.Seal}
	maps.Copy(args, more)
	return args
}

// Query describes elements by any of its parts.
type Query struct {
	Selector string
	Role     string
	Name     string
	Exact    bool
	Within   int  // the id of a form or another container
	Field    bool // a field is wanted, rather than a button or text of that name
}

// Args returns the query as the page script takes it.
func (q Query) Args() Args {
	return Args{"selector": q.Selector, "role": q.Role, "name": q.Name, "exact": q.Exact, "within": q.Within, "field": q.Field}
}

// Matches is what a query found in one document.
type Matches struct {
	Count int
	Shown bool // hidden elements count only when none is shown
	Rank  int  // how well their name fits; the lowest is best
	First []*Element
}

// Locate runs a query.
func (d *Document) Locate(ctx context.Context, query Query) (Matches, error) {
	var matches Matches
	err := d.run(ctx, "locate", query.Args(), &matches)
	for _, element := range matches.First {
		element.Document = d
	}
	return matches, err
}

// Recall returns the element with an id, unless it is gone or has changed.
// With located, its [Element.Locator] comes along and needs no exchange of its own.
func (d *Document) Recall(ctx context.Context, id int, located bool) (*Element, error) {
	return d.element(ctx, "factsById", Args{"id": id, "located": located})
}

func (d *Document) element(ctx context.Context, method string, args Args) (*Element, error) {
	element := &Element{Document: d}
	if err := d.run(ctx, method, args, element); err != nil {
		return nil, err
	}
	return element, nil
}

// Form returns the form that the element is, is in or wraps, or else the element.
func (e *Element) Form(ctx context.Context) (*Element, error) {
	return e.Document.element(ctx, "formFacts", e.Args(nil))
}

// Submitter returns the element if it is a submit button, else its form's only one, else the form.
func (e *Element) Submitter(ctx context.Context) (*Element, error) {
	return e.Document.element(ctx, "formFacts", e.Args(Args{"submitter": true}))
}

// Focused returns the element that a key would go to.
func (f Frames) Focused(ctx context.Context) (*Element, error) {
	for d := f.Documents[0]; d != nil; {
		var focus struct {
			Element *Element
			IsFrame bool
			Frame   string
		}
		if err := d.run(ctx, "focused", nil, &focus); err != nil {
			return nil, err
		}
		if !focus.IsFrame {
			focus.Element.Document = d
			return focus.Element, nil
		}
		d = f.child(d, focus.Frame)
	}
	return nil, Refusal("The focus is in a frame that tools may not use. No key was pressed. Click something outside it first.")
}

func (f Frames) child(parent *Document, frameID string) *Document {
	for _, d := range f.Documents {
		if d.parent == parent && d.frame == frameID {
			return d
		}
	}
	return nil
}
