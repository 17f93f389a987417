package session

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// thinkingTime is how long a plan or a question waits for the person. In full-auto, where there may be none, a question waits as an approval does.
const thinkingTime = time.Hour

// What the model is told when the person says no, or nothing.
var (
	errDenied     = errors.New("the user denied this call: do not try it another way, and ask what they want instead")
	errKeepPlan   = errors.New("the user does not want to go ahead with this plan yet: ask what they would change")
	errUnanswered = errors.New("the user has not answered: end your turn, and ask in words what you still need to know")
)

// Permit answers the agent's own prompt. In full-auto the guard has already had its say.
func (h host) Permit(ctx context.Context, call agent.Call) error {
	request, decision, unattended := h.request(call)
	ctx, cancel := h.s.During(ctx)
	defer cancel()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if unattended && !call.Forced {
		h.setApproval(call, ByMode)
		return nil
	}
	h.setApproval(call, approval.Waiting)
	answer, err := h.wait(ctx, request, decision)
	h.setApproval(call, approval.OutcomeOf(answer, err))
	switch {
	case err != nil || answer.Choice != approval.Deny:
		return err
	case call.Plan:
		return errKeepPlan
	}
	return errDenied
}

func (h host) wait(ctx context.Context, request approval.Request, decision string) (approval.Answer, error) {
	defer h.s.Waiting()()
	return h.s.manager.services.Ask(ctx, request, decision)
}

func (h host) setApproval(call agent.Call, outcome approval.Outcome) {
	defer h.lock()()
	entry := h.s.calls[call.ID]
	if entry == 0 {
		return
	}
	h.s.setApproval(entry, outcome)
	if outcome.Refused() {
		h.s.endTool(entry, Denied, "Not approved.")
	}
}

func (h host) request(call agent.Call) (request approval.Request, decision string, unattended bool) {
	defer h.lock()()
	h.s.labelCalls()
	state, input := h.s.header.State, call.Detail()
	request = approval.Request{
		Session: state.ID, Tool: call.Name, Description: "Let " + state.Agent + " use " + call.Name,
		Context: approval.Details{Input: clip(h.s.browser.Redact(input), maxQuestion)},
		Diff:    h.s.diff(call.Edits),
		Call:    state.ID + "\x00" + call.Name + "\x00" + input,
	}
	if entry := h.s.calls[call.ID]; entry != 0 {
		tool := &h.s.entries[entry-1].Tool
		tool.Diff, decision = request.Diff, tool.decision
		if tool.Verdict == policy.Ask {
			request.Context.Rule, request.Context.Reason = tool.Rule, tool.Reason
		}
	}
	request.Context.Reason = cmp.Or(request.Context.Reason, h.s.browser.Redact(call.Reason))
	if call.Plan { // which the conversation shows
		request.Description, request.Context.Input, request.Timeout = "Go ahead with the plan?", "", thinkingTime
		request.Options = []approval.Option{{ID: approval.Once, Label: "Go ahead"}, {ID: approval.Deny, Label: "Keep planning"}}
	} else if request.Context.Reason == "" {
		request.Context.Reason = "The agent's own permissions ask first."
	}
	return request, decision, state.Mode == policy.FullAuto
}

// Ask puts a question to the person in every mode, since no mode knows the answer.
func (h host) Ask(ctx context.Context, question agent.Question) (string, error) {
	ctx, cancel := h.s.During(ctx)
	defer cancel()
	request, entry := h.question(question)
	answer, err := h.wait(ctx, request, "")
	text := strings.TrimSpace(answer.Text)
	if n, notChosen := strconv.Atoi(string(answer.Choice)); notChosen == nil {
		text = question.Choices[n-1].Label // the queue takes only what was offered
	}

	defer h.lock()()
	outcome := approval.OutcomeOf(answer, err)
	if outcome == approval.Allowed && text != "" {
		h.s.entries[entry-1].Tool.Approval = Answered
		h.s.endTool(entry, Done, text)
		return text, nil
	}
	if err == nil {
		outcome = Skipped
	}
	h.s.entries[entry-1].Tool.Approval = outcome
	h.s.endTool(entry, Cancelled, "")
	return "", cmp.Or(ctx.Err(), errUnanswered)
}

// question adds a question's row, and makes its request.
func (h host) question(question agent.Question) (request approval.Request, entry int) {
	defer h.lock()()
	line := func(text string) string { return headline(h.s.browser.Redact(text), maxOutput) }
	request = approval.Request{Session: h.s.header.ID, Tool: "Question", Description: line(question.Text), Select: approval.SelectOne}
	if h.s.header.Mode != policy.FullAuto {
		request.Timeout = thinkingTime
	}
	if question.Multiple {
		request.Select = approval.SelectMany
	}
	for i, choice := range question.Choices {
		id := approval.Choice(strconv.Itoa(i + 1))
		request.Options = append(request.Options, approval.Option{ID: id, Label: line(choice.Label), Description: line(choice.Description)})
	}
	request.Options = append(request.Options, approval.Option{ID: approval.Deny, Label: "Skip"})
	entry = h.s.startTool(request.Tool, question.Text)
	h.s.setApproval(entry, approval.Waiting)
	return request, entry
}
