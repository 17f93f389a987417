package sandbox

// Limits is the Rego document data.ttw.limits, with what the trusted layers grant. Paths are absolute, or start with ~/.
type Limits struct {
	Write           []string `json:"write"`            // folders that may be changed
	Make            []string `json:"make"`             // those of Write that are made if they are missing
	Protect         []string `json:"protect"`          // may be neither changed nor made
	ProtectExisting []string `json:"protect_existing"` // may be made, and not changed by a later command
	Unprotect       []string `json:"unprotect"`        // exceptions inside ProtectExisting
	Hide            []string `json:"hide"`             // globs, in any case
	Unsearched      []string `json:"unsearched"`       // names of the folders that a ** in Hide does not enter
	Unimportant     []string `json:"unimportant"`      // names of the folders in which a refused change is not worth telling

	Fetch       []string `json:"fetch"`        // the sites that the proxy passes on to
	FetchRule   string   `json:"fetch_rule"`   // the rule that denies any other site, and that an entry in Fetch satisfies
	ClosedPorts []int    `json:"closed_ports"` // of loopback
	Databases   []string `json:"databases"`    // globs for the names of Unix sockets that are open wherever they lie
	Sockets     []string `json:"sockets"`      // globs for the paths of more
	Devices     []string `json:"devices"`      // globs under /dev
	OrgKeys     []string `json:"org_keys"`     // the keys of policy.yaml that the org has set, and that no local layer adds to

	Git        Git        `json:"git"`
	Registries Registries `json:"registries"`

	Caches         map[string][]string `json:"caches"`          // more to Write, by program; made if the program is found
	CacheVariables []string            `json:"cache_variables"` // they name more to Write
	Env            map[string]string   `json:"env"`             // set for the command
	JavaOptions    map[string]string   `json:"java_options"`    // by system; with the proxy's $host, $port, $user and $password
	Mask           Mask                `json:"mask"`

	Handover Handover `json:"handover"`
}

// Git says what git may do to protected files.
type Git struct {
	Checkouts   []string          `json:"checkouts"`    // the subcommands that bring files to a committed or stashed state
	Patches     []string          `json:"patches"`      // those that may put back the edits that one of these has just discarded
	ValuedFlags []string          `json:"valued_flags"` // those before a subcommand that take the next word
	Never       []string          `json:"never"`        // paths that not even these may change
	Config      map[string]string `json:"config"`       // patterns for the keys that run nothing, and for their values
	Folders     map[string]string `json:"folders"`      // the keys that may name a folder in the workspace, and where a relative one starts
}

// Registries says where package managers keep their registries and tokens. The keys are patterns for the end of a setting's name.
type Registries struct {
	Tools []Tool `json:"tools"`

	AddressKey string `json:"address_key"`
	TokenKey   string `json:"token_key"`
	SecretKey  string `json:"secret_key"` // in a secret file, beside the usual names of secrets
	PlainKey   string `json:"plain_key"`  // no secret, despite its name
	Base64Key  string `json:"base64_key"` // a token that its file holds in base64
	RootsKey   string `json:"roots_key"`  // names a file of trusted certificates
	ProxyKey   string `json:"proxy_key"`  // would lead past the sandbox's proxy

	Headers        []string          `json:"headers"`         // those that may carry a token
	SystemRoots    []string          `json:"system_roots"`    // where systems keep their trusted certificates
	RootsVariables map[string]string `json:"roots_variables"` // what else each is to hold: system, none or all
	RootsSettings  []string          `json:"roots_settings"`  // more files with a RootsKey; ./ is the workspace
}

// Tool is a package manager's settings in the home folder.
type Tool struct {
	Files    []string `json:"files"`
	Registry string   `json:"registry,omitempty"` // where a token goes that names none
	Java     bool     `json:"java,omitempty"`     // it takes its certificates from a Java trust store
	Variable string   `json:"variable,omitempty"` // NAME=VALUE, which points it at the $file that stands in for its first
}

// Mask says which values are masked in a command's output.
type Mask struct {
	Globs []string `json:"globs"` // secret files, beyond the built-in names
}

// NoWorkspace says why a session in the home folder, or above it, can change next to nothing.
const NoWorkspace = "this session started in the home folder or above it, which is never a workspace, " +
	"so its commands can change only temp and caches: start the agent in a project's folder"
