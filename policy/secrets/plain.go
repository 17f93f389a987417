package secrets

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/disk"
)

// slowGit is how long a repository may take, and still be searched again when its index changes.
const slowGit = 250 * time.Millisecond

// plainValues decides on values of plain words, such as a development password. One that also stands
// in a folder's name, or in a tracked ordinary file or its path, stays readable: a mask would garble those.
type plainValues struct {
	undecided []string
	readable  set
	added     bool // a value, since the last check
	listed    bool // a folder, since the last check
	indexes   map[string]gitIndex
}

// gitIndex is a workspace's index as it was at the last search.
type gitIndex struct {
	path string // empty outside a repository, and in a slow one
	info fs.FileInfo
}

func (p *plainValues) consider(value string) {
	if isWords(value) {
		p.undecided, p.added = append(p.undecided, value), true
	}
}

// check reports whether more values have become readable.
func (p *plainValues) check(workspaces, folders []string, isSecret func(path string) bool) bool {
	if p.readable == nil {
		p.readable, p.indexes = set{}, map[string]gitIndex{}
	}
	before := len(p.undecided)
	if before > 0 && (p.added || p.listed) {
		p.seenIn(strings.Join(folders, "\n"))
	}
	for _, dir := range workspaces {
		if len(p.undecided) > 0 && (p.added || p.indexes[dir].changed()) {
			p.searchTracked(dir, isSecret)
		}
	}
	p.added, p.listed = false, false
	return len(p.undecided) < before
}

func (p *plainValues) seenIn(text string) {
	p.undecided = slices.DeleteFunc(p.undecided, func(value string) bool {
		p.readable[value] = strings.Contains(text, value)
		return p.readable[value]
	})
}

func (i gitIndex) changed() bool {
	now, err := os.Stat(i.path)
	return err == nil && !disk.Unchanged(i.info, now)
}

func (p *plainValues) searchTracked(dir string, isSecret func(path string) bool) {
	began := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	index := gitIndex{path: strings.TrimSpace(git(ctx, dir, "", "rev-parse", "--absolute-git-dir"))}
	if index.path == "" {
		return
	}
	index.path += "/index"
	index.info, _ = os.Stat(index.path) // a new repository has none
	p.seenIn(git(ctx, dir, "", "ls-files", "-z"))
	if len(p.undecided) > 0 {
		matches := git(ctx, dir, strings.Join(p.undecided, "\n"),
			"grep", "--cached", "--no-color", "--no-line-number", "--no-column", "--no-full-name", "--no-recurse-submodules", "-IFoz", "-f", "-")
		for line := range strings.Lines(matches) {
			if file, match, _ := strings.Cut(line, "\x00"); !isSecret(filepath.Join(dir, file)) {
				p.seenIn(match)
			}
		}
	}
	if time.Since(began) > slowGit {
		index = gitIndex{}
	}
	p.indexes[dir] = index
}
