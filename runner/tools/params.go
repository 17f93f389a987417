package tools

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/terminal-to-web/ttw/internal/nearest"
)

// maxArguments is the most that a call's arguments may weigh, in bytes.
const maxArguments = 1 << 20

// param is one argument. The same value gives its schema and checks what a model sends.
type param struct {
	name, kind  string // kind is a JSON Schema type
	description string
	required    bool
	choices     []string
	fallback    any
	least, most int // of an integer; one above most is lowered to it
	fields      []param
	anyFields   bool // of an object that another declaration checks
	item        *param
}

func text(name string) param    { return param{name: name, kind: "string"} }
func boolean(name string) param { return param{name: name, kind: "boolean"} }
func integer(name string) param { return param{name: name, kind: "integer", most: math.MaxInt32} }

func choice(name string, choices ...string) param {
	return param{name: name, kind: "string", choices: choices}
}

func object(name string, fields ...param) param {
	return param{name: name, kind: "object", fields: fields}
}

func list(name string, item param) param { return param{name: name, kind: "array", item: &item} }

func (p param) must() param                    { p.required = true; return p }
func (p param) ofAnyFields() param             { p.anyFields = true; return p }
func (p param) about(description string) param { p.description = description; return p }
func (p param) or(fallback any) param          { p.fallback = fallback; return p }
func (p param) within(least, most int) param   { p.least, p.most = least, most; return p }

func (p param) schema() map[string]any {
	schema := map[string]any{"type": p.kind}
	if p.description != "" {
		schema["description"] = p.description
	}
	if p.choices != nil {
		schema["enum"] = p.choices
	}
	if p.fallback != nil {
		schema["default"] = p.fallback
	}
	if p.kind == "integer" && p.most < math.MaxInt32 {
		schema["maximum"] = p.most
	}
	if p.item != nil {
		schema["items"] = p.item.schema()
	}
	if p.kind == "object" && !p.anyFields {
		properties := map[string]any{}
		var required []string
		for _, field := range p.fields {
			properties[field.name] = field.schema()
			if field.required {
				required = append(required, field.name)
			}
		}
		schema["properties"] = properties
		if required != nil {
			schema["required"] = required
		}
	}
	return schema
}

// validate checks a call's arguments, and returns them with the declared types and defaults.
func validate(params []param, raw json.RawMessage) (json.RawMessage, error) {
	value, err := decode(raw)
	if err != nil {
		return nil, err
	}
	if value, err = object("", params...).check("", value); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

// decode keeps numbers as they were written: a card number may be sent as one.
func decode(raw []byte) (value any, err error) {
	if len(raw) > maxArguments {
		return nil, fmt.Errorf("the arguments are larger than %d bytes. Send less at a time", maxArguments)
	}
	if len(bytes.TrimSpace(raw)) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.UseNumber()
		if !json.Valid(raw) || decoder.Decode(&value) != nil {
			return nil, errors.New("the arguments are not valid JSON. Send one JSON object")
		}
	}
	if value == nil {
		return map[string]any{}, nil
	}
	return value, nil
}

// check takes what models really send: "true", "5", a number for a string, one
// item for a list, an object as JSON text. Its errors never quote free text.
func (p param) check(path string, value any) (any, error) {
	if p.kind == "object" || p.kind == "array" {
		if encoded, ok := value.(string); ok && strings.IndexAny(strings.TrimSpace(encoded), "{[") == 0 {
			if decoded, err := decode([]byte(encoded)); err == nil {
				value = decoded
			}
		}
		if p.kind == "array" {
			return p.checkList(path, value)
		}
		return p.checkObject(path, value)
	}
	switch value.(type) {
	case string, bool, json.Number:
		return p.checkScalar(path, fmt.Sprint(value))
	}
	return nil, p.mistyped(path)
}

func (p param) checkScalar(path, written string) (any, error) {
	word := strings.ToLower(strings.TrimSpace(written))
	switch {
	case p.kind == "boolean":
		value, err := strconv.ParseBool(word)
		if err != nil {
			return nil, p.mistyped(path)
		}
		return value, nil
	case p.kind == "integer":
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(value) {
			return nil, p.mistyped(path)
		}
		if value < float64(p.least) {
			return nil, fmt.Errorf("argument %q must be at least %d", path, p.least)
		}
		return int(min(math.Round(value), float64(p.most))), nil
	case p.choices == nil:
		return written, nil
	}
	if i := slices.IndexFunc(p.choices, func(c string) bool { return c == word || c == synonyms[word] }); i >= 0 {
		return p.choices[i], nil
	}
	return nil, fmt.Errorf("argument %q must be one of %s", path, strings.Join(p.choices, ", "))
}

var synonyms = map[string]string{"warning": "warn", "jpg": "jpeg", "gray": "grey", "networkidle": "network_idle", "css": "selector"}

func (p param) checkList(path string, value any) (any, error) {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	if p.required && len(items) == 0 {
		return nil, fmt.Errorf("argument %q is empty. Give at least one item", path)
	}
	checked := make([]any, len(items))
	for i, item := range items {
		var err error
		if checked[i], err = p.item.check(fmt.Sprintf("%s[%d]", path, i), item); err != nil {
			return nil, err
		}
	}
	return checked, nil
}

func (p param) checkObject(path string, value any) (any, error) {
	given, ok := value.(map[string]any)
	if !ok {
		return nil, p.mistyped(path)
	}
	if p.anyFields {
		return given, nil
	}
	if err := p.checkNames(given); err != nil {
		return nil, err
	}
	checked := map[string]any{}
	for _, field := range p.fields {
		fieldPath := strings.TrimPrefix(path+"."+field.name, ".")
		value := given[field.name]
		if value == "" && !field.required && (field.kind != "string" || field.choices != nil) {
			value = nil // some models fill in every field
		}
		var err error
		switch {
		case value != nil:
			if checked[field.name], err = field.check(fieldPath, value); err != nil {
				return nil, err
			}
		case field.required:
			return nil, fmt.Errorf("argument %q is missing. Add it, as %s", fieldPath, field.shape())
		case field.fallback != nil:
			checked[field.name] = field.fallback
		}
	}
	return checked, nil
}

// checkNames refuses an unknown argument: passing over a tabId, say, would act in the wrong place.
func (p param) checkNames(given map[string]any) error {
	var names []string
	for _, field := range p.fields {
		names = append(names, field.name)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch {
		case slices.Contains(names, name) || given[name] == nil:
		case names == nil:
			return fmt.Errorf("unknown argument %q: this tool takes none", name)
		default:
			return nearest.Unknown("argument", name, names)
		}
	}
	return nil
}

func (p param) mistyped(path string) error {
	if path == "" {
		return errors.New("the arguments must be a JSON object")
	}
	return fmt.Errorf("argument %q must be %s", path, p.shape())
}

func (p param) shape() string {
	if p.choices != nil {
		return "one of " + strings.Join(p.choices, ", ")
	}
	return map[string]string{
		"string": "a string", "boolean": "true or false", "integer": "a number", "object": "an object", "array": "a list",
	}[p.kind]
}
