package browser

import (
	"context"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/input"
)

// maxKeystrokes is how much of a text is typed key by key. What comes before is inserted, as by pasting.
const maxKeystrokes = 200

// Press presses a key, if the element still has the focus.
func (e *Element) Press(ctx context.Context, key Key) error {
	d := e.Document
	if err := d.Read(ctx, "keepFocus", e.Args(Args{"submits": key.Name == "Enter" && e.OnEnter.Act == "submit"}), nil); err != nil {
		return err
	}
	if d.Tab.Synthetic() {
		return d.Do(ctx, "syntheticKey", Args{
			"key": key.Name, "code": key.code, "keyCode": key.keyCode, "text": key.text,
			"altKey": key.Modifiers&Alt != 0, "ctrlKey": key.Modifiers&Control != 0,
			"metaKey": key.Modifiers&Meta != 0, "shiftKey": key.Modifiers&Shift != 0,
		}, nil)
	}
	return d.act(ctx, func() error { return d.Tab.pipeline(ctx, d.session, key.stroke()...) })
}

// Typing is text for a field.
type Typing struct {
	Text  string
	Clear bool // replace what the field holds
	Leave bool // move the focus away afterwards
}

// Typed is how typing went.
type Typed struct {
	Text          string // as it was entered
	DroppedBreaks bool   // the field has one line
	Difference    string // how the field differs from what was typed; may quote the page
}

// focusedField is the page script's account of a field that is ready for text.
type focusedField struct {
	ID                       int
	Point                    point
	Picked, Multiline, Empty bool
	Code, Rich               bool // it is a code editor, or a rich-text one
}

// Type enters text and reads it back. It never presses Enter or Tab, so it neither submits nor leaves the field.
func (e *Element) Type(ctx context.Context, typing Typing) (Typed, error) {
	d := e.Document
	if err := permitted(ctx); err != nil {
		return Typed{}, err
	}
	var field focusedField
	defer d.Tab.beginAction(ctx, d.Origin)() // the field that loses the focus may be saved
	if err := d.Read(ctx, "focusField", e.Args(Args{"clear": typing.Clear}), &field); err != nil {
		return Typed{}, err
	}
	if _, err := d.expose(ctx, field.Point); err != nil {
		return Typed{}, err
	}
	text, dropped := fitText(typing.Text, field.Multiline)
	typed := Typed{Text: text, DroppedBreaks: dropped, Difference: "The value could not be read back."}
	enter := func() error { return d.enterText(ctx, field, text, typing.Clear) }
	err := d.actAndRead(ctx, enter, Args{"id": field.ID, "text": text, "leave": typing.Leave}, &typed.Difference)
	return typed, err
}

// fitText drops what a field cannot hold: control characters, and in a one-line field line breaks.
func fitText(text string, multiline bool) (fitted string, droppedBreaks bool) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && (r != '\n' || !multiline) {
			return -1
		}
		return r
	}, text), !multiline && strings.Contains(text, "\n")
}

func (d *Document) enterText(ctx context.Context, field focusedField, text string, replace bool) error {
	if field.Code && text != "" || field.Rich && strings.Contains(text, "\n") {
		var taken bool
		if err := d.run(ctx, "pasteText", Args{"id": field.ID, "text": text}, &taken); err != nil || taken {
			return err
		}
	}
	switch {
	case field.Picked:
		return d.run(ctx, "setValue", Args{"id": field.ID, "text": text}, nil)
	case text == "" && (!replace || field.Empty):
		return nil
	case d.Tab.Synthetic():
		return d.run(ctx, "syntheticText", Args{"text": text}, nil)
	case text == "":
		key, _ := ParseKey("Backspace", 0)
		return d.Tab.pipeline(ctx, d.session, key.stroke()...)
	}
	for _, batch := range keystrokes([]rune(text)) {
		if err := d.Tab.pipeline(ctx, d.session, batch...); err != nil {
			return err
		}
	}
	return nil
}

// keystrokes turns text into batches of input. An insertion is a batch of its
// own, because the browser does not keep it in order with keys.
func keystrokes(text []rune) [][]message {
	var batches [][]message
	insert := func(part []rune) {
		batches = append(batches, []message{{input.CommandInsertText, input.InsertTextParams{Text: string(part)}}}, nil)
	}
	if extra := len(text) - maxKeystrokes; extra > 0 {
		insert(text[:extra])
		text = text[extra:]
	}
	batches = append(batches, nil)
	for _, character := range text {
		if unicode.IsControl(character) {
			insert([]rune{character})
			continue
		}
		last := len(batches) - 1
		batches[last] = append(batches[last], characterKey(character).stroke()...)
	}
	return batches
}
