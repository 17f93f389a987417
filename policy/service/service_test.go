package service

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/hookcall"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy/hook"
)

func TestHooksAndHTTPShareTheSocket(t *testing.T) {
	dir := home.Dir(t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- Serve(ctx, dir) }()
	send := func(data []byte) (conn net.Conn) {
		harness.Eventually(t, "the socket", func() bool {
			var err error
			conn, err = daemon.Guard(dir).Dial(t.Context())
			return err == nil
		})
		t.Cleanup(func() { conn.Close() })
		if _, err := conn.Write(data); err != nil {
			t.Fatal(err)
		}
		return conn
	}
	call := (&hookcall.Call{
		Kind: hookcall.Decide, Agent: "claude", Payload: []byte(`{"cwd": "/p", "tool_name": "Bash", "tool_input": {"command": "cat .env"}}`),
	}).Bytes()
	denied := func(conn net.Conn) {
		t.Helper()
		var answer hook.Answer
		data, _ := io.ReadAll(conn)
		if err := answer.UnmarshalBinary(data); err != nil || answer.Reply.Exit != 2 {
			t.Errorf("the hook got %+v, %v", answer, err)
		}
	}

	slow := send(call[:10]) // it holds up nobody
	denied(send(call))
	if reply, _ := io.ReadAll(send([]byte("POST /v1/decide HTTP/1.0\r\n\r\n"))); !strings.Contains(string(reply), `{"verdict":"deny"`) {
		t.Errorf("HTTP got %q", reply)
	}

	stop()
	if _, err := slow.Write(call[10:]); err != nil {
		t.Fatal(err)
	}
	denied(slow)
	if err := <-served; err != nil {
		t.Errorf("the service ended with %v", err)
	}
}
