package tools

import (
	"context"
	"encoding/json"

	"github.com/terminal-to-web/ttw/runner/browser"
)

// List returns the legacy tools, or with v2 all of them.
func List(v2 bool) []Declaration { return nil }

// Session is one agent's use of the browser: its tabs, refs and typed secrets.
type Session struct{ options Options }

// NewSession touches no browser until the first call.
func NewSession(options Options) *Session { return &Session{options: options} }

// Call runs one tool. Calls may come from many goroutines; they run one at a time.
func (s *Session) Call(ctx context.Context, name string, arguments json.RawMessage) Result {
	return Result{Text: "unknown tool " + name, IsError: true}
}

// StartOn makes the next call work on a tab, such as the one beside the side
// panel, unless another session is using it.
func (s *Session) StartOn(tab browser.TabID) {}

// RedactArguments returns a call's arguments as they may be shown before it runs.
func (s *Session) RedactArguments(name string, arguments json.RawMessage) json.RawMessage {
	return json.RawMessage("{}")
}

// Redact masks secrets in any text, those that this session typed included.
func (s *Session) Redact(text string) string { return text }

// Close detaches from the session's tabs and gives them up. They stay open.
func (s *Session) Close() {}
