package undo

import (
	"cmp"
	"maps"
	"path"
	"slices"
)

// Plan is what taking back some entries comes to.
type Plan struct {
	Entries []*Entry // the latest first
	Left    []Left
	Later   []*Entry // changes between calls since, which stay
	InTurn  int      // how many calls of the first entry's turn can be undone
	ID      string   // of the undo itself, once it has changed something

	chosen       Selection
	steps        []step // by path
	repositories []repositoryPlan
	reopened     []Change
}

// A step brings one path from what is there now, its after, to its before.
type step struct {
	Change
	seen  stat // of what is there now
	aside bool // what is in its place is in no snapshot, and so moves aside
}

// Left is a file that an undo leaves as it is.
type Left struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Why a file is left.
const (
	editedSince = "edited since"
	neverKept   = "no snapshot has it: it was excluded, unreadable, or too large to keep"
	spoiled     = "it was too large to copy, and has been overwritten"
	notHeld     = "no snapshot has what is there now"
	displaced   = "something else is in its place"
	onlyCopy    = "it may be the only copy of what cannot come back"
)

// asideSuffix ends the new name of what was in a file's way.
const asideSuffix = ".before-undo"

// IDs lists its entries.
func (p Plan) IDs() (ids []string) {
	for _, e := range p.Entries {
		ids = append(ids, e.ID)
	}
	return ids
}

// Forcible reports whether [Selection.Force] would take back more.
func (p Plan) Forcible() bool {
	return !p.chosen.Force && slices.ContainsFunc(p.Left, func(file Left) bool { return file.Reason == editedSince && gitFolder(file.Path) == "" })
}

// Unfinished lists the entries that it takes back only in part, and earlier ones that changed the
// same files: without those, taking back the rest would bring their changes back.
func (p Plan) Unfinished() (ids []string) {
	var left []string
	for _, file := range p.Left {
		if folder := gitFolder(file.Path); folder == file.Path {
			left = append(left, path.Clean(workTreeOf(folder)))
		} else {
			left = append(left, path.Clean(cmp.Or(folder, file.Path)))
		}
	}
	open := map[string]bool{}
	unit := func(c Change) string { return cmp.Or(gitFolder(c.Path), databaseOf(c.Path)) }
	remains := func(c Change) bool { return !selects(p.chosen.Paths, c.Path) || open[unit(c)] }
	for _, e := range p.Entries {
		changes := e.Changes()
		if slices.ContainsFunc(changes, remains) || len(left) > 0 && e.touches(left) {
			ids = append(ids, e.ID)
			for _, c := range changes {
				open[unit(c)] = true
			}
		}
	}
	return ids
}

// A planner compares what calls did with the workspace as it is.
type planner struct {
	*Store
	now    *index
	force  bool
	chains map[string][]Change // by path, the latest first; there are two where somebody else came between
	steps  map[string]step
	left   map[string]string // reasons
	lost   bool              // something that the calls destroyed does not come back
	trees  map[string]map[string]state
	isDir  map[string]bool // of each folder, that no file or link has its place
}

func (s *Store) plan(h History, now *index, entries []*Entry, chosen Selection) (Plan, error) {
	p := &planner{
		Store: s, now: now, force: chosen.Force, chains: map[string][]Change{}, steps: map[string]step{}, left: map[string]string{},
		trees: map[string]map[string]state{}, isDir: map[string]bool{},
	}
	plan := Plan{Entries: entries, Later: h.after(entries[0]), InTurn: len(h.turnOf(entries[0])), chosen: chosen}
	repositories := map[string]bool{}
	for _, e := range entries {
		for path, c := range e.changes {
			if folder := gitFolder(path); folder == "" {
				p.chains[path] = chained(p.chains[path], c)
			} else if selects(chosen.Paths, path) {
				repositories[folder] = true
			}
		}
	}
	databases := p.databases()
	maps.DeleteFunc(p.chains, func(path string, chain []Change) bool {
		around := covers(chosen.Paths, path) && chain[0].isFolder() && chain[0].Kind() != "changed" // it comes and goes with its files
		return !selects(chosen.Paths, path) && !around
	})

	for _, folder := range slices.Sorted(maps.Keys(repositories)) {
		spans := spansOf(entries, func(path string) bool { return gitFolder(path) == folder })
		planned, err := p.repository(folder, spans)
		if err != nil {
			return plan, err
		}
		plan.repositories = append(plan.repositories, planned...)
	}
	for _, path := range databases {
		if err := p.database(path, entries); err != nil {
			return plan, err
		}
	}
	for path, chain := range p.chains {
		if err := p.file(path, chain); err != nil {
			return plan, err
		}
	}
	p.avoidObstacles()
	for _, path := range slices.Sorted(maps.Keys(p.steps)) {
		if next := p.steps[path]; p.mayRemoveOnlyCopy(next) {
			p.left[path] = onlyCopy
		} else {
			plan.steps = append(plan.steps, next)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(p.left)) {
		plan.Left = append(plan.Left, Left{path, p.left[path]})
	}
	return plan, nil
}

// leave notes why a path stays as it is. deleted is whether the calls deleted what it had.
func (p *planner) leave(path, reason string, deleted bool) {
	p.left[path] = reason
	p.lost = p.lost || deleted || reason == neverKept || reason == spoiled
}

// mayRemoveOnlyCopy reports whether a step removes a new file, which may have been made of what does not come back.
func (p *planner) mayRemoveOnlyCopy(next step) bool {
	if !p.lost || next.before.class != absent || next.isFolder() || gitFolder(next.Path) != "" {
		return false
	}
	return p.steps[databaseOf(next.Path)].before.class == absent // a newer log would corrupt a database that goes back
}

// chained adds a change that is earlier than those that its path has.
func chained(chain []Change, c Change) []Change {
	if len(chain) == 0 || chain[len(chain)-1].before != c.after {
		return append(chain, c)
	}
	next := &chain[len(chain)-1]
	next.before, next.through, next.quiet = c.before, append(next.through, c.after), next.quiet && c.quiet
	return chain
}

// file plans the steps back through the changes of one path.
func (p *planner) file(path string, chain []Change) error {
	latest, first := chain[0], chain[len(chain)-1]
	if latest.after.class == generated || first.before.class == generated || len(chain) == 1 && latest.before == latest.after {
		return nil
	}
	now, seen := p.look(path, append([]state{latest.after, first.before}, latest.through...)...)
	target, reason := now, ""
	for _, c := range chain {
		switch {
		case target == c.before:
		case c.before.class == unsaved:
			reason = neverKept
		case c.before.class.isLarge() && p.keptLarge(c.before.blob) == "":
			reason = spoiled
		case target == c.after, slices.Contains(c.through, target), p.force, c.after.class == unsaved && c.before.class != absent:
			target = c.before
		case c.isFolder():
		case c.after.class == unsaved:
			reason = notHeld
		default:
			merged, err := p.merge(target, c)
			if err != nil {
				return err
			}
			target = merged
			if merged.class == absent {
				reason = editedSince
			}
		}
		if reason != "" {
			break
		}
	}
	// What it replaces must be in a snapshot. One that is unreadable gets its permissions back first, and is planned again.
	held := now == latest.after && now.class != unsaved || p.inSnapshot(path, seen) || now.class == unsaved && target.class != absent
	aside := target != now && now.class != absent && !latest.isFolder() && !held
	if reason == "" && aside && (target.class == absent || !p.canMoveAside(path)) {
		reason = notHeld
	}
	switch {
	case reason != "":
		p.leave(path, reason, latest.after.class == absent)
	case target != now:
		change := Change{Path: path, before: target, after: now, quiet: latest.quiet && now.class == unsaved}
		p.steps[path] = step{Change: change, seen: seen, aside: aside}
	}
	return nil
}
