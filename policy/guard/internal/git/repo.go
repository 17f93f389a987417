// Package git reads the state of a repository from git's files. Running git would
// cost more than the rest of a decision, and could run programs that the project names.
package git

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/gitpath"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/shell"
)

const (
	maxLine = 4096    // bytes of a one-line file
	maxText = 1 << 20 // of a config or ignore file
)

// Repo is one worktree of a repository. It keeps what it has read, so it is good for one decision.
type Repo struct {
	Top string // with forward slashes

	dir      string // the worktree's own folder in the repository
	shared   string // see common
	user     User
	configs  []*configFile
	index    *index
	indexErr error
	patterns map[string][]pattern // by folder
}

// User says where the user's own settings for git are.
type User struct{ Home, ConfigHome string }

// Open returns the worktree whose top is this folder, or nil.
func Open(top string, user User) *Repo {
	dir := filepath.Join(top, ".git")
	info, err := os.Stat(dir)
	if err != nil {
		return nil
	} else if !info.IsDir() {
		if dir = link(dir); dir == "" {
			return nil
		}
	}
	user.ConfigHome = cmp.Or(user.ConfigHome, filepath.Join(user.Home, ".config"))
	return &Repo{Top: top, dir: dir, user: user}
}

// Branch returns the branch that is checked out, which is empty at a detached HEAD.
func (r *Repo) Branch() (name string, known bool) {
	head, err := disk.ReadPlain(filepath.Join(r.dir, "HEAD"), maxLine)
	name, onBranch := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/")
	if !onBranch {
		return "", err == nil
	}
	return name, name != ".invalid" // which stands there when refs are kept in a reftable
}

// HasHook reports whether git would find a hook of that name.
func (r *Repo) HasHook(name string) bool {
	folder := cmp.Or(r.Setting("core.hookspath"), filepath.Join(r.common(), "hooks"))
	_, err := os.Stat(filepath.Join(pathname.Resolve(r.user.Home, r.Top, folder), name))
	return err == nil
}

// common is the folder that all worktrees share.
func (r *Repo) common() string {
	if r.shared == "" {
		r.shared = cmp.Or(link(filepath.Join(r.dir, "commondir")), r.dir)
	}
	return r.shared
}

// link resolves the path in one of git's one-line files, or returns "".
func link(file string) string {
	if path := gitpath.Link(file); path != "" {
		return realPath(path)
	}
	return ""
}

func realPath(path string) string { return shell.RealPath(path, nil) }
