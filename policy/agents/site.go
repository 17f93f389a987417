package agents

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
	"github.com/terminal-to-web/ttw/internal/nearest"
)

type object = map[string]any

// Site is one user's installation of ttw. It writes the hooks and the MCP server into each agent's settings, checks
// them, and takes them out again. Everything else in a file stays as it was, and a second run changes nothing.
type Site struct {
	Bin    string // the folder of ttw's programs
	Home   home.Dir
	Getenv func(string) string // tells where the user's home and the agents' settings are
	System bool                // write the agents' managed settings, for all users, in place of this user's
}

// cellar is where Homebrew keeps one version, which an upgrade deletes. Its opt folder leads to the current one.
var cellar = regexp.MustCompile(`/Cellar/ttw/[^/]+/bin$`)

// Here is the site of the running program.
func Here(dir home.Dir) (Site, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return Site{}, fmt.Errorf("cannot tell where this program is: %w", err)
	}
	return Site{Bin: cellar.ReplaceAllString(filepath.Dir(self), "/opt/ttw/bin"), Home: dir, Getenv: os.Getenv}, nil
}

// A target is an agent at a site, with its files as absolute paths.
type target struct {
	Site
	Agent
	dir string
}

func (s Site) target(name string) (target, error) {
	t := target{Site: s, Agent: Named(name)}
	t.hooks.handler = maps.Clone(t.hooks.handler)
	userHome := s.Getenv("HOME")
	if runtime.GOOS == "windows" {
		userHome = s.Getenv("USERPROFILE")
	}
	switch {
	case t.Name == "":
		return t, nearest.Unknown("agent", name, Agents())
	case s.System && (t.hooks.linux == "" || runtime.GOOS == "windows"):
		return t, fmt.Errorf("ttw cannot write managed settings for %s on this system: install it for each user, without --system", name)
	case s.System:
		t.hooks.file = t.hooks.linux
		if runtime.GOOS == "darwin" {
			t.hooks.file = cmp.Or(t.hooks.darwin, t.hooks.linux)
		}
		t.dir = filepath.Dir(t.hooks.file)
	case s.Getenv(t.MovedBy) != "":
		t.moveTo(s.Getenv(t.MovedBy))
	case userHome != "":
		t.moveTo(filepath.Join(userHome, t.Folder))
	}
	if t.locate != nil {
		t.locate(&t)
	}
	if t.dir == "" {
		return t, errors.New("cannot find the agent's settings: HOME is not set")
	}
	return t, nil
}

// moveTo puts the agent's settings in a folder.
func (t *target) moveTo(dir string) {
	hookFile, mcpFile := strings.TrimPrefix(t.hooks.file, t.dir), strings.TrimPrefix(t.mcp.file, t.dir)
	t.dir, _ = filepath.Abs(dir) // with no current folder it is "", which is reported
	t.hooks.file, t.mcp.file = filepath.Join(t.dir, hookFile), filepath.Join(t.dir, mcpFile)
}

// Dir returns the folder of an agent's settings.
func (s Site) Dir(name string) (string, error) {
	t, err := s.target(name)
	return t.dir, err
}

// Found lists the agents that have a settings folder, or a program on PATH.
func (s Site) Found() []string {
	return slices.DeleteFunc(Agents(), func(name string) bool {
		t, err := s.target(name)
		return err != nil || (!disk.Exists(t.dir) && s.onPath(t.Program) == "")
	})
}

// Mentions reports whether an agent's settings hold a ttw hook or server, in working order or not.
// Settings that cannot be read may hold one, and so count.
func (s Site) Mentions(name string) bool {
	t, err := s.target(name)
	if err != nil {
		return false
	}
	if _, server, _, err := s.registry(name); err != nil || server != nil {
		return true
	}
	doc, err := jsonfile.Read(t.hooks.file) // OpenCode's plugin is no JSON, and so counts
	return err != nil || len(t.ours(doc, t.hooks.before)) > 0
}

// beside returns the path of one of ttw's programs in Bin, or "".
func (s Site) beside(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if path := filepath.Join(s.Bin, name); disk.Exists(path) {
		return path
	}
	return ""
}

func (s Site) onPath(name string) string {
	for _, dir := range filepath.SplitList(s.Getenv("PATH")) {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(path) {
			return path
		}
	}
	return ""
}

// program finds one of ttw's programs.
func (s Site) program(name string) (string, error) {
	for _, path := range []string{s.beside(name), s.onPath(name)} {
		if path != "" {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is neither in %s nor on PATH: keep ttw's programs in one folder", name, s.Bin)
}

// editJSON applies change to a file, and returns the file's path if that altered it.
func editJSON(path string, change func(*jsonfile.Document) error) ([]string, error) {
	doc, err := jsonfile.Read(path)
	if err != nil {
		return nil, untouched(err)
	}
	before := doc.Bytes()
	if err := change(doc); err != nil {
		return nil, untouched(fmt.Errorf("%s: %w", path, err))
	}
	return save(path, before, doc.Bytes())
}

func untouched(err error) error {
	return fmt.Errorf("%w; the file was left as it is: fix it and try again", err)
}

func save(path string, before, after []byte) ([]string, error) {
	if bytes.Equal(before, after) {
		return nil, nil
	}
	if target, err := os.Readlink(path); err == nil && !disk.Exists(path) {
		return nil, fmt.Errorf("%s is a link to %s, which is missing: make that file or delete the link, and try again", path, target)
	}
	if err := atomicfile.Write(path, after, 0o600); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w; make it and its folder writable, and try again", path, err)
	}
	return []string{path}, nil
}

// removeUpward removes the value at a place, then each list or object that this leaves empty.
func removeUpward(doc *jsonfile.Document, place ...string) {
	var value any
	if found, _ := doc.Get(&value, place...); !found {
		return
	}
	for ; len(place) > 0; place = place[:len(place)-1] {
		doc.Remove(place...)
		var parent any
		_, _ = doc.Get(&parent, place[:len(place)-1]...)
		list, _ := parent.([]any)
		members, _ := parent.(map[string]any)
		if len(list)+len(members) > 0 {
			return
		}
	}
}
