package hookclient

import (
	"cmp"
	"encoding/json"
	"os"
	"time"

	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// record writes an answer's record, and returns the reply that the agent gets.
func (h Hook) record(answer hook.Answer) hook.Reply {
	if answer.Record == "" {
		return answer.Reply
	}
	line := answer.Record + "\n"
	if err := auditfile.Append(h.Home, answer.Time, line); err != nil {
		answer.Unrecorded.Stderr += "ttw warning: " + err.Error() + "\n"
		return answer.Unrecorded
	}
	if answer.Export {
		if err := auditfile.Keep(h.Home, answer.Time, line); err != nil {
			answer.Reply.Stderr += "ttw warning: this call is in the audit log, but will not reach the collector: " + err.Error() + "\n"
		}
	}
	return answer.Reply
}

// refusal is the answer to a call that nothing has judged. Its record names the
// call but not its command, as only the guard can mask the secrets in that.
func (h Hook) refusal(payload []byte, cause error) hook.Answer {
	if !h.Event.Decides() {
		return hook.Answer{Reply: hook.Refuse(cause)}
	}
	var call struct { // by the names that most agents use
		Session string `json:"session_id"`
		Tool    string `json:"tool_name"`
		ID      string `json:"tool_use_id"`
		Cwd     string `json:"cwd"`
	}
	_ = json.Unmarshal(payload, &call) // as much as can be read
	decision, now := policy.Failure(cause), time.Now().UTC()
	line, _ := json.Marshal(map[string]any{ // these types always encode
		"version": auditfile.Version, "time": now, "event": "decision", "id": auditfile.NewID(),
		"agent": h.Base.Agent, "session": cmp.Or(h.Base.Env["TTW_SESSION"], call.Session),
		"tool": call.Tool, "call": call.ID, "cwd": cmp.Or(call.Cwd, h.Base.Cwd),
		"verdict": decision.Verdict, "rules": []string{decision.Findings[0].Rule}, "findings": decision.Findings,
	})
	_, noOutbox := os.Stat(h.Home.Path(auditfile.Folder, auditfile.Outbox))
	reply := hook.Refuse(cause)
	return hook.Answer{Reply: reply, Unrecorded: reply, Record: string(line), Time: now, Export: noOutbox == nil}
}
