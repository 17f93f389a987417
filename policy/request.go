package policy

// Request is one tool call, in the same form for every agent. It carries all
// that the guard needs: the service takes nothing from its own environment.
type Request struct {
	Agent    string `json:"agent,omitempty"`
	Subagent string `json:"subagent,omitempty"` // its type, when a subagent makes the call
	Session  string `json:"session,omitempty"`
	Tool     string `json:"tool,omitempty"` // the agent's name for the tool
	Call     string `json:"call,omitempty"` // the agent's id for this call, if it gives one

	Cwd       string            `json:"cwd"`
	Workspace string            `json:"workspace,omitempty"` // the folder where the session started; empty means Cwd
	Mode      Mode              `json:"mode,omitempty"`
	Preset    string            `json:"preset,omitempty"` // empty means the config's
	Env       map[string]string `json:"env,omitempty"`    // see Environ

	Command string   `json:"command,omitempty"` // shell text
	Actions []Action `json:"actions,omitempty"` // what is not shell; paths may be relative to Cwd

	// Unmasked says that the call's output will reach the model as it is: nothing can replace it.
	Unmasked bool `json:"unmasked,omitempty"`
	// Unprompted says that the agent's own prompts are off for this call, so that a defer would run unasked.
	Unprompted bool `json:"unprompted,omitempty"`

	// Of a browser call.
	Sent      *Sent  `json:"sent,omitempty"`
	Announced string `json:"announced,omitempty"` // a digest of its tool and arguments, by which it joins the session whose hook has seen it

	// Input is the whole input of a tool that may change something, so that a one-time approval is for this change alone. No rule sees it.
	Input any `json:"input,omitempty"`
}

// Environ collects the fixed list of variables that a request may carry.
func Environ(getenv func(string) string) map[string]string {
	env := map[string]string{}
	for _, name := range []string{
		"HOME", "USERPROFILE", "USER", "TMPDIR", "CDPATH", "XDG_CONFIG_HOME", "SHELL", "CLAUDE_CODE_SHELL",
		"CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR", "CLAUDE_PID", "CODEX_HOME", "COPILOT_HOME", "COPILOT_PID", "AUTOHAND_HOME", "GEMINI_PROJECT_DIR",
		"KUBECONFIG", "HELM_KUBECONTEXT", "AWS_PROFILE", "AWS_DEFAULT_PROFILE", "AWS_VAULT", "TF_WORKSPACE", "TF_DATA_DIR",
		"CLOUDSDK_CONFIG", "CLOUDSDK_ACTIVE_CONFIG_NAME", "CLOUDSDK_CORE_PROJECT",
		"TTW_PERMISSION_MODE", "TTW_WORKSPACE", "TTW_SESSION", "TTW_BOX_SESSION", "TTW_PROMPTS", "TTW_HOME",
	} {
		if value := getenv(name); value != "" {
			env[name] = value
		}
	}
	return env
}

// Approval is a person's answer to a request that the guard left to them.
type Approval struct {
	Decision string `json:"decision"` // the ID of the decision that it answers
	Session  string `json:"session,omitempty"`
	Tool     string `json:"tool,omitempty"`
	Origin   string `json:"origin,omitempty"`
	Choice   string `json:"choice"` // once, session, operation, always, browse, development, deny or undo
	Via      string `json:"via"`    // where it was given: panel, repl, rpc, elicitation or terminal
}
