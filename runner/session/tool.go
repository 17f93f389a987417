package session

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/terminal-to-web/ttw/internal/atomicfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
)

var imageID = regexp.MustCompile(`^[0-9]+\.(png|jpeg)$`)

func (s *Session) startTool(name, summary string) int {
	s.endMessage()
	s.setRetry("")
	tool := Tool{Name: headline(name, maxTitle), Summary: headline(s.oneLine(summary), maxSummary), Status: Running}
	id := s.add(Entry{Kind: KindTool, Tool: tool})
	s.event("toolStart", fields{"toolId": id, "toolName": tool.Name, "summary": tool.Summary})
	return id
}

// oneLine marks where a line ended: joined by a space, two commands would read as one.
func (s *Session) oneLine(call string) string {
	return strings.ReplaceAll(strings.TrimSpace(s.browser.Redact(call)), "\n", " ↵ ")
}

func (s *Session) judgeTool(id int, decision policy.Decision) {
	entry := s.entries[id-1]
	tool := &entry.Tool
	tool.Verdict, tool.decision, tool.code = decision.Verdict, decision.ID, decision.Code
	// The findings of a defer are about the parts that did not cause it.
	if len(decision.Findings) > 0 && (decision.Verdict != policy.Defer || decision.Findings[0].Verdict == policy.Defer) {
		first := decision.Findings[0]
		tool.Rule, tool.Reason = first.Rule, s.browser.Redact(first.Reason)
		if decision.Verdict == policy.Deny {
			tool.Hint = s.browser.Redact(first.Hint)
		}
	}
	if tool.code != "" {
		tool.AllowOnce = Offered
	}
	s.put(entry)
	s.event("toolUpdate", fields{"toolId": id, "toolName": tool.Name, "verdict": tool.Verdict, "rule": tool.Rule})
}

func (s *Session) setApproval(id int, outcome approval.Outcome) {
	if entry := s.entries[id-1]; entry.Tool.Status == Running && entry.Tool.Approval != outcome {
		entry.Tool.Approval = outcome
		s.put(entry)
	}
}

// endTool ends a call, unless it has ended already.
func (s *Session) endTool(id int, status, output string) {
	entry := s.entries[id-1]
	tool := &entry.Tool
	if tool.Status != Running {
		return
	}
	if tool.Approval == approval.Waiting {
		tool.Approval = ""
	}
	// Redact before the last cut, which could leave half a secret.
	tool.Status, tool.Output = status, clip(s.browser.Redact(output), maxOutput)
	s.put(entry)
	s.event("toolEnd", fields{"toolId": id, "toolName": tool.Name, "success": status == Done, "output": tool.Output})
}

// Outcome is how a call of a browser tool ended. With the status [Running], it only brings new arguments and its approval.
type Outcome struct {
	Status   string
	Decision policy.Decision // zero if the guard was not asked
	Approval approval.Outcome
	Text     string
	Image    []byte
	MIME     string

	Arguments json.RawMessage // redacted; nil leaves them as they were
}

// BrowserCall adds a call of a browser tool to the transcript. Its arguments must be redacted.
func (s *Session) BrowserCall(name string, arguments json.RawMessage) (end func(Outcome)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id := s.startTool(name, describe(arguments))
	return func(outcome Outcome) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if entry := s.entries[id-1]; outcome.Arguments != nil {
			entry.Tool.Summary = headline(s.oneLine(describe(outcome.Arguments)), maxSummary)
			s.put(entry)
		}
		s.setApproval(id, s.approvalOf(outcome))
		if outcome.Status == Running {
			return
		}
		if outcome.Decision.Verdict != "" {
			s.judgeTool(id, outcome.Decision)
		}
		if image := fmt.Sprintf("%d.%s", id, strings.TrimPrefix(outcome.MIME, "image/")); imageID.MatchString(image) {
			s.entries[id-1].Tool.Image = image
			s.save(func() error { return atomicfile.Write(s.store.path(image), outcome.Image, 0o600) })
		}
		if outcome.Status == Failed && s.aborting() {
			outcome.Status = Cancelled
		}
		s.endTool(id, outcome.Status, outcome.Text)
		s.scrub()
		if s.turn == nil {
			s.changed() // no turn's end will store the session
		}
	}
}

// approvalOf also says why a call that needed approval has run unasked.
func (s *Session) approvalOf(outcome Outcome) approval.Outcome {
	verdict := outcome.Decision.Verdict
	switch {
	case outcome.Approval != "" || outcome.Status != Done || verdict != policy.Defer && verdict != policy.Ask:
		return outcome.Approval
	case s.header.Mode == policy.FullAuto:
		return ByMode
	}
	return ByGrant
}

// LateRequest adds a row for what a page did after the call that led to it had ended. It leaves an answer that is streaming whole.
func (s *Session) LateRequest(what string, outcome Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	tool := Tool{Name: "Page request", Summary: headline(s.oneLine(what), maxSummary), Status: Running, Approval: outcome.Approval}
	id := s.add(Entry{Kind: KindTool, Tool: tool})
	s.judgeTool(id, outcome.Decision)
	s.endTool(id, outcome.Status, "")
	s.changed()
}

// describe puts a browser tool's arguments on one line, the target first.
func describe(arguments json.RawMessage) string {
	var args map[string]any
	if json.Unmarshal(arguments, &args) != nil {
		return ""
	}
	if steps, ok := args["steps"].([]any); ok {
		return describeSteps(steps)
	}
	if target, ok := args["target"].(map[string]any); ok {
		delete(args, "target")
		delete(target, "kind")
		maps.Copy(args, target)
	}
	var parts []string
	for _, name := range []string{"url", "selector", "ref", "role", "name", "key"} {
		if text, ok := args[name].(string); ok {
			parts = append(parts, text)
			delete(args, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		value, _ := json.Marshal(args[name]) // it came from JSON
		parts = append(parts, name+"="+string(value))
	}
	return strings.Join(parts, " ")
}

// describeSteps puts a batch on one line.
func describeSteps(steps []any) string {
	var parts []string
	for _, step := range steps {
		step, _ := step.(map[string]any)
		tool, _ := step["tool"].(string)
		arguments, _ := json.Marshal(step["arguments"]) // it came from JSON
		parts = append(parts, strings.TrimSpace(strings.TrimPrefix(tool, "browser_")+" "+describe(arguments)))
	}
	return strings.Join(parts, " → ")
}

// Image reads a screenshot by the id that its entry gives.
func (s *Session) Image(id string) (mime string, data []byte, err error) {
	match := imageID.FindStringSubmatch(id)
	if match == nil {
		return "", nil, fmt.Errorf("%q is not the id of an image: take it from a tool entry", headline(id, maxTitle))
	}
	data, err = os.ReadFile(s.store.path(id))
	return "image/" + match[1], data, err
}
