package loginenv

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/agent"
)

var (
	// settingName matches the variables that choose a cluster, an account, a stage or a toolchain.
	settingName = regexp.MustCompile(`(_PROFILE|_REGION|_ZONE|_CONTEXT|_NAMESPACE|_PROJECT|_ACCOUNT|_SUBSCRIPTION_ID|_WORKSPACE|_STACK|_ENV|_STAGE|` +
		`HOST|PORT|CONFIG|_CONFIG_NAME|_FILE|_DIR|_HOME|_PREFIX|^PGDATABASE|^PGUSER|^PGSERVICE|^VAULT_ADDR|^GOOGLE_APPLICATION_CREDENTIALS)$`)
	// settingValue matches a name, a path or an address with no login in it.
	settingValue = regexp.MustCompile(`^[\pL\d_ .,:;/\\~+-]{1,500}$`)
	// incidental matches what differs between any two terminals, and is no loss.
	incidental = regexp.MustCompile(`^(_|PATH$|(OLD)?PWD$|SHLVL$|LANG|LC_|LESS|LS_?COLORS|PS\d|HIST|COLOR|COLUMNS$|LINES$|TERM|TMUX|STY$|WINDOW|` +
		`(WAYLAND_)?DISPLAY$|XAUTHORITY$|XDG_(SESSION|SEAT|VTNR|RUNTIME)|DBUS_|SSH_(CLIENT|CONNECTION|TTY)$|GPG_TTY$|MOTD_|XPC_|SECURITYSESSIONID$|TTW_|` +
		`(GNOME|KONSOLE|VTE|VSCODE|ITERM|KITTY|WEZTERM|ALACRITTY|GHOSTTY|WT|ZELLIJ|STARSHIP)_)`)
)

// Terminal is what is stored of a terminal's environment, for when that terminal has gone.
type Terminal struct {
	Path string `json:"path"`
	// Keys has, by name, a 32-bit fingerprint of each key and token: enough to tell another from it, and no more.
	Keys map[string]string `json:"keys,omitempty"`
	// Settings has the values that choose where commands act, such as KUBECONFIG. It is nil where they were not stored.
	Settings map[string]string `json:"settings,omitzero"`
	// Others has an 8-bit fingerprint of each other variable. One may hold a password, which more bits would help to guess.
	Others map[string]string `json:"others,omitempty"`
}

// Remember describes a terminal's environment.
func Remember(env []string) *Terminal {
	t := &Terminal{Path: agent.Getenv(env, "PATH"), Keys: map[string]string{}, Settings: map[string]string{}, Others: map[string]string{}}
	for _, setting := range env {
		name := nameOf(setting)
		value := agent.Getenv(env, name)
		sum := sha256.Sum256([]byte(name + "=" + value))
		switch {
		case value == "":
		case strings.HasSuffix(name, "_KEY") || strings.HasSuffix(name, "_TOKEN"):
			t.Keys[name] = hex.EncodeToString(sum[:4])
		case incidental.MatchString(name):
		case settingName.MatchString(name) && settingValue.MatchString(value) && secrets.Text(value) == value:
			t.Settings[name] = value
		default:
			t.Others[name] = hex.EncodeToString(sum[:1])
		}
	}
	return t
}

func nameOf(setting string) string {
	name, _, _ := strings.Cut(setting, "=")
	return name
}

// WithoutOtherKeys takes from a browser's environment the keys that the terminal did not have.
func (t *Terminal) WithoutOtherKeys(env []string) []string {
	theirs := Remember(env).Keys
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool {
		name := nameOf(setting)
		return theirs[name] != "" && theirs[name] != t.Keys[name]
	})
}

// Restore gives an environment the terminal's PATH, and the terminal's settings in place of its own.
func (t *Terminal) Restore(env []string) []string {
	env = WithPath(env, t.Path)
	if t.Settings == nil {
		return env
	}
	theirs := Remember(env).Settings
	env = slices.DeleteFunc(env, func(setting string) bool { return theirs[nameOf(setting)] != "" })
	for _, name := range slices.Sorted(maps.Keys(t.Settings)) {
		env = append(env, name+"="+t.Settings[name])
	}
	return env
}

// Compare names the terminal's variables that env lacks, and those of env that are not the terminal's.
// Of the variables that only env has, it names just the keys.
func (t *Terminal) Compare(env []string) (missing, other []string) {
	now := Remember(env)
	for name := range t.Keys {
		if now.Keys[name] == "" {
			missing = append(missing, name)
		}
	}
	for name, sum := range now.Keys {
		if sum != t.Keys[name] {
			other = append(other, name)
		}
	}
	for name, sum := range t.Others {
		if agent.Getenv(env, name) == "" {
			missing = append(missing, name)
		} else if sum != now.Others[name] {
			other = append(other, name)
		}
	}
	slices.Sort(missing)
	slices.Sort(other)
	return missing, other
}
