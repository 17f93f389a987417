// Package scaffold writes the files that a policy's author starts from.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/cmd/ttw-guard/internal/fixtures"
	"github.com/terminal-to-web/ttw/policy/guard/authoring"
)

//go:embed example
var example embed.FS

//go:embed workflow.yml
var workflow string

// Write puts an example in dir unless a policy is there already, renews the
// library and fixtures, and adds a CI workflow to the repository unless that
// is empty. It returns the files that it wrote.
func Write(dir, repository string) (written []string, err error) {
	files, err := plan(dir, repository)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, files[path]) {
			continue
		}
		//nolint:gosec // These are source files, for a repository.
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, files[path], 0o644)); err != nil {
			return written, err
		}
		written = append(written, path)
	}
	renewed, err := fixtures.Write(dir)
	for _, name := range renewed {
		written = append(written, filepath.Join(dir, name))
	}
	return written, err
}

func plan(dir, repository string) (map[string][]byte, error) {
	files := map[string][]byte{}
	addNew := func(path string, content []byte) {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			files[path] = content
		}
	}
	for name, content := range authoring.Library() {
		files[filepath.Join(dir, name)] = content
	}
	// A policy that is there is left as it is, even a broken one.
	if _, err := authoring.CompileDir(dir); errors.Is(err, fs.ErrNotExist) || errors.Is(err, authoring.ErrNoPolicy) {
		entries, _ := example.ReadDir("example") // embedded, so neither can fail
		for _, entry := range entries {
			content, _ := example.ReadFile("example/" + entry.Name())
			addNew(filepath.Join(dir, entry.Name()), content)
		}
	}
	if repository != "" {
		inside, err := filepath.Rel(repository, dir)
		if err != nil {
			return nil, err
		}
		text := strings.Replace(workflow, "POLICY_DIR", strings.ReplaceAll(filepath.ToSlash(inside), "'", "''"), 1)
		addNew(filepath.Join(repository, ".github", "workflows", "ttw-policy.yml"), []byte(text))
	}
	return files, nil
}
