package tasks

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

func makeSteps(c *call) []Step {
	file, found := c.taskFile()
	if !found {
		return nil
	}
	m := &makefile{call: c, variables: map[string]variable{}, rules: map[string]*rule{}, made: map[string]bool{}}
	var goals []string
	for _, word := range c.Operands {
		if parts := assignment.FindStringSubmatch(valueOf(word)); parts != nil {
			m.variables[parts[1]] = variable{text: parts[3], fixed: true}
		} else if strings.Trim(word.Text, "0123456789") != "" { // a number is the value of -j
			goals = append(goals, word.Text)
		}
	}
	m.variables["MAKECMDGOALS"] = variable{text: strings.Join(goals, " ")}
	if c.is("dry-run") {
		m.variables["MAKE"] = variable{text: c.Program + " -n"}
	}
	m.read(file, 0)
	if goals == nil {
		goals = []string{cmp.Or(expansion{makefile: m}.text(m.variables[".DEFAULT_GOAL"].text), m.goal)}
	}
	for _, goal := range goals {
		m.make(goal, 0)
	}
	return m.steps
}

// make adds the steps of a target and its prerequisites, and reports whether it is sure to be made anew.
// A file that exists may be up to date, and so may one whose name is unknown.
func (m *makefile) make(target string, depth int) bool {
	if stale, seen := m.made[target]; seen || m.past(depth, 4*maxDepth) || strings.Contains(target, "$") {
		return stale
	}
	phony := slices.Contains(m.rule(".PHONY").needs, target)
	stale := phony || !m.Exists(resolve(m.dir, target))
	m.made[target] = stale
	r, stem := m.ruleFor(target, phony)
	if len(r.variables) > 0 {
		defer func(outer map[string]variable) { m.variables = outer }(m.variables)
		m.variables = maps.Clone(m.variables)
		for _, text := range r.variables {
			m.Spend(len(m.variables))
			m.assign(line{}, text, taken)
		}
	}
	needs, ordered := r.needs, []string(nil)
	if bar := slices.Index(needs, "|"); bar >= 0 {
		needs, ordered = needs[:bar], needs[bar+1:]
	}
	for _, need := range needs {
		stale = m.make(need, depth+1) || stale
	}
	for _, need := range ordered {
		m.make(need, depth+1)
	}
	m.made[target] = stale
	if stale {
		all := strings.Join(needs, " ")
		first, _ := firstWord(all)
		m.follow(r.recipe, target, map[string]string{"@": target, "<": first, "^": all, "*": stem})
	}
	return stale
}

// ruleFor gives a target's own rule, with the recipe of the closest pattern if it has none.
func (m *makefile) ruleFor(target string, phony bool) (r rule, stem string) {
	r = *m.rule(target)
	m.Spend(len(m.patterns) + len(m.rule(".PHONY").needs) + len(r.needs))
	var closest *rule
	for _, pattern := range m.patterns {
		prefix, suffix, _ := strings.Cut(pattern.target, "%")
		rest, starts := strings.CutPrefix(target, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if starts && ends && middle != "" && pattern.recipe != nil && (closest == nil || len(middle) < len(stem)) {
			closest, stem = pattern, middle
		}
	}
	if closest == nil || r.recipe != nil || phony {
		return r, ""
	}
	r.recipe, r.needs = closest.recipe, slices.Clone(r.needs)
	for i, need := range closest.needs {
		r.needs = slices.Insert(r.needs, i, strings.Replace(need, "%", stem, 1))
	}
	return r, stem
}

// follow adds a recipe's lines. In a dry run, make still runs those that start with + or call make.
func (m *makefile) follow(recipe []line, target string, automatic map[string]string) {
	first := len(m.steps)
	for _, l := range recipe {
		for _, part := range linesOf(l.file, expansion{makefile: m, locals: automatic}.text(l.text)) {
			text := strings.TrimLeft(part.text, "@-+ \t")
			switch marks := strings.TrimSuffix(part.text, text); {
			case m.is("dry-run") && !strings.Contains(marks, "+") && !strings.Contains(l.text, "$(MAKE)"):
			case m.rules[".ONESHELL"] != nil && len(m.steps) > first:
				m.steps[first].Text += "\n" + text
				m.Spend(len(m.steps[first].Text) / 16)
			default:
				m.steps = append(m.steps, Step{File: l.file, Kind: "target", Name: target, Line: l.number, Text: text, Dir: m.dir})
			}
		}
	}
}
