package sources

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/grants"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
)

// configState is the config in force: the user's, under the system's.
type configState struct {
	config.Config
	health
	links          []string // where it and the org's key lie outside the ttw home
	fixedCollector bool     // the system config names the collector
	ignored        string   // a warning of keys in the system config that have no say there
}

// health says what is wrong with a source of policy.
type health struct {
	warning string // it has a problem, but a decision can be made
	err     error  // no decision can be made
}

func (l *Loader) loadConfig() configState {
	return l.config.Get(func(_ configState, see func(string)) (state configState) {
		path := l.home.Path(config.File)
		see(path)
		see(l.options.System.Path)
		var err error
		state.Config, err = config.Read(path)
		var lately bool
		var saving error
		if l.lastGood("config", &config.Config{}) {
			lately, saving = vanished(path)
		}
		if lately {
			l.config.Provisional()
		}
		if err = cmp.Or(err, dangling(path, see), saving); err == nil {
			if !lately {
				l.keepLastGood("config", disk.Exists(path), state.Config)
			}
		} else if l.lastGood("config", &state.Config) {
			state.warning = fmt.Sprintf("%v; the last good config stays in force", err)
		} else {
			state.err = fmt.Errorf("%w; there is no earlier config to fall back on", err)
		}

		system, err := l.options.System.read()
		if err != nil {
			state.err = err
		}
		if l.options.System.setsMore() {
			state.ignored = l.options.System.Path + " can only set org, network and audit.otlp: its other keys have no effect"
		}
		if system.Org != (config.Org{}) {
			state.Org = system.Org
			state.Org.PublicKey = keyPath(state.Org.PublicKey, filepath.Dir(l.options.System.Path))
		} else {
			state.Org.PublicKey = keyPath(state.Org.PublicKey, string(l.home))
		}
		state.Network.CAFile = keyPath(state.Network.CAFile, string(l.home))
		if system.Network != (config.Network{}) {
			state.Network = system.Network
			state.Network.CAFile = keyPath(state.Network.CAFile, filepath.Dir(l.options.System.Path))
		}
		state.links = l.outside(path, state.Org.PublicKey)
		if state.fixedCollector = system.Audit.OTLP.Endpoint != ""; state.fixedCollector {
			state.Audit.OTLP = system.Audit.OTLP
		}
		return state
	})
}

// SystemConfig is a config that only an administrator can change. No flag or variable moves it.
type SystemConfig struct {
	Path  string
	Owner uint32 // root, but for tests
}

func systemConfigPath() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ttw/config.json"
	case "windows":
		return `C:\ProgramData\ttw\config.json`
	default:
		return "/etc/ttw/config.json"
	}
}

func (s SystemConfig) read() (config.Config, error) {
	info, err := os.Stat(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return config.Config{}, nil
	} else if err != nil {
		return config.Config{}, fmt.Errorf("cannot read the system config: %w", err)
	}
	if !onlyWritableBy(s.Owner, info) {
		return config.Config{}, fmt.Errorf("%s must belong to root and be writable by nobody else: have an administrator run chown root and chmod 644 on it", s.Path)
	}
	return config.Read(s.Path)
}

// setsMore reports whether the file has a key that only a user's config can set.
func (s SystemConfig) setsMore() bool {
	var keys map[string]any
	if doc, err := jsonfile.Read(s.Path); err == nil {
		_, _ = doc.Get(&keys) // read reports any problem
	}
	audit, _ := keys["audit"].(map[string]any)
	delete(keys, "org")
	delete(keys, "network")
	delete(keys, "audit")
	delete(audit, "otlp")
	return len(keys)+len(audit) > 0
}

type grantState struct {
	grants.Grants
	health
}

func (l *Loader) loadGrants() grantState {
	return l.grants.Get(func(_ grantState, see func(string)) (state grantState) {
		see(grants.Path(l.home))
		var err error
		if state.Grants, err = grants.Load(l.home); err != nil {
			state.warning = fmt.Sprintf("%v; no site counts as approved", err)
		}
		return state
	})
}
