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

// Action is one thing that a tool call would do. It holds facts, never a
// verdict. A rule sees one action at a time as its input, with a [Context]
// under "context".
type Action struct {
	Kind     Kind      `json:"kind"`
	Position *Position `json:"position,omitempty"`
	Unknown  []string  `json:"unknown,omitempty"` // what could not be worked out; any entry rules out allow

	// A command. Program is also set on the file and fetch actions that a command causes.
	Argv        []string            `json:"argv,omitempty"`
	Program     string              `json:"program,omitempty"`
	Subcommand  []string            `json:"subcommand,omitempty"`
	Flags       map[string][]string `json:"flags,omitempty"` // by canonical name, with their values
	Operands    []string            `json:"operands,omitempty"`
	Assignments map[string]string   `json:"assignments,omitempty"`
	Wrappers    []string            `json:"wrappers,omitempty"` // outermost first
	Dir         string              `json:"dir,omitempty"`
	Effects     []string            `json:"effects,omitempty"` // what the program's grammar says of this use

	// A file.
	Op        string `json:"op,omitempty"` // read, write, delete, or list (names and metadata only)
	Path      string `json:"path,omitempty"`
	Recursive bool   `json:"recursive,omitempty"`

	// A fetch.
	URL    string `json:"url,omitempty"`
	Method string `json:"method,omitempty"`

	// A browser action, or any other tool.
	Tool        string `json:"tool,omitempty"`
	Server      string `json:"server,omitempty"`      // the MCP server of a tool
	Act         string `json:"act,omitempty"`         // list, read, act, navigate, submit, reset, upload or dialog
	Origin      string `json:"origin,omitempty"`      // of the page or frame
	Destination string `json:"destination,omitempty"` // the address that a navigation or submit goes to
	Target      string `json:"target,omitempty"`      // the element, as role and name
}
