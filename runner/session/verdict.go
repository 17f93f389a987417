package session

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/auditdir"
	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// auditRecord is what a session needs of the guard's record.
type auditRecord struct {
	Version                          int
	ID, Session, Call, Tool, Command string
	Verdict                          policy.Verdict
	Findings                         []policy.Finding
	Approval                         *policy.Approval

	unhooked bool // the wrapper stood in for the agent's hook, so the agent takes a block for the command's output
}

func (s *Session) auditFiles() []auditdir.File {
	files, _ := auditdir.List(s.manager.home.Path(auditfile.Folder)) // see labelCalls
	return files
}

// labelCalls gives the agent's running calls the verdicts that the guard has
// recorded for them. No agent passes those on in full, or says which call they are for.
func (s *Session) labelCalls() {
	_ = s.audit.Read(s.auditFiles(), func(text []byte) error { // a log that cannot be read costs only the labels
		var line auditRecord
		if json.Unmarshal(text, &line) != nil || line.Version != auditfile.Version || !strings.HasPrefix(line.Session, s.header.ID) {
			return nil
		}
		if line.Approval != nil {
			s.noteAnswer(*line.Approval)
		}
		if line.Tool == agents.PromptTool && line.Verdict.Stricter(policy.Defer) && len(line.Findings) > 0 {
			s.noteBlockedPrompt(line.Findings[0])
		}
		if line.Call == "" && line.Command != "" && line.Tool != sandbox.ShellTool {
			line.Call, line.unhooked = s.callRunning(line.Command), true
		}
		if line.Call == "" || line.Verdict == "" { // such as a call's outcome
			return nil
		}
		if line.Verdict != policy.Deny {
			s.judged[line.Call] = policy.Decision{ID: line.ID, Verdict: line.Verdict, Findings: line.Findings}
		}
		if line.Verdict.Stricter(policy.Defer) {
			s.blocks = append(s.blocks, line)
		}
		return nil
	})
	s.checkPasses()
	for call, entry := range s.calls {
		if decision, ok := s.judged[call]; ok {
			delete(s.judged, call)
			s.blocks = slices.DeleteFunc(s.blocks, func(r auditRecord) bool { return r.Call == call }) // the agent asks the person
			s.judgeTool(entry, decision)
		}
		if answer, ok := s.answers[call]; ok {
			s.setApproval(entry, answer)
		}
	}
}

// callRunning finds the call of a command that was judged at the wrapper, which knows no ids.
func (s *Session) callRunning(command string) string {
	for call, entry := range s.calls {
		if s.entries[entry-1].Tool.Summary == headline(s.oneLine(s.inWorkspace(command)), maxSummary) {
			return call
		}
	}
	return ""
}

// noteBlockedPrompt is needed since most agents end such a turn with no word.
func (s *Session) noteBlockedPrompt(finding policy.Finding) {
	s.endMessage()
	s.note(KindNotice, fmt.Sprintf("The guard blocked a file that this message attaches. %s [rule %s]", finding.Reason, finding.Rule), agents.PromptNotSent)
}

// noteAnswer keeps what the person has said to a hook that asked them itself, which it does before the agent reports the call.
func (s *Session) noteAnswer(answer policy.Approval) {
	if i := slices.IndexFunc(s.blocks, func(r auditRecord) bool { return r.ID == answer.Decision }); i >= 0 {
		s.answers[s.blocks[i].Call] = approval.OutcomeOf(approval.Answer{Choice: approval.Choice(answer.Choice)}, nil)
	}
}

// labelBlock reports whether a hook's block of a call was the guard's, as the person's other hooks speak too.
func (s *Session) labelBlock(entry int, call string) bool {
	i := slices.IndexFunc(s.blocks, func(r auditRecord) bool { return r.Call == call })
	if i < 0 { // Codex does not say which call it was
		i = slices.IndexFunc(s.blocks, func(r auditRecord) bool { return s.calls[r.Call] == 0 })
	}
	if i < 0 {
		return false
	}
	record, tool := s.blocks[i], &s.entries[entry-1].Tool
	s.blocks = slices.Delete(s.blocks, i, i+1)
	tool.Approval = s.answers[record.Call]
	if record.Call != call {
		tool.Name, tool.Summary = record.Tool, headline(s.oneLine(record.Command), maxSummary)
	}
	decision := policy.Decision{ID: record.ID, Verdict: policy.Deny, Findings: record.Findings}
	if offer, ok := unblock.Offered(s.manager.home, decision.ID); ok {
		decision.Code = offer.Key.Code()
		tool.Summary = clip(s.oneLine(offer.Call), maxQuestion) // all that the code would let through
	}
	s.judgeTool(entry, decision)
	return true
}
