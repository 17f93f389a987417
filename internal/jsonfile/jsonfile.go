// Package jsonfile reads and edits JSON files that people also edit by hand.
// It accepts comments, trailing commas and what package textfile decodes, and
// an edit leaves the order, comments and layout of the rest as they were.
//
// A place in a document is a list of object keys and array indexes.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"

	"github.com/tailscale/hujson"

	"github.com/terminal-to-web/ttw/internal/textfile"
)

// Document is a JSON object, with its layout.
type Document struct {
	Root hujson.Value
	text []byte // as parsed
}

// Read parses the file at path. A missing or blank file is an empty object.
func Read(path string) (*Document, error) {
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	doc, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return doc, nil
}

// Parse parses UTF-8 text that holds one object, or only space and comments.
func Parse(text []byte) (*Document, error) {
	// The added line break ends a comment on the last line.
	root, err := hujson.Parse(append(bytes.Clone(text), '\n'))
	if err == nil {
		root.AfterExtra = root.AfterExtra[:len(root.AfterExtra)-1]
	} else if len(bytes.TrimSpace(text)) == 0 {
		return Parse([]byte("{}\n"))
	} else if root, _ = hujson.Parse(append(bytes.Clone(text), "\n{}\n"...)); root.StartOffset != len(text)+1 {
		return nil, fmt.Errorf("not valid JSON: %s", bytes.TrimPrefix([]byte(err.Error()), []byte("hujson: ")))
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("expected a JSON object, in { }")
	}
	return &Document{Root: root, text: text}, nil
}

// Bytes returns the document as UTF-8 text.
func (d *Document) Bytes() []byte { return d.Root.Pack() }

// Line returns the line on which a parsed value starts.
func (d *Document) Line(value *hujson.Value) int {
	return 1 + bytes.Count(d.text[:min(value.StartOffset, len(d.text))], []byte("\n"))
}

// Get decodes the value at a place into out, and reports whether there is one.
func (d *Document) Get(out any, place ...string) (bool, error) {
	value := d.find(place)
	if value == nil {
		return false, nil
	}
	plain := value.Clone()
	plain.BeforeExtra, plain.AfterExtra = nil, nil
	plain.Standardize()
	return true, json.Unmarshal(plain.Pack(), out)
}

func (d *Document) find(place []string) *hujson.Value {
	value := &d.Root
	for _, step := range place {
		i := index(value, step)
		if i < 0 {
			return nil
		}
		switch parent := value.Value.(type) {
		case *hujson.Object:
			value = &parent.Members[i].Value
		case *hujson.Array:
			value = &parent.Elements[i]
		}
	}
	return value
}

// index finds a key or an index in its parent, or returns -1. Of a repeated
// key it finds the last, which is the one that JSON readers use.
func index(parent *hujson.Value, step string) int {
	switch parent := parent.Value.(type) {
	case *hujson.Object:
		for i, v := range slices.Backward(parent.Members) {
			if Key(v) == step {
				return i
			}
		}
	case *hujson.Array:
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(parent.Elements) {
			return i
		}
	}
	return -1
}

// Key returns a member's name.
func Key(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal)
	return name.String()
}
