package sources

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/watch"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// source is a layer as it was last read. With no files, or none that ever compiled, the layer is nil.
type source struct {
	*layer.Layer
	health
	from      string
	trusted   bool
	links     []string // where its files lie outside the ttw home
	misplaced string   // a warning of a policy.yaml beside the layer's folder
}

func (s source) loaded() layer.Loaded {
	return layer.Loaded{Layer: s.Layer, From: s.from, Trusted: s.trusted, Err: s.err}
}

func (l *Loader) loadUser() source {
	return l.user.Get(func(before source, see func(string)) source {
		dir := l.home.Path("policy")
		var read []string
		files, err := layer.Read(os.DirFS(dir), dir, func(path string) {
			see(path)
			read = append(read, path)
		})
		loaded := l.compile(before, files, cmp.Or(err, dangling(dir, see)), layer.User, dir, l.user.Provisional)
		loaded.links = l.outside(read...)
		loaded.from, loaded.trusted, loaded.misplaced = dir, true, misplaced(dir, see)
		return loaded
	})
}

func misplaced(dir string, see func(string)) string {
	file := dir + ".yaml"
	see(file)
	if !disk.Exists(file) {
		return ""
	}
	return fmt.Sprintf("%s is not read: move it to %s", file, filepath.Join(dir, "policy.yaml"))
}

// ProjectDir returns the folder of the project's policy, given its workspace.
func ProjectDir(workspace string) string { return filepath.Join(workspace, ".ttw", "policy") }

func (l *Loader) loadProject(workspace string) source {
	value, ok := l.projects.Get(workspace)
	if !ok {
		value = &watch.Value[source]{}
		l.projects.Add(workspace, value)
	}
	return value.Get(func(before source, see func(string)) source {
		dir, pin := ProjectDir(workspace), l.trustPath(workspace)
		var files layer.Source
		var err error
		see(dir)
		if disk.Exists(dir) {
			files, err = readProject(workspace, see)
		}
		loaded := l.compile(before, files, err, layer.Project+"-"+nameFor(workspace), dir, value.Provisional)
		loaded.from, loaded.misplaced = dir, misplaced(dir, see)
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

// compile makes a layer of files that were read, or falls back on the last that
// compiled. It calls provisional when the answer could change with time alone.
func (l *Loader) compile(before source, files layer.Source, err error, name, dir string, provisional func()) source {
	var last layer.Source
	kept, settled := l.lastGood(name, &last), true
	for file, text := range last {
		if len(text) == 0 || len(files[file]) > 0 {
			continue
		}
		if lately, saving := vanished(filepath.Join(dir, file)); lately {
			provisional()
			settled, err = false, cmp.Or(err, saving)
		}
	}

	compiled := before.Layer
	if err == nil && len(files) == 0 {
		compiled = nil
	} else if err == nil && (compiled == nil || compiled.Digest != files.Digest()) {
		compiled, err = layer.Compile(files, dir)
	}
	if err == nil {
		if settled {
			l.keepLastGood(name, compiled != nil, files)
		}
		return source{Layer: compiled}
	}

	// Another process may have seen a later good edit than this one did.
	if compiled = before.Layer; kept && (compiled == nil || compiled.Digest != last.Digest()) {
		compiled, _ = layer.Compile(last, dir) // nil if this version of ttw cannot use it
	}
	if compiled == nil {
		return source{health: health{err: fmt.Errorf("%w; there is no earlier policy to fall back on", err)}}
	}
	return source{Layer: compiled, health: health{warning: fmt.Sprintf("%v; the last good policy stays in force", err)}}
}
