package secrets

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/gitpath"
	"github.com/terminal-to-web/ttw/internal/pathname"
)

const (
	maxFolders = 50_000 // searched for secret files, the shallowest first
	maxBeside  = 200
)

// folder is what a search found directly in one.
type folder struct {
	info           fs.FileInfo // nil while it has not settled
	folders, files []string
	gitConfig      string
}

// searchAll reads the secret files in all the places, and returns the folders of the workspaces.
func (k *Known) searchAll(in Places) (inside []string) {
	home := filepath.ToSlash(in.Env["HOME"])
	holdsHome := func(dir string) bool { return pathname.Within(home, dir) }
	inside = slices.DeleteFunc(slices.Clone(in.Workspaces), holdsHome)
	for i := 0; i < min(len(inside), maxFolders); i++ {
		inside = append(inside, k.search(inside[i])...)
	}
	for _, dir := range append([]string{in.Dir}, in.Workspaces...) {
		if dir != "" && !slices.Contains(inside, dir) {
			k.search(dir)
		}
	}
	if len(inside) > 0 {
		parent := filepath.Dir(inside[0])
		beside := k.search(parent)
		if runtime.GOOS == "darwin" && holdsHome(parent) {
			beside = nil // a look into Documents or Desktop would make the system ask the user
		}
		for _, dir := range beside[:min(len(beside), maxBeside)] {
			k.search(dir)
		}
		for dir := filepath.Dir(parent); !holdsHome(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			k.search(dir)
		}
	}
	for _, path := range in.Files {
		k.readFile(path, picker.file)
	}
	for _, path := range in.Named {
		if k.isSecret(path) {
			k.readFile(path, picker.file)
		}
	}
	if home != "" {
		for _, name := range builtin().Known.Home {
			k.readFile(home+"/"+name, picker.file)
		}
		k.readFile(home+"/.gitconfig", picker.gitConfig)
	}
	return inside
}

// search reads the secret files directly in a folder, and returns the folders in it.
func (k *Known) search(dir string) []string {
	info, err := os.Stat(dir)
	if err != nil {
		return nil
	}
	f := k.folders[dir]
	if !disk.Unchanged(f.info, info) {
		f = k.list(dir)
		f.info = ifSettled(info)
		k.folders[dir], k.plain.listed = f, true
	}
	for _, path := range f.files {
		k.readFile(path, picker.file)
	}
	if f.gitConfig != "" {
		k.readFile(f.gitConfig, picker.gitConfig)
	}
	return f.folders
}

func (k *Known) list(dir string) (f folder) {
	entries, _ := os.ReadDir(dir) // what the user cannot list, a command cannot either
	for _, entry := range entries {
		path := strings.TrimSuffix(dir, "/") + "/" + entry.Name()
		switch {
		case entry.Name() == ".git":
			f.gitConfig = gitConfig(path)
		case entry.IsDir() && !builtin().Known.Skip[entry.Name()]:
			f.folders = append(f.folders, path)
		case !entry.IsDir() && k.isSecret(path):
			f.files = append(f.files, path)
		}
	}
	return f
}

// gitConfig returns the config file behind a .git, which in a submodule or a linked worktree is a file that names the folder.
func gitConfig(dir string) string {
	dir = cmp.Or(gitpath.Link(dir), dir)
	return cmp.Or(gitpath.Link(dir+"/commondir"), dir) + "/config"
}

func (p picker) gitConfig(_, text string) { p.logins("git-remote", text) }

func (k *Known) isSecret(path string) bool {
	key, name, paths := strings.ToLower(path)+"/", filepath.Base(path), builtin().paths
	ends := func(end string) bool { return strings.HasSuffix(key, end) }
	starts := func(start string) bool { return strings.HasPrefix(name, start) }
	named := slices.ContainsFunc(paths.Secret.Ends, ends) || slices.ContainsFunc(paths.Private, ends) || slices.ContainsFunc(paths.Secret.Names, starts)
	return named && !slices.ContainsFunc(paths.Public, ends) ||
		slices.ContainsFunc(k.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob+"/**", path) })
}
