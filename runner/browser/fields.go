package browser

import (
	"context"
	"encoding/json"
)

// Choose selects the option of a <select> that fits a value, label or index, or a list of
// such "options". It returns what the field then shows, or "" for a secret field, and the unmasked label of each option.
func (e *Element) Choose(ctx context.Context, choice Args) (shown string, labels []string, err error) {
	d := e.Document
	var found struct {
		Point   point
		Indexes []int
		Labels  []string
	}
	if err := d.Read(ctx, "chooseOption", e.Args(choice), &found); err != nil {
		return "", nil, err
	}
	if _, err := d.expose(ctx, found.Point); err != nil {
		return "", nil, err
	}
	set := struct {
		Kept  bool
		Label string
	}{Kept: true}
	if err := d.Do(ctx, "setOption", e.Args(Args{"indexes": found.Indexes}), &set); err != nil {
		return "", nil, err
	}
	if !set.Kept {
		return "", nil, Refusal("The page changed the choice back. Take a snapshot to see what it offers.")
	}
	return set.Label, found.Labels, nil
}

// Check turns a checkbox, radio button or switch on or off, by a click if one is needed.
func (e *Element) Check(ctx context.Context, on bool) error {
	var box struct{ Checked, Radio bool }
	if err := e.Document.Read(ctx, "checkable", e.Args(nil), &box); err != nil || box.Checked == on {
		return err
	}
	if box.Radio && !on {
		return Refusal("A radio button cannot be turned off. Check another of its group.")
	}
	if e.OnClick.Act != "act" {
		return Refusal("A click on " + e.Label + " would " + e.OnClick.Act + ". Use browser_click if that is meant.")
	}
	if err := e.Click(ctx); err != nil {
		return err
	}
	if err := e.Document.run(ctx, "checkable", e.Args(nil), &box); err == nil && box.Checked != on {
		return Refusal("The click did not change " + e.Label + ". Take a snapshot to see why.")
	}
	return nil
}

// File is a file for a page. The page gets its bytes, never its path, so that
// uploading needs no "Allow access to file URLs" and works on another machine.
type File struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Data []byte `json:"data"`
}

// Upload gives files to a file input, or to the one whose chooser a click on the element opens.
func (e *Element) Upload(ctx context.Context, files []File) error {
	d := e.Document
	given := true // if a dialog cuts the answer off, the page has seen the files
	if err := d.Do(ctx, "setFiles", e.Args(Args{"files": files}), &given); err != nil || given {
		return err
	}
	notAnInput := Refusal(e.Label + " is not a file input, and opens no file chooser. Target the input; it may be hidden.")
	if e.OnClick.Act != "act" || d.Tab.Synthetic() {
		return notAnInput
	}
	if err := e.Click(ctx); err != nil {
		return err
	}
	input, err := d.chosenInput(ctx)
	if err != nil {
		return err
	}
	if input == nil {
		return "It was clicked, but " + notAnInput
	}
	return d.Do(ctx, "setFiles", input.Args(Args{"files": files}), nil)
}

// chosenInput returns the input whose chooser the last click asked for, or nil.
func (d *Document) chosenInput(ctx context.Context) (*Element, error) {
	t := d.Tab
	t.mu.Lock()
	chooser := t.chooser
	t.changes.chooser = false
	t.mu.Unlock()
	if chooser == nil || string(chooser.FrameID) != d.frame {
		return nil, nil
	}
	node, err := d.objectOf(ctx, chooser.BackendNodeID)
	if err != nil {
		return nil, err
	}
	id, err := d.invoke(ctx, "idForNode", node)
	if err != nil {
		return nil, err
	}
	input := &Element{Document: d}
	return input, json.Unmarshal(id, &input.ID)
}
