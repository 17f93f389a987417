package registries

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
)

// entry is one setting, with its place in the file's text.
type entry struct {
	group      string // its section, the keys around it, or the id of the element around it
	key, value string // a comment has neither
	inner      span   // the value, inside any quotes
	outer      span   // all that goes if the setting is dropped
	structured bool   // the value is a table, a list or a block, and has no quotes of its own
}

type span struct{ start, end int }

var (
	section = regexp.MustCompile(`^\s*\[+([^=]*?)\]+\s*(?:[#;].*)?$`)
	// setting matches `key = value`, `key: value` and `key value`. Only an address or one of npm's keys has a colon in it.
	setting = regexp.MustCompile(`^\s*(?:- )?(?:("[^"]*"|'[^']*'|[\w.\[\]-]+)(?:\s*[=:]\s*|\s+)|([@/][^=\s]+?)(?:\s*=\s*|:\s+|:$))(.*)$`)
	// addressAsKey is in YAML; any other line that starts with an address goes on with a list.
	addressAsKey  = regexp.MustCompile(`^\s*(\w+://\S+)():()$`)
	startsAddress = regexp.MustCompile(`^(?:- )?[\w+]+://`)
	quoted        = regexp.MustCompile(`^(?:"((?:[^"\\]|\\.)*)"|'([^']*)')\s*(?:[#;].*)?$`)
	comment       = regexp.MustCompile(`\s+[#;].*$`)
)

// lines reads INI, TOML, YAML and Java's properties, as far as their lines are alike.
type lines struct {
	entries []entry
	table   string
	parents []parent // the YAML keys around the next line
	last    entry    // the latest setting
	indent  int      // its line's
	closer  string   // what will end its value, if that goes on
}

type parent struct {
	indent int
	key    string
}

func lineEntries(text string) []entry {
	var l lines
	offset := 0
	for whole := range strings.Lines(text) {
		l.read(strings.TrimRight(whole, " \t\r\n"), span{offset, offset + len(whole)})
		offset += len(whole)
	}
	return l.entries
}

func (l *lines) read(line string, outer span) {
	trimmed := strings.TrimLeft(line, " \t")
	indent, end := len(line)-len(trimmed), outer.start+len(line)
	if l.closer != "" || l.last.structured && indent > l.indent {
		open := &l.entries[len(l.entries)-1]
		open.value, open.inner.end, open.outer.end = open.value+"\n"+line, end, outer.end
		if l.closer == `\` && !strings.HasSuffix(line, l.closer) || l.closer != `\` && strings.Contains(line, l.closer) {
			l.closer = ""
		}
		return
	}
	if trimmed == "" {
		return
	}
	l.last.structured = false
	match := addressAsKey.FindStringSubmatchIndex(line)
	if match == nil && !startsAddress.MatchString(trimmed) {
		match = setting.FindStringSubmatchIndex(line)
	}
	switch table := section.FindStringSubmatch(line); {
	case table != nil:
		l.table, l.parents, l.last = strings.ReplaceAll(table[1], `"`, ""), nil, entry{}
	case match != nil:
		key := line[max(match[2], 0):max(match[3], 0)] + line[max(match[4], 0):max(match[5], 0)]
		l.add(strings.Trim(key, `"'`), indent, outer)
		l.setValue(line[match[6]:], outer.start+match[6])
	case trimmed == "]" || trimmed == "}":
	case indent > l.indent && l.last.key != "" && !strings.ContainsAny(trimmed[:1], "#;!"): // one more value for the last key
		l.entries = append(l.entries, entry{group: l.last.group, key: l.last.key, value: trimmed, inner: span{outer.start + indent, end}, outer: outer})
	default: // a comment, or as good as one
		l.entries = append(l.entries, entry{outer: outer})
	}
}

func (l *lines) add(key string, indent int, outer span) {
	for len(l.parents) > 0 && l.parents[len(l.parents)-1].indent >= indent {
		l.parents = l.parents[:len(l.parents)-1]
	}
	l.last, l.indent = entry{group: l.table, key: key, outer: outer}, indent
	for _, around := range l.parents {
		l.last.group += " " + around.key
	}
}

// setValue completes the latest setting with the rest of its line, which starts at an offset.
func (l *lines) setValue(rest string, at int) {
	e, end := &l.last, at+len(rest)
	e.value, e.inner = rest, span{at, end}
	after := end // where a comment may start
	switch match := quoted.FindStringSubmatch(rest); {
	case strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`):
		e.structured = true
		if !strings.Contains(rest[3:], rest[:3]) {
			l.closer = rest[:3]
		}
	case match != nil:
		e.value = match[1] + match[2]
		e.inner = span{at + 1, at + 1 + len(e.value)}
		after = e.inner.end + 1
	case strings.HasSuffix(rest, `\`):
		l.closer = `\`
	case rest == "":
		l.parents = append(l.parents, parent{l.indent, e.key})
	case strings.ContainsAny(rest[:1], "[{|>"):
		e.structured = true
	default:
		e.value = comment.ReplaceAllString(rest, "")
		e.inner.end = at + len(e.value)
		after = e.inner.end
	}
	if after < end {
		l.entries = append(l.entries, entry{outer: span{after, end}})
	}
	l.entries = append(l.entries, *e)
}

// xmlEntries reads each element as a setting. One that has elements in it has no value.
func xmlEntries(text string) (entries []entry, err error) {
	type element struct {
		entry
		first int // of the entries in it
		id    string
	}
	var open []element
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return entries, nil
		} else if err != nil {
			return nil, err
		}
		end := int(decoder.InputOffset())
		switch token := token.(type) {
		case xml.Comment:
			entries = append(entries, entry{outer: span{start, end}})
		case xml.StartElement:
			open = append(open, element{entry: entry{key: token.Name.Local, inner: span{start: end}, outer: span{start: start}}, first: len(entries)})
		case xml.CharData:
			if len(open) > 0 {
				open[len(open)-1].value += string(token)
			}
		case xml.EndElement:
			closed := open[len(open)-1]
			open = open[:len(open)-1]
			closed.value, closed.inner.end, closed.outer.end = strings.TrimSpace(closed.value), start, end
			if closed.key == "id" && len(open) > 0 {
				open[len(open)-1].id = closed.value
			}
			for i := closed.first; i < len(entries); i++ {
				entries[i].group = cmp.Or(entries[i].group, closed.id)
			}
			entries = append(entries, closed.entry)
		}
	}
}
