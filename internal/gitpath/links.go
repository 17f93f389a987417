package gitpath

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
)

const maxText = 1 << 20

// Link returns the path in one of git's one-line files, such as a worktree's .git or its commondir, or "".
func Link(file string) string {
	return follow(filepath.Dir(file), strings.TrimPrefix(read(file), "gitdir:"))
}

// IsWorktree reports whether a git folder is a linked worktree's.
func IsWorktree(folder string) bool {
	return filepath.Base(filepath.Dir(filepath.Clean(folder))) == "worktrees"
}

var worktreeSetting = regexp.MustCompile(`(?m)^\tworktree = (.+)$`)

// Own returns the real path of the git folder of a linked worktree or a submodule, or "".
// It believes only a link that both ends confirm, so that no one file can claim a folder.
func Own(top string) string {
	link := read(filepath.Join(top, ".git"))
	if link == "" { // as in most repositories, where it is a folder
		return ""
	}
	top = realPath(top)
	own := realPath(follow(top, strings.TrimPrefix(link, "gitdir:")))
	if top == "" || own == "" {
		return ""
	}
	if IsWorktree(own) {
		if realPath(Link(filepath.Join(own, "gitdir"))) != filepath.Join(top, ".git") {
			return ""
		}
		return own
	}
	// A sparse checkout moves the setting to the second file.
	back := worktreeSetting.FindStringSubmatch(read(filepath.Join(own, "config")) + read(filepath.Join(own, "config.worktree")))
	if back == nil || realPath(follow(own, back[1])) != top {
		return ""
	}
	return own
}

func read(file string) string {
	text, _ := disk.ReadPlain(file, maxText) // what cannot be read leads nowhere
	return string(text)
}

func follow(from, target string) string {
	if target = strings.TrimSpace(target); target == "" || filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(from, target)
}

func realPath(path string) string {
	if path == "" {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(path) // what is missing confirms nothing
	return resolved
}
