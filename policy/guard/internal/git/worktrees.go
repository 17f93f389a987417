package git

import (
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/gitpath"
)

// Worktrees lists the worktrees of the repository at top. It believes only
// links that both ends confirm, so that no one file can claim a folder.
func Worktrees(top string, isMain bool) []string {
	common := filepath.Join(top, ".git")
	var found []string
	if !isMain {
		admin := gitpath.Own(top)
		if !gitpath.IsWorktree(admin) {
			return nil // a submodule
		}
		if common = filepath.Dir(filepath.Dir(admin)); filepath.Base(common) == ".git" {
			found = append(found, realPath(filepath.Dir(common)))
		}
	}
	entries, _ := os.ReadDir(filepath.Join(common, "worktrees")) // most repositories have none
	for _, entry := range entries {
		admin := filepath.Join(common, "worktrees", entry.Name())
		if back := link(filepath.Join(admin, "gitdir")); back != "" && link(back) == realPath(admin) {
			found = append(found, realPath(filepath.Dir(back)))
		}
	}
	return found
}

// Store returns the folder that holds the history of a linked worktree or a submodule, if both ends confirm the link.
func Store(top string) string {
	own := gitpath.Own(top)
	if gitpath.IsWorktree(own) {
		own = filepath.Dir(filepath.Dir(own))
	}
	return filepath.ToSlash(own)
}
