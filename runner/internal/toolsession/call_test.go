package toolsession

import (
	"testing"

	"github.com/terminal-to-web/ttw/runner/wire"
)

func TestALateAnswerStaysInItsConversation(t *testing.T) {
	scope := func(id string, conversation bool) string {
		c := &call{session: &Session{id: id, owner: Owner{Conversation: conversation}}, settings: wire.Settings{Dir: "/project"}}
		return c.scope()
	}
	if scope("a", true) == scope("b", true) || scope("a", true) == scope("b", false) {
		t.Error("another session in the folder could spend a conversation's answer")
	}
	if scope("a", false) != scope("b", false) {
		t.Error("an agent that starts its MCP server anew could not repeat its call")
	}
}
