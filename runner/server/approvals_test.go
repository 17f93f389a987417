package server

import (
	"encoding/json"
	"testing"

	"github.com/terminal-to-web/ttw/runner/approval"
)

func TestTheChoiceInAResponse(t *testing.T) {
	for params, want := range map[string]approval.Choice{
		`{}`:                                     "",
		`{"allowed": true}`:                      approval.Once,
		`{"allowed": false}`:                     approval.Deny,
		`{"decision": "development"}`:            approval.Development,
		`{"decision": "allow_once"}`:             approval.Once,
		`{"decision": "allow_session"}`:          approval.Session,
		`{"decision": "allow_always_project"}`:   approval.Always,
		`{"decision": "deny_always_user"}`:       approval.Deny,
		`{"decision": "alternative"}`:            approval.Deny,
		`{"decision": "once", "allowed": false}`: approval.Deny,
		`{"decision": "deny", "allowed": true}`:  approval.Deny,
	} {
		var r response
		if err := json.Unmarshal([]byte(params), &r); err != nil || r.choice() != want {
			t.Errorf("%s: got %q, %v; want %q", params, r.choice(), err, want)
		}
	}
}
