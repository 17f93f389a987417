package session

import (
	"cmp"
	"slices"

	"github.com/terminal-to-web/ttw/runner/agent"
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
	if now.Conversation != before.Conversation || now.Model != before.Model || now.ContextPercent != before.ContextPercent {
		h.s.changed()
	}
}

func (h host) Text(delta string) {
	defer h.lock()()
	h.s.setRetry("")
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
	entry := h.s.startTool(call.Name, h.s.inWorkspace(call.Summary))
	h.s.calls[call.ID] = entry
	tool := &h.s.entries[entry-1].Tool
	tool.call, tool.Diff = call.ID, h.s.diff(call.Edits) // which shows with the next change
	h.s.labelCalls()
}

func (h host) HookRan() {
	defer h.lock()()
	h.s.labelCalls()
}

func (h host) ToolEnded(id string, result agent.Result) {
	defer h.lock()()
	h.s.labelCalls()
	entry := h.s.calls[id]
	delete(h.s.calls, id)
	result.Blocked = result.Blocked || slices.ContainsFunc(h.s.blocks, func(r auditRecord) bool { return r.unhooked && r.Call == id })
	switch {
	case entry == 0:
	case result.Blocked && h.s.labelBlock(entry, id):
		h.s.endTool(entry, Denied, "") // the output would only repeat the reason
	case result.Blocked:
		h.s.endTool(entry, Denied, result.Output)
	case !result.Failed && h.s.answers[id].Refused():
		h.s.endTool(entry, Denied, "Not approved.")
	case result.Failed && h.s.aborting():
		h.s.endTool(entry, Cancelled, "")
	case result.Failed:
		h.s.endTool(entry, Failed, result.Output)
	default:
		if result.Edits != nil {
			h.s.entries[entry-1].Tool.Diff = h.s.diff(result.Edits)
		}
		h.s.endTool(entry, Done, result.Output)
	}
}

func (h host) TurnBegan(own agent.Turn) {
	defer h.lock()()
	switch running := h.s.turn; {
	case own.Ended(), h.s.closed:
	case running == nil:
		h.s.beginTurn(own.Wait)
	default: // the last turn has only just had its result
		go func() {
			<-running.ended
			h.TurnBegan(own)
		}()
	}
}

func (h host) Retrying(why string) {
	defer h.lock()()
	if h.s.turn != nil && !h.s.aborting() {
		h.s.discardMessage()
		h.s.setRetry(why)
		h.s.event("retry", fields{"message": why})
	}
}

func (s *Session) setRetry(why string) {
	if why != s.header.Retry {
		s.header.Retry = why
		s.tell("state", fields{"state": s.header.State})
	}
}

func (h host) Background(tasks int) {
	defer h.lock()()
	h.s.background = tasks
}
