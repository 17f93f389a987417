// Package box is the light half of the contained preset: the plan that the guard
// leaves for an agent's process, the wrapper that runs a command by it, and the
// self-test. The wrapper's counterpart is the supervisor, `ttw-guard box`.
//
// ttw-box links it, and starts for each command, so it must stay clear of net/http and other large packages.
package box

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
)

// Limits is the Rego document data.ttw.limits. Paths are absolute, or start with ~/.
type Limits struct {
	Write           []string `json:"write"`            // folders that may be changed
	Protect         []string `json:"protect"`          // may be neither changed nor made
	ProtectExisting []string `json:"protect_existing"` // may be made, and not changed by a later command
	Hide            []string `json:"hide"`             // globs, in any case
	Fetch           []string `json:"fetch"`            // the sites that the proxy passes on to
	ClosedPorts     []int    `json:"closed_ports"`     // of loopback

	HarmlessGitConfig string `json:"harmless_git_config"` // a pattern for the parts of .git/config that git may still change

	Caches         map[string][]string `json:"caches"`          // more to Write, by program; made if the program is on PATH
	CacheVariables []string            `json:"cache_variables"` // they name more to Write
	Env            map[string]string   `json:"env"`             // set for the command
	Mask           Mask                `json:"mask"`
}

// Mask says which values are masked in a command's output.
type Mask struct {
	PublicNames []string `json:"public_names"` // of variables that only sound secret
	Plain       []string `json:"plain"`        // values that are no secret under any name
	Ends        []string `json:"ends"`         // of a secret file's path, in lower case with a slash added
	Starts      []string `json:"starts"`       // of its name
	Globs       []string `json:"globs"`        // more of them
	Public      []string `json:"public"`       // ends that overrule Ends and Starts
	Skip        []string `json:"skip"`         // the names of folders that are not searched
}

// Plan is what the guard has settled for the commands of one agent's process.
type Plan struct {
	Limits     Limits          `json:"limits"`
	Home       string          `json:"home"` // the user's
	Workspaces []string        `json:"workspaces"`
	Worktrees  []string        `json:"worktrees"` // the others: a command may change one that it starts in, or that its [Placement] has
	Program    string          `json:"program"`   // bubblewrap, or sandbox-exec
	Request    json.RawMessage `json:"request"`   // what the proxy adds each fetch to, to ask the guard
}

// Session is the folder in which the guard, the wrapper and the supervisor meet: run/box/PID in a ttw home.
type Session string

const (
	planFile       = "plan.json"
	expectedPrefix = "expected-"
	keptFor        = 7 * 24 * time.Hour
)

// Sessions returns the folder of a home's sessions.
func Sessions(dir home.Dir) string { return dir.Path("run", "box") }

// Home returns the ttw home that the session is in.
func (s Session) Home() home.Dir {
	return home.Dir(filepath.Dir(filepath.Dir(filepath.Dir(string(s)))))
}

// Path names a file of the session.
func (s Session) Path(name string) string { return filepath.Join(string(s), name) }

// Supervisor is the service that holds the session's box.
func (s Session) Supervisor() daemon.Service { return daemon.Box(s.Home(), filepath.Base(string(s))) }

// Prepare makes the wrapper follow the plan. Every command then runs in the box, but one that was last placed outside.
func (s Session) Prepare(plan Plan) error {
	text, err := json.Marshal(plan)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(s.Path(planFile))
	if err != nil {
		s.pruneOthers()
	}
	if bytes.Equal(old, text) {
		return os.Chtimes(string(s), time.Time{}, time.Now())
	}
	return atomicfile.Write(s.Path(planFile), text, 0o600)
}

// Placement is what the guard has settled for one command text. The zero value is that of any other.
type Placement struct {
	Outside   bool     `json:"outside"`
	Worktrees []string `json:"worktrees"`
}

// Place says how a command runs from now on.
func (s Session) Place(command string, placement Placement) error {
	if placement.Outside || len(placement.Worktrees) > 0 {
		text, _ := json.Marshal(placement)
		return os.WriteFile(s.ticket(command), text, 0o600)
	}
	if err := os.Remove(s.ticket(command)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Expect keeps the plan in force until the wrapper has started a call that was allowed on it.
func (s Session) Expect(command, call string) error {
	if _, err := os.Stat(s.Path(planFile)); err != nil {
		return fmt.Errorf("the preset changed while this call was judged, so make it again: %w", err)
	}
	return os.WriteFile(s.Path(expectedPrefix+digest(command)+digest(call)), nil, 0o600)
}

// expected lists the calls that have yet to start, of the commands whose digest starts so.
func (s Session) expected(prefix string) []string {
	names, _ := fs.Glob(os.DirFS(string(s)), expectedPrefix+prefix+"*") // the pattern is sound
	return names
}

func (s Session) started(command string) {
	if names := s.expected(digest(command)); len(names) > 0 {
		_ = os.Remove(s.Path(names[0])) // if it stays, so does the box
	}
}

// Release makes the wrapper run commands as they are. While a call is expected
// in the box, that holds only for this command, and only if it is another.
func (s Session) Release(command string) error {
	switch {
	case len(s.expected("")) == 0:
		return os.Remove(s.Path(planFile))
	case len(s.expected(digest(command))) == 0:
		return s.Place(command, Placement{Outside: true})
	}
	return nil
}

// Plan reads the plan.
func (s Session) Plan() (plan Plan, err error) {
	text, err := os.ReadFile(s.Path(planFile))
	if err == nil {
		err = json.Unmarshal(text, &plan)
	}
	return plan, err
}

func (s Session) placement(command string) (placement Placement) {
	if text, err := os.ReadFile(s.ticket(command)); err == nil {
		_ = json.Unmarshal(text, &placement) // half a file gives the strictest
	}
	return placement
}

func (s Session) ticket(command string) string { return s.Path("command-" + digest(command)) }

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func (s Session) pruneOthers() {
	parent := filepath.Dir(string(s))
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name())) // the next session tries again
		}
	}
}
