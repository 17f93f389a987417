package undo

import (
	"maps"
	"slices"
)

// spansOf returns, for each entry that changed a member of a unit, the snapshots before and after that.
func spansOf(entries []*Entry, member func(path string) bool) (spans []span) {
	for _, e := range entries {
		var whole span
		for path, c := range e.changes {
			if !member(path) {
				continue
			}
			if whole.from.tree == "" || c.from.event < whole.from.event {
				whole.from = c.from
			}
			if c.to.event > whole.to.event {
				whole.to = c.to
			}
		}
		if whole.from.tree != "" {
			spans = append(spans, whole)
		}
	}
	return spans
}

// members returns what a snapshot has of a unit.
func (p *planner) members(tree string, member func(path string) bool) (map[string]state, error) {
	if p.trees[tree] == nil {
		all, err := p.files(tree)
		if err != nil {
			return nil, err
		}
		p.trees[tree] = all
	}
	found := map[string]state{}
	for path, kept := range p.trees[tree] {
		if member(path) {
			found[path] = kept
		}
	}
	return found, nil
}

// whole plans to put all the files of a unit back as they were before the spans. It returns the reason, and plans
// nothing, if one cannot come back or somebody else has made a change that matters, between the spans or since.
func (p *planner) whole(spans []span, member func(path string) bool, matters func(path string, was, is state) bool) (reason string, err error) {
	before, err := p.members(spans[len(spans)-1].from.tree, member)
	if err != nil {
		return "", err
	}
	now, err := p.members(p.now.Tree, member)
	if err != nil {
		return "", err
	}
	later := now
	for _, own := range spans {
		after, err := p.members(own.to.tree, member)
		if err != nil {
			return "", err
		}
		for _, path := range keysOf(after, later) {
			// It is as it was before if an undo was killed half way.
			if is := later[path]; is != after[path] && is != before[path] && matters(path, after[path], is) && !p.force {
				return editedSince, nil
			}
		}
		if later, err = p.members(own.from.tree, member); err != nil {
			return "", err
		}
	}
	steps := map[string]step{}
	for _, path := range keysOf(before, now) {
		switch was := before[path]; {
		case was == now[path]:
		case was.class == unsaved:
			return neverKept, nil
		case was.class.isLarge() && p.keptLarge(was.blob) == "":
			return spoiled, nil
		default:
			seen, _ := lstat(p.settings.abs(path)) // it is zero if nothing is there
			steps[path] = step{Change: Change{Path: path, before: was, after: now[path]}, seen: seen}
		}
	}
	maps.Copy(p.steps, steps)
	return "", nil
}

// keysOf returns the keys that either map has, in order.
func keysOf[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
