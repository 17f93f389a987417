package mcp

import (
	"cmp"
	"context"
	"slices"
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

// message puts what matters most in three lines, as Claude Code cuts a longer one there:
// what is done and where to, with which values, and on which page.
func message(request approval.Request) string {
	details := request.Context
	input := join(" ", request.Tool, details.Input)
	lines := []string{join(" on ", request.Description, details.Site), join(" → ", details.Element, details.Destination), input, details.Page}
	if details.Method != "" || len(request.Values) > 0 {
		var values []string
		for _, value := range request.Values {
			if value.Request {
				values = append(values, "and "+value.Text)
			} else if !value.Folded {
				values = append(values, value.String())
			}
		}
		rest := request.FoldedValues()
		if rest != "" {
			values, rest = append(values, "…"), "The rest: "+rest
		}
		lines = []string{
			join(": ", request.Description, join(" ", details.Method, details.Destination)),
			strings.Join(values, ", "),
			join(" on ", details.Element, cmp.Or(details.Page, details.Site)),
			input,
			rest,
		}
	}
	lines = append(lines, join(" Rule: ", details.Reason, details.Rule))
	for i, line := range lines {
		lines[i] = terminal.Inert(line)
	}
	return join("\n", lines...)
}

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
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
