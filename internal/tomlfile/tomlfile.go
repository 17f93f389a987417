// Package tomlfile edits a user's TOML file, and keeps its comments and order.
package tomlfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/terminal-to-web/ttw/internal/textfile"
)

const maxTOML = 1 << 20

type object = map[string]any

// File is a TOML file cut at its table headers. The library reads it, but
// would not write comments and order back, so edits are to whole tables' text.
type File struct {
	tables  []table // the first, with no name, is what comes before any header
	newline string
}

type table struct {
	name   []string
	header string // its line
	body   string
}

// Read also decodes the file into out. A missing file is empty.
func Read(path string, out any) (*File, error) {
	text, err := textfile.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(text) > maxTOML {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", path, maxTOML>>20)
	}
	if err := toml.Unmarshal(text, out); err != nil {
		if problem, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := problem.Position()
			err = fmt.Errorf("line %d: %w", line, err)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &File{tables: []table{{}}, newline: "\n"}
	if strings.Contains(string(text), "\r\n") {
		f.newline = "\r\n"
	}
	for line := range strings.Lines(string(text)) {
		last := &f.tables[len(f.tables)-1]
		// A line inside a long string or an array may look like a header, but there the text so far is not whole.
		if strings.HasPrefix(strings.TrimSpace(line), "[") && validTOML(last.body) == nil {
			f.tables = append(f.tables, table{name: tableName(line), header: line})
		} else {
			last.body += line
		}
	}
	return f, nil
}

func validTOML(text string) error { return toml.Unmarshal([]byte(text), &object{}) }

func tableName(header string) (name []string) {
	var level object
	_ = toml.Unmarshal([]byte(header), &level)
	for len(level) == 1 {
		for key, value := range level {
			name = append(name, key)
			level, _ = value.(object)
		}
	}
	return name
}

// Edit returns a file's text before and after a change. It writes nothing.
func Edit(path string, change func(*File)) (before, after []byte, err error) {
	f, err := Read(path, &object{})
	if err != nil {
		return nil, nil, err
	}
	before = []byte(f.text())
	change(f)
	if err := validTOML(f.text()); err != nil {
		return nil, nil, fmt.Errorf("%s: an inline table or dotted key is in the way (%w): write it under a [header]", path, err)
	}
	return before, []byte(f.text()), nil
}

func (f *File) text() string {
	var text strings.Builder
	for _, t := range f.tables {
		text.WriteString(t.header + t.body)
	}
	return text.String()
}

// Set gives a key of a table a value, and adds the table at the end if need be.
func (f *File) Set(name []string, key string, value any) {
	line := key + " = " + Inline(value) + f.newline
	at := slices.IndexFunc(f.tables, func(t table) bool { return slices.Equal(t.name, name) })
	if at < 0 {
		if text := f.text(); text != "" {
			f.tables[len(f.tables)-1].body += strings.Repeat(f.newline, 2-strings.Count(text[len(text)-1:], "\n"))
		}
		f.tables = append(f.tables, table{name, f.header(name), line})
		return
	}
	t := &f.tables[at]
	var kept, statement string
	for piece := range strings.Lines(t.body) {
		var keys object
		statement += piece
		if toml.Unmarshal([]byte(statement), &keys) != nil {
			continue // the value goes on
		}
		if _, found := keys[key]; found {
			statement, line = line, ""
		}
		kept, statement = kept+statement, ""
	}
	if line != "" {
		kept = line + kept
	}
	t.header, t.body = strings.TrimRight(t.header, "\r\n")+f.newline, kept
}

// Remove takes out a table and those below it. Comments at a table's end are about what follows, and stay.
func (f *File) Remove(name []string) {
	for at := len(f.tables) - 1; at > 0; at-- {
		t := f.tables[at]
		if len(t.name) < len(name) || !slices.Equal(t.name[:len(name)], name) {
			continue
		}
		var tail string
		for line := range strings.Lines(t.body) {
			tail += line
			if strings.TrimSpace(line) != "" && !strings.HasPrefix(strings.TrimSpace(line), "#") {
				tail = ""
			}
		}
		before := &f.tables[at-1]
		if strings.HasSuffix("\n"+before.body, "\n"+f.newline) {
			before.body = strings.TrimSuffix(before.body, f.newline) // the blank line that Set added
		}
		before.body += tail
		f.tables = slices.Delete(f.tables, at, at+1)
	}
}

func (f *File) header(name []string) string {
	keys := slices.Clone(name)
	for i, key := range keys {
		if strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") != "" {
			keys[i] = Inline(key)
		}
	}
	return "[" + strings.Join(keys, ".") + "]" + f.newline
}

// Rename gives each table directly below a parent the key that to returns for it.
func (f *File) Rename(parent []string, to func(key string) string) {
	for i, t := range f.tables {
		last := len(parent)
		if len(t.name) == last+1 && slices.Equal(t.name[:last], parent) && to(t.name[last]) != t.name[last] {
			t.name[last] = to(t.name[last])
			f.tables[i].header = f.header(t.name)
		}
	}
}

// Inline writes a value on one line. Its strings and numbers are those of JSON.
func Inline(value any) string {
	var items []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			items = append(items, Inline(item))
		}
		return "[" + strings.Join(items, ",") + "]"
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, Inline(key)+"="+Inline(value[key]))
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings, numbers and lists of them always encode
	return strings.TrimSpace(text.String())
}
