// Package convert turns an agent's own permission rules into a policy.yaml.
package convert

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/policy/guard/authoring"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// Policy is what has been read so far.
type Policy struct {
	carried []rule
	left    []string // each rule that was not carried over, with its file and the reason
	lost    []string // the asks and denies among them
}

// rule is an item for the list at a place, such as "deny" or "sites.deny".
type rule struct {
	file, written, place string
	item                 any // a string, or a mapping of them
}

// carry adds a rule if the guard would take it as meant, and it holds no secret.
func (p *Policy) carry(file, written, place string, item any) {
	r := rule{file, written, place, item}
	text := fmt.Sprint(item)
	err := authoring.CheckSettings(encode(r))
	if secrets.Text(text) != text {
		err = errors.New("it holds a secret, which does not belong in a policy")
	}
	if err == nil {
		p.carried = append(p.carried, r)
		return
	}
	p.leave(file, written, err.Error())
	if place == "ask" || strings.HasSuffix(place, "deny") {
		p.lost = append(p.lost, written)
	}
}

func (p *Policy) leave(file, written, why string) {
	p.left = append(p.left, leftOut(file, written, why))
}

func leftOut(file, written, why string) string {
	return terminal.Inert(fmt.Sprintf("%s: %s: %s", file, secrets.Text(written), secrets.Text(why)))
}

// Result gives the text of the policy.yaml, how many rules it has, and those that were left out, which it lists as comments.
// An allow is left out with an ask or deny that may have narrowed it.
func (p *Policy) Result() (text string, rules int, left []string) {
	var kept []rule
	left = slices.Clone(p.left)
	for _, r := range p.carried {
		if at := slices.IndexFunc(p.lost, r.overlaps); at >= 0 {
			left = append(left, leftOut(r.file, r.written, "without "+p.lost[at]+" it would allow more than before"))
			continue
		}
		rules++
		if !slices.ContainsFunc(kept, func(k rule) bool { return k.place == r.place && reflect.DeepEqual(k.item, r.item) }) {
			kept = append(kept, r)
		}
	}
	if len(kept) > 0 {
		text = string(encode(kept...))
	}
	if len(left) > 0 {
		text += "\n# Not carried over:\n#   " + strings.Join(left, "\n#   ") + "\n"
	}
	return text, rules, left
}

var (
	ruleWords = regexp.MustCompile(`[\w.*-]+`)
	sameTool  = strings.NewReplacer("MultiEdit", "Edit", "NotebookEdit", "Edit", "Write", "Edit", "Grep", "Read", "Glob", "Read", "Task", "Agent")
)

// overlaps reports whether this is an allow of a program or tool that another rule, as written, may be about.
func (r rule) overlaps(other string) bool {
	entry, _ := r.item.(string)
	if options, ok := r.item.(map[string]string); ok {
		entry = options["command"]
	}
	own, others := ruleWords.FindAllString(sameTool.Replace(entry), -1), ruleWords.FindAllString(sameTool.Replace(other), -1)
	if r.place != "allow" || len(own) == 0 || len(others) == 0 {
		return false
	}
	if own[0] == "Bash" && len(own) > 1 {
		own = own[1:]
	}
	isTool := strings.HasPrefix(own[0], "mcp__") || unicode.IsUpper(rune(own[0][0]))
	anyProgram := others[0] == "Bash" && (own[0] == "*" || !isTool && len(others) > 1 && strings.HasPrefix(others[1], "*"))
	return anyProgram || slices.ContainsFunc(others, func(word string) bool {
		word = strings.Trim(word, "*")
		return word == strings.Trim(own[0], "*") || strings.HasPrefix(word, own[0]+"__")
	})
}

func add(node *yaml.Node, place string, item *yaml.Node) {
	for key := range strings.SplitSeq(place, ".") {
		node.Kind = yaml.MappingNode
		at := slices.IndexFunc(node.Content, func(n *yaml.Node) bool { return n.Value == key })
		if at < 0 {
			at, node.Content = len(node.Content), append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{})
		}
		node = node.Content[at+1]
	}
	node.Kind, node.Content = yaml.SequenceNode, append(node.Content, item)
}

func encode(rules ...rule) []byte {
	var settings yaml.Node
	for _, r := range rules {
		var item yaml.Node
		_ = item.Encode(r.item) // strings, and mappings of them
		add(&settings, r.place, &item)
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(&settings) // nodes that this package made
	return text.Bytes()
}
