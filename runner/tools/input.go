package tools

import (
	"context"
	"errors"
	"fmt"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/browser"
)

func optionParams() []param {
	return []param{text("value"), text("label"), integer("index"), list("values", text("")), list("labels", text(""))}
}

func inputTools() []tool {
	const typing = "Type text into a field with real keys, and read it back. It never submits."
	modifier := func(name string) param { return choice(name, "true", "false") }
	point := []param{integer("x"), integer("y")}
	return []tool{
		{"click", legacyOnly, KindAct, "Click the element that a CSS selector names.", []param{text("selector").must()}, planned(planClick)},
		{
			"click", v2Only, KindAct, "Click a target. A stale, ambiguous, covered or disabled one is refused.",
			withTarget(integer("clickCount").within(1, 3), choice("button", "left", "right", "middle"), integer("x").about("Within the target"), integer("y")),
			planned(planClick),
		},
		{"type", legacyOnly, KindAct, typing, []param{text("selector").must(), text("text").must(), boolean("clear").or(false)}, planned(planType)},
		{"type", v2Only, KindAct, typing, withTarget(text("text").must(), boolean("clear").or(true)), planned(planType)},
		{
			"press_key", always, KindAct, "Press one key in the focused element, such as Enter, Escape, Tab or ArrowDown.",
			[]param{text("key").must(), modifier("ctrl"), modifier("shift"), modifier("alt"), modifier("meta")}, planned(planPressKey),
		},
		{
			"scroll", always, KindAct, "Scroll the page by pixels, or to the element that a selector names.",
			[]param{choice("direction", "up", "down", "left", "right"), integer("amount").or(500), text("selector")}, planned(planScroll),
		},
		{"hover", v2Only, KindAct, "Move the mouse over a target.", withTarget(), planned(planHover)},
		{
			"drag", v2Only, KindAct, "Drag one target onto another, or by x and y within them.",
			[]param{targetObject("source", point...).must(), targetObject("destination", point...).must()}, planned(planDrag),
		},
		{
			"select_option", v2Only, KindAct, "Choose an option of a <select> by value, label or index (from 0). In a <select multiple> that adds one; values or labels set all.",
			withTarget(optionParams()...), planned(planSelect),
		},
		{
			"upload_file", v2Only, KindUpload, "Give local files to a file input, or to the button that opens one.",
			withTarget(list("paths", text("")).must().about("Absolute, or from the workspace")), planned(planUpload),
		},
	}
}

// acting plans an ordinary action on one element.
func (c *call) acting(ctx context.Context, t target, act func(context.Context, *browser.Element) (report, error)) (step, error) {
	element, err := c.resolve(ctx, t)
	if err != nil {
		return step{}, err
	}
	return step{[]policy.Action{onElement(KindAct, element)}, func(ctx context.Context) (report, error) { return act(ctx, element) }}, nil
}

func planClick(ctx context.Context, c *call, args struct {
	target
	browser.Offset
	ClickCount int
	Button     string
},
) (step, error) {
	element, err := c.resolve(ctx, args.target)
	if err != nil {
		return step{}, err
	}
	effect := element.OnClick
	if args.Button == "right" { // it follows no link, and submits no form
		effect = browser.Effect{Act: string(KindAct)}
	}
	return step{c.withEffect(element, effect), func(ctx context.Context) (report, error) {
		click := browser.Click{Count: args.ClickCount, Button: args.Button, Offset: args.Offset}
		c.recordClick(ctx, element, click)
		return said("Clicked %s.", element.Label), element.ClickWith(ctx, click)
	}}, nil
}

func planHover(ctx context.Context, c *call, args target) (step, error) {
	return c.acting(ctx, args, func(ctx context.Context, element *browser.Element) (report, error) {
		c.recordOn(ctx, element, "hover()")
		return said("The mouse is over %s.", element.Label), element.Hover(ctx)
	})
}

func planType(ctx context.Context, c *call, args struct {
	target
	Text  string
	Clear bool
},
) (step, error) {
	args.isField = true
	element, err := c.resolve(ctx, args.target)
	if err != nil {
		return step{}, err
	}
	c.willType(args.Text, element.Secret)
	return step{[]policy.Action{onElement(KindAct, element)}, func(ctx context.Context) (report, error) {
		summary, err := c.typeInto(ctx, element, browser.Typing{Text: args.Text, Clear: args.Clear})
		return report{summary: summary}, err
	}}, nil
}

func (c *call) typeInto(ctx context.Context, element *browser.Element, typing browser.Typing) (string, error) {
	c.willType(typing.Text, element.Secret)
	if element.Secret {
		c.session.secrets.Remember(typing.Text)
	}
	field := c.locatorOf(ctx, element, true)
	typed, err := element.Type(ctx, typing)
	typing.Text = typed.Text // Playwright would press Enter for a line break
	c.recordTyping(field, element, typing)
	summary := "Typed into " + element.Label + "."
	if typed.DroppedBreaks {
		summary += " Line breaks were dropped, as the field has one line."
	}
	if typed.Difference != "" {
		summary += " " + typed.Difference
	}
	return summary, err
}

func planPressKey(ctx context.Context, c *call, args struct{ Key, Ctrl, Shift, Alt, Meta string }) (step, error) {
	modifiers := 0
	for modifier, held := range map[int]string{browser.Control: args.Ctrl, browser.Shift: args.Shift, browser.Alt: args.Alt, browser.Meta: args.Meta} {
		if held == "true" {
			modifiers |= modifier
		}
	}
	key, err := browser.ParseKey(args.Key, modifiers)
	if err != nil {
		return step{}, err
	}
	element, err := c.focused(ctx)
	if err != nil {
		return step{}, err
	}
	c.willType(args.Key, element.Secret)
	effect := browser.Effect{Act: string(KindAct)}
	switch {
	case key.Name == "Enter":
		effect = element.OnEnter
	case key.Name == " " && Kind(element.OnClick.Act) != KindNavigate: // it presses a button, but follows no link
		effect = element.OnClick
	}
	return step{c.withEffect(element, effect), func(ctx context.Context) (report, error) {
		c.recordKey(ctx, element, key)
		return said("Pressed the key in %s.", element.Label), element.Press(ctx, key)
	}}, nil
}

func (c *call) focused(ctx context.Context) (*browser.Element, error) {
	top, err := c.page(ctx)
	if err != nil {
		return nil, err
	}
	frames, err := c.frames(ctx, top)
	if err != nil {
		return nil, err
	}
	element, err := frames.Focused(ctx)
	if err != nil {
		return nil, err
	}
	return element, c.screenAround(ctx, element.Document)
}

func planScroll(ctx context.Context, c *call, args struct {
	target
	Direction string
	Amount    int
},
) (step, error) {
	if args.given() {
		return c.acting(ctx, args.target, func(ctx context.Context, element *browser.Element) (report, error) {
			c.recordOn(ctx, element, "scrollIntoViewIfNeeded()")
			return said("Scrolled to %s.", element.Label), element.Document.Read(ctx, "scroll", element.Args(browser.Args{"x": 0, "y": 0}), nil)
		})
	}
	top, err := c.page(ctx)
	if err != nil {
		return step{}, err
	}
	way := map[string][2]int{"up": {0, -1}, "down": {0, 1}, "": {0, 1}, "left": {-1, 0}, "right": {1, 0}}[args.Direction]
	return step{[]policy.Action{onSite(KindAct, top.Origin)}, func(ctx context.Context) (report, error) {
		var now struct {
			Moved      bool
			X, Y, MaxY int
		}
		c.recordOnPage("mouse.wheel(%d, %d)", way[0]*args.Amount, way[1]*args.Amount)
		err := top.Read(ctx, "scroll", browser.Args{"x": way[0] * args.Amount, "y": way[1] * args.Amount}, &now)
		if !now.Moved {
			return said("Nothing moved: the page is at its end that way, at x=%d, y=%d.", now.X, now.Y), err
		}
		return said("Scrolled to x=%d, y=%d of %d.", now.X, now.Y, now.MaxY), err
	}}, nil
}

// spot is an element, or a point of it.
type spot struct {
	locator
	browser.Offset
}

func planDrag(ctx context.Context, c *call, args struct{ Source, Destination spot }) (step, error) {
	source, err := c.resolve(ctx, target{locator: args.Source.locator})
	if err != nil {
		return step{}, fmt.Errorf("source: %w", err)
	}
	destination, err := c.resolve(ctx, target{locator: args.Destination.locator})
	if err != nil {
		return step{}, fmt.Errorf("destination: %w", err)
	}
	if source.Document != destination.Document {
		return step{}, errors.New("the source and the destination are in different frames. Drag within one frame")
	}
	// A press and a release on one button are a click on it.
	action := onElement(KindAct, source)
	if kind := Kind(source.OnClick.Act); (kind == KindSubmit || kind == KindReset) && source.OnClick == destination.OnClick {
		action = c.withEffect(source, source.OnClick)[0]
	}
	return step{[]policy.Action{action}, func(ctx context.Context) (report, error) {
		c.recordDrag(ctx, source, args.Source.Offset, destination, args.Destination.Offset)
		err := source.DragTo(ctx, args.Source.Offset, destination, args.Destination.Offset)
		return said("Dragged %s onto %s.", source.Label, destination.Label), err
	}}, nil
}

// option names an option of a <select>, or all that are to be selected.
type option struct {
	Value, Label   *string
	Index          *int
	Values, Labels []string
}

func (o option) choice(c *call) (browser.Args, error) {
	choice := browser.Args{}
	if o.Label != nil && *o.Label != "" {
		choice["label"] = *o.Label
	}
	if o.Index != nil {
		choice["index"] = *o.Index
	}
	if o.Value != nil && (*o.Value != "" || len(choice) == 0) {
		choice["value"] = *o.Value
		c.willType(*o.Value, false)
	}
	// Some models fill in every field, so an empty list clears the selection only if it stands alone.
	if options := o.several(c); len(options) > 0 || len(choice) == 0 && (o.Values != nil || o.Labels != nil) {
		return browser.Args{"options": options}, nil
	}
	if len(choice) == 0 {
		return nil, errors.New("the option is missing. Give its value, label or index")
	}
	return choice, nil
}

// several lists the options that Values and Labels name.
func (o option) several(c *call) []browser.Args {
	options := []browser.Args{}
	for _, value := range o.Values {
		options = append(options, browser.Args{"value": value})
		c.willType(value, false)
	}
	for _, label := range o.Labels {
		options = append(options, browser.Args{"label": label})
		c.willType(label, false)
	}
	return options
}

func (c *call) choose(ctx context.Context, element *browser.Element, choice browser.Args) (string, error) {
	list := c.locatorOf(ctx, element, true)
	label, options, err := element.Choose(ctx, choice)
	c.recordChoice(list, element, options)
	if label == "" {
		return "Chose the option in " + element.Label + ".", err
	}
	return fmt.Sprintf("Chose %q in %s.", label, element.Label), err
}

func planSelect(ctx context.Context, c *call, args struct {
	target
	option
},
) (step, error) {
	choice, err := args.choice(c)
	if err != nil {
		return step{}, err
	}
	args.isField = true
	return c.acting(ctx, args.target, func(ctx context.Context, element *browser.Element) (report, error) {
		summary, err := c.choose(ctx, element, choice)
		return report{summary: summary}, err
	})
}
