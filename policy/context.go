package policy

// Context is what a rule knows beside the action. Paths are absolute, with links resolved.
type Context struct {
	Home       string   `json:"home"`
	TTWHome    string   `json:"ttw_home"`
	TTWLinks   []string `json:"ttw_links,omitempty"`  // its config, policy and org key, where they lie outside it
	Workspaces []string `json:"workspaces,omitempty"` // never the home folder or above it
	Temp       []string `json:"temp,omitempty"`
	AgentHomes []string `json:"agent_homes,omitempty"` // agents' settings folders that the environment has moved
	Preset     string   `json:"preset"`                // read, edit, develop or contained
	Box        string   `json:"box,omitempty"`         // under contained, where a shell call runs: inside or outside

	Agent    string `json:"agent,omitempty"`    // claude, codex, gemini and so on
	Subagent string `json:"subagent,omitempty"` // the type of the subagent that makes the call
	Git      *Git   `json:"git,omitempty"`      // of the repository where the action takes place
	Today    string `json:"today,omitempty"`    // the local day, as 2027-01-31

	Snapshot bool `json:"snapshot,omitempty"` // a snapshot of the workspace is taken before the call runs
	Unmasked bool `json:"unmasked,omitempty"` // the call's output reaches the model with no secrets masked

	History     *History `json:"history,omitempty"`      // what the session has read, the private sources of this call included
	UnseenInput bool     `json:"unseen_input,omitempty"` // the agent can type into a running command, and no hook sees that

	// Additions from the layers' policy.yaml files and the user's site grants.
	ReadPaths   []string `json:"read_paths,omitempty"`
	WritePaths  []string `json:"write_paths,omitempty"`  // more that a contained command may change
	SecretPaths []string `json:"secret_paths,omitempty"` // globs
	Sites       Sites    `json:"sites"`
	Requests    Requests `json:"requests,omitzero"`
	Private     *Private `json:"private,omitempty"`
}

// Requests lists what pages may send, each as a method, an address and the words of its operation.
type Requests struct {
	Allow []string `json:"allow,omitempty"`
}

// Where a shell call runs, in [Context.Box].
const (
	BoxInside  = "inside"
	BoxOutside = "outside"
)

// ActionContext is the part of a [Context] that can differ between the actions of one call.
type ActionContext struct {
	Git Git `json:"git"`
}

// Git is the state of a repository.
type Git struct {
	Branch string `json:"branch"` // empty when none is checked out; "?" when unknown
}

// Sites lists origins by what may be done on them. Allow, Deny, ReadOnly and
// Development take wildcards; the grants are exact.
type Sites struct {
	Allow       []string `json:"allow,omitempty"` // reading and ordinary actions need no approval
	Deny        []string `json:"deny,omitempty"`
	Development []string `json:"development,omitempty"` // submits and dialogs need none either
	ReadOnly    []string `json:"read_only,omitempty"`   // browsing needs no approval, and nothing may be sent
	Fetch       []string `json:"fetch,omitempty"`       // a contained command may reach them
	Read        []string `json:"read,omitempty"`        // granted for reading
	Act         []string `json:"act,omitempty"`         // granted for ordinary actions
}
