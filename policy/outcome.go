package policy

// Outcome is the end of a call, as an agent's post-tool hook or the shell wrapper reports it.
type Outcome struct {
	// Request names the call: by its session and id, else by its command or actions.
	Request Request `json:"request"`
	// DurationMS is how long it ran, less any wait for approval; 0 if the agent does not say.
	DurationMS int64 `json:"duration_ms,omitempty"`

	Failed bool     `json:"failed,omitempty"`
	Exit   *int     `json:"exit,omitempty"`   // of a command, if it is known
	Hosts  []string `json:"hosts,omitempty"`  // that it reached, if they are known
	Output []string `json:"output,omitempty"` // the texts that the model is about to get
}

// Ending is the guard's answer to an [Outcome].
type Ending struct {
	Output   []string `json:"output,omitempty"`   // the outcome's texts in their order, with known secrets masked
	Warnings []string `json:"warnings,omitempty"` // problems that the user should fix
}
