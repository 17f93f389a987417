package undo

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// state is what a snapshot has at a path.
type state struct {
	class class
	blob  string
}

// Change is what became of one path, which is relative to the workspace and ends in a slash if it is a folder's.
type Change struct {
	Path string
	// Details says what an undo does to a repository, a line for each commit, branch and the like.
	Details []string

	before, after state
	through       []state // of several changes as one, the states between
	span
	quiet bool // nobody would want to hear of it
}

// A span is two snapshots.
type span struct{ from, to moment }

type moment struct {
	event int
	tree  string
}

// Kind is added, deleted or changed.
func (c Change) Kind() string {
	switch {
	case c.before.class == absent:
		return "added"
	case c.after.class == absent:
		return "deleted"
	}
	return "changed"
}

func (c Change) isFolder() bool { return strings.HasSuffix(c.Path, "/") }

// steps returns what changed from each event to the next: steps[i] leads to events[i].
func (s *Store) steps(events []event) ([]map[string]Change, error) {
	var pairs strings.Builder
	var asked []int
	for i := 1; i < len(events); i++ {
		if events[i-1].Tree != events[i].Tree {
			fmt.Fprintln(&pairs, events[i-1].Tree, events[i].Tree)
			asked = append(asked, i)
		}
	}
	steps := make([]map[string]Change, len(events))
	if len(asked) == 0 {
		return steps, nil
	}
	out, err := s.output(pairs.String(), "diff-tree", "--stdin", "-r", "-z", "--no-renames")
	if err != nil {
		return nil, err
	}
	// Each pair is echoed on a line. Then come its changes, as ":MODE MODE BLOB BLOB STATUS\0PATH\0".
	for _, i := range asked {
		var pair string
		if pair, out, _ = strings.Cut(out, "\n"); pair != events[i-1].Tree+" "+events[i].Tree {
			return nil, fmt.Errorf("a snapshot in %s is damaged: remove that folder to start afresh", s.dir)
		}
		changes := map[string]Change{}
		for strings.HasPrefix(out, ":") {
			var head, inTree string
			head, out, _ = strings.Cut(out, "\x00")
			inTree, out, _ = strings.Cut(out, "\x00")
			fields := strings.Fields(head)
			class, path := parseTreePath(inTree)
			change := changes[path]
			change.Path, change.span = path, span{moment{i - 1, events[i-1].Tree}, moment{i, events[i].Tree}}
			if fields[4] != "A" {
				change.before = state{class, fields[2]}
			}
			if fields[4] != "D" {
				change.after = state{class, fields[3]}
			}
			changes[path] = change
		}
		steps[i] = changes
	}
	return steps, nil
}

// actual drops the files that only seem to come or go, and marks the changes that are not worth a word.
func actual(changes map[string]Change, last, e event) (kept []Change) {
	found := map[string]bool{}
	for _, path := range e.Found {
		found[path] = true
	}
	for _, path := range slices.Sorted(maps.Keys(changes)) {
		c := changes[path]
		_, relinked := changes[mainFolder+"/"] // it has begun or ceased to be a linked worktree
		seeming := found[path] && c.before.class == absent || relinked && strings.HasPrefix(path, mainFolder+"/")
		seeming = seeming || slices.Contains(e.Retried, path)
		for folder := range ancestors(path + ".") {
			above := changes[folder]
			switch {
			case above.Kind() != "changed":
			case above.before.class.leftOut():
				seeming = seeming || c.before.class == absent || folder == path
			case slices.Contains(e.Dropped, folder), above.after.class == generated && (e.Format == 0 || folder == path):
				seeming = true
			case above.after.class == unsaved && folder != path: // it has become unreadable
				c.after, c.quiet = state{unsaved, emptyBlob}, true
			}
		}
		switch {
		case c.before.class == generated, c.after.class == generated, strings.HasSuffix(path, "-shm"):
			c.quiet = true
		case gitFolder(path) != "":
			// The first format kept an index with all that `git status` rewrites.
			c.quiet = c.isFolder() || c.after.class == object || isUpkeep(path) || last.Format == 0 && strings.HasSuffix(path, "/index")
		case last.Format < e.Format && c.after.class.isLarge() && c.before.class != absent:
			c.quiet = true // and it kept large files in another way
		}
		if !seeming {
			kept = append(kept, c)
		}
	}
	return kept
}
