package undo

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// notable keeps, of changes in the order of their paths, those that a person would want to hear of. Losses come
// first, as lists are cut short. A folder is left to its files, and all in one .git become a single change of that.
func notable(changes []Change) []Change {
	files, repositories := []Change{}, []Change{}
	for i, c := range changes {
		hasFiles := c.isFolder() && i+1 < len(changes) && strings.HasPrefix(changes[i+1].Path, c.Path)
		switch folder := gitFolder(c.Path); {
		case c.quiet:
		case folder == "":
			if !hasFiles || c.Kind() == "changed" {
				files = append(files, c)
			}
		case !slices.ContainsFunc(repositories, func(r Change) bool { return r.Path == folder }):
			whole := Change{Path: folder, before: state{class: object}, after: state{class: object}}
			if at, ok := slices.BinarySearchFunc(changes, whole, byPath); ok {
				whole = changes[at]
			}
			repositories = append(repositories, whole)
		}
	}
	rank := map[string]int{"deleted": 0, "changed": 1, "added": 2}
	all := append(slices.Clip(files), repositories...)
	slices.SortStableFunc(all, func(a, b Change) int { return rank[a.Kind()] - rank[b.Kind()] })
	return all
}

// Action is what an undo does about a change: remove, restore or revert.
func (c Change) Action() string {
	return map[string]string{"added": "remove", "deleted": "restore", "changed": "revert"}[c.Kind()]
}

// Outcome is [Change.Action], once it is done.
func (c Change) Outcome() string { return strings.TrimSuffix(c.Action(), "e") + "ed" }

// Changes lists the files that it takes back, each with what the calls did to it.
func (p Plan) Changes() []Change {
	changes, details := slices.Clone(p.reopened), map[string][]string{}
	for _, next := range p.steps {
		if slices.ContainsFunc(p.reopened, func(c Change) bool { return c.Path == next.Path }) {
			continue
		}
		changes = append(changes, next.Change)
		folder := gitFolder(next.Path)
		switch {
		case next.aside:
			details[next.Path] = []string{"what is in its place moves to " + next.Path + asideSuffix}
		case folder != "" && next.Path != folder && !next.isFolder() && next.before.class != object && next.after.class != object:
			details[folder+"*"] = append(details[folder+"*"], next.Path[len(folder):])
		}
	}
	for _, repository := range p.repositories {
		folder := gitFolder(repository.own)
		changes = append(changes, Change{Path: repository.own + "HEAD"})
		for _, line := range repository.details {
			if module, ok := strings.CutPrefix(repository.own, folder+"modules/"); ok {
				line = "submodule " + strings.TrimSuffix(module, "/") + ", " + line
			}
			details[folder] = append(details[folder], line)
		}
	}
	slices.SortFunc(changes, byPath)
	changes = notable(changes)
	for i, c := range changes {
		changes[i].Details = details[c.Path]
		if own := details[c.Path+"*"]; len(own) > 0 && c.Kind() == "changed" && gitFolder(c.Path) != "" {
			changes[i].Details = append(changes[i].Details, "git's files: put back "+someOf(own))
		}
	}
	return changes
}

// Unsure lists why it is not known that the changes are all the calls' own.
func (p Plan) Unsure() []string {
	reasons := []string{}
	for _, e := range p.Entries {
		if e.Unsure != "" && !slices.Contains(reasons, e.Unsure) {
			reasons = append(reasons, e.Unsure)
		}
	}
	return reasons
}

// Diff returns what a plan would change in files, as git shows that. Large files and git's own are not in it.
func (s *Store) Diff(p Plan) (string, error) {
	scratch, err := s.scratch()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	var sides [2]strings.Builder
	for _, next := range p.steps {
		shown := func(s state) bool { return s.class == absent || s.class == link || s.class.isSmall() }
		if gitFolder(next.Path) != "" || !shown(next.after) || !shown(next.before) {
			continue
		}
		for i, side := range []state{next.after, next.before} {
			if side.class != absent {
				fmt.Fprintf(&sides[i], "%s %s\t%s\x00", side.class.gitMode(), side.blob, next.Path)
			}
		}
	}
	var trees []string
	for i := range sides {
		var out string
		for _, args := range [][]string{{"update-index", "-z", "--index-info"}, {"write-tree"}} {
			cmd := s.git(context.Background(), args...)
			cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+filepath.Join(scratch, fmt.Sprint(i)))
			if out, err = run(cmd, sides[i].String()); err != nil {
				return "", err
			}
		}
		trees = append(trees, strings.TrimSpace(out))
	}
	return s.output("", "diff-tree", "--patch", "--no-renames", "--no-color", trees[0], trees[1])
}

func (c class) gitMode() string {
	switch {
	case c == link:
		return "120000"
	case c.perm()&0o100 != 0:
		return "100755"
	}
	return "100644"
}

// MarshalJSON gives the path, the kind and any details.
func (c Change) MarshalJSON() ([]byte, error) {
	fields := map[string]any{"path": c.Path, "change": c.Kind()}
	if len(c.Details) > 0 {
		fields["details"] = c.Details
	}
	return json.Marshal(fields)
}

// MarshalJSON gives what `ttw-guard undo --json` lists.
func (e *Entry) MarshalJSON() ([]byte, error) {
	fields := map[string]any{
		"id": e.ID, "time": e.Time, "agent": e.Agent, "session": e.Session, "turn": e.Turn, "call": e.Call.Call, "text": e.Text,
		"between": e.Between, "undone": e.Undone, "files": e.Changes(),
	}
	if e.Unsure != "" {
		fields["unsure"] = e.Unsure
	}
	return json.Marshal(fields)
}

// Result is what `ttw-guard undo ID --json` prints.
type Result struct {
	ID     string   `json:"id"`
	Undid  string   `json:"undid"` // the latest of Calls
	Calls  []string `json:"calls"`
	Files  []Change `json:"files"`
	Left   []Left   `json:"left"`
	Unsure []string `json:"unsure"`
	Diff   string   `json:"diff,omitempty"`
}

// Result describes a plan to a program.
func (p Plan) Result() Result {
	return Result{ID: p.ID, Undid: p.Entries[0].ID, Calls: p.IDs(), Files: p.Changes(), Left: append([]Left{}, p.Left...), Unsure: p.Unsure()}
}

// Note describes an undo for the audit log.
func (p Plan) Note() string {
	return fmt.Sprintf("%s (%s): %d taken back, %d left alone", strings.Join(p.IDs(), " "), p.Entries[0].Text, len(p.Changes()), len(p.Left))
}
