package policy

// Context is what a rule knows beside the action. Paths are absolute, with links resolved.
type Context struct {
	Home       string   `json:"home"`
	TTWHome    string   `json:"ttw_home"`
	Workspaces []string `json:"workspaces"` // never the home folder or above it
	Temp       []string `json:"temp"`
	AgentHomes []string `json:"agent_homes"` // agents' settings folders that the environment has moved
	Preset     string   `json:"preset"`      // read, edit or develop

	// Additions from the layers' policy.yaml files and the user's site grants.
	ReadPaths   []string `json:"read_paths"`
	SecretPaths []string `json:"secret_paths"` // globs
	Sites       Sites    `json:"sites"`
}

// Sites lists origins by what may be done on them. Allow, Deny and
// Development take wildcards; the grants are exact.
type Sites struct {
	Allow       []string `json:"allow"` // reading and ordinary actions need no approval
	Deny        []string `json:"deny"`
	Development []string `json:"development"` // submits and dialogs need none either
	Read        []string `json:"read"`        // granted for reading
	Act         []string `json:"act"`         // granted for ordinary actions
}
