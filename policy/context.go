package policy

// Context is what a rule knows beside the action. Paths are absolute, with links resolved.
type Context struct {
	Home       string   `json:"home"`
	TTWHome    string   `json:"ttw_home"`
	TTWLinks   []string `json:"ttw_links,omitempty"`  // its config, policy and org key, where they lie outside it
	Workspaces []string `json:"workspaces,omitempty"` // never the home folder or above it
	Temp       []string `json:"temp,omitempty"`
	AgentHomes []string `json:"agent_homes,omitempty"` // agents' settings folders that the environment has moved
	Preset     string   `json:"preset"`                // read, edit or develop

	// Additions from the layers' policy.yaml files and the user's site grants.
	ReadPaths   []string `json:"read_paths,omitempty"`
	SecretPaths []string `json:"secret_paths,omitempty"` // globs
	Sites       Sites    `json:"sites"`
}

// Sites lists origins by what may be done on them. Allow, Deny and
// Development take wildcards; the grants are exact.
type Sites struct {
	Allow       []string `json:"allow,omitempty"` // reading and ordinary actions need no approval
	Deny        []string `json:"deny,omitempty"`
	Development []string `json:"development,omitempty"` // submits and dialogs need none either
	Read        []string `json:"read,omitempty"`        // granted for reading
	Act         []string `json:"act,omitempty"`         // granted for ordinary actions
}
