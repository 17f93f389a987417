package facts

import (
	"maps"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

const (
	maxText   = 1 << 20 // bytes of one action's content, or of its arguments
	valueCost = 16      // of an argument, beside its text
)

// limitText cuts what a tool was given to the size that rules see. If a rule
// could have objected to the rest, the action is no longer fully known.
func limitText(c *call) {
	for i := range c.actions {
		a, left := &c.actions[i], room(maxText)
		a.Content = left.text(a.Content)
		if left < 0 && c.layers.Reads("content") {
			markUnknown(a, policy.UnknownContent)
		}
		left = maxText
		if a.Arguments != nil {
			a.Arguments = left.object(a.Arguments)
			if left < 0 {
				markUnknown(a, policy.UnknownContent)
			}
		}
	}
}

// room is the number of bytes that may still be kept. It is negative once something was left out.
type room int

func (r *room) text(text string) string {
	kept := max(0, int(*r))
	*r -= room(len(text))
	if len(text) <= kept {
		return text
	}
	return strings.ToValidUTF8(text[:kept], "")
}

func (r *room) object(object map[string]any) map[string]any {
	kept := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if *r -= room(valueCost + len(name)); *r < 0 {
			break
		}
		kept[name] = r.value(object[name])
	}
	return kept
}

func (r *room) value(value any) any {
	switch value := value.(type) {
	case string:
		return r.text(value)
	case map[string]any:
		return r.object(value)
	case []any:
		kept := []any{}
		for _, item := range value {
			if *r -= valueCost; *r < 0 {
				break
			}
			kept = append(kept, r.value(item))
		}
		return kept
	default:
		return value
	}
}
