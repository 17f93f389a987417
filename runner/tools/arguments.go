package tools

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/terminal-to-web/ttw/policy/secrets"
)

// plainArguments are those that may be shown. Any other may be typed text, under its own name or a mistaken one.
var plainArguments = strings.Fields(`action active alt amount checked clear collapsed color ctrl cursor direction
	downloadId exact filename filenamePattern format idleMs index kind label level limit match max_chars maxElements
	meta method name quality query ref requestId role save selector shift state status tabId tabIds timeout title
	titlePattern tool url urlPattern windowId button clickCount last x y`)

// RedactArguments returns a call's arguments as they may be shown before it runs:
// with no typed text, and with paths cut to their base names.
func (s *Session) RedactArguments(name string, arguments json.RawMessage) json.RawMessage {
	return s.redactArguments(name, arguments, nil)
}

// willType notes where a text goes. One that is known to go to no secret field may be shown.
func (c *call) willType(text string, secret bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.typed[text] = c.typed[text] || secret
	if !secret {
		c.session.edits.noteTyped(text)
	}
}

// shownArguments returns the call's arguments, with the typed text that has turned out to be no secret.
func (c *call) shownArguments() json.RawMessage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session.redactArguments(c.name, c.arguments, c.typed)
}

func (s *Session) redactArguments(name string, arguments json.RawMessage, typed map[string]bool) json.RawMessage {
	value, err := decode(arguments)
	fields, ok := value.(map[string]any)
	if err != nil || !ok {
		return json.RawMessage("{}")
	}
	if strings.HasSuffix(name, "find_element") || strings.HasSuffix(name, "wait_for") { // their text is looked for, not typed
		condition, _ := fields["condition"].(map[string]any)
		typed = map[string]bool{fmt.Sprint(fields["text"]): false, fmt.Sprint(condition["text"]): false}
	}
	s.redactArgument("", fields, typed)
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(fields) // it has just been decoded
	return json.RawMessage(strings.TrimSpace(encoded.String()))
}

func (s *Session) redactArgument(name string, value any, typed map[string]bool) any {
	isPlain := func(text string) bool {
		secret, known := typed[text]
		return known && !secret || slices.Contains(plainArguments, name)
	}
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			value[key] = s.redactArgument(key, field, typed)
		}
		return value
	case []any:
		for i, item := range value {
			value[i] = s.redactArgument(name, item, typed)
		}
		return value
	case string:
		switch {
		case name == "paths":
			return filepath.Base(value)
		case name == "key" && utf8.RuneCountInString(value) > 1, isPlain(value):
			return s.Redact(value)
		}
	case json.Number:
		if isPlain(value.String()) {
			return value
		}
	default:
		return value
	}
	return secrets.Marker
}
