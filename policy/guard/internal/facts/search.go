package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/ordered"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
	"github.com/terminal-to-web/ttw/policy/shell"
)

const (
	maxWalked = 200_000 // files and folders, in one call
	maxDeep   = 1000    // entries added to one action
)

type searches struct {
	Skipped        []string
	FolderFlags    []string `json:"folder_flags"`
	ExcludeFolders []string `json:"exclude_folders"`
	Ignoring       map[string][]string
}

// walk looks under the folder of one recursive read.
type walk struct {
	*call
	action         *policy.Action
	left           *int
	excluded       []string // patterns for folders
	hidden, ignore bool     // what it leaves out
	found          []string
	private        []string // the globs under `private` that have an entry; one is enough
}

// findDeepEntries adds to a recursive read the files deeper down whose names are
// like a secret's. The rules decide which are; they could not be given a whole tree.
func findDeepEntries(c *call) {
	left, known, command := maxWalked, &c.known.Situation.Searches, &policy.Action{}
	for i := range c.actions {
		a := &c.actions[i]
		if a.Kind == policy.KindCommand {
			command = a
		}
		// The rules stop a read of the whole home folder as it is.
		if a.Op != policy.OpRead || !a.IsDir || !a.Recursive && !a.Within || pathname.Within(c.layers.Base.Home, a.Path) {
			continue
		}
		w := walk{call: c, action: a, left: &left, hidden: slices.Contains(a.Effects, "skips-hidden")}
		if a.Program == "" || slices.Contains(known.ExcludeFolders, a.Program) {
			w.excluded = a.Excludes
		}
		if a.Program == command.Program {
			w.excluded = slices.Concat(w.excluded, flagValues(command, known.FolderFlags...))
			unless, ignoring := known.Ignoring[a.Program]
			w.ignore = ignoring && w.hidden && !slices.ContainsFunc(command.Argv, func(word string) bool { return hasAny(word, unless, strings.HasPrefix) })
		}
		if !w.folder(a.Path) {
			markUnknown(a, policy.UnknownPath)
		}
		slices.Sort(w.found)
		a.Entries = slices.Concat(a.Entries, w.found)
	}
}

func hasAny(text string, parts []string, has func(text, part string) bool) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return has(text, part) })
}

// folder reports whether it could look at everything.
func (w *walk) folder(dir string) bool {
	entries := disk.List(dir, max(*w.left, 0)+1)
	if *w.left -= len(entries) + 1; *w.left < 0 || len(w.found) > maxDeep {
		return false
	}
	var suspects []string
	for _, entry := range entries {
		switch file := dir + "/" + entry.Name(); {
		case w.hidden && strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			if w.enters(file) && !w.folder(file) {
				return false
			}
		case dir != w.action.Path && (w.likeSecret(file) || w.newPrivate(file) != "") && !w.ignores(file, false):
			suspects = append(suspects, entry.Name())
		}
	}
	if suspects == nil {
		return true
	}
	here := policy.Action{Kind: policy.KindFile, Op: policy.OpRead, Path: dir, Recursive: true, Includes: w.action.Includes, Excludes: w.action.Excludes}
	here = shell.Resolve(here, w.env)[0]
	for _, name := range suspects {
		if file := dir + "/" + name; slices.Contains(here.Entries, name) && (w.likeSecret(file) || w.newPrivate(file) != "") {
			w.private = ordered.Union(w.private, w.newPrivate(file))
			w.found = append(w.found, dir[len(w.action.Path)+1:]+"/"+name)
		}
	}
	return here.Unknown == nil
}

func (w *walk) enters(dir string) bool {
	name := path.Base(dir)
	excluded := slices.ContainsFunc(w.excluded, func(glob string) bool {
		matched, _ := path.Match(strings.TrimSuffix(strings.TrimPrefix(glob, "**/"), "/"), name) // a bad pattern excludes nothing
		return matched
	})
	return !excluded && !slices.Contains(w.known.Situation.Searches.Skipped, name) && !w.ignores(dir, true)
}

// ignores holds only below the search's own folder, which is searched even if git ignores it.
func (w *walk) ignores(file string, isDir bool) bool {
	if !w.ignore {
		return false
	}
	repo := w.repoOf(path.Dir(file))
	return repo != nil && repo.Ignores(file, isDir) && (len(repo.Top) > len(w.action.Path) || !repo.Ignores(w.action.Path, true))
}

func (w *walk) likeSecret(file string) bool {
	secret, file := &w.known.Paths.Secret, w.fromHome(file)
	key := strings.ToLower(file) + "/"
	return hasAny(key, secret.Ends, strings.HasSuffix) || hasAny(key, secret.Starts, strings.HasPrefix) || hasAny(path.Base(key), secret.Names, strings.HasPrefix) ||
		hasAny(file, w.layers.Context.SecretPaths, w.matches)
}

// newPrivate returns a glob under `private` that a file is the first to match, or "".
func (w *walk) newPrivate(file string) string {
	if w.layers.Context.Private == nil {
		return ""
	}
	for _, glob := range w.layers.Context.Private.Paths {
		if !slices.Contains(w.private, glob) && w.matches(w.fromHome(file), glob) {
			return glob
		}
	}
	return ""
}

func (w *walk) fromHome(path string) string { return pathname.Shorten(w.layers.Base.Home, path) }

func (w *walk) matches(file, glob string) bool {
	return doublestar.MatchUnvalidated(layer.Anchor(w.fromHome(glob))+"/**", file)
}
