package service

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestASlowCallHoldsUpNobodyAndIsAnsweredAtTheEnd(t *testing.T) {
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
	payload := `{"cwd": "/p", "tool_name": "Bash", "tool_input": {"command": "cat .env"}}`
	call := fmt.Appendf(nil, "POST /v1/answer?agent=claude HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s", len(payload), payload)
	half := len(call) - len(payload)/2
	denied := func(conn net.Conn) {
		t.Helper()
		if reply, _ := io.ReadAll(conn); !strings.Contains(string(reply), `"exit":2`) {
			t.Errorf("the hook got %q", reply)
		}
	}

	slow := send(call[:half])
	denied(send(call))

	stop()
	if _, err := slow.Write(call[half:]); err != nil {
		t.Fatal(err)
	}
	denied(slow)
	if err := <-served; err != nil {
		t.Errorf("the service ended with %v", err)
	}
}
