// Package sandbox is the light half of the shell wrapper and of the contained preset: the plan
// that the guard leaves for each shell call, the wrapper that runs a command by it, and the
// self-test. The wrapper's counterpart is the supervisor, `ttw-guard box`.
//
// ttw-box links it, and starts for each command, so it must stay clear of net/http and other large packages.
package sandbox

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy"
)

// Plan is what the guard has settled for one shell call. It waits in the session's folder until the call starts.
type Plan struct {
	Call  policy.Request `json:"call"` // names it to the guard, but for its text; no folder means that no guard need hear of it
	Made  time.Time      `json:"made"`
	Grant policy.Grant   `json:"grant"`

	Program    string          `json:"program"` // bubblewrap, or sandbox-exec; empty for a call that runs with no sandbox
	Limits     Limits          `json:"limits"`
	Home       string          `json:"home"` // the user's
	Workspaces []string        `json:"workspaces"`
	Worktrees  []string        `json:"worktrees"` // the others, which the call does not name: it may change only one that it starts in
	Named      []string        `json:"named"`     // the paths by which its text calls programs that are handed over
	Request    json.RawMessage `json:"request"`   // what the supervisor adds a fetch or a command to, to ask the guard

	file string
}

// power orders plans by how much they let a command do.
func (p *Plan) power() int {
	switch {
	case p.Program == "":
		return 2
	case len(p.Grant.Commands) > 0:
		return 1
	}
	return 0
}

const callPrefix = "call-"

func planName(command, call string) string { return callPrefix + digest(command) + "-" + digest(call) }

func digest(text string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text))) }

// Announce leaves the plan for a call that may start.
func (s Session) Announce(command string, plan Plan) error {
	plan.Made = time.Now()
	text, err := json.Marshal(plan)
	if err != nil {
		return err
	}
	return os.WriteFile(s.Path(planName(command, plan.Call.Call)), text, 0o600)
}

// Claim takes the plan for a command that starts, so that it serves once. An agent does not tell the
// wrapper which of its calls that is. Of several with the same text, the one that may do least goes
// first, as another may still wait for a person's answer.
func (s Session) Claim(command string) (plan Plan, found bool) {
	plans := s.announced(callPrefix + digest(command))
	slices.SortFunc(plans, func(a, b Plan) int { return cmp.Or(a.power()-b.power(), b.Made.Compare(a.Made)) })
	for _, plan := range plans {
		if os.Remove(plan.file) == nil {
			return plan, true
		}
	}
	return Plan{}, false
}

// Expects reports whether a call with this text is waiting to start.
func (s Session) Expects(command string) bool {
	return len(s.announced(callPrefix+digest(command))) > 0
}

// Withdraw drops the plan of a call that has ended, in case it never started.
func (s Session) Withdraw(command, call string) {
	if call != "" { // else the name is also that of the next call with this text
		_ = os.Remove(s.Path(planName(command, call)))
	}
}

// WithdrawAll drops the plans of the calls that have not started, but for those of subagents, which may work on in the background.
func (s Session) WithdrawAll() {
	for _, plan := range s.announced(callPrefix) {
		if plan.Call.Subagent == "" {
			_ = os.Remove(plan.file) // it may have started since
		}
	}
}

func (s Session) announced(prefix string) (plans []Plan) {
	entries, _ := os.ReadDir(string(s)) // there is no folder before the first call
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		plan := Plan{file: s.Path(entry.Name())}
		if text, err := os.ReadFile(plan.file); err == nil && json.Unmarshal(text, &plan) == nil {
			plans = append(plans, plan)
		}
	}
	return plans
}
