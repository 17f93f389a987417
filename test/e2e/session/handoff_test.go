package session_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/runner/session"
)

func TestHandoffJoinsTheRunningTurn(t *testing.T) {
	user, claude := setup(t, "claude")
	claude.Add(claude.Shell(deferred("shared")), agents.Say("seen by both"))
	first, second := startProgram(t, user), startProgram(t, user)
	turn := first.prompt("begin")
	first.request()

	handoff := first.call("browserHandoff.create", nil)
	contains(t, fmt.Sprint(handoff["url"]), "chrome-extension://", fmt.Sprint("/ui/handoff.html#", handoff["token"]))
	contains(t, stored(t, user, "chrome/handoffs"), fmt.Sprint(handoff["sessionId"]), "expiresAt")
	if joined := second.call("browserHandoff.attach", object{"token": handoff["token"]}); joined["sessionId"] != handoff["sessionId"] || joined["messageCount"] != 1.0 {
		t.Fatalf("attached to %v", joined)
	}
	second.answer(second.request(), "once")
	first.end(turn, "completed")
	second.end(turn, "completed")
	if first.transcript() != second.transcript() || second.last(session.KindAssistant).Text != "seen by both" {
		t.Errorf("the second view differs:\n%s", second.transcript())
	}
	if second.turn("go on"); second.count("agentStart") != 0 {
		t.Error("the handoff started a second agent")
	}
}

func TestHandoffTokensAreRefusedWithTheReason(t *testing.T) {
	user := harness.NewUser(t)
	p := startProgram(t, user)
	create := func() string { return p.call("browserHandoff.create", nil)["token"].(string) }
	used, expired, withdrawn := create(), create(), create()
	p.call("browserHandoff.attach", object{"token": used})
	file := user.TTW.Path("chrome", "handoffs", expired+".json")
	user.Write(file, regexp.MustCompile(`"expiresAt": "\d{4}`).ReplaceAllString(user.Read(file), `"expiresAt": "2000`))
	p.call("browserHandoff.disconnect", nil)

	for token, reason := range map[string]string{used: "used", expired: "expired", withdrawn: "unknown", "../../config": "malformed", "": "malformed"} {
		got := p.call("browserHandoff.attach", object{"token": token})
		if got["success"] != false || got["reason"] != reason || !strings.Contains(fmt.Sprint(got["error"]), reason) {
			t.Errorf("the token %q gave %v, want it refused as %s", token, got, reason)
		}
	}
	if got := p.call("browserHandoff.attachLatest", nil); got["reason"] != "none" {
		t.Errorf("with no token left, attachLatest gave %v", got)
	}

	id := p.call("browserHandoff.create", nil)["sessionId"]
	user.StopServices()
	if got := startProgram(t, user).call("browserHandoff.attachLatest", nil); got["sessionId"] != id {
		t.Errorf("after a restart, attachLatest gave %v", got)
	}
}

func TestAViewOfADeletedSessionGetsANewOne(t *testing.T) {
	user := harness.NewUser(t)
	p := startProgram(t, user, "--permission-mode", "restricted")
	p.end(p.prompt("the walrus"), "error")
	id := p.call("session.set", object{"workspace": "~"})["sessionId"]
	startProgram(t, user).call("session.delete", object{"sessionId": id})
	state := p.call("getState", nil)
	if state["sessionId"] == id || state["mode"] != "restricted" || state["workspace"] != user.Home {
		t.Errorf("the view now has %v", state)
	}
	if strings.Contains(p.transcript()+stored(t, user, "sessions"), "walrus") {
		t.Error("the transcript is still shown or stored")
	}
}

func TestPipedRequestsAreAnsweredInOrder(t *testing.T) {
	user := harness.NewUser(t)
	result := user.Feed(`{"jsonrpc":"2.0","id":1,"method":"ttw.permissionModeSet","params":{"mode":"restricted"}}
{"jsonrpc":"2.0","id":"two","method":"ttw.getState"}
{"jsonrpc":"2.0","id":3,"method":"ttw.nothing"}
{"jsonrpc":"2.0","id":4,"method":"ttw.prompt","params":{"message":7}}
{"jsonrpc":"2.0","id":5,"method":"ttw.browserHandoff.create","params":{"installUrl":"https://store.test/ttw"}}
{"jsonrpc":"2.0","id":6,"method":"ttw.prompt","params":{"message":"hello"}}
{"jsonrpc":"2.0","id":7,"method":"ttw.abort"},{"not":"one message"}
`, "runner", "--mode", "rpc")
	var replies []string
	for line := range strings.Lines(result.Stdout) {
		var message struct {
			ID     any
			Method string
			Error  struct{ Code int }
			Result struct{ Mode, URL string }
		}
		if check(t, json.Unmarshal([]byte(line), &message)); message.Method == "" {
			replies = append(replies, fmt.Sprint(message.ID, " ", message.Error.Code, " ", message.Result.Mode, message.Result.URL))
		}
	}
	want := []string{"1 0 ", "two 0 restricted", "3 -32601 ", "4 -32602 ", "5 0 https://store.test/ttw", "6 0 ", "<nil> -32700 "}
	if !slices.Equal(replies, want) || result.Code != 0 {
		t.Errorf("the replies are %q, want %q: %s", replies, want, result)
	}
	contains(t, result.Stdout, "ttw.turnEnd", "was not found")
}
