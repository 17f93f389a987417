package layer

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/internal/nearest"
)

// The values of a policy.yaml. One that could never match is refused, as a deny that does nothing would go unnoticed.

var sitePattern = regexp.MustCompile(`^([a-zA-Z*][a-zA-Z0-9+.-]*://)?(\[[0-9a-fA-F:.]+\]|[a-zA-Z0-9*._-]+)(:(\d+|\*))?(/\*?)?$`)

var devicePattern = regexp.MustCompile(`^/dev/\w[^/{}]*(/[\w*][^/{}]*)*/?$`)

func (p *parser) site(node *yaml.Node) string {
	site := p.item(node)
	if !sitePattern.MatchString(site) {
		p.fail(node, fmt.Errorf("%q is not a site: write example.com, *.example.com or https://example.com:8443, in ASCII and with no path", site))
	}
	return strings.TrimSuffix(strings.TrimSuffix(site, "/*"), "/")
}

var (
	requestAddress = regexp.MustCompile(`^(?i:(http|ws)(s?))://([^/?#]+)([^?#]*)(?:\?([^#]*))?$`)
	operationWord  = regexp.MustCompile(`^[\w./:$@=~-]+$`)
)

// request reads a method, an address and the words of an operation. A query counts as such words.
func (p *parser) request(node *yaml.Node) string {
	text := p.item(node)
	words := append(strings.Fields(text), "", "")
	method, address := strings.ToUpper(words[0]), requestAddress.FindStringSubmatch(words[1])
	if !slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "WEBSOCKET"}, method) || address == nil || !sitePattern.MatchString(address[3]) {
		p.fail(node, fmt.Errorf("%q is not a request: write a method and a whole address, as in POST https://example.com/api/*/seen", text))
		return ""
	}
	operation := slices.DeleteFunc(append(words[2:], strings.Split(address[5], "&")...), func(word string) bool { return word == "" })
	for _, word := range operation {
		if !operationWord.MatchString(word) && (word != "*" || len(operation) > 1) {
			p.fail(node, fmt.Errorf("%q in %q names no operation: write words such as mutation=markSeen or action=list, or * alone for any", word, text))
		}
	}
	url := "http" + strings.ToLower(address[2]+"://"+address[3]) + cmp.Or(address[4], "/")
	return strings.Join(append([]string{method, url}, operation...), " ")
}

func (p *parser) path(key string, node *yaml.Node) string {
	if node.Tag == "!!null" && node.Value == "~" {
		node = &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: "~", Line: node.Line}
	}
	path := filepath.ToSlash(p.item(node))
	for _, home := range []string{"$HOME/", "${HOME}/", "~/"} {
		if rest, ok := strings.CutPrefix(path+"/", home); ok {
			path = "~/" + strings.TrimSuffix(rest, "/")
		}
	}
	switch {
	case strings.HasPrefix(path, "$") || strings.Contains(path, `\`) || !doublestar.ValidatePattern(path):
		p.fail(node, fmt.Errorf("%q is not a path or a glob: start it with /, ~/ or a name, part it with /, and close each [ and {", path))
	case key == "secret_paths" && slices.Contains(strings.Split(path, "/"), ".."):
		p.fail(node, fmt.Errorf("%q would never match: write it with no .. in it", path))
	case key == "write_paths" && (path == "/" || strings.ContainsAny(strings.TrimSuffix(path, "/**"), "*?")):
		p.fail(node, fmt.Errorf("%q cannot be a write path: name one folder or file, with no wildcard", path))
	case key == "devices" && !devicePattern.MatchString(path):
		p.fail(node, fmt.Errorf("%q is not a device: give a path under /dev, such as /dev/nvidia* or /dev/dri", path))
	case key == "sockets" && strings.Contains(path, "://"):
		p.fail(node, fmt.Errorf("%q is an address: give the socket's path alone, such as /run/docker.sock", path))
	case key == "workspaces" && (path == "~/" || path == "/" || strings.ContainsAny(strings.TrimSuffix(path, "/**"), "*?")):
		p.fail(node, fmt.Errorf("%q cannot be a workspace: name one folder, and not your home or one above it", path))
	}
	if trimmed := strings.TrimSuffix(path, "/**"); trimmed != "" && trimmed != "~" {
		return trimmed // a folder stands for all that is in it
	}
	return path
}

var mcpTool = regexp.MustCompile(`^mcp__[\w.*-]+$`)

func (p *parser) privateSource(kind string, node *yaml.Node) string {
	switch kind {
	case "sites":
		return p.site(node)
	case "paths":
		return p.path("secret_paths", node) // which are globs of the same form
	}
	tool := p.item(node)
	if !mcpTool.MatchString(tool) {
		p.fail(node, fmt.Errorf("%q is not an MCP tool: write mcp__SERVER or mcp__SERVER__TOOL", tool))
	}
	return tool
}

// name reads the name of a branch or an environment.
func (p *parser) name(node *yaml.Node) string {
	name := p.item(node)
	if strings.ContainsAny(name, `?[]{}^$|\,`) || strings.HasPrefix(name, "refs/") {
		p.fail(node, fmt.Errorf("%q would never match: give one plain name, such as main, with * for any text", name))
	}
	return name
}

func (p *parser) choice(node *yaml.Node, what string, choices []string) string {
	word := p.text(node)
	if !slices.Contains(choices, word) {
		p.fail(node, nearest.Unknown(what, word, choices))
	}
	return word
}

// day also takes the midnight that stock OPA's YAML reader makes of one.
func (p *parser) day(node *yaml.Node) string {
	day := strings.TrimSuffix(p.text(node), "T00:00:00Z")
	if _, err := time.Parse(time.DateOnly, day); err != nil {
		p.fail(node, fmt.Errorf("%q is not a day: write the year, month and day, as in 2027-01-31", day))
	}
	return day
}

// truth takes the words that stock OPA's YAML reader takes.
func (p *parser) truth(node *yaml.Node) (value bool) {
	plain := yaml.Node{Kind: yaml.ScalarNode, Value: p.text(node)}
	if err := plain.Decode(&value); err != nil {
		p.fail(node, fmt.Errorf("%q is neither true nor false", plain.Value))
	}
	return value
}

// item reads a list's item, which YAML would let be several by mistake.
func (p *parser) item(node *yaml.Node) string {
	text := p.text(node)
	folded := node.Line <= len(p.lines) && !strings.Contains(p.lines[node.Line-1], text)
	if node.Style == 0 && (folded || strings.Contains(text, ", ")) || strings.Contains(text, "\n") {
		p.fail(node, fmt.Errorf("%q reads as one item: write a list as [a, b], or a line each that starts with `- `, all indented alike", text))
	}
	return text
}

func (p *parser) text(node *yaml.Node) string {
	text := strings.TrimSpace(node.Value)
	if node.Style == 0 {
		text = strings.TrimSpace(strings.TrimSuffix(text, ",")) // a habit from JSON
	}
	if node.Kind != yaml.ScalarNode || node.Tag == "!!null" || text == "" {
		p.fail(node, errors.New("expected one value here"))
	} else if !strings.HasPrefix(node.Tag, "!!") {
		p.fail(node, fmt.Errorf("YAML takes %s for a tag: an entry cannot be negated", node.Tag))
	}
	return text
}

// Anchor makes a glob of a policy.yaml fit whole paths: a relative one holds in any folder.
func Anchor(glob string) string {
	if !strings.HasPrefix(glob, "/") && !strings.HasPrefix(glob, "~/") {
		glob = "**/" + strings.TrimPrefix(glob, "./")
	}
	return strings.TrimSuffix(glob, "/")
}
