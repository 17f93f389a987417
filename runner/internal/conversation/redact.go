package conversation

import (
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// gatherEvery keeps an answer that streams from searching the workspace for each of its parts.
const gatherEvery = time.Second

// redactor masks a conversation's transcript: the secrets of its workspace, those that were typed
// into pages, and all that look like one. Fingerprints in its folder carry the first two over a restart.
type redactor struct {
	typed secrets.Memory
	known secrets.Known

	mu       sync.Mutex
	places   secrets.Places
	gathered time.Time
}

func newRedactor(dir home.Dir, session, workspace string) *redactor {
	r := &redactor{}
	r.typed.Keep(dir.Path("sessions", session, "typed.json"))
	r.known.Store = dir.Path("sessions", session, "known.json")
	r.lookIn(workspace, nil)
	return r
}

// lookIn sets the workspace, and the agent's variables unless those are nil.
func (r *redactor) lookIn(workspace string, env []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.places.Workspaces, r.gathered = nil, time.Time{}
	if workspace != "" {
		r.places.Workspaces = []string{workspace}
	}
	if env != nil {
		r.places.Env = map[string]string{}
	}
	for _, pair := range env {
		name, value, _ := strings.Cut(pair, "=")
		r.places.Env[name] = value
	}
}

func (r *redactor) text(text string) string {
	r.mu.Lock()
	if time.Since(r.gathered) > gatherEvery {
		r.known.Gather(r.places)
		r.gathered = time.Now()
	}
	r.mu.Unlock()
	return r.typed.Text(r.known.Last().Text(text))
}
