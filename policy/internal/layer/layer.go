// Package layer turns what a policy's author wrote, a policy.yaml and any Rego
// and data beside it, into a stock OPA bundle, and compiles that.
package layer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/bundles"
	"github.com/terminal-to-web/ttw/internal/nearest"
	"github.com/terminal-to-web/ttw/policy/argv"
	"github.com/terminal-to-web/ttw/policy/engine"
	"github.com/terminal-to-web/ttw/policy/shell"
	"github.com/terminal-to-web/ttw/policy/undo"
)

const (
	revisionLength = 12
	few            = 5 // warnings of a kind, for one layer
)

// Layer is a compiled layer of policy.
type Layer struct {
	*engine.Program
	Settings Settings
	Grammars *argv.Grammars // nil when it has none
	Tasks    *shell.Tasks   // of the built-in layer
	Undo     undo.Data      // of the built-in layer
	Revision string
	Built    time.Time    // of a bundle that says so
	Digest   string       // of its source
	Bundle   engine.Files // the same layer, for stock OPA

	// Doubts name, with file and line, the first few entries and conditions that cannot match what their author meant.
	Doubts []string
	// Globs match at least the files that its rules name.
	Globs []string

	words    func() map[string]bool
	gradedAt map[string]string // file and line, by rule id
	entryAt  map[string]string // the same, by an entry's command
	unread   []string          // what is wrong with each file that has no say
}

// Compile compiles a source. Messages name its files as being in dir.
func Compile(source Source, dir string) (*Layer, error) {
	l := &Layer{Digest: source.Digest(), Bundle: engine.Files{}, gradedAt: map[string]string{}, entryAt: map[string]string{}}
	l.Revision, l.words = l.Digest[:revisionLength], wordsIn(l.Bundle)
	for _, files := range []Source{source, Library()} {
		for name, text := range files {
			if isStray(name) {
				l.unread = append(l.unread, filepath.Join(dir, name)+" is not read: settings go in policy.yaml, and data for Rego in data.yaml")
			} else if !isSettings(name) && !strings.HasSuffix(name, "_test.rego") {
				l.Bundle[name] = text
			}
		}
	}
	if err := l.addSettings(source, dir); err != nil {
		return nil, err
	}
	var err error
	if l.Program, err = engine.Compile(l.Bundle, dir); err != nil {
		return nil, err
	}
	if l.Settings, err = settingsIn(l.Data, source); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	if err := l.SetData(indexKey, indexEntries(l.Settings)); err != nil {
		return nil, err
	}
	for _, place := range l.Unrouted {
		l.unread = append(l.unread, place+": this rule has no effect outside `package ttw`")
	}
	slices.Sort(l.unread)
	l.Doubts = l.doubtEntries()
	l.readConditions(source, dir)
	l.Doubts = l.Doubts[:min(len(l.Doubts), few)]
	for _, id := range l.Settings.ruleIDs() {
		l.Rules[id] = false
	}
	if programs, _ := l.Data["programs"].(map[string]any); len(programs) > 0 {
		if l.Grammars, err = argv.Load(programs); err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
	}
	return l, nil
}

// addSettings turns the policy.yaml into data at the root of the bundle.
func (l *Layer) addSettings(source Source, dir string) error {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(source)), func(name string) bool { return !isSettings(name) })
	if len(names) == 0 {
		return nil
	} else if len(names) > 1 {
		return fmt.Errorf("%s has both %s: keep one", dir, strings.Join(names, " and "))
	}
	file := filepath.Join(dir, names[0])
	parsed, err := parseSettings(source[names[0]])
	if problem, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s:%d: %w", file, problem.line, problem.error)
	}
	for id, line := range parsed.ruleLines {
		l.gradedAt[id] = fmt.Sprintf("%s:%d", file, line)
	}
	for command, line := range parsed.entryLines {
		l.entryAt[command] = fmt.Sprintf("%s:%d", file, line)
	}
	for _, name := range []string{"data.json", "data.yaml"} { // OPA merges the two
		if _, taken := l.Bundle[name]; !taken {
			l.Bundle[name], err = json.MarshalIndent(parsed.Settings, "", "  ")
			return err
		}
	}
	return fmt.Errorf("%s has both data.json and data.yaml beside its policy.yaml: merge those two", dir)
}

// Unpack compiles a bundle's archive, which must be signed by key unless that is nil.
func Unpack(archive []byte, key *engine.Key) (*Layer, error) {
	files, revision, err := engine.Unpack(archive, key)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return !isPolicy(name) })
	l, err := Compile(Source(files), "")
	if err != nil {
		return nil, err
	}
	l.Revision, l.Built = cmp.Or(revision, l.Revision), engine.Built(archive)
	return l, nil
}

// has reports whether the layer has a rule of that id.
func (l *Layer) has(id string) bool {
	_, ok := l.Rules[id]
	return ok
}

// Idle names the first few files, rules and grades of the layer that have no
// effect, and says why. They do not break it: rules come and go with versions.
// org and other may be nil.
func (l *Layer) Idle(builtin, org, other *Layer) []string {
	problems := slices.Clone(l.unread[:min(len(l.unread), few)])
	all := slices.DeleteFunc([]*Layer{l, builtin, other}, func(l *Layer) bool { return l == nil })
	for _, id := range slices.Sorted(maps.Keys(l.Settings.Rules)) {
		if len(problems) == few {
			break
		}
		var problem string
		switch {
		case builtin.Rules[id]:
			problem = id + " protects the guard itself, and cannot be overridden"
		case slices.ContainsFunc(all, func(l *Layer) bool { return l.has(id) }):
			continue
		case org != nil && org.has(id):
			problem = id + " is the org's rule, which only the org can override"
		default:
			var known []string
			for _, l := range all {
				known = append(known, slices.Sorted(maps.Keys(l.Rules))...)
			}
			problem = nearest.Unknown("rule", id, known).Error()
		}
		problems = append(problems, cmp.Or(l.gradedAt[id], "data.rules")+": "+problem)
	}
	return problems
}

// BuiltinFiles returns all of the built-in bundle.
func BuiltinFiles() (engine.Files, error) {
	files := engine.Files{}
	err := fs.WalkDir(bundles.Default, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(bundles.Default, name)
		}
		return err
	})
	return files, err
}

// LoadBuiltin returns the built-in layer, which is compiled once. Its Rego never
// reads the grammars, so they stay out of its data.
var LoadBuiltin = sync.OnceValues(func() (*Layer, error) {
	files, err := BuiltinFiles()
	if err != nil {
		return nil, err
	}
	l := &Layer{Digest: Source(files).Digest()}
	l.Revision = l.Digest[:revisionLength]
	if l.Grammars, err = argv.Open(bundles.Default); err != nil {
		return nil, err
	}
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return strings.HasPrefix(name, "programs/") || strings.HasSuffix(name, "_test.rego")
	})
	l.words = wordsIn(engine.Files{"paths": files["paths/data.yaml"]})
	if l.Program, err = engine.Compile(files, "built-in"); err != nil {
		return nil, err
	}
	if l.Undo, err = undoDataIn(l.Data); err != nil {
		return nil, err
	}
	l.Tasks, err = shell.LoadTasks(l.Data["tasks"])
	return l, err
})
