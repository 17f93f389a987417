package undo

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/gitpath"
)

// A linked worktree's branches and index are in the main worktree's .git, and a submodule's in its parent's.
// Their snapshots have their part of that under this name.
const (
	mainFolder = "(main)"
	mainGit    = mainFolder + "/.git/"
)

// sharedNames are what all the worktrees of a repository have in common.
var sharedNames = []string{"config", "hooks", "info", "logs", "objects", "packed-refs", "refs", "reftable", "shallow", "worktrees"}

// worktreeFolder returns the folder that git has outside a linked worktree or a submodule, or "".
func worktreeFolder(root string) string {
	own := gitpath.Own(root)
	if _, inside := (Settings{Root: root}).Relative(own); inside && !gitpath.IsWorktree(own) {
		return ""
	}
	return own
}

func (s Settings) commonFolder() string {
	if !gitpath.IsWorktree(s.Worktree) {
		return s.Worktree
	}
	return filepath.Dir(filepath.Dir(s.Worktree))
}

// ownUnit is the worktree's folder, as the snapshots name it.
func (s Settings) ownUnit() string {
	if !gitpath.IsWorktree(s.Worktree) {
		return mainGit
	}
	return mainGit + "worktrees/" + filepath.Base(s.Worktree) + "/"
}

// isOthers reports whether a name in the main worktree's .git is none of this worktree's business.
func (s Settings) isOthers(folder, name string) bool {
	if !strings.HasPrefix(folder, mainGit) || !gitpath.IsWorktree(s.Worktree) {
		return false
	}
	switch folder {
	case mainGit:
		return !slices.Contains(sharedNames, name)
	case mainGit + "logs/":
		return name == "HEAD"
	}
	return folder == mainGit+"worktrees/" && name != filepath.Base(s.Worktree)
}

// workspace scans the root, and what a linked worktree has in the main one.
func (sc *scan) workspace(last entry) (entry, error) {
	root, err := sc.run("", last)
	at, taken := slices.BinarySearchFunc(root.Entries, mainFolder, byName)
	if err != nil || sc.Worktree == "" || taken {
		return root, err
	}
	git, err := sc.run(mainGit, last.at(mainGit))
	if err != nil {
		return root, err
	}
	const folder = fs.ModeDir | 0o755
	git.Name, git.Class = ".git", classOf(folder)
	main := entry{Name: mainFolder, Class: classOf(folder), Stat: stat{Mode: folder}, Entries: []entry{git}}
	root.Entries = slices.Insert(root.Entries, at, main)
	return root, nil
}
