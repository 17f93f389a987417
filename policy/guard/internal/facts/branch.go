package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/git"
)

// repoOf returns the worktree that a folder is in, or nil.
func (c *call) repoOf(dir string) *git.Repo {
	repo, seen := c.repos[dir]
	if seen {
		return repo
	}
	user := git.User{Home: c.env.Vars["HOME"], ConfigHome: c.env.Vars["XDG_CONFIG_HOME"]}
	if repo = git.Open(dir, user); repo == nil && strings.Contains(dir, "/") && dir != "/" {
		repo = c.repoOf(path.Dir(dir))
	}
	c.repos[dir] = repo
	return repo
}

// repoFor returns the worktree in which a command runs or a file lies, or nil.
func (c *call) repoFor(a *policy.Action) *git.Repo {
	switch {
	case a.Remote:
		return nil
	case a.Dir != "":
		return c.repoOf(a.Dir)
	case a.Path == "":
		return nil
	case a.IsDir:
		return c.repoOf(a.Path)
	default:
		return c.repoOf(path.Dir(a.Path))
	}
}

type branches struct {
	variables
	first    map[*git.Repo]string
	switched map[*git.Repo]changeLog // under nil, the switches in a folder that is unknown
}

// findBranch finds the call's branch, and gives one of its own to each action that takes place on
// another. An action that could take place on several is repeated for each.
func findBranch(c *call) {
	b := branches{variables{call: c}, map[*git.Repo]string{nil: ""}, map[*git.Repo]changeLog{}}
	own := c.repoOf(c.cwd)
	if own != nil {
		c.git = &policy.Git{Branch: b.before(own)}
	}
	others := map[*policy.Action][]string{}
	for a := range c.inOrder {
		if names := b.of(a); len(names) > 1 || len(names) == 1 && names[0] != b.before(own) {
			others[a] = names
		}
	}
	if len(others) == 0 {
		return
	}
	var actions []policy.Action
	for i, action := range c.actions {
		names := others[&c.actions[i]]
		if names == nil {
			actions = append(actions, action)
		} else if len(actions)+len(names) > 2*maxActions {
			names = []string{unknown}
		}
		for _, name := range names {
			action.Context = &policy.ActionContext{Git: policy.Git{Branch: name}}
			actions = append(actions, action)
		}
	}
	c.actions = actions
}

func (b *branches) before(repo *git.Repo) string {
	name, seen := b.first[repo]
	if !seen {
		var known bool
		if name, known = repo.Branch(); !known {
			name = unknown
		}
		b.first[repo] = name
	}
	return name
}

// of gives the branches that an action could take place on. It is nil for one that has no place.
func (b *branches) of(a *policy.Action) []string {
	repo := b.repoFor(a)
	if a.Kind != policy.KindCommand || a.Argv == nil {
		if a.Kind == policy.KindCommand {
			b.enter(a)
		}
		if repo == nil {
			return nil
		}
		return b.possible(a, repo)
	}
	b.enter(a)
	names := []string{unknown}
	if b.placed(a) {
		names = b.possible(a, repo)
	} else {
		repo = nil
	}
	for _, switcher := range b.known.Situation.Branches.Switches {
		if name, ok := switcher.fits(a); ok {
			b.switched[repo] = append(b.switched[repo], b.switchTo(name, a, switcher))
			break
		}
	}
	return names
}

// placed reports whether it is known which repository a command would use. A folder that is not there yet may become a clone.
func (b *branches) placed(a *policy.Action) bool {
	moved := slices.ContainsFunc(b.known.Situation.Branches.MovedBy, func(name string) bool {
		return a.Flags[name] != nil || !slices.Equal(b.values(a, name), []string{""})
	})
	return !moved && !a.Remote && a.Dir != "" && (a.Dir == b.cwd || disk.Exists(a.Dir))
}

func (b *branches) possible(a *policy.Action, repo *git.Repo) []string {
	names, untouched := b.switched[repo].at(a)
	if untouched {
		names = ordered.Union(names, b.before(repo))
	}
	if len(b.switched[nil]) > 0 {
		names = ordered.Union(names, unknown)
	}
	return names
}

// switchTo allows for `git checkout NAME` restoring files, which leaves the branch as it was.
func (b *branches) switchTo(name string, a *policy.Action, how switcher) change {
	if name == "HEAD" || strings.HasPrefix(name, "@") || strings.ContainsAny(name, "*?[:") {
		return change{value: unknown}
	}
	if how.Maybe || !how.Creates && slices.Contains(a.Effects, checksOut) && (a.Tracked || disk.Exists(path.Join(a.Dir, name))) {
		return change{value: name}
	}
	return change{name, b.reach(a, !how.Creates)}
}
