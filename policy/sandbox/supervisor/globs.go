//go:build linux || darwin

package supervisor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

const (
	maxMatches  = 1000 // each is a mount
	searchLimit = 10 * time.Second

	// A search takes at most this share of a session's time: its result is used for that many times as long as it took.
	searchShare = 20
	quickSearch = 100 * time.Millisecond // one that took less is made again for each command
)

// search keeps the results of the slow searches for a pattern with ** in it.
type search struct {
	mu      sync.Mutex
	results map[string]searchResult
}

type searchResult struct {
	paths []string
	err   error
	until time.Time
}

// globs finds the paths that patterns match. Bundle data is in lower case, so any case matches.
// It lists each folder once, for the hundred patterns that share a few.
type globs struct {
	plan     sandbox.Plan
	search   *search
	entries  map[string][]os.DirEntry
	found    map[string]bool // the paths that exist
	deadline time.Time
}

func newGlobs(plan sandbox.Plan, search *search) *globs {
	return &globs{plan: plan, search: search, entries: map[string][]os.DirEntry{}, found: map[string]bool{}, deadline: time.Now().Add(searchLimit)}
}

func (g *globs) find(pattern string) ([]string, error) {
	parts := strings.Split(strings.Trim(pattern, "/"), "/")
	if !slices.Contains(parts, "**") {
		return limited(pattern, g.match("/", parts))
	}
	g.search.mu.Lock()
	defer g.search.mu.Unlock()
	began := time.Now()
	if last := g.search.results[pattern]; began.Before(last.until) {
		return last.paths, last.err
	}
	paths, err := limited(pattern, g.match("/", parts))
	if time.Now().After(g.deadline) {
		err = fmt.Errorf("the search for %s took more than %v, so name a smaller folder under secret_paths", pattern, searchLimit)
	}
	if took := time.Since(began); took > quickSearch {
		if g.search.results == nil {
			g.search.results = map[string]searchResult{}
		}
		g.search.results[pattern] = searchResult{paths, err, time.Now().Add(searchShare * took)}
	}
	return paths, err
}

func limited(pattern string, paths []string) ([]string, error) {
	if len(paths) > maxMatches {
		return nil, fmt.Errorf("%s matches more than %d paths, so name their folders under secret_paths", pattern, maxMatches)
	}
	return paths, nil
}

// match finds the paths under dir that match a pattern's parts. A wildcard does not lead into a
// workspace: git would take a hidden file there for a changed one, so its values are masked instead.
func (g *globs) match(dir string, parts []string) (paths []string) {
	if len(parts) == 0 || len(parts) == 1 && parts[0] == "**" {
		return []string{dir}
	}
	if parts[0] == "**" {
		return g.matchBelow(dir, parts)
	}
	if exact := filepath.Join(dir, parts[0]); g.exists(exact) {
		return g.match(exact, parts[1:])
	}
	pattern, wild := strings.ToLower(parts[0]), strings.ContainsAny(parts[0], "*?[{")
	for _, entry := range g.list(dir) {
		if name := entry.Name(); strings.EqualFold(pattern, name) || wild && doublestar.MatchUnvalidated(pattern, strings.ToLower(name)) {
			if path := filepath.Join(dir, name); !slices.Contains(g.plan.Workspaces, path) {
				paths = append(paths, g.match(path, parts[1:])...)
			}
		}
	}
	return paths
}

// matchBelow matches parts that start with **. It follows no links.
func (g *globs) matchBelow(dir string, parts []string) []string {
	if dir == "/proc" || dir == "/sys" || time.Now().After(g.deadline) {
		return nil
	}
	paths, entries := g.match(dir, parts[1:]), g.list(dir)
	delete(g.entries, dir) // a whole home would fill the memory
	for _, entry := range entries {
		if !entry.IsDir() || slices.Contains(g.plan.Limits.Unsearched, entry.Name()) {
			continue
		}
		if folder := filepath.Join(dir, entry.Name()); !slices.Contains(g.plan.Workspaces, folder) {
			paths = append(paths, g.matchBelow(folder, parts)...)
		}
	}
	return paths
}

func (g *globs) exists(path string) bool {
	if !g.found[path] && disk.Exists(path) {
		g.found[path] = true
	}
	return g.found[path]
}

func (g *globs) list(dir string) []os.DirEntry {
	entries, ok := g.entries[dir]
	if !ok {
		entries, _ = os.ReadDir(dir) // a file, or closed to the user too
		g.entries[dir] = entries
	}
	return entries
}

func matchesAny(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return pattern == path || doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
	})
}
