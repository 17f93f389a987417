package toolsession

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/terminal-to-web/ttw/internal/callkey"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// announcedAs names a call as the agent's hook has seen it.
func announcedAs(name string, arguments json.RawMessage) *string {
	var fields map[string]any
	_ = json.Unmarshal(arguments, &fields) // the tool refuses any others
	return new(callkey.Of(name, fields))
}

// inSession completes a request to the guard. The first of a call joins the session to the agent's own.
func (c *call) inSession(request policy.Request) policy.Request {
	request.Agent, request.Session = cmp.Or(c.settings.Agent, "runner"), c.session.id
	request.Cwd, request.Workspace = c.settings.Dir, c.settings.Env["TTW_WORKSPACE"]
	request.Mode, request.Env = c.settings.Mode, c.settings.Env
	if key := c.announced.Swap(nil); key != nil {
		request.Announced = *key
	}
	return request
}

// Read tells the guard what the call has read.
func (c *call) Read(ctx context.Context, reading policy.Reading) (string, error) {
	reading.Request = c.inSession(reading.Request)
	return c.session.registry.Guard.Read(ctx, reading)
}

// flowsOf returns the findings that ask about text on its way elsewhere.
func flowsOf(decision policy.Decision) []policy.Finding {
	return slices.DeleteFunc(slices.Clone(decision.Findings), func(f policy.Finding) bool { return f.Flow == nil || f.Verdict != policy.Ask })
}

// withFlows puts first on a card what would leave, from where and to where.
func withFlows(request approval.Request, flows []policy.Finding) approval.Request {
	if len(flows) == 0 {
		return request
	}
	request.Context.Reason, request.Context.Rule = flows[0].Reason, flows[0].Rule
	var values []approval.Value
	for i, f := range flows {
		value := approval.Value{Name: "From " + f.Flow.From, Text: f.Flow.Text}
		if value.Text == "" {
			value = approval.Value{Name: "Also", Text: f.Reason}
		}
		if (i > 0 || f.Flow.Text != "") && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	request.Values = append(values, request.Values...)
	return request
}

// flowsInWords says what an answer for the session would cover.
func flowsInWords(flows []policy.Finding) string {
	if len(flows) == 0 {
		return ""
	}
	first := flows[0].Flow
	if slices.ContainsFunc(flows, func(f policy.Finding) bool { return f.Flow.From != first.From }) {
		return "all of these → " + first.To
	}
	return first.From + " → " + first.To
}
