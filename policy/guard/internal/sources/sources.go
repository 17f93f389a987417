// Package sources is the first step of a decision: it finds the workspace, and
// loads the config and the layers of policy, again whenever their files change.
package sources

import (
	"cmp"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/watch"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

const keptProjects = 16

// Options says where policy comes from, beside the home.
type Options struct {
	Draft, DraftLayer string       // a folder to try in place of a layer
	System            SystemConfig // the zero value means the machine's own
}

// Loader loads the policy of one ttw home. It is safe for concurrent use.
type Loader struct {
	home    home.Dir
	options Options

	config   watch.Value[configState]
	grants   watch.Value[grantState]
	user     watch.Value[source]
	org      watch.Value[orgState]
	draft    func() (*layer.Layer, error)
	projects *lru.Cache[string, *watch.Value[source]] // by workspace
	places   *lru.Cache[userPlaces, policy.Context]

	fetching chan struct{} // holds a value while the org bundle is being fetched
}

// New returns a loader. It reads nothing until it is asked something.
func New(dir home.Dir, options Options) *Loader {
	options.System.Path = cmp.Or(options.System.Path, systemConfigPath())
	l := &Loader{home: dir, options: options, fetching: make(chan struct{}, 1)}
	l.projects, _ = lru.New[string, *watch.Value[source]](keptProjects) // the size is valid
	l.places, _ = lru.New[userPlaces, policy.Context](keptProjects)
	l.draft = sync.OnceValues(func() (*layer.Layer, error) {
		files, err := layer.ReadDir(options.Draft)
		if err != nil {
			return nil, err
		}
		return layer.Compile(files, options.Draft)
	})
	return l
}

// Prepare compiles the layers that every decision needs.
func (l *Loader) Prepare() error {
	_, err := layer.LoadBuiltin()
	l.loadUser()
	return err
}

// Config returns the config in force, and whether the system config names the collector.
func (l *Loader) Config() (_ config.Config, fixedCollector bool) {
	state := l.loadConfig()
	return state.Config, state.fixedCollector
}
