package policy

// Grant is what a person approved of a sandboxed call, by letting it run although it was not simply allowed.
type Grant struct {
	Commands  []Action           `json:"commands,omitempty"`  // those that may leave the sandbox: their words and folder
	Blocks    map[string]Verdict `json:"blocks,omitempty"`    // the asks and denies that the person passed, by rule
	Variables []string           `json:"variables,omitempty"` // those that the call's text sets
}

// Handover is one command of a sandboxed call that asks to run outside.
type Handover struct {
	Request Request `json:"request"` // its Command holds the real words, after the variables that have changed
	Grant   Grant   `json:"grant"`   // of the call
}

// Passage is the guard's answer to a [Handover].
type Passage struct {
	Stay     bool     `json:"stay,omitempty"` // it needs nothing that the sandbox withholds, so there is no decision
	Decision Decision `json:"decision"`       // it runs outside on an allow
}
