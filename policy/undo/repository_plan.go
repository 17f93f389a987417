package undo

import (
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/gitpath"
)

// A gitUnit is a folder with a HEAD: a .git, or in that a submodule's or a worktree's.
type gitUnit struct {
	own    string
	common string // it has the refs and objects; only a worktree's differs from own
}

// A repositoryPlan brings the refs, index and stash of a repository from one state to another.
type repositoryPlan struct {
	gitUnit
	now, target gitState
	objects     []string // that the calls deleted
	spare       []string // that it had before the calls and lacks now, for when a commit turns out to be gone
	details     []string
}

// A refusal is why a repository is left alone.
type refusal string

func (r refusal) Error() string { return string(r) }

var errUnreadable = errors.New("git cannot read it")

// repository plans all that is in a .git folder. If any of that must be left alone, so are the rest and its work tree.
func (p *planner) repository(folder string, spans []span) ([]repositoryPlan, error) {
	steps, left := maps.Clone(p.steps), maps.Clone(p.left)
	plans, err := p.units(folder, spans)
	reason, refused := errors.AsType[refusal](err)
	if !refused {
		return plans, err
	}
	p.steps, p.left = steps, left
	p.left[folder] = string(reason)
	workTree, count := workTreeOf(folder), len(p.chains)
	maps.DeleteFunc(p.chains, func(path string, _ []Change) bool { return strings.HasPrefix(path, workTree) })
	if len(p.chains) < count {
		p.left[folder] += "; its files stay with it, unless you name them"
	}
	return nil, nil
}

func workTreeOf(git string) string {
	return strings.TrimSuffix(strings.TrimPrefix(git, mainFolder+"/"), ".git/")
}

func (p *planner) units(folder string, spans []span) (plans []repositoryPlan, err error) {
	top := gitUnit{folder, folder}
	if folder == mainGit {
		top.own = p.settings.ownUnit()
	}
	lasting, err := p.lastingUnits(top, spans)
	if err != nil {
		return nil, err
	}
	var wholes, removed []string // units, and the folders of the worktrees among them
	inWhole := func(unit string) bool {
		return slices.ContainsFunc(wholes, func(above string) bool { return strings.HasPrefix(unit, above) })
	}
	units := slices.Sorted(maps.Keys(lasting))
	for _, own := range units {
		if lasting[own] || inWhole(own) {
			continue
		}
		wholes = append(wholes, own)
		if gitpath.IsWorktree(own) && own != top.own {
			workTree := filepath.Dir(gitpath.Link(p.settings.abs(own + "gitdir"))) // there is none if it is to come back
			if _, inside := p.settings.Relative(workTree); filepath.IsAbs(workTree) && !inside && !modified(workTree).IsZero() {
				return nil, refusal("its new worktree is outside the workspace: first run `git worktree remove " + workTree + "`")
			}
			removed = append(removed, workTree)
		}
	}
	for _, own := range units {
		u := gitUnit{own, own}
		if own == top.own {
			u = top
		}
		if inWhole(own) || u != top && gitpath.IsWorktree(own) { // that is a workspace of its own
			continue
		}
		member := func(file string) bool {
			return strings.HasPrefix(file, u.common) && !slices.ContainsFunc(units, func(other string) bool {
				return other != own && len(other) > len(u.common) && strings.HasPrefix(file, other)
			})
		}
		switch plan, err := p.byCommands(u, spans, member, removed); {
		case errors.Is(err, errUnreadable):
			wholes = append(wholes, u.common)
		case err != nil:
			return nil, err
		case len(plan.details) > 0:
			plans = append(plans, plan)
		}
	}
	for _, own := range wholes {
		if err := p.byFiles(own, spans); err != nil {
			return nil, err
		}
	}
	return plans, nil
}

// lastingUnits finds the units in a .git, and tells of each whether it is there both before and after every span.
func (p *planner) lastingUnits(top gitUnit, spans []span) (map[string]bool, error) {
	counts := map[string]int{top.own: 0}
	for _, own := range spans {
		for _, tree := range []string{own.from.tree, own.to.tree} {
			files, err := p.members(tree, func(file string) bool { return gitFolder(file) == top.common })
			if err != nil {
				return nil, err
			}
			for file := range files {
				unit, isHead := strings.CutSuffix(file, "/HEAD")
				if isHead && (files[unit+"/config"].class != absent || files[unit+"/commondir"].class != absent) {
					counts[unit+"/"]++
				}
			}
		}
	}
	lasting := map[string]bool{}
	for unit, count := range counts {
		lasting[unit] = count == 2*len(spans)
	}
	return lasting, nil
}

// byFiles plans a repository that the calls made, removed or broke, so that git's commands have nothing to work on.
func (p *planner) byFiles(own string, spans []span) error {
	force := p.force
	p.force = false // that would drop somebody's commits
	defer func() { p.force = force }()
	reason, err := p.whole(spans, func(file string) bool { return strings.HasPrefix(file, own) }, func(file string, _, _ state) bool {
		return !strings.HasSuffix(file, "/") && !isUpkeep(file) && path.Base(file) != "index"
	})
	if reason != "" {
		return refusal(reason)
	}
	return err
}

// byCommands plans a repository that git can read before and after the calls.
func (p *planner) byCommands(u gitUnit, spans []span, member func(string) bool, removed []string) (repositoryPlan, error) {
	plan := repositoryPlan{gitUnit: u}
	scratch, err := p.scratch()
	if err != nil {
		return plan, err
	}
	defer os.RemoveAll(scratch)
	states, views := map[string]gitState{}, map[string]repository{}
	read := func(tree string) error {
		if _, known := views[tree]; known {
			return nil
		}
		if views[tree], err = p.view(tree, u, scratch); err != nil {
			return err
		}
		if states[tree], err = views[tree].read(); err != nil {
			return errUnreadable
		}
		return nil
	}
	files := map[string][]Change{}
	var changed []span
	for _, own := range spans {
		before, err1 := p.members(own.from.tree, member)
		after, err2 := p.members(own.to.tree, member)
		if err := errors.Join(err1, err2); err != nil {
			return plan, err
		}
		if before[u.common+"reftable/"] != after[u.common+"reftable/"] {
			return plan, errUnreadable // its refs have moved to another format
		}
		if !maps.Equal(before, after) {
			changed = append(changed, own)
		}
		for _, file := range keysOf(before, after) {
			c := Change{Path: file, before: before[file], after: after[file]}
			inside := strings.TrimPrefix(strings.TrimPrefix(file, u.own), u.common)
			missing := c.before.class == object && modified(p.settings.abs(file)).IsZero()
			switch {
			case missing && c.after.class == absent:
				plan.objects = append(plan.objects, file)
			case missing:
				plan.spare = append(plan.spare, file)
			case c.before == c.after, c.before.class == object, c.after.class == object, holdsState(inside), isUpkeep(file):
			case c.isFolder() && strings.HasPrefix(inside, "objects/"):
			default:
				files[file] = chained(files[file], c)
			}
		}
	}
	if len(changed) == 0 {
		return plan, nil
	}
	if err := read(p.now.Tree); err != nil {
		return plan, err
	}
	plan.now, plan.target = states[p.now.Tree], states[p.now.Tree].clone()
	elsewhere := p.checkedOutElsewhere(u, scratch, removed)
	first := changed[len(changed)-1].from.tree
	for _, own := range changed {
		if err := errors.Join(read(first), read(own.from.tree), read(own.to.tree)); err != nil {
			return plan, err
		}
		if err := p.stepBack(&plan.target, states[first], states[own.from.tree], states[own.to.tree], views[p.now.Tree], elsewhere); err != nil {
			return plan, err
		}
	}
	if shallow := u.common + "shallow"; files[shallow] != nil {
		// The commits that were fetched stay, and so must the list of those that lack their parents.
		commits, _ := os.ReadFile(p.settings.abs(shallow)) // the calls may have removed it
		if _, err := views[first].git(string(commits), "rev-list", "--quiet", "--stdin"); err != nil {
			delete(files, shallow)
		}
	}
	for file, chain := range files {
		if err := p.file(file, chain); err != nil {
			return plan, err
		}
	}
	plan.details = describe(plan, views[p.now.Tree])
	return plan, nil
}

// scratch makes a folder for views, with an empty one in it.
func (s *Store) scratch() (string, error) {
	folder, err := os.MkdirTemp(s.dir, scratchPrefix)
	if err != nil {
		return "", err
	}
	return folder, os.Mkdir(filepath.Join(folder, "empty"), 0o700)
}

// checkedOutElsewhere returns the branches of the repository's other worktrees.
func (p *planner) checkedOutElsewhere(u gitUnit, scratch string, removed []string) map[string]bool {
	list, _ := repository{p.settings.abs(u.common), filepath.Join(scratch, "empty")}.git("", "worktree", "list", "--porcelain") // it may be broken
	branches, folder, main := map[string]bool{}, "", true
	for line := range strings.Lines(list) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), " "); key {
		case "":
			main = false
		case "worktree":
			folder = filepath.FromSlash(value)
		case "branch":
			own := main && u.own == u.common || folder == p.Root()
			if !own && !slices.Contains(removed, folder) {
				branches[value] = true
			}
		}
	}
	return branches
}

// stepBack takes out of a state what changed from before to after. first is
// the state before the earliest of the calls, which an unfinished undo may have reached.
func (p *planner) stepBack(target *gitState, first, before, after gitState, now repository, elsewhere map[string]bool) error {
	head := target.head()
	movedOn := !slices.Contains([]string{after.head(), before.head(), first.head(), ""}, head)
	if movedOn && !p.force && (before.refs["HEAD"] != after.refs["HEAD"] || before.head() != after.head()) {
		return refusal("there has been a commit or a switch since")
	}
	for _, name := range keysOf(before.refs, after.refs) {
		was, became, is := before.refs[name], after.refs[name], target.refs[name]
		alreadyBack := is != became && is == first.refs[name]
		switch {
		case was == became, is == was, alreadyBack && !p.force:
		case elsewhere[name] && is != "": // it is that worktree's own affair
		case strings.HasPrefix(name, "refs/remotes/") && (is != became || was != "" && became != ""): // it tells where the remote is
		case is != became && !p.force:
			return refusal(refLabel(name) + " has moved since")
		case target.isOn(name) && !after.isOn(name) && !before.isOn(name) && !alreadyBack:
			return refusal(refLabel(name) + " has been checked out since")
		default:
			set(target.refs, name, was)
		}
	}
	// What has been staged or committed since stays so.
	committed := map[string]bool{}
	if movedOn && !p.force {
		names, _ := now.git("", "diff-tree", "-r", "-z", "--name-only", after.head(), head) // it fails if there was no commit yet
		for name := range strings.SplitSeq(names, "\x00") {
			committed[name] = true
		}
	}
	for _, file := range keysOf(before.index, after.index) {
		was, became := before.index[file], after.index[file]
		if was != became && (p.force || target.index[file] == became && !committed[file] && (!movedOn || after.head() != "")) {
			set(target.index, file, was)
		}
	}
	target.stash = slices.DeleteFunc(target.stash, func(kept string) bool {
		return slices.Contains(after.stash, kept) && !slices.Contains(before.stash, kept)
	})
	at := 0
	for _, kept := range before.stash {
		if i := slices.Index(target.stash, kept); i >= 0 {
			at = i + 1
		} else if !slices.Contains(after.stash, kept) {
			target.stash = slices.Insert(target.stash, at, kept)
			at++
		}
	}
	return nil
}

// set deletes the key of an empty value.
func set(values map[string]string, key, value string) {
	if value == "" {
		delete(values, key)
	} else {
		values[key] = value
	}
}

// staged lists the paths whose entries in the index change.
func (r repositoryPlan) staged() []string {
	return slices.DeleteFunc(keysOf(r.now.index, r.target.index), func(file string) bool { return r.now.index[file] == r.target.index[file] })
}
