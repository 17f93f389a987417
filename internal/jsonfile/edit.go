package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Set puts value at a place, adding the objects that lead to it.
func (d *Document) Set(value any, place ...string) error {
	encoded, err := d.encode(value, len(place))
	if err != nil {
		return err
	}
	if old := d.find(place); old != nil {
		old.Value = encoded.Value
		return nil
	}
	above, key := place[:len(place)-1], place[len(place)-1]
	parent := d.find(above)
	if parent == nil || isNull(parent) {
		return d.Set(map[string]any{key: value}, above...)
	}
	object, ok := parent.Value.(*hujson.Object)
	if !ok {
		return fmt.Errorf("line %d: %s must be an object, in { }", d.Line(parent), strings.Join(above, "."))
	}
	name := hujson.Value{BeforeExtra: d.openLine(&object.AfterExtra, len(place)), Value: hujson.String(key)}
	encoded.BeforeExtra = hujson.Extra(" ")
	if n := len(object.Members); n > 0 && object.Members[n-1].Value.AfterExtra != nil {
		encoded.AfterExtra = hujson.Extra{} // keeps a trailing comma
	}
	object.Members = append(object.Members, hujson.ObjectMember{Name: name, Value: encoded})
	return nil
}

// Append adds value to the array at a place, which it creates if need be.
func (d *Document) Append(value any, place ...string) error {
	parent := d.find(place)
	if parent == nil || isNull(parent) {
		return d.Set([]any{value}, place...)
	}
	array, ok := parent.Value.(*hujson.Array)
	if !ok {
		return fmt.Errorf("line %d: %s must be a list, in [ ]", d.Line(parent), strings.Join(place, "."))
	}
	encoded, err := d.encode(value, len(place)+1)
	if err != nil {
		return err
	}
	encoded.BeforeExtra = d.openLine(&array.AfterExtra, len(place)+1)
	if n := len(array.Elements); n > 0 && array.Elements[n-1].AfterExtra != nil {
		encoded.AfterExtra = hujson.Extra{}
	}
	array.Elements = append(array.Elements, encoded)
	return nil
}

// Remove takes out the value at a place, if there is one. Comments before it stay.
func (d *Document) Remove(place ...string) {
	if d.find(place) == nil {
		return
	}
	parent := d.find(place[:len(place)-1])
	i := index(parent, place[len(place)-1])
	switch parent := parent.Value.(type) {
	case *hujson.Object:
		next := &parent.AfterExtra
		if i+1 < len(parent.Members) {
			next = &parent.Members[i+1].Name.BeforeExtra
		}
		keepComments(parent.Members[i].Name.BeforeExtra, next, len(parent.Members))
		parent.Members = slices.Delete(parent.Members, i, i+1)
	case *hujson.Array:
		next := &parent.AfterExtra
		if i+1 < len(parent.Elements) {
			next = &parent.Elements[i+1].BeforeExtra
		}
		keepComments(parent.Elements[i].BeforeExtra, next, len(parent.Elements))
		parent.Elements = slices.Delete(parent.Elements, i, i+1)
	}
}

// keepComments moves the comments before a removed item, one of count, to the space after it.
func keepComments(before hujson.Extra, next *hujson.Extra, count int) {
	comments := bytes.TrimRight(before, " \t\r\n")
	switch {
	case len(comments) > 0 && bytes.HasPrefix(bytes.TrimLeft(*next, "\r"), []byte("\n")):
		*next = slices.Concat(comments, *next)
	case len(comments) > 0:
		*next = slices.Concat(before, *next)
	case count == 1 && len(bytes.TrimSpace(*next)) == 0:
		*next = nil
	}
}

// openLine returns the space before a new last item. A comment that ended the
// parent's last line stays on that line.
func (d *Document) openLine(closing *hujson.Extra, depth int) hujson.Extra {
	newline, indent := d.layout()
	before := string(bytes.TrimRight(*closing, " \t\r\n")) + newline + strings.Repeat(indent, depth)
	*closing = hujson.Extra(newline + strings.Repeat(indent, depth-1))
	return hujson.Extra(before)
}

func (d *Document) encode(value any, depth int) (hujson.Value, error) {
	newline, indent := d.layout()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(strings.Repeat(indent, depth), indent)
	if err := encoder.Encode(value); err != nil {
		return hujson.Value{}, err
	}
	return hujson.Parse(bytes.ReplaceAll(bytes.TrimSpace(text.Bytes()), []byte("\n"), []byte(newline)))
}

var firstIndent = regexp.MustCompile(`\n([ \t]+)"`)

// layout returns the line break and the indent that the document uses.
func (d *Document) layout() (newline, indent string) {
	newline, indent = "\n", "  "
	if bytes.Contains(d.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	if match := firstIndent.FindSubmatch(d.text); match != nil {
		indent = string(match[1])
	}
	return newline, indent
}

func isNull(value *hujson.Value) bool { return value.Value.Kind() == 'n' }
