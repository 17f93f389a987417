package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// assignment is a value for one field.
type assignment struct {
	target
	option
	Kind    string
	Text    *string
	Clear   bool
	Checked *bool
	Paths   []string

	files []localFile
}

// prepare checks an assignment, so that a mistake in the last stops the call before the first.
func (a *assignment) prepare(c *call) (err error) {
	if _, err := a.one(); err != nil {
		return err
	}
	switch {
	case a.Kind == "text" && a.Text == nil, a.Kind == "checked" && a.Checked == nil:
		return fmt.Errorf("argument %q is missing. Add it", a.Kind)
	case a.Kind == "option":
		_, err = a.choice(c)
	case a.Kind == "files" && len(a.Paths) == 0:
		return errors.New(`argument "paths" is missing. Add it`)
	case a.Kind == "files":
		a.files, err = c.localFiles(a.Paths)
	}
	return err
}

func planFillForm(ctx context.Context, c *call, args struct {
	target
	Assignments []assignment
},
) (step, error) {
	var files []localFile
	for i := range args.Assignments {
		if err := args.Assignments[i].prepare(c); err != nil {
			return step{}, fmt.Errorf("assignments[%d]: %w", i, err)
		}
		files = append(files, args.Assignments[i].files...)
	}
	kind := KindAct
	if len(files) > 0 {
		kind = KindUpload
	}
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	f := filling{c: c, top: top}
	action := onSite(kind, top.Origin)
	if args.given() {
		if _, f.form, err = c.form(ctx, args.target); err != nil {
			return step{}, err
		}
		action = onElement(kind, f.form)
	}
	f.origin = action.Origin
	c.findFields = func() {
		for _, a := range args.Assignments { // the text for a field that is not there yet stays masked
			a.isField = true
			if field, err := c.field(ctx, f.form, a.target); err == nil && a.Text != nil {
				c.willType(*a.Text, field.Secret)
			}
		}
	}
	return step{append([]policy.Action{action}, fileReads(files)...), func(ctx context.Context) (report, error) {
		return f.fill(ctx, args.Assignments)
	}}, nil
}

// filling is one call of fill_form.
type filling struct {
	c      *call
	top    *browser.Document
	form   *browser.Element // nil for the whole page
	origin string           // that the guard has judged
}

// fill finds each field only when its turn comes, as one value may make the next field appear.
func (f filling) fill(ctx context.Context, assignments []assignment) (report, error) {
	var outcomes []string
	for i, a := range assignments {
		before := f.c.recorded
		outcome, err := f.assign(ctx, a)
		if err != nil {
			before.stands = true // the fields before it stay filled
			f.c.recorded = before
			outcomes = append(outcomes, fmt.Sprintf("%d. Failed: %s", i+1, sentence(f.c.explain(err))))
			for later := i + 1; later < len(assignments); later++ {
				outcomes = append(outcomes, fmt.Sprintf("%d. Not tried.", later+1))
			}
			return report{page: lines(outcomes...)}, fmt.Errorf("filled %d of %s, and stopped at the first that failed. Nothing was submitted", i, count(len(assignments), "field"))
		}
		outcomes = append(outcomes, fmt.Sprintf("%d. %s", i+1, outcome))
	}
	return report{summary: "Filled " + count(len(assignments), "field") + ". Nothing was submitted.", page: lines(outcomes...)}, nil
}

func (f filling) assign(ctx context.Context, a assignment) (string, error) {
	element, err := f.find(ctx, a)
	if err != nil {
		return "", err
	}
	f.c.recorded.focus = ""
	switch a.Kind {
	case "text":
		return f.c.typeInto(ctx, element, browser.Typing{Text: *a.Text, Clear: a.Clear, Leave: true})
	case "checked":
		f.c.record("await %s.setChecked(%t);", f.c.locatorOf(ctx, element, false).Code, *a.Checked)
		return map[bool]string{true: "Checked ", false: "Unchecked "}[*a.Checked] + element.Label + ".", element.Check(ctx, *a.Checked)
	case "option":
		choice, _ := a.choice(f.c) // prepare has checked it
		return f.c.choose(ctx, element, choice)
	}
	return f.c.upload(ctx, element, a.files)
}

// find resolves a field. One in a frame of another site needs its own permission.
func (f filling) find(ctx context.Context, a assignment) (*browser.Element, error) {
	if err := f.top.Read(ctx, "verify", nil, nil); err != nil {
		return nil, err // the values were meant for the page that was judged
	}
	a.isField = true
	element, err := f.c.field(ctx, f.form, a.target)
	if err != nil || element.Document.Origin == f.origin {
		return element, err
	}
	if a.Kind == "files" {
		return element, f.c.authorize(append([]policy.Action{onElement(KindUpload, element)}, fileReads(a.files)...)...)
	}
	return element, f.c.authorize(onElement(KindAct, element))
}

// field resolves a target within a form, or on the whole page for nil. A ref needs no scope.
func (c *call) field(ctx context.Context, form *browser.Element, t target) (*browser.Element, error) {
	l, err := t.one()
	if err != nil || form == nil || l.Ref != "" {
		return c.resolve(ctx, t)
	}
	query := l.query()
	query.Within, query.Field = form.ID, t.isField
	return c.locate(ctx, l, query, []*browser.Document{form.Document})
}
