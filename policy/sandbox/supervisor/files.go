//go:build linux || darwin

package supervisor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

type access int

const (
	writable access = iota
	readOnly
	hidden
)

// place is an existing file or folder, with links resolved.
type place struct {
	path   string
	access access
}

// files is a plan's limits, as they fall on the disk now.
type files struct {
	places   []place           // outermost first; the last that holds a path decides, and all else is read-only
	protect  []string          // whether or not they exist
	standIns map[string]string // by hidden file, the file that a command finds there
	home     string
}

// findFiles takes the plan's Worktrees as those that the command may not change.
func findFiles(c *command, search *search) (files, error) {
	plan, limits := c.plan, c.plan.Limits
	f := files{home: plan.Home, standIns: map[string]string{}}
	var found []place
	add := func(access access, paths ...string) {
		for _, path := range paths {
			if path = f.expand(path); !filepath.IsAbs(path) || !disk.Exists(path) {
				continue
			}
			// Each mount slows every command, and what the user cannot open needs none.
			if access == hidden && unix.Access(path, unix.R_OK) != nil && unix.Access(path, unix.X_OK) != nil && unix.Access(filepath.Dir(path), unix.W_OK) != nil {
				continue
			}
			if resolved, err := filepath.EvalSymlinks(path); err == nil {
				found = append(found, place{resolved, access})
			}
		}
	}
	add(writable, f.writableFolders(c)...)
	for _, workspace := range plan.Workspaces {
		// Worktrees share one .git folder. In the others, .git is a file that says where git's config is.
		if info, err := os.Stat(workspace + "/.git"); err == nil && !info.IsDir() {
			add(readOnly, workspace+"/.git")
		} else if slices.Contains(plan.Worktrees, workspace) {
			add(writable, workspace+"/.git")
		}
	}
	if !slices.Contains(found, place{plan.Home, writable}) {
		found = append(found, place{plan.Home, readOnly}) // it may lie in the temp folder
	}
	add(readOnly, limits.Protect...)
	for _, path := range limits.Protect {
		f.protect = append(f.protect, f.expand(path))
	}
	globs := newGlobs(plan, search)
	for access, patterns := range map[access][]string{readOnly: limits.ProtectExisting, hidden: limits.Hide} {
		for _, pattern := range patterns {
			paths, err := globs.find(f.expand(pattern))
			if err != nil {
				return f, err
			}
			add(access, paths...)
		}
	}
	for _, path := range limits.Unprotect {
		if slices.Contains(found, place{filepath.Dir(path), readOnly}) && !slices.Contains(plan.Worktrees, workspaceOf(plan, path)) {
			found = append(found, place{path, writable})
		}
	}

	slices.SortFunc(found, func(a, b place) int { return cmp.Or(strings.Compare(a.path, b.path), int(a.access-b.access)) })
	for _, p := range found {
		// Nothing opens up what is hidden or protected, but a workspace that lies in it.
		around := f.placeOf(p.path)
		closed := around.access == hidden || withinAny(p.path, f.protect)
		if p.access != around.access && (!closed || p.access > around.access || slices.Contains(plan.Workspaces, p.path)) {
			f.places = append(f.places, p)
		}
	}
	return f, nil
}

// writableFolders makes the missing ones that the command could not make itself.
// If that fails, the command's own attempt is refused and explained.
func (f files) writableFolders(c *command) (folders []string) {
	limits := c.plan.Limits
	for program, caches := range limits.Caches {
		for _, folder := range caches {
			if folder = f.expand(folder); !disk.Exists(folder) && c.finds(program) {
				_ = os.MkdirAll(folder, 0o700)
			}
			folders = append(folders, folder)
		}
	}
	for _, name := range limits.CacheVariables {
		if folder := c.env[name]; filepath.IsAbs(folder) && !pathname.Within(f.home, filepath.Clean(folder)) {
			_ = os.MkdirAll(folder, 0o700)
			folders = append(folders, folder)
		}
	}
	for _, folder := range limits.Make {
		_ = os.MkdirAll(folder, 0o755)
	}
	for _, folder := range limits.Write {
		if !slices.Contains(c.plan.Worktrees, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// finds reports whether a program is on PATH or, if it starts with ./, at the top of a workspace or in the command's folder.
func (c *command) finds(program string) bool {
	folders := filepath.SplitList(c.env["PATH"])
	if strings.HasPrefix(program, "./") {
		folders = append([]string{c.dir}, c.plan.Workspaces...)
	}
	return slices.ContainsFunc(folders, func(dir string) bool { return disk.Exists(filepath.Join(dir, program)) })
}

func (f files) expand(path string) string  { return pathname.Expand(f.home, path) }
func (f files) shorten(path string) string { return pathname.Shorten(f.home, path) }

// placeOf returns the place that decides about a path.
func (f files) placeOf(path string) place {
	for _, p := range slices.Backward(f.places) {
		if pathname.Within(path, p.path) {
			return p
		}
	}
	return place{"/", readOnly}
}

// protects reports whether a path is one that no grant makes writable.
func (f files) protects(path string) bool {
	around := f.placeOf(path)
	if around.access != writable && around.path != "/" && around.path != f.home {
		return true
	}
	return slices.ContainsFunc(f.protect, func(protected string) bool {
		inWorkspaceThere := around.access == writable && pathname.Within(around.path, protected)
		return pathname.Within(path, protected) && !inWorkspaceThere
	})
}

// workspaceOf returns the innermost workspace that holds a path, or "".
func workspaceOf(plan sandbox.Plan, path string) (found string) {
	for _, workspace := range plan.Workspaces {
		if pathname.Within(path, workspace) && len(workspace) > len(found) {
			found = workspace
		}
	}
	return found
}

func withinAny(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return pathname.Within(path, folder) })
}

func isSameFile(one, other string) bool {
	first, firstErr := os.Stat(one)
	second, secondErr := os.Stat(other)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
