package session

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"github.com/terminal-to-web/ttw/internal/passes"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/hook"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// host writes what an agent does into its session.
type host struct{ s *Session }

func (h host) lock() (unlock func()) {
	h.s.mu.Lock()
	return h.s.mu.Unlock
}

func (h host) Status(status agent.Status) {
	defer h.lock()()
	now := &h.s.header
	before := *now
	now.Conversation = cmp.Or(status.Conversation, now.Conversation)
	now.Model = cmp.Or(status.Model, now.Model)
	now.ContextPercent = cmp.Or(status.ContextPercent, now.ContextPercent)
	if *now != before {
		h.s.changed()
	}
}

func (h host) Text(delta string) {
	defer h.lock()()
	h.s.addText(delta)
}

func (h host) TextEnded() {
	defer h.lock()()
	h.s.endMessage()
}

func (h host) Notice(text string) {
	defer h.lock()()
	h.s.note(KindNotice, text, "")
}

func (h host) ToolStarted(call agent.Call) {
	defer h.lock()()
	h.s.calls[call.ID] = h.s.startTool(call.Name, call.Summary)
}

func (h host) ToolJudged(id string, verdict policy.Verdict, message string) {
	defer h.lock()()
	decision, ours := readDecision(verdict, message)
	entry := h.s.calls[id]
	if !ours || entry == 0 {
		return
	}
	// Show the call that the code would let through. Codex does not say which it was.
	if block, err := passes.Find(h.s.manager.home, decision.Code); err == nil {
		tool := &h.s.entries[entry-1].Tool
		tool.Name, tool.Summary = cmp.Or(block.Tool, tool.Name), h.s.summarize(block.Call)
	}
	h.s.judgeTool(entry, decision)
}

var (
	promptMessage = regexp.MustCompile(`(?s)^ttw: (.*?) \[rule ([^\]\s]+)\]`)
	saferWay      = regexp.MustCompile(`\]\nSafer: (.*)`)
)

// readDecision reads the guard's decision back from its hook's message. The person's other hooks speak too.
func readDecision(verdict policy.Verdict, message string) (decision policy.Decision, ours bool) {
	said, ours := hook.ReadBlock(message)
	if match := promptMessage.FindStringSubmatch(message); verdict != policy.Deny {
		if ours = match != nil; ours {
			said = hook.Block{Reason: match[1], Rule: match[2]}
		}
	}
	finding := policy.Finding{Rule: said.Rule, Reason: said.Reason}
	if match := saferWay.FindStringSubmatch(message); match != nil {
		finding.Hint = match[1]
	}
	return policy.Decision{Verdict: verdict, Code: said.Code, Findings: []policy.Finding{finding}}, ours
}

func (h host) ToolEnded(id string, result agent.Result) {
	defer h.lock()()
	entry := h.s.calls[id]
	delete(h.s.calls, id)
	switch {
	case entry == 0:
	case result.Blocked && h.s.entries[entry-1].Tool.Rule != "":
		h.s.endTool(entry, Denied, "") // the output would only repeat the reason
	case result.Blocked:
		h.s.endTool(entry, Denied, result.Output)
	case result.Failed && h.s.aborting():
		h.s.endTool(entry, Cancelled, "")
	case result.Failed:
		h.s.endTool(entry, Failed, result.Output)
	default:
		h.s.endTool(entry, Done, result.Output)
	}
}

// Permit answers the agent's own prompt. In full-auto the guard has already had its say.
func (h host) Permit(ctx context.Context, call agent.Call) error {
	request, unattended := h.question(call)
	ctx, cancel := h.s.During(ctx)
	defer cancel()
	if ctx.Err() != nil || unattended && !call.Forced {
		return ctx.Err()
	}
	done := h.s.Waiting()
	answer, err := h.s.manager.services.Ask(ctx, request)
	done()
	if err == nil && answer.Choice == approval.Deny {
		err = errors.New("the user denied this call: do not try it another way, and ask what they want instead")
	}
	if err != nil && ctx.Err() == nil {
		defer h.lock()()
		if entry := h.s.calls[call.ID]; entry != 0 {
			h.s.endTool(entry, Denied, "Not approved.")
		}
	}
	return err
}

func (h host) question(call agent.Call) (request approval.Request, unattended bool) {
	defer h.lock()()
	state, input := h.s.header.State, call.Detail()
	request = approval.Request{
		Session: state.ID, Tool: call.Name, Description: "Let " + state.Agent + " use " + call.Name,
		Context: approval.Details{Input: clip(h.s.browser.Redact(input), maxQuestion)},
		Call:    state.ID + "\x00" + call.Name + "\x00" + input,
	}
	if entry := h.s.calls[call.ID]; entry != 0 && call.Forced {
		tool := h.s.entries[entry-1].Tool
		request.Context.Rule, request.Context.Reason = tool.Rule, tool.Reason
	}
	request.Context.Reason = cmp.Or(request.Context.Reason, "The agent's own permissions ask first.")
	return request, state.Mode == policy.FullAuto
}
