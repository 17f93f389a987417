package payload

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// maxParts bounds the search for JSON in one message.
const maxParts = 50

var (
	heartbeat = regexp.MustCompile(`(?i)^(ping|pong|heartbeat|keep-?alive)$`)
	// engineFrames names the frames of Engine.IO, under Socket.IO, that hold no data.
	engineFrames = map[string]string{"2": "ping", "3": "pong", "2probe": "ping", "5": "upgrade"}
	letters      = regexp.MustCompile(`\pL{2}`)
)

// Message lists what a WebSocket message holds. Most protocols frame JSON, with a prefix, separators or a binary header.
func Message(data []byte) (values []Value) {
	var frame []byte
	rest := data
	for range maxParts {
		start := bytes.IndexAny(rest, "{[")
		if start < 0 {
			break
		}
		var part json.RawMessage
		if json.NewDecoder(bytes.NewReader(rest[start:])).Decode(&part) != nil {
			frame, rest = append(frame, rest[:start+1]...), rest[start+1:]
			continue
		}
		if len(part) > len("{}") {
			values = append(values, Values("", part)...)
		}
		frame, rest = append(frame, rest[:start]...), rest[start+len(part):]
	}
	if values == nil {
		return []Value{{Text: printable(data)}}
	}
	if frame = append(frame, rest...); letters.Match(frame) {
		words := strings.FieldsFunc(strings.ToValidUTF8(string(frame), " "), func(r rune) bool { return r <= ' ' })
		if bytes.IndexByte(frame, 0) >= 0 { // a binary header has stray characters
			words = slices.DeleteFunc(words, func(word string) bool { return !letters.MatchString(word) })
		}
		values = append(values, Value{"(around the JSON)", strings.Join(words, " ")})
	}
	return values
}

// MessageOperation is [Operation] for a WebSocket message, with the kinds of GraphQL operation that it starts.
func MessageOperation(address string, data []byte) (words, graphQL []string) {
	if name, ok := engineFrames[string(data)]; ok && strings.Contains(address, "EIO=") {
		return []string{"type=" + name}, nil
	}
	if heartbeat.Match(data) {
		return []string{"type=" + strings.ToLower(string(data))}, nil
	}
	var subscribe struct{ Payload json.RawMessage }
	if json.Unmarshal(data, &subscribe) == nil {
		if kinds, fields := parseGraphQL("", subscribe.Payload); kinds != nil {
			return fields, kinds
		}
	}
	values := Message(data)
	words = named(values)
	for _, value := range values { // Socket.IO puts an event's name first in a list, and Phoenix fourth
		if (value.Name == "[0]" || value.Name == "[3]") && letters.MatchString(value.Text) {
			words = append(words, word("event", value.Text))
		}
	}
	return sorted(words), nil
}
