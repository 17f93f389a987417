package sources

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/pathname"
)

// People keep their config and policy in a repository of dotfiles, and link to them.

// outside resolves the paths, and keeps those that lead out of the ttw home, where they need the same protection.
func (l *Loader) outside(paths ...string) (targets []string) {
	covered := []string{realPath(string(l.home))}
	for _, path := range folders(paths) {
		if !slices.ContainsFunc(covered, func(folder string) bool { return pathname.Within(path, folder) }) {
			covered, targets = append(covered, path), append(targets, path)
		}
	}
	return targets
}

// dangling tells a link whose target has gone, which is a problem, from a file that was removed.
func dangling(path string, see func(string)) error {
	target, err := os.Readlink(path)
	if err != nil || disk.Exists(path) {
		return nil //nolint:nilerr // It is no link.
	}
	see(filepath.Dir(path)) // for when the link is removed
	return fmt.Errorf("%s is a link to %s, which is not there", path, target)
}
