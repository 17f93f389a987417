package policy

// Kind tells which fields of an [Action] are in use.
type Kind string

// The kinds of action.
const (
	KindCommand Kind = "command"
	KindFile    Kind = "file"
	KindFetch   Kind = "fetch"
	KindBrowser Kind = "browser"
	KindTool    Kind = "tool"
)

// What a file action does, in [Action.Op].
const (
	OpRead   = "read" // the content may be shown, copied or sent
	OpList   = "list" // names and metadata only
	OpUse    = "use"  // the content is consumed but not shown
	OpWrite  = "write"
	OpDelete = "delete"
)

// UnsavedNoSnapshot is the [Action.Unsaved] of every file in the workspace when undo is off, or the snapshot failed.
const UnsavedNoSnapshot = "no-snapshot"

// What could not be worked out, in [Action.Unknown].
const (
	UnknownProgram    = "program"    // the command's name is only known at run time
	UnknownCode       = "code"       // it runs code whose text is only known at run time
	UnknownSyntax     = "syntax"     // shell text that cannot be parsed
	UnknownScript     = "script"     // an awk, sed or jq program that cannot be followed
	UnknownArithmetic = "arithmetic" // an unknown value is evaluated as arithmetic or as a name, where it could hold a command
	UnknownWord       = "word"       // a word of unknown value stands where it could be a flag, or matters otherwise
	UnknownFlag       = "flag"       // a flag that the grammar lacks
	UnknownSubcommand = "subcommand" // a subcommand that the grammar lacks
	UnknownRedefined  = "redefined"  // a name is, or may be, given a new meaning: a function, an alias, hash -p
	UnknownVariable   = "variable"   // it sets a variable whose name is unknown, or changes how the shell reads words
	UnknownPath       = "path"       // a file's path, or the folder that it starts from
	UnknownURL        = "url"        // a part of an address
	UnknownContent    = "content"    // the content or the arguments are past the limit, and were cut
	UnknownLimit      = "limit"      // a part of the script or task that it runs, or of the folder that it deletes, lies past a limit
	UnknownGit        = "git"        // git's index cannot be read
)

// Source is the line inside a script or task that an action comes from.
type Source struct {
	File string `json:"file"`           // absolute
	Kind string `json:"kind,omitempty"` // script, target, recipe or alias; empty for a line of a script file
	Name string `json:"name,omitempty"` // of that script, target, recipe or alias
	Line int    `json:"line"`
	Text string `json:"text"` // the start of the line, as the shell gets it
}

// Action is one thing that a tool call would do. It holds facts, never a
// verdict. A rule sees one action at a time as its input, with a [Context]
// under "context". Empty fields are left out.
type Action struct {
	Kind     Kind      `json:"kind"`
	Position *Position `json:"position,omitempty"`
	Unknown  []string  `json:"unknown,omitempty"` // what could not be worked out; any entry rules out allow
	Source   *Source   `json:"source,omitempty"`  // it was found inside a script or task; only ask and deny count, and Position is the name's

	// A command. These five are also set on the file and fetch actions that its words cause.
	// A bare assignment, arithmetic or function definition is the program ":", and [[ ]] is "test".
	Program    string   `json:"program,omitempty"`    // its grammar's name, else the base name; empty when unknown
	Subcommand []string `json:"subcommand,omitempty"` // by canonical name
	Effects    []string `json:"effects,omitempty"`    // what the program's grammar says of this use; sorted
	Wrappers   []string `json:"wrappers,omitempty"`   // the programs that run it, outermost first
	Remote     bool     `json:"remote,omitempty"`     // on another host or in a container; paths are then not resolved

	Argv         []string            `json:"argv,omitempty"`          // expanded; an unknown part stays as it was written
	UnknownWords []string            `json:"unknown_words,omitempty"` // the words of Argv that hold an unknown part, and unknown flags
	ProgramPath  string              `json:"program_path,omitempty"`  // when called by a path: absolute, links in its folder resolved
	Script       string              `json:"script,omitempty"`        // the resolved file that it runs as code
	Flags        map[string][]string `json:"flags,omitempty"`         // by canonical name, with their values
	Operands     []string            `json:"operands,omitempty"`      // less the words of a wrapped command
	Dir          string              `json:"dir,omitempty"`           // where it runs; empty when unknown
	Wraps        bool                `json:"wraps,omitempty"`         // it runs commands, which are actions of their own

	Environments []string `json:"environments,omitempty"` // the kube contexts, cloud profiles and Terraform workspaces that it could use; "?" when unknown
	Hosts        []string `json:"hosts,omitempty"`        // the hosts that it names other than by a fetch, as [scheme://]host[:port]; "?" when unknown

	// An assignment shows once, on the command that makes it: a prefix, env, export, read, a loop, or ":".
	Assignments map[string]string `json:"assignments,omitempty"`
	Exported    bool              `json:"exported,omitempty"`  // they go to the environment of programs, not just to the shell
	Variables   []string          `json:"variables,omitempty"` // variables from outside the script whose values reach its words or input
	ReadsEnv    bool              `json:"reads_env,omitempty"` // its awk or jq program takes the whole environment
	Sourced     []string          `json:"sourced,omitempty"`   // the files that the shell has sourced before it

	Language    string   `json:"language,omitempty"`    // of Code: sql, python, javascript, ruby, perl or code; shell when that is hidden
	Code        string   `json:"code,omitempty"`        // inline code, from its words, a heredoc or a pipe from echo
	Interactive bool     `json:"interactive,omitempty"` // it is given no code, and runs what is typed into it
	Downloaded  bool     `json:"downloaded,omitempty"`  // its code, or its name, is the output of a fetch
	Upstream    []string `json:"upstream,omitempty"`    // the programs whose output reaches its standard input or its code
	Piped       bool     `json:"piped,omitempty"`       // its output goes to a pipe
	Captured    bool     `json:"captured,omitempty"`    // its output goes to a substitution

	// A file. When Unknown has "path", Path is the deepest folder known to start it, or is empty.
	Op        string   `json:"op,omitempty"`
	Path      string   `json:"path,omitempty"`      // absolute, links resolved; a delete does not follow the last link
	Named     string   `json:"named,omitempty"`     // absolute, links not resolved; only set when it differs from Path
	Written   string   `json:"written,omitempty"`   // as the command or tool gave it, unknown parts included
	Cause     string   `json:"cause,omitempty"`     // redirect, append, copy, move, link, upload, edit, create, attributes, script or mount; of the command ":", trace; of a fetch by the sandbox, proxy
	Exists    bool     `json:"exists,omitempty"`    // before the call
	IsDir     bool     `json:"is_dir,omitempty"`    // before the call
	Recursive bool     `json:"recursive,omitempty"` // all that is under Path as well
	Within    bool     `json:"within,omitempty"`    // files found under Path at run time (find), rather than Path itself
	Globbed   bool     `json:"globbed,omitempty"`   // one match of the glob in Written
	Includes  []string `json:"includes,omitempty"`  // name patterns that narrow a recursive operation
	Excludes  []string `json:"excludes,omitempty"`
	Entries   []string `json:"entries,omitempty"` // of a recursive read: the files in Path that the patterns let through, and those deeper down that may be secrets; of a recursive delete: some that a rule names

	// What git knows of a file before the call. A command that checks files out has them too, for all of its files.
	Tracked bool `json:"tracked,omitempty"` // it is in the index; for a folder, something under it is
	Changed bool `json:"changed,omitempty"` // it is tracked, and differs from the index
	Staged  bool `json:"staged,omitempty"`  // it is tracked, and it or a file near it may have changes that are staged
	Ignored bool `json:"ignored,omitempty"` // it is not tracked, and git ignores it

	Unsaved string `json:"unsaved,omitempty"` // why no snapshot holds what a write or delete would destroy: generated, large or no-snapshot

	Content string `json:"content,omitempty"` // the text that a file tool writes, that an edit or patch adds, or that a command spells out for the file

	// A fetch.
	URL    string `json:"url,omitempty"`
	Scheme string `json:"scheme,omitempty"` // lower case; empty when the address has none
	Host   string `json:"host,omitempty"`   // lower case, with no port; empty when unknown
	Method string `json:"method,omitempty"` // upper case

	Registry bool `json:"registry,omitempty"` // of a fetch by the sandbox's proxy: the user's package managers' settings name the site
	Body     bool `json:"body,omitempty"`     // it sends data

	// A browser action, or any other tool.
	Tool        string `json:"tool,omitempty"`
	Server      string `json:"server,omitempty"`      // the MCP server of a tool
	Act         string `json:"act,omitempty"`         // list, read, act, navigate, submit, reset, upload, dialog, send, evaluate or mock
	Origin      string `json:"origin,omitempty"`      // of the page or frame
	Destination string `json:"destination,omitempty"` // the address that a navigation, submit or send goes to
	Target      string `json:"target,omitempty"`      // the element, as role and name

	// What a page sends. A submit and a send have Method too, which for a WebSocket message is WEBSOCKET.
	RequestType string   `json:"request_type,omitempty"` // of a send: document, fetch, beacon or websocket; of a submit: search, if the form says so
	GraphQL     []string `json:"graphql,omitempty"`      // the kinds of operation in a send that is all GraphQL
	Background  bool     `json:"background,omitempty"`   // the page was sending its like before, by itself
	Page        string   `json:"page,omitempty"`         // the path of the page in whose tab a send is made
	Loading     bool     `json:"loading,omitempty"`      // nobody has acted on the page since it loaded
	Operation   []string `json:"operation,omitempty"`    // what names the operation in a send's query, headers or body, as in mutation=markSeen; sorted
	Fields      []string `json:"fields,omitempty"`       // the names of a submitted form's text fields; "-" for one with none
	Unwatched   bool     `json:"unwatched,omitempty"`    // Chrome refuses the debugger here, so no send can be held

	// A dialog.
	Dialog string `json:"dialog,omitempty"` // alert, confirm, prompt or beforeunload
	Answer string `json:"answer,omitempty"` // accept or dismiss

	Arguments map[string]any `json:"arguments,omitempty"` // of a tool, as the agent gave them

	// An action that sends something. A source is an origin, or an entry under `private`.
	Recipients     []string `json:"recipients,omitempty"`      // sites, mcp__server, or else the program or tool; "?" when unknown
	Composed       bool     `json:"composed,omitempty"`        // the agent wrote what it sends; not so a link that a page offers, or a page's own request
	Carries        []string `json:"carries,omitempty"`         // the sources whose text is in its address, typed text, body, upload or arguments
	CarriesSecrets []string `json:"carries_secrets,omitempty"` // the secrets in its address or typed text, as "the value of NAME", "a token" or "the password for HOST"
	Cleared        []string `json:"cleared,omitempty"`         // the sources and secrets that may go to its recipients: their own, and those that a person has allowed

	Masks         []string `json:"masks,omitempty"`          // in what it writes or runs: the masks that its session was shown in place of secrets
	PrintsSecrets bool     `json:"prints_secrets,omitempty"` // it would print a known secret; only set when context.unmasked is

	Context *ActionContext `json:"context,omitempty"` // where the action's differs from the call's
}
