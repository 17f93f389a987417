package agents_test

import (
	"context"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

func TestWhatCodexCannotAskReachesAPerson(t *testing.T) {
	user := harness.NewUser(t)
	user.Write("~/.ttw/policy/policy.yaml", "ask: [touch]\n")
	client := agents.Setup(t, user, "codex")
	client.Add(client.Shell("touch wanted && echo made"), client.Shell("touch unwanted"), client.Shell("bash"))
	user.Must("ttw-guard", "install", "--agent", "codex")

	user.Must("runner", "approve") // starts the service
	socket, err := daemon.Runner(user.TTW).Dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var panel rpc.Mux
	rpc.Handle(&panel, "ttw.permissionRequest", func(ctx context.Context, request approval.Request) (any, error) {
		allowed := strings.HasPrefix(request.Context.Input, "touch wanted") && strings.Contains(request.Context.Reason, "[rule ask-touch]")
		go rpc.Peer(ctx).Call(t.Context(), "ttw.permissionResponse", map[string]any{"requestId": request.ID, "allowed": allowed}, nil) //nolint:errcheck // The results show it.
		return nil, nil
	})
	conn := rpc.NewConn(rpc.Lines(socket, socket), &panel)
	defer conn.Close()
	if err := conn.Call(t.Context(), "ttw.permissionWatch", struct{}{}, nil); err != nil {
		t.Fatal(err)
	}
	client.Run("go")

	wantResults(t, client, "made", "the user denied this call", "the user denied this call")
	wantMissing(t, user, "unwanted")
	wantRecord(t, user, "Bash", "allow", "allow-once")
	wantRecord(t, user, "Bash", "ask", "open-shell")
}
