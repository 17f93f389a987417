package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

func formTools() []tool {
	assignment := object("", append(
		withTarget(choice("kind", "text", "checked", "option", "files").must(), text("text"), boolean("clear").or(true), boolean("checked")),
		append(optionParams(), list("paths", text("")))...)...)
	return []tool{
		{
			"inspect_form", v2Only, KindRead, "List a form's fields with their refs, rules and values. With no target, the page's only form.",
			withTarget(), planned(planInspectForm),
		},
		{
			"fill_form", v2Only, KindAct, "Fill a form's fields in order, and report each. It never submits.",
			withTarget(list("assignments", assignment).must().about("Each: a kind, the field's target, and text, checked, value/label/index or paths")),
			planned(planFillForm),
		},
		{"validate_form", v2Only, KindRead, "List a form's invalid fields, without submitting.", withTarget(), planned(planValidateForm)},
		{
			"submit_form", v2Only, KindSubmit, "Validate a form, submit it once, and optionally wait as browser_wait_for does. Never repeat an unclear submit.",
			withTarget(targetObject("submitter"), conditionParam("wait"), timeoutParam()), planned(planSubmitForm),
		},
		{"reset_form", v2Only, KindReset, "Reset a form's fields to their defaults.", withTarget(), planned(planResetForm)},
	}
}

// form resolves a target to its form. With no target it takes the page's only form.
func (c *call) form(ctx context.Context, t target) (named, form *browser.Element, err error) {
	if !t.given() {
		t.Selector = "form"
	}
	if named, err = c.resolve(ctx, t); err != nil {
		return nil, nil, err
	}
	form, err = named.Form(ctx)
	return named, form, err
}

// formLines plans a read of a form by a method that returns lines.
func (c *call) formLines(ctx context.Context, t target, method string, summary func(*browser.Element, []line) string) (step, error) {
	_, form, err := c.form(ctx, t)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onElement(KindRead, form)}, func(ctx context.Context) (report, error) {
		var found []line
		if _, err := c.frames(ctx, form.Document); err != nil { // for its closed shadow roots
			return report{}, err
		}
		err := form.Document.Read(ctx, method, form.Args(nil), &found)
		return report{summary: summary(form, found), page: c.renderAll(form.Document, found)}, err
	}}, nil
}

func planInspectForm(ctx context.Context, c *call, args target) (step, error) {
	return c.formLines(ctx, args, "inspectForm", func(form *browser.Element, found []line) string {
		return fmt.Sprintf("%s has %s.", form.Label, count(len(found)-1, "control"))
	})
}

func planValidateForm(ctx context.Context, c *call, args target) (step, error) {
	return c.formLines(ctx, args, "validateForm", func(_ *browser.Element, invalid []line) string {
		if len(invalid) == 0 {
			return "The form is valid."
		}
		return "The form is not valid: " + count(len(invalid), "field") + " to fix."
	})
}

func planResetForm(ctx context.Context, c *call, args target) (step, error) {
	_, form, err := c.form(ctx, args)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onElement(KindReset, form)}, func(ctx context.Context) (report, error) {
		c.recordOn(ctx, form, "evaluate((form) => form.reset())")
		return said("Reset %s.", form.Label), form.Document.Do(ctx, "resetForm", form.Args(nil), nil)
	}}, nil
}

type submitArgs struct {
	target
	Submitter locator
	Wait      *condition
	Timeout   int
}

func planSubmitForm(ctx context.Context, c *call, args submitArgs) (step, error) {
	if args.Wait != nil {
		if err := args.Wait.check(); err != nil {
			return step{}, err
		}
	}
	if !args.given() {
		args.locator = args.Submitter
	}
	named, form, err := c.form(ctx, args.target)
	if err != nil {
		return step{}, err
	}
	var submitter *browser.Element
	if args.Submitter.given() {
		submitter, err = c.field(ctx, form, target{locator: args.Submitter})
	} else {
		submitter, err = named.Submitter(ctx)
	}
	if err != nil {
		return step{}, err
	}
	if submitter.OnSubmit == nil || submitter.Document != form.Document {
		return step{}, browser.Refusal(submitter.Label + " is not in the <form> to submit. Click the page's own button instead.")
	}
	return step{c.withEffect(submitter, *submitter.OnSubmit), func(ctx context.Context) (report, error) {
		return c.submit(ctx, form, submitter, args)
	}}, nil
}

func (c *call) submit(ctx context.Context, form, submitter *browser.Element, args submitArgs) (report, error) {
	const unclear = "Do not submit again: check the page and browser_read_network first"
	document, tab := form.Document, form.Document.Tab
	if submitter.ID == form.ID {
		c.recordOn(ctx, form, "evaluate((form) => form.requestSubmit())")
	} else {
		c.recordOn(ctx, submitter, "click()")
	}
	fired := true // if a dialog cuts the answer off, the page's handler has run
	if err := document.Do(ctx, "submitForm", form.Args(browser.Args{"submitter": submitter.Args(nil)}), &fired); err != nil {
		return report{}, err
	}
	switch {
	case !fired:
		return report{}, errors.New("the browser did not submit the form. See browser_validate_form and browser_read_console for the cause")
	case c.sendWasStopped():
		return report{}, nil // the result says so
	case tab.Dialog() != nil:
		return said("The submit is waiting on a dialog. Do not submit again."), nil
	case args.Wait != nil:
		c.recorded.stands = true
		if err := c.waitAndAssert(ctx, *args.Wait, milliseconds(args.Timeout)); err != nil {
			return report{}, fmt.Errorf("the form was submitted once, but the outcome is unclear. %s.\nThe wait failed: %w", unclear, err)
		}
		return said("Submitted %s once, and the awaited condition holds.", form.Label), nil
	case !document.Live():
		return said("Submitted %s once.", form.Label), nil
	}
	return said("Submitted %s once. No new page loaded and no wait was given, so the outcome is unclear. %s.", form.Label, unclear), nil
}
