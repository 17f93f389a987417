// Package pathname reads paths as settings and messages write them. It looks at no file.
package pathname

import (
	"path/filepath"
	"strings"
)

// Expand puts home in place of a leading ~/.
func Expand(home, path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		return filepath.Join(home, rest)
	}
	return path
}

// Shorten is the reverse of [Expand].
func Shorten(home, path string) string {
	if rest, ok := strings.CutPrefix(path, home+"/"); ok && home != "" {
		return "~/" + rest
	}
	return path
}

// Resolve is [Expand], with a relative path starting at dir.
func Resolve(home, dir, path string) string {
	if IsRelative(path) {
		return filepath.Join(dir, path)
	}
	return filepath.Clean(Expand(home, path))
}

// IsRelative reports whether a path starts neither at the root nor with ~/.
func IsRelative(path string) bool {
	return !filepath.IsAbs(path) && !strings.HasPrefix(filepath.ToSlash(path), "~/")
}

// Within reports whether path is folder, or lies under it.
func Within(path, folder string) bool {
	rest, ok := strings.CutPrefix(filepath.ToSlash(path), strings.TrimSuffix(filepath.ToSlash(folder), "/"))
	return ok && (rest == "" || rest[0] == '/')
}
