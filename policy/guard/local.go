package guard

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/layer"
	"github.com/terminal-to-web/ttw/internal/watch"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// source is a layer as it was last read. With no files, or none that ever compiled, the layer is nil.
type source struct {
	*layer.Layer
	health
	trusted   bool
	links     []string // where its files lie outside the ttw home
	misplaced string   // a warning of a policy.yaml beside the layer's folder
}

func (g *Guard) loadUser() source {
	return g.user.Get(func(before source, see func(string)) source {
		dir := g.home.Path("policy")
		var read []string
		files, err := layer.Read(os.DirFS(dir), dir, func(path string) {
			see(path)
			read = append(read, path)
		})
		loaded := g.compile(before, files, cmp.Or(err, dangling(dir, see)), User, dir)
		loaded.links = g.outside(read...)
		loaded.trusted, loaded.misplaced = true, misplaced(dir, see)
		return loaded
	})
}

func misplaced(dir string, see func(string)) string {
	file := dir + ".yaml"
	if see(file); !exists(file) {
		return ""
	}
	return fmt.Sprintf("%s is not read: move it to %s", file, filepath.Join(dir, "policy.yaml"))
}

// ProjectDir returns the folder of the project's policy, given its workspace.
func ProjectDir(workspace string) string { return filepath.Join(workspace, ".ttw", "policy") }

func (g *Guard) loadProject(workspace string) source {
	value, ok := g.projects.Get(workspace)
	if !ok {
		value = &watch.Value[source]{}
		g.projects.Put(workspace, value)
	}
	return value.Get(func(before source, see func(string)) source {
		dir, pin := ProjectDir(workspace), g.statePath("trust", nameFor(workspace))
		var files layer.Source
		var err error
		if see(dir); exists(dir) {
			files, err = readProject(workspace, see)
		}
		loaded := g.compile(before, files, err, Project+"-"+nameFor(workspace), dir)
		loaded.misplaced = misplaced(dir, see)
		if loaded.Layer != nil && loaded.warning == "" {
			var pinned trust
			see(pin)
			loaded.trusted = readState(pin, &pinned) && pinned.Digest == loaded.Digest
		}
		return loaded
	})
}

// readProject follows no link out of the workspace: an error message could show what it leads to.
func readProject(workspace string, see func(string)) (layer.Source, error) {
	root, err := os.OpenRoot(workspace)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	fsys, err := fs.Sub(root.FS(), ".ttw/policy")
	if err != nil {
		return nil, err
	}
	return layer.Read(fsys, ProjectDir(workspace), see)
}

// compile makes a layer of files that were read, or falls back on the last that compiled.
func (g *Guard) compile(before source, files layer.Source, err error, name, dir string) source {
	compiled := before.Layer
	if err == nil && len(files) == 0 {
		compiled = nil
	} else if err == nil && (compiled == nil || compiled.Digest != files.Digest()) {
		compiled, err = layer.Compile(files, dir)
	}
	if err == nil {
		g.keepLastGood(name, compiled != nil, files)
		return source{Layer: compiled}
	}

	// Another process may have seen a later good edit than this one did.
	compiled = before.Layer
	var last layer.Source
	if g.lastGood(name, &last) && (compiled == nil || compiled.Digest != last.Digest()) {
		compiled, _ = layer.Compile(last, dir) // nil if this version of ttw cannot use it
	}
	if compiled == nil {
		return source{health: health{err: fmt.Errorf("%w; there is no earlier policy to fall back on", err)}}
	}
	return source{Layer: compiled, health: health{warning: fmt.Sprintf("%v; the last good policy stays in force", err)}}
}

// trust pins the content of a project's policy.
type trust struct {
	Workspace string `json:"workspace"`
	Digest    string `json:"digest"`
}

// ProjectPolicy is a project's policy as it is on disk.
type ProjectPolicy struct {
	Workspace string
	Files     map[string][]byte
	Trusted   bool
}

// ProjectPolicy reads the policy of the project that a request is in. It must compile.
func (g *Guard) ProjectPolicy(request policy.Request) (ProjectPolicy, error) {
	workspace, err := g.Workspace(request)
	if err != nil {
		return ProjectPolicy{}, err
	}
	files, err := readProject(workspace, func(string) {})
	if err != nil {
		return ProjectPolicy{}, err
	}
	if len(files) == 0 {
		return ProjectPolicy{}, fmt.Errorf("there is no policy in %s: `ttw-guard init` writes one", ProjectDir(workspace))
	}
	_, err = layer.Compile(files, ProjectDir(workspace))
	return ProjectPolicy{workspace, files, g.loadProject(workspace).trusted}, err
}

// Workspace returns the top of the project that a request is in.
func (g *Guard) Workspace(request policy.Request) (string, error) {
	c, err := g.surroundings(request)
	if err != nil {
		return "", err
	}
	if len(c.Workspaces) == 0 {
		return "", fmt.Errorf("%s is the home folder or above it, so it is no project: change to the project's folder", request.Cwd)
	}
	return c.Workspaces[0], nil
}

// Trust lets exactly this content allow and loosen, on the record.
func (g *Guard) Trust(p ProjectPolicy) error {
	pin := trust{p.Workspace, layer.Source(p.Files).Digest()}
	err := g.Audit(func(log *audit.Log) error { return log.Event(audit.EventTrust, pin.Workspace+" at "+pin.Digest) })
	if err != nil {
		return err
	}
	return writeState(g.statePath("trust", nameFor(p.Workspace)), pin)
}

// Distrust takes back the trust in a project's policy.
func (g *Guard) Distrust(workspace string) error {
	if err := os.RemoveAll(g.statePath("trust", nameFor(workspace))); err != nil {
		return err
	}
	return g.Audit(func(log *audit.Log) error { return log.Event(audit.EventTrust, workspace+" revoked") })
}
