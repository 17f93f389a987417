package browser

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/runtime"
)

// A page's values as text, from what an event tells of them.

func exceptionText(details *runtime.ExceptionDetails) string {
	if details.Exception == nil {
		return details.Text
	}
	thrown := formatValue(details.Exception)
	if first, _, _ := strings.Cut(thrown, "\n"); strings.HasSuffix(details.Text, first) {
		return strings.TrimSuffix(details.Text, first) + thrown // a replayed exception has it in both
	}
	return details.Text + " " + thrown
}

var placeholder = regexp.MustCompile(`%[sdifoOc]`)

// formatArguments joins the arguments of a console call as the console would.
func formatArguments(args []*runtime.RemoteObject, format func(*runtime.RemoteObject) string) string {
	if len(args) == 0 {
		return ""
	}
	rest := args[1:]
	parts := []string{placeholder.ReplaceAllStringFunc(format(args[0]), func(verb string) string {
		if len(rest) == 0 || args[0].Type != "string" {
			return verb
		}
		value := rest[0]
		rest = rest[1:]
		if verb == "%c" {
			return "" // a style
		}
		return format(value)
	})}
	for _, value := range rest {
		parts = append(parts, format(value))
	}
	return strings.Join(parts, " ")
}

func formatValue(value *runtime.RemoteObject) string {
	var text string
	switch {
	case value.Type == "string" && json.Unmarshal(value.Value, &text) == nil:
		return text
	case value.Preview != nil && (value.Subtype == "" || value.Subtype == "array"):
		return formatPreview(value.Preview)
	}
	return cmp.Or(value.Description, string(value.Value), string(value.Type))
}

// formatPreview writes an object like JSON, in which secrets are known by their keys.
func formatPreview(preview *runtime.ObjectPreview) string {
	var parts []string
	for _, property := range preview.Properties {
		part := property.Value
		if property.Type == "string" {
			part = strconv.Quote(part)
		}
		if preview.Subtype != "array" {
			part = strconv.Quote(property.Name) + ": " + part
		}
		parts = append(parts, part)
	}
	if preview.Overflow {
		parts = append(parts, "…")
	}
	if preview.Subtype == "array" {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
