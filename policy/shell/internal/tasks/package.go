package tasks

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// manifest is a package.json.
type manifest struct {
	Name       string
	Scripts    map[string]any
	Workspaces json.RawMessage

	file, text string
}

func (c *call) manifest(file string) *manifest {
	m := &manifest{file: file}
	m.text, _ = c.Read(file)
	// A file that cannot be read has no scripts, unless it only nests deeper than Go reads.
	if err := json.Unmarshal([]byte(m.text), m); err != nil && strings.Contains(err.Error(), "max depth") {
		c.PastLimit()
	}
	return m
}

func packageSteps(c *call) (steps []Step) {
	names, args := c.named()
	file, found := c.taskFile()
	if !found || len(names) == 0 {
		return nil
	}
	if len(args) > 0 && args[0].Text == "--" {
		args = args[1:]
	}
	for _, m := range c.packages(file) {
		for _, name := range c.matching(m, names) {
			c.Spend(len(m.text) / 4)
			if !c.is("no-hooks") {
				steps = slices.Concat(steps, m.step("pre"+name), m.step("post"+name))
			}
			for _, step := range m.step(name) {
				if len(args) > 0 {
					step.Text, step.Args = step.Text+withArgs, args
				}
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// matching expands names such as build:*, in which a colon parts as a slash does in a path.
func (c *call) matching(m *manifest, patterns []string) (names []string) {
	for _, pattern := range patterns {
		if !c.is("operand-tasks") || !strings.Contains(pattern, "*") {
			names = append(names, pattern)
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(m.Scripts)) {
			c.Spend(len(name))
			if matches(strings.ReplaceAll(pattern, ":", "/"), strings.ReplaceAll(name, ":", "/")) {
				names = append(names, name)
			}
		}
	}
	return names
}

func matches(pattern, name string) bool {
	return strings.Count(pattern, "{") < 4 && doublestar.MatchUnvalidated(pattern, name)
}

func (m *manifest) step(name string) []Step {
	text, ok := m.Scripts[name].(string)
	if !ok {
		return nil
	}
	at := max(0, strings.Index(m.text, `"scripts"`))
	at += max(0, strings.Index(m.text[at:], `"`+name+`":`))
	return []Step{{File: m.file, Kind: "script", Name: name, Line: 1 + strings.Count(m.text[:at], "\n"), Text: text, Dir: path.Dir(m.file)}}
}

// packages gives the packages that the command acts on, given the nearest one.
func (c *call) packages(file string) (selected []*manifest) {
	filters := c.Flags["--filter"]
	many := len(filters) > 0 || c.is("all-packages")
	if !many && !c.is("root-package") {
		return []*manifest{c.manifest(file)}
	}
	root, patterns := c.workspace(file)
	if c.is("root-package") {
		selected = append(selected, root)
	}
	if !many {
		return selected
	}
	top := path.Dir(root.file)
	for _, pattern := range patterns {
		for _, member := range c.Glob(top, path.Join(pattern, path.Base(file))) {
			excluded := func(p string) bool { return p != "" && p[0] == '!' && matches(path.Clean(p[1:]), path.Dir(member)) }
			if strings.Contains(member, "node_modules/") || slices.ContainsFunc(patterns, excluded) {
				continue
			}
			if m := c.manifest(resolve(top, member)); c.selects(filters, m) {
				selected = append(selected, m)
			}
		}
	}
	return selected
}

// workspace finds the nearest package that lists others, and its patterns for their folders.
func (c *call) workspace(file string) (root *manifest, patterns []string) {
	for dir := path.Dir(file); dir != path.Dir(dir); dir = path.Dir(dir) {
		var listed struct{ Packages []string }
		root = c.manifest(path.Join(dir, path.Base(file)))
		if json.Unmarshal(root.Workspaces, &listed) != nil {
			_ = json.Unmarshal(root.Workspaces, &listed.Packages) // the other form, or none
		}
		for _, name := range c.WorkspaceFiles {
			text, _ := c.Read(path.Join(dir, name))
			_ = yaml.Unmarshal([]byte(text), &listed) // as above
		}
		if len(listed.Packages) > 0 {
			return root, listed.Packages
		}
	}
	return c.manifest(file), nil
}

// relatives matches the marks in a filter that add a package's dependencies or dependents, which are not followed.
var relatives = regexp.MustCompile(`^\.\.\.|\.\.\.$|^\{|\}(\.\.\.)?$`)

// selects reports whether filters, by name or by folder, choose a package. One that starts with ! leaves packages out.
func (c *call) selects(filters []string, m *manifest) bool {
	wanted, narrowed := false, false
	for _, filter := range filters {
		filter, negated := strings.CutPrefix(filter, "!")
		filter = relatives.ReplaceAllString(filter, "")
		dir, folder := path.Dir(m.file), resolve(c.dir, filter)
		hit := matches(filter, m.Name) || matches(filter, path.Base(m.Name)) || matches(folder, dir) || folder == path.Dir(dir)
		if hit && negated {
			return false
		}
		wanted, narrowed = wanted || hit, narrowed || !negated
	}
	return wanted || !narrowed
}
