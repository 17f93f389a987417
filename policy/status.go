package policy

import "time"

// Status is the state of the guard, as seen from one folder.
type Status struct {
	Version     string        `json:"version"`
	PID         int           `json:"pid,omitempty"` // of the service; 0 when it is not running
	Mode        Mode          `json:"mode"`
	Preset      string        `json:"preset"`
	PausedUntil time.Time     `json:"pausedUntil,omitzero"`
	Layers      []LayerStatus `json:"layers"`
	Agents      []AgentStatus `json:"agents,omitempty"`
	Problems    []string      `json:"problems"`          // problems that the user should fix
	Notices     []string      `json:"notices,omitempty"` // entries that lapse soon, or have, and files that undo cannot keep
}

// LayerStatus describes one layer of policy that is in force.
type LayerStatus struct {
	Name     string `json:"name"`
	Revision string `json:"revision"`
	Source   string `json:"source,omitempty"` // a folder or an address
	Trusted  bool   `json:"trusted"`          // false for a project that may only ask and deny
	Trial    bool   `json:"trial,omitempty"`  // it has `enforce: false`
}

// AgentStatus says what guards an agent that is started in the folder.
type AgentStatus struct {
	Name      string   `json:"name"`
	Hooked    bool     `json:"hooked"`
	Masked    bool     `json:"masked"`
	Sandboxed bool     `json:"sandboxed"`
	Start     string   `json:"start,omitempty"` // the command that it must be started with, to be sandboxed
	Problems  []string `json:"problems,omitempty"`
}
