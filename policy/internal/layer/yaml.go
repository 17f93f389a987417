package layer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/policy"
)

const (
	maxSettingsSize = 1 << 20
	maxItems        = 50_000 // aliases can make a short file long
)

var (
	settingKeys = []string{"enforce", "preset", "max_preset", "allow", "ask", "deny", "read_paths", "write_paths", "secret_paths", "sockets", "devices", "workspaces", "sites", "requests", "protected", "private", "rules"}
	grades      = []string{string(Off), string(Audit), "allow", "defer", "ask", "deny"}

	yamlError     = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	trailingComma = regexp.MustCompile(`(?m)(["'\]}]),([ \t]*(?:#.*)?\r?)$`)
)

// lineError is a problem in a policy.yaml.
type lineError struct {
	line int
	error
}

// parser reads a policy.yaml by its nodes, so that each problem has a line and
// no key is passed over. It keeps the first problem. A key that is given twice
// adds to the first, so that a line which ttw printed can be appended as it is.
type parser struct {
	Settings
	ruleLines  map[string]int // by rule id
	entryLines map[string]int // by command
	lines      []string
	items      int
	err        error
}

// parseSettings reads UTF-8 text.
func parseSettings(text []byte) (parser, error) {
	if len(text) > maxSettingsSize {
		return parser{}, lineError{1, fmt.Errorf("the file is larger than %d MiB", maxSettingsSize>>20)}
	}
	documents, err := decodeAll(text)
	if err != nil {
		var again error
		if documents, again = decodeAll(trailingComma.ReplaceAll(text, []byte("$1$2"))); again != nil {
			return parser{}, syntaxError(err)
		}
	}
	p := parser{Settings: Settings{Rules: map[string]policy.Verdict{}}, lines: strings.Split(string(text), "\n")}
	p.ruleLines, p.entryLines = map[string]int{}, map[string]int{}
	for _, document := range documents {
		p.members(document, "the file", settingKeys, p.setting)
	}
	return p, p.err
}

func decodeAll(text []byte) (documents []*yaml.Node, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document.Content...)
	}
}

func syntaxError(err error) error {
	line, message := 1, err.Error()
	if match := yamlError.FindStringSubmatch(message); match != nil {
		message = message[len(match[0]):]
		if match[1] != "" {
			line, _ = strconv.Atoi(match[1])
		}
	}
	if strings.Contains(message, "cannot start any token") || strings.Contains(message, "alphabetic or numeric") {
		message += " (indent with spaces, not tabs, and put a value that starts with * or @ in quotes)"
	}
	return lineError{line, fmt.Errorf("not valid YAML: %s", message)}
}

func (p *parser) setting(key string, value *yaml.Node) {
	entries := map[string]*list[Entry]{"allow": &p.Allow, "ask": &p.Ask, "deny": &p.Deny}
	paths := map[string]*list[string]{
		"read_paths": &p.ReadPaths, "write_paths": &p.WritePaths, "secret_paths": &p.SecretPaths,
		"sockets": &p.Sockets, "devices": &p.Devices, "workspaces": &p.Workspaces,
	}
	sites := map[string]*list[string]{"allow": &p.Sites.Allow, "deny": &p.Sites.Deny, "development": &p.Sites.Development, "fetch": &p.Sites.Fetch, "only": &p.Sites.Only, "read_only": &p.Sites.ReadOnly}
	switch key {
	case "enforce":
		p.Enforce = new(p.truth(value))
	case "preset":
		p.Preset = p.choice(value, "preset", Presets)
	case "max_preset":
		p.MaxPreset = p.choice(value, "preset", Presets)
	case "allow", "ask", "deny":
		p.each(value, func(item *yaml.Node) { *entries[key] = append(*entries[key], p.entry(item)) })
	case "sites":
		p.members(value, key, []string{"allow", "deny", "development", "fetch", "only", "read_only"}, func(key string, value *yaml.Node) {
			p.each(value, func(item *yaml.Node) { *sites[key] = append(*sites[key], p.site(item)) })
		})
	case "requests":
		p.members(value, key, []string{"allow"}, func(_ string, value *yaml.Node) {
			p.each(value, func(item *yaml.Node) { p.Requests.Allow = append(p.Requests.Allow, p.request(item)) })
		})
	case "protected":
		names := map[string]*list[string]{"branches": &p.Protected.Branches, "environments": &p.Protected.Environments}
		p.members(value, key, []string{"branches", "environments"}, func(key string, value *yaml.Node) {
			p.each(value, func(item *yaml.Node) { *names[key] = append(*names[key], p.name(item)) })
		})
	case "private":
		sources := map[string]*list[string]{"sites": &p.Private.Sites, "paths": &p.Private.Paths, "tools": &p.Private.Tools}
		p.members(value, key, []string{"sites", "paths", "tools"}, func(kind string, value *yaml.Node) {
			p.each(value, func(item *yaml.Node) { *sources[kind] = append(*sources[kind], p.privateSource(kind, item)) })
		})
	case "rules":
		p.members(value, key, nil, func(id string, value *yaml.Node) {
			if value.Tag == "!!bool" && strings.EqualFold(value.Value, "false") {
				value.Value = string(Off)
			}
			p.Rules[id], p.ruleLines[id] = policy.Verdict(p.choice(value, "verdict", grades)), value.Line
		})
	default:
		p.each(value, func(item *yaml.Node) { *paths[key] = append(*paths[key], p.path(key, item)) })
	}
}

func (p *parser) entry(node *yaml.Node) (entry Entry) {
	if node.Kind != yaml.MappingNode {
		return Entry{Command: p.command(node)}
	}
	p.members(node, "an entry", []string{"command", "id", "reason", "hint", "unattended", "until"}, func(key string, value *yaml.Node) {
		switch key {
		case "command":
			entry.Command = p.command(value)
		case "until":
			entry.Until = p.day(value)
		case "unattended":
			entry.Unattended = p.choice(value, "verdict", []string{"defer", "deny"})
		default:
			*map[string]*string{"id": &entry.ID, "reason": &entry.Reason, "hint": &entry.Hint}[key] = p.text(value)
		}
	})
	if entry.Command == "" {
		p.fail(node, errors.New("this entry has no command"))
	}
	return entry
}

// each visits the items of a list. One item may stand for the list, and none for an empty one.
func (p *parser) each(node *yaml.Node, visit func(item *yaml.Node)) {
	items := node.Content
	if node.Kind != yaml.SequenceNode && node.Tag != "!!null" {
		items = []*yaml.Node{node}
	}
	for _, item := range items {
		item = p.follow(item)
		if p.err == nil {
			visit(item)
		}
	}
}

// members visits the keys of a mapping, which must be among keys unless that is nil.
func (p *parser) members(node *yaml.Node, what string, keys []string, visit func(key string, value *yaml.Node)) {
	if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		p.fail(node, fmt.Errorf("%s must be made of `key: value` lines, with a space after each colon", what))
		return
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := p.text(pair[0])
		if keys != nil {
			p.choice(pair[0], "key", keys)
		}
		if value := p.follow(pair[1]); p.err == nil {
			visit(key, value)
		}
	}
}

func (p *parser) follow(node *yaml.Node) *yaml.Node {
	if p.items++; p.items > maxItems {
		p.fail(node, fmt.Errorf("the file has more than %d items", maxItems))
	}
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

func (p *parser) fail(node *yaml.Node, err error) {
	if p.err == nil {
		p.err = lineError{node.Line, err}
	}
}
