package sources

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/guard/internal/git"
)

// workspaces returns the git top level above start with the repository's other
// worktrees, else start itself, but never the home folder or one above it. It
// reads git's files, as running git would cost more than the rest of a decision.
func workspaces(start, userHome string) []string {
	if pathname.Within(userHome, start) {
		return []string{}
	}
	for top := start; !pathname.Within(userHome, top) && filepath.Dir(top) != top; top = filepath.Dir(top) {
		info, err := os.Stat(filepath.Join(top, ".git"))
		if err != nil {
			continue
		}
		top = filepath.ToSlash(top) // as actions have it
		others := git.Worktrees(top, info.IsDir())
		return append([]string{top}, slices.DeleteFunc(others, func(path string) bool { return path == top || pathname.Within(userHome, path) })...)
	}
	return []string{start}
}

// gitStore returns the folder of the project's history, if no workspace holds it.
func gitStore(c policy.Context) string {
	if len(c.Workspaces) == 0 {
		return ""
	}
	store := git.Store(c.Workspaces[0])
	if store == "" || pathname.Within(c.Home, store) || slices.ContainsFunc(c.Workspaces, func(workspace string) bool { return pathname.Within(store, workspace) }) {
		return ""
	}
	return store
}
