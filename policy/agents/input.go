package agents

import (
	"strings"

	"github.com/terminal-to-web/ttw/policy"
)

// addInput gives each call of another tool its arguments. Shell text says all
// by itself, and what comes with it, such as a description, differs on a retry.
func addInput(req *policy.Request, payload fields) {
	key := "tool_input"
	if payload["toolName"] != nil {
		key = "toolArgs"
	}
	for i := range req.Actions {
		a := &req.Actions[i]
		if a.Kind == policy.KindTool && a.Unknown == nil {
			a.Arguments, req.Input = payload.object(key), payload[key]
		} else if a.Op == policy.OpWrite {
			req.Input = payload[key]
		}
	}
}

// newText is what a write or an edit puts into its file, by any agent's name for that.
func newText(input fields) string {
	if text := input.text("content", "contents", "file_text", "new_string", "newString", "new_str", "new_source"); text != "" {
		return text
	}
	var texts []string
	edits, _ := input["edits"].([]any)
	for _, edit := range edits {
		edit, _ := edit.(map[string]any)
		texts = append(texts, newText(edit))
	}
	return strings.Join(texts, "\n")
}
