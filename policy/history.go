package policy

// History is what a session has read.
type History struct {
	Sites   []string `json:"sites,omitempty"`   // origins; "*" stands for those past the limit
	Private []string `json:"private,omitempty"` // the sources that a policy lists as private: origins, and entries of private.paths and private.tools
}

// Private lists the sources after which a session may send nothing elsewhere unasked.
type Private struct {
	Sites []string `json:"sites,omitempty"`
	Paths []string `json:"paths,omitempty"` // globs
	Tools []string `json:"tools,omitempty"` // as mcp__server or mcp__server__tool
}

// Flow is text on its way from a source to a recipient. A person's yes can cover the pair for a session.
type Flow struct {
	From string `json:"from"`
	To   string `json:"to"`
	Text string `json:"text,omitempty"` // a part of it, for the person who is asked; no record has it
}

// Sent is what a browser call puts into a page or an address. No rule sees it, and no record has it.
type Sent struct {
	Text     string `json:"text"`
	Composed bool   `json:"composed,omitempty"` // the agent wrote it; otherwise a page sends it
	Pasted   bool   `json:"pasted,omitempty"`   // it comes from the clipboard, which may hold anything that was read
}

// Reading is what a browser call has read and typed, for its session's history.
type Reading struct {
	Request Request `json:"request"` // names the session
	Pages   []Page  `json:"pages,omitempty"`
	Output  string  `json:"output,omitempty"` // what the model is about to get
}

// Page is one site's part of a [Reading].
type Page struct {
	Origin    string   `json:"origin"`
	SignedIn  bool     `json:"signed_in,omitempty"`
	Text      string   `json:"text,omitempty"`
	Typed     []string `json:"typed,omitempty"`     // what the agent typed there
	Passwords []string `json:"passwords,omitempty"` // the same, for secret fields
}
