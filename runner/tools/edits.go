package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/runner/internal/payload"
)

const (
	// A body with no more values and bytes than this is shown whole.
	smallValues, smallBytes = 12, 1000
	// Of a larger one, so many values are in sight, each cut to so many bytes.
	maxLeading, maxLeadingBytes = 12, 300
	maxTyped, maxBodies         = 50, 20
)

// edits knows what an agent has put into a page, so that a card for a large body can lead with it.
type edits struct {
	mu     sync.Mutex
	typed  []string             // into fields that are not secret
	bodies map[string]shownBody // the last of each operation
}

type shownBody struct{ values, arranged []Value }

func (e *edits) noteTyped(text string) {
	if text = strings.TrimSpace(text); len(text) < 2 {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.typed = append(e.typed[max(0, len(e.typed)+1-maxTyped):], text)
}

// lead puts first the values that hold typed text, and then those that differ from the last such
// request, or else from what the page has loaded. It folds the rest.
func (e *edits) lead(key string, values []Value, loaded func() []Value) []Value {
	size := 0
	for _, value := range values {
		size += len(value.Name) + len(value.Text)
	}
	if len(values) <= smallValues && size <= smallBytes {
		return values
	}
	var before []Value
	if loaded != nil {
		before = loaded()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	last := e.bodies[key]
	if slices.Equal(last.values, values) { // an answer that comes late is for the same card
		return last.arranged
	}
	if e.bodies == nil || len(e.bodies) > maxBodies {
		e.bodies = map[string]shownBody{}
	}
	if last.values != nil {
		before = last.values
	}
	e.bodies[key] = shownBody{values, e.arrange(values, before)}
	return e.bodies[key].arranged
}

func (e *edits) arrange(values, before []Value) []Value {
	// A value that is only in another place has moved up or down a list, most likely.
	anywhere := func(value Value) Value {
		return Value{Name: payload.LastName(value.Name), Text: value.Text, Folded: true}
	}
	known := map[Value]bool{}
	for _, value := range before {
		known[value], known[anywhere(value)] = true, true
	}
	var typed, fresh, moved, rest []Value
	for _, value := range values {
		switch {
		case known[value]:
			rest = append(rest, value)
		case e.typedIn(value.Text) >= 0:
			typed = append(typed, value)
		case before == nil:
			rest = append(rest, value)
		case known[anywhere(value)]:
			moved = append(moved, value)
		default:
			fresh = append(fresh, value)
		}
	}
	leading := min(cmp.Or(len(typed)+len(fresh), len(moved), min(len(values), maxLeading/2)), maxLeading)
	all := slices.Concat(typed, fresh, moved, rest)
	var shown, folded []Value
	for i, value := range all {
		if i < leading {
			shown = append(shown, Value{Name: value.Name, Text: excerpt(value.Text, max(0, e.typedIn(value.Text)))})
		}
		value.Folded = true
		if i >= leading || len(value.Text) > maxLeadingBytes {
			folded = append(folded, value)
		}
	}
	return append(shown, folded...)
}

// typedIn returns where the latest typed text that a value holds begins, or -1. A short text must be all of the value.
func (e *edits) typedIn(text string) int {
	const short = 4
	for _, typed := range slices.Backward(e.typed) {
		if at := strings.Index(text, typed); at >= 0 && (len(typed) >= short || text == typed) {
			return at
		}
	}
	return -1
}

// excerpt cuts a long text to the part that begins a little before a place.
func excerpt(text string, at int) string {
	if len(text) <= maxLeadingBytes {
		return text
	}
	start := max(0, at-maxLeadingBytes/5)
	end := min(len(text), start+maxLeadingBytes)
	part := strings.ToValidUTF8(text[start:end], "")
	if start > 0 {
		part = "…" + part
	}
	if end < len(text) {
		part += "…"
	}
	return fmt.Sprintf("%s (of %d bytes)", part, len(text))
}
