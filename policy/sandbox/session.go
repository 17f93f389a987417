package sandbox

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
)

const (
	// SessionVariable is in policy.Environ too. It names the [Session] to the guard's hook. Only what stands in
	// for an agent's shell sets it, so it also proves that the agent which runs the hook goes through the wrapper.
	SessionVariable = "TTW_BOX_SESSION"

	// CallVariable tells a command's processes which one they belong to: the session's folder, a slash, and a token.
	CallVariable = "TTW_BOX_CALL"

	// ShellTool is the tool of a request that the supervisor makes for a command that no hook announced.
	ShellTool = "wrapper"

	// DoorSocket is the one file of a session that the sandbox shows. Commands are handed over through it.
	DoorSocket = "door.sock"

	stateFile = "plan.json" // installed scripts know it by this name
	keptFor   = 7 * 24 * time.Hour
)

// FromHook marks a request's variables as those of a real agent's hook, whose call is contained
// only if it came through the wrapper. Any other request gets the verdict that such a call would.
func FromHook(env map[string]string) map[string]string {
	marked := map[string]string{SessionVariable: "none"}
	maps.Copy(marked, env)
	return marked
}

// Wrapped reports whether a hook with these variables was run by an agent whose commands go through the wrapper.
func Wrapped(env map[string]string) bool { return strings.HasPrefix(env[SessionVariable], "/") }

// Session is the folder in which the guard, the wrapper and the supervisor of one agent's process meet: run/box/NAME in a ttw home.
type Session string

// Sessions returns the folder of a home's sessions.
func Sessions(dir home.Dir) string { return dir.Path("run", "box") }

// Shims returns the folder of the scripts that stand in for the programs that are handed over.
func Shims(dir home.Dir) string { return dir.Path("run", "shims") }

// AllSessions lists a home's sessions, whether or not anything of them still runs.
func AllSessions(dir home.Dir) (all []Session) {
	entries, _ := os.ReadDir(Sessions(dir)) // there is no folder before the first
	for _, entry := range entries {
		all = append(all, Session(filepath.Join(Sessions(dir), entry.Name())))
	}
	return all
}

// Home returns the ttw home that the session is in.
func (s Session) Home() home.Dir {
	return home.Dir(filepath.Dir(filepath.Dir(filepath.Dir(string(s)))))
}

// Path names a file of the session.
func (s Session) Path(name string) string { return filepath.Join(string(s), name) }

// Supervisor is the service that sees the session's commands through.
func (s Session) Supervisor() daemon.Service {
	return daemon.Supervisor(s.Home(), filepath.Base(string(s)))
}

// State is what a command that no hook announces has to go by.
type State struct {
	Request   policy.Request `json:"base"`      // what the session's calls have in common
	Hooked    bool           `json:"hooked"`    // the agent's hooks reach the guard
	Contained bool           `json:"contained"` // its last call had the sandbox
}

// State reads the session's state. It is the zero value until the guard has heard of the session.
func (s Session) State() (state State) {
	if text, err := os.ReadFile(s.Path(stateFile)); err != nil || json.Unmarshal(text, &state) != nil {
		return State{}
	}
	return state
}

// Save writes the session's state, if that has changed.
func (s Session) Save(state State) error {
	text, err := json.Marshal(state)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(s.Path(stateFile))
	if err != nil {
		s.pruneOthers()
	}
	if bytes.Equal(old, text) {
		return nil
	}
	return atomicfile.Write(s.Path(stateFile), text, 0o600)
}

func (s Session) pruneOthers() {
	for _, other := range AllSessions(s.Home()) {
		if info, err := os.Stat(string(other)); err == nil && time.Since(info.ModTime()) > keptFor && !other.Supervisor().Running() {
			_ = os.RemoveAll(string(other)) // the next session tries again
		}
	}
}

// Job is a process that a sandboxed command has started, and that still runs.
type Job struct {
	PID     int    `json:"pid"`
	Command string `json:"command"`
}
