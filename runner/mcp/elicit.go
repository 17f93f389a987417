package mcp

import (
	"context"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/terminal"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// elicit asks the person through the MCP client. Only an accepted form that
// carries a choice is an answer: clients cancel and decline by themselves.
func (s *server) elicit(ctx context.Context, request approval.Request) (approval.Answer, bool) {
	for session := range s.sdk.Sessions() {
		result, err := session.Elicit(ctx, &sdk.ElicitParams{Message: message(request), RequestedSchema: form(request.Options)})
		if err != nil || result.Action != "accept" {
			break
		}
		choice, ok := result.Content["choice"].(string)
		return approval.Answer{Choice: approval.Choice(choice), Via: "elicitation"}, ok
	}
	return approval.Answer{}, false
}

// message puts what matters most in three lines, as Claude Code cuts a longer one there.
func message(request approval.Request) string {
	details := request.Context
	var lines []string
	for _, parts := range [][3]string{
		{request.Description, " on ", details.Site},
		{details.Element, " → ", details.Destination},
		{request.Tool, " ", details.Input},
		{details.Reason, " Rule: ", details.Rule},
	} {
		if parts[0] == "" || parts[2] == "" {
			parts[1] = ""
		}
		if line := strings.Join(parts[:], ""); line != "" {
			lines = append(lines, terminal.Inert(line))
		}
	}
	return strings.Join(lines, "\n")
}

// form has no default, so a client that accepts an untouched form has chosen nothing.
func form(options []approval.Option) map[string]any {
	var ids, labels []string
	for _, option := range options {
		ids, labels = append(ids, string(option.ID)), append(labels, option.Label)
	}
	return map[string]any{
		"type":       "object",
		"required":   []string{"choice"},
		"properties": map[string]any{"choice": map[string]any{"type": "string", "title": "Your answer", "enum": ids, "enumNames": labels}},
	}
}
