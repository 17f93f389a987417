package argv

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxDepth is how deeply subcommands may nest in a grammar.
const maxDepth = 16

// Load compiles grammars from their decoded YAML or JSON, by program name. The
// error names the program and the key of every grammar that is wrong.
func Load(programs map[string]any) (*Grammars, error) {
	g := &Grammars{}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		if err := g.add(name, programs[name]); err != nil {
			errs = append(errs, fmt.Errorf("programs/%s: %w", name, err))
		}
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	return g, nil
}

func (g *Grammars) add(name string, data any) error {
	d := newDecoder(data)
	aliases := d.words("names")
	scalar(d, "checked", asText)
	s := d.spec(nil, 0)
	d.plainFlags(s)
	for _, alias := range append(aliases, name) {
		d.check("names", g.programs.add(alias, entry{name: name, spec: s}))
	}
	return d.finish()
}

func isGlob(name string) bool { return name != "[" && strings.ContainsAny(name, "*?[") }

// matchName is path.Match, but a slash is an ordinary character.
func matchName(pattern, word string) bool {
	matched, _ := path.Match(pattern, strings.ReplaceAll(word, "/", "\x00")) // add has checked the pattern
	return matched
}

func (n *names) add(name string, e entry) error {
	if isGlob(name) {
		if _, err := path.Match(name, ""); err != nil {
			return fmt.Errorf("%q: %w", name, err)
		}
		n.globs = append(n.globs, glob{name, e})
		slices.SortStableFunc(n.globs, func(a, b glob) int { return cmp.Compare(len(b.pattern), len(a.pattern)) })
		return nil
	}
	if earlier, taken := n.exact[name]; taken && earlier.spec != e.spec {
		return fmt.Errorf("%q is already a name of %s", name, earlier.name)
	}
	if n.exact == nil {
		n.exact = map[string]entry{}
	}
	n.exact[name] = e
	return nil
}

// decoder reads one mapping. It keeps the first error, and notices keys that nobody asked for.
type decoder struct {
	left map[string]any
	err  error
}

func newDecoder(data any) *decoder {
	if mapping, ok := data.(map[string]any); ok {
		return &decoder{left: maps.Clone(mapping)}
	}
	return &decoder{left: map[string]any{"effects": data}}
}

func (d *decoder) check(key string, err error) {
	if err != nil && d.err == nil {
		d.err = fmt.Errorf("%s: %w", key, err)
	}
}

func (d *decoder) take(key string) (any, bool) {
	value, found := d.left[key]
	delete(d.left, key)
	return value, found
}

func (d *decoder) finish() error {
	for _, key := range slices.Sorted(maps.Keys(d.left)) {
		if !strings.HasPrefix(key, "x-") {
			d.check(key, errors.New("unknown key; docs/grammars.md lists the keys"))
		}
	}
	return d.err
}

func (d *decoder) words(key string) []string {
	value, _ := d.take(key)
	return d.flatten(key, value)
}

func (d *decoder) flatten(key string, value any) (words []string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			words = append(words, d.flatten(key, item)...)
		}
	case map[string]any:
		d.check(key, errors.New("want words, not a mapping; quote text that holds \": \""))
	default:
		words = strings.Fields(fmt.Sprint(value))
	}
	return words
}

// scalar reads an optional key through parse.
func scalar[T any](d *decoder, key string, parse func(string) (T, error)) *T {
	value, found := d.take(key)
	if !found {
		return nil
	}
	switch value.(type) {
	case nil, []any, map[string]any:
		d.check(key, errors.New("want one value; quote text that starts with [ or {"))
		return nil
	}
	parsed, err := parse(fmt.Sprint(value))
	d.check(key, err)
	return &parsed
}

func asText(s string) (string, error) { return s, nil }

func (d *decoder) pattern(key string) *regexp.Regexp {
	return valueOf(scalar(d, key, func(s string) (*regexp.Regexp, error) { return regexp.Compile(`^(?s:` + s + `)$`) }))
}

func (d *decoder) spec(parent *spec, depth int) *spec {
	s := &spec{parent: parent, flags: map[string]*flag{}}
	if parent != nil {
		s.style, s.groups, s.cases = parent.style, parent.groups, slices.Clip(parent.cases)
	}
	for _, word := range d.words("style") {
		name, off := strings.CutPrefix(word, "-")
		bit, known := styles[name]
		if !known {
			d.check("style", fmt.Errorf("unknown style %q", name))
		}
		s.style |= bit
		if off {
			s.style &^= bit
		}
	}
	for _, word := range d.words("leading-flags") {
		d.check("leading-flags", s.addFlag(word))
	}
	for _, f := range s.flags {
		f.leading = true
	}
	for _, word := range d.words("flags") {
		d.check("flags", s.addFlag(word))
	}
	replace(&s.groups, d.pattern("groups"))
	s.settings = d.settings()
	d.cases(s)
	d.commands(s, depth)
	return s
}

func (d *decoder) settings() settings {
	s := settings{
		effects:     d.words("effects"),
		fallback:    scalar(d, "default", asText),
		method:      scalar(d, "method", asText),
		placeholder: scalar(d, "placeholder", asText),
		output:      scalar(d, "output", parseOutput),
		stdin:       scalar(d, "stdin", parseRole),
		recursive:   scalar(d, "recursive", strconv.ParseBool),
		remote:      scalar(d, "remote", strconv.ParseBool),
		appends:     scalar(d, "appends", strconv.ParseBool),
		unfiltered:  scalar(d, "unfiltered", strconv.ParseBool),
	}
	if _, stated := d.left["operands"]; stated {
		var err error
		s.operands, err = parseLayout(d.words("operands"))
		d.check("operands", err)
	}
	return s
}

func parseOutput(word string) (string, error) {
	kinds := []string{OutputInput, OutputLines, OutputFound, OutputFolder, OutputName, OutputTop, OutputTemp, OutputHash, OutputNumber, "other"}
	if !slices.Contains(kinds, word) && !strings.HasPrefix(word, "~/") {
		return "", fmt.Errorf("unknown output %q", word)
	}
	return word, nil
}

// effectsMark ends at the colon before a flag's effects. A name may start with colons.
var effectsMark = regexp.MustCompile(`[^:|]:`)

// addFlag reads NAMES[=ROLES][:EFFECTS]. A later flag of the same name replaces an earlier one.
func (s *spec) addFlag(word string) error {
	f := &flag{}
	declaration := word
	if colon := effectsMark.FindStringIndex(word); colon != nil {
		declaration, f.effects = word[:colon[1]-1], strings.Split(word[colon[1]:], ",")
	}
	list, roles, hasValue := strings.Cut(declaration, "=")
	roles, f.attached = strings.CutPrefix(roles, "!")
	roles, f.optional = strings.CutPrefix(roles, "?")
	if hasValue {
		f.optional = f.optional || f.attached
		for name := range strings.SplitSeq(roles, ",") {
			r, err := parseRole(name)
			if err != nil {
				return fmt.Errorf("%s: %w", word, err)
			}
			f.values = append(f.values, r)
		}
	}
	for name := range strings.SplitSeq(list, "|") {
		if name == "" || name == "--" {
			return fmt.Errorf("%s: a flag needs a name", word)
		}
		f.name, s.flags[name] = name, f
	}
	return nil
}

func (d *decoder) cases(s *spec) {
	value, found := d.take("when")
	list, ok := value.([]any)
	if found && !ok {
		d.check("when", errors.New("want a list of cases"))
	}
	for i, item := range list {
		sub := newDecoder(item)
		c := &useCase{
			anyOf: sub.flags("flag", s), allOf: sub.flags("all", s), noneOf: sub.flags("without", s), after: sub.flags("after", s),
			value: sub.pattern("value"), other: sub.pattern("other"), name: sub.pattern("name"),
			operand: sub.pattern("operand"), otherOperand: sub.pattern("other-operand"), first: sub.pattern("first"), second: sub.pattern("second"),
			min: scalar(sub, "min", strconv.Atoi), max: scalar(sub, "max", strconv.Atoi),
			settings: sub.settings(),
		}
		if (c.value != nil || c.other != nil || c.after != nil) && c.anyOf == nil {
			sub.check("flag", errors.New("value, other and after need this key beside them"))
		}
		d.check(fmt.Sprintf("when[%d]", i), sub.finish())
		s.cases = append(s.cases, c)
	}
}

func (d *decoder) flags(key string, s *spec) (flags []*flag) {
	for _, name := range d.words(key) {
		f := s.declared(name)
		switch {
		case name == dashes.name:
			f = dashes
		case f == nil && name == number.name:
			f = number
		case f == nil:
			d.check(key, fmt.Errorf("%s is not declared under flags", name))
		}
		flags = append(flags, f)
	}
	return flags
}

func (d *decoder) commands(s *spec, depth int) {
	value, found := d.take("commands")
	table, ok := value.(map[string]any)
	if found && (!ok || depth >= maxDepth) {
		d.check("commands", fmt.Errorf("want a mapping from names to specs, at most %d deep", maxDepth))
		return
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		sub := newDecoder(table[key])
		child := sub.spec(s, depth+1)
		for group := range strings.FieldsSeq(key) {
			aliases := strings.Split(group, "|")
			e := entry{name: aliases[0], spec: child}
			if isGlob(e.name) {
				e.name = ""
			}
			for _, alias := range aliases {
				sub.check("name", s.commands.add(alias, e))
			}
		}
		d.check("commands: "+key, sub.finish())
	}
}
