// Package payload reads the body and the query of a request, for a person to check and for policy to judge.
package payload

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Value is one thing that a request sends. The name of a value in JSON is its path, as in items[0].price.
type Value struct{ Name, Text string }

var timestamp = regexp.MustCompile(`^\d{13}$`)

// Query lists the parameters of an address, but for a bare timestamp, which only defeats caches.
func Query(address string) []Value {
	address, _, _ = strings.Cut(address, "#")
	_, query, _ := strings.Cut(address, "?")
	return slices.DeleteFunc(formValues(query), func(v Value) bool { return v.Text == "" && timestamp.MatchString(v.Name) })
}

// Values lists all that a body holds, in its own order. A body of no known form is one value with no name.
func Values(contentType string, body []byte) []Value {
	kind, parameters, _ := mime.ParseMediaType(contentType) // a broken type is no type
	switch {
	case len(body) == 0:
		return nil
	case json.Valid(body): // pages often send it under another type, to spare a preflight
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.UseNumber()
		return appendJSON(nil, decoder, "")
	case kind == "application/x-www-form-urlencoded":
		return formValues(string(body))
	case kind == "multipart/form-data":
		if values, err := multipartValues(body, parameters["boundary"]); err == nil {
			return values
		}
	}
	return []Value{{Text: printable(body)}}
}

func printable(data []byte) string {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return fmt.Sprintf("(%d bytes of binary data)", len(data))
	}
	return string(data)
}

// formValues keeps the order, and the pairs with a bad escape, which url.ParseQuery would drop.
func formValues(encoded string) (values []Value) {
	unescape := func(text string) string {
		plain, _ := url.QueryUnescape(text)
		return cmp.Or(plain, text)
	}
	for pair := range strings.SplitSeq(encoded, "&") {
		if name, text, _ := strings.Cut(pair, "="); pair != "" {
			values = append(values, Value{unescape(name), unescape(text)})
		}
	}
	return values
}

func multipartValues(body []byte, boundary string) (values []Value, err error) {
	reader := multipart.NewReader(bytes.NewReader(body), boundary)
	for {
		part, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body that was cut short
			return values, nil
		} else if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		if part.FileName() != "" {
			content = []byte("(file " + part.FileName() + ")")
		}
		values = append(values, Value{part.FormName(), printable(content)})
	}
}

// maxPath keeps the names of deeply nested values from growing with the square of the body.
const maxPath = 200

// appendJSON reads one value of valid JSON. It goes by tokens, to keep the order and a key that comes twice.
func appendJSON(values []Value, decoder *json.Decoder, path string) []Value {
	if len(path) > maxPath {
		path = "…" + strings.ToValidUTF8(path[len(path)-maxPath:], "")
	}
	token, _ := decoder.Token()
	opening, nested := token.(json.Delim)
	switch {
	case token == nil:
		return append(values, Value{path, "null"})
	case !nested:
		return append(values, Value{path, fmt.Sprint(token)})
	case !decoder.More() && path != "":
		values = append(values, Value{Name: path})
	}
	for i := 0; decoder.More(); i++ {
		inner := fmt.Sprintf("%s[%d]", path, i)
		if opening == '{' {
			key, _ := decoder.Token()
			inner = strings.TrimPrefix(fmt.Sprint(path, ".", key), ".")
		}
		values = appendJSON(values, decoder, inner)
	}
	_, _ = decoder.Token() // the closing bracket
	return values
}
