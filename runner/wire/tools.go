package wire

import (
	"encoding/json"
	"fmt"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/tools"
)

// Settings is the params of ttw.tools.open, and describes a session of browser tools.
// The service takes nothing from its own environment.
type Settings struct {
	Session string `json:"session,omitempty"` // a conversation to join; its settings replace all the others
	Lasting bool   `json:"lasting,omitempty"` // the session outlives this client

	Agent      string            `json:"agent,omitempty"`
	Dir        string            `json:"dir"`
	Mode       policy.Mode       `json:"mode,omitempty"` // empty means the config's
	Env        map[string]string `json:"env,omitempty"`  // see policy.Environ
	BrowserOff bool              `json:"browserOff,omitempty"`

	// At most one of these chooses the browser. With none, it is the one connected profile.
	Profile string  `json:"profile,omitempty"`
	CDP     string  `json:"cdp,omitempty"`
	Launch  *Launch `json:"launch,omitempty"`
}

// Launch asks for a browser in a throwaway profile, which ends with the session.
type Launch struct {
	Headless bool     `json:"headless"`
	Env      []string `json:"env"` // the browser's whole environment
}

// BrowserKey is equal for equal choices of browser, and empty for no choice.
func (s Settings) BrowserKey() string {
	switch {
	case s.Launch != nil:
		return fmt.Sprint("launch ", s.Launch.Headless)
	case s.CDP != "":
		return "cdp " + s.CDP
	case s.Profile != "":
		return "profile " + s.Profile
	}
	return ""
}

// CallParams is the params of ttw.tools.call.
type CallParams struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Prompt    bool            `json:"prompt,omitempty"` // the client serves ttw.tools.prompt
}

// CallResult is the result of ttw.tools.call.
type CallResult struct {
	tools.Result
	Profile string // the one that the session is bound to, if any
}
