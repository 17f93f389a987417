// Package config reads and edits config.json.
package config

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/jsonfile"
)

// Config is the content of a config file. A oneof tag lists a key's values, and a max tag bounds a number.
type Config struct {
	PermissionMode string           `json:"permissionMode" oneof:"interactive restricted full-auto yolo automode"`
	Preset         string           `json:"preset" oneof:"read edit develop contained"` // empty leaves it to the policy
	Agent          string           `json:"agent"`
	Agents         map[string]Agent `json:"agents"`
	Chrome         Chrome           `json:"chrome"`
	Features       Features         `json:"features"`
	WebSocket      WebSocket        `json:"webSocket"`
	Sessions       Sessions         `json:"sessions"`
	Audit          Audit            `json:"audit"`
	Undo           Undo             `json:"undo"`
	Contained      Contained        `json:"contained"`
	Org            Org              `json:"org"`
	Network        Network          `json:"network"`
}

// Agent says how to start an agent: another program for a known one, or any that speaks ACP.
type Agent struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

// Chrome says which browser to use, and how.
type Chrome struct {
	ExtensionID      string   `json:"extensionId"`
	EnabledByDefault bool     `json:"enabledByDefault"`
	Browser          string   `json:"browser" oneof:"auto chrome chromium brave edge"`
	UserDataDir      string   `json:"userDataDir"`
	ProfileDirectory string   `json:"profileDirectory"`
	InstallURL       string   `json:"installUrl"`
	Path             string   `json:"path"` // the browser's program, where PATH lacks it
	Args             []string `json:"args"` // more flags for a browser that ttw starts
}

// Features switches experiments on.
type Features struct {
	ExperimentalBrowserToolsV2 bool `json:"experimentalBrowserToolsV2"`
}

// WebSocket is the loopback link to the extension.
type WebSocket struct {
	Enabled bool `json:"enabled"`
	Port    int  `json:"port" max:"65535"`
}

// Sessions says how long conversations are kept.
type Sessions struct {
	RetentionDays int `json:"retentionDays" max:"100000"` // after their last use; zero keeps all
}

// Audit says how long records are kept, and where else they go.
type Audit struct {
	RetentionDays int  `json:"retentionDays" max:"100000"` // a time.Duration holds little more
	OTLP          OTLP `json:"otlp"`
}

// Undo says when snapshots are taken, and bounds them.
type Undo struct {
	Enabled       *bool    `json:"enabled"` // nil is true
	Exclude       []string `json:"exclude"`
	MaxFileMB     int      `json:"maxFileMB" max:"1000000"` // a larger file is not copied
	MaxSizeMB     int      `json:"maxSizeMB"`
	RetentionDays int      `json:"retentionDays" max:"100000"`
}

// OTLP names a collector.
type OTLP struct {
	Endpoint string            `json:"endpoint"`
	Headers  map[string]string `json:"headers"`
}

// Contained says how the sandbox is made.
type Contained struct {
	Bubblewrap string `json:"bubblewrap"` // the program, where it is in none of the system's folders
}

// Org names the organisation's signed bundle.
type Org struct {
	URL         string `json:"url"`
	Token       string `json:"token"`
	PublicKey   string `json:"publicKey"` // a PEM file's path, or the PEM text
	Algorithm   string `json:"algorithm" oneof:"RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 HS256 HS384 HS512 EdDSA"`
	PollSeconds int    `json:"pollSeconds"`
}

// Network says how the org's bundle and the collector are reached.
type Network struct {
	Proxy   string `json:"proxy"`   // as in HTTPS_PROXY
	NoProxy string `json:"noProxy"` // as in NO_PROXY
	CAFile  string `json:"caFile"`  // certificates in PEM form, trusted beside the system's
}

// DefaultUndo is what holds where the config says nothing.
var DefaultUndo = Undo{MaxFileMB: 512, MaxSizeMB: 2048, RetentionDays: 7}

// File is the name of the config file in a ttw home.
const File = "config.json"

// Load reads the user's config.
func Load(dir home.Dir) (Config, error) { return Read(dir.Path(File)) }

// Read reads a config file, and fills in the defaults. A missing file gives
// the defaults; a problem is reported with the file and line.
func Read(path string) (Config, error) {
	doc, err := jsonfile.Read(path)
	if err != nil {
		return Config{}, err
	}
	config, err := decode(doc)
	if err != nil {
		return Config{}, fmt.Errorf("%s:%w", path, err)
	}
	return config, nil
}

func decode(doc *jsonfile.Document) (Config, error) {
	config := Config{
		PermissionMode: "interactive",
		Chrome:         Chrome{Browser: "auto"},
		WebSocket:      WebSocket{Port: 17321},
		Undo:           DefaultUndo,
		Audit:          Audit{RetentionDays: 90},
	}
	err := check(doc, &doc.Root, reflect.StructField{Type: reflect.TypeFor[Config]()}, "")
	if err == nil {
		_, err = doc.Get(&config)
	}
	if config.PermissionMode == "yolo" || config.PermissionMode == "automode" {
		config.PermissionMode = "full-auto"
	}
	return config, err
}

// Has reports whether the user's config has a key, such as "chrome.enabledByDefault".
func Has(dir home.Dir, key string) bool {
	doc, err := jsonfile.Read(dir.Path(File))
	if err != nil {
		return false
	}
	found, _ := doc.Get(new(any), strings.Split(key, ".")...) // any value fits
	return found
}

// Set writes one key of the user's config, such as "chrome.enabledByDefault",
// and keeps the rest of the file. A file with a problem is left as it is.
func Set(dir home.Dir, key string, value any) error {
	if _, err := dir.Make("run"); err != nil {
		return err
	}
	lock := flock.New(dir.Path("run", "config.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	path := dir.Path(File)
	doc, err := jsonfile.Read(path)
	if err != nil {
		return err
	}
	if err := doc.Set(value, strings.Split(key, ".")...); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if _, err := decode(doc); err != nil {
		return fmt.Errorf("%s:%w", path, err)
	}
	return atomicfile.Write(path, doc.Bytes(), 0o600)
}
