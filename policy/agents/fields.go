package agents

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// fields is a JSON object. It is a map because a struct would match keys in any
// case, and "Command" could then stand in for the "command" that the agent runs.
type fields map[string]any

// text returns the first of the keys that holds a string with something in it.
func (f fields) text(keys ...string) string {
	for _, key := range keys {
		if value, _ := f[key].(string); value != "" {
			return value
		}
	}
	return ""
}

// need is text for a field without which the call cannot be judged.
func (f fields) need(keys ...string) (string, error) {
	if value := f.text(keys...); value != "" {
		return value, nil
	}
	return "", fmt.Errorf("%q is missing, empty or not a string", keys[0])
}

// list returns the items of fields that each hold one value or several.
func (f fields) list(keys ...string) []string {
	var items []any
	for _, key := range keys {
		if several, ok := f[key].([]any); ok {
			items = append(items, several...)
		} else if f[key] != nil {
			items = append(items, f[key])
		}
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
		if number, ok := item.(float64); ok {
			words[i] = strconv.FormatFloat(number, 'f', -1, 64)
		}
	}
	return words
}

// object returns a nested object, which some agents send as a string of JSON.
// It is nil when the field holds neither.
func (f fields) object(key string) fields {
	object, _ := f[key].(map[string]any)
	if text, ok := f[key].(string); ok && json.Unmarshal([]byte(text), &object) != nil {
		return nil
	}
	return object
}

// readEnvelope reads the fields that most agents share. An event other than the
// given ones means that the entry names the wrong agent, which would then ignore our reply.
func readEnvelope(req *policy.Request, payload fields, events ...string) (err error) {
	req.Session = payload.text("session_id", "sessionId", "conversation_id")
	if payload.text("agent_id") != "" { // a main thread may have a type too
		req.Subagent = cmp.Or(payload.text("agent_type"), "?")
	}
	req.Call = payload.text("tool_use_id")
	req.Cwd = cmp.Or(payload.text("cwd"), req.Cwd)
	if event := payload.text("hook_event_name"); event != "" && !slices.Contains(events, event) {
		return fmt.Errorf("its event is %q, not %s: check --agent in the hook entry, or run `ttw-guard install` again",
			event, strings.Join(events, " or "))
	}
	req.Tool, err = payload.need("tool_name", "toolName")
	return err
}
