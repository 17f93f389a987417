package pairing

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

const extension = "chrome-extension://ours"

func greet(ctx context.Context, transport rpc.Transport) {
	_ = transport.Write([]byte("welcome"))
	<-ctx.Done()
}

func holdPort(t *testing.T) (net.Listener, int) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	return listener, int(netip.MustParseAddrPort(listener.Addr().String()).Port())
}

func listen(t *testing.T, dir home.Dir) *Server {
	t.Helper()
	holder, port := holdPort(t)
	_ = holder.Close()
	server, err := Listen(dir, port, []string{extension}, greet)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

// visit returns the HTTP status of a refusal, or what the server says after the handshake.
func visit(t *testing.T, s *Server, origin, helloToken, answerToken string) string {
	t.Helper()
	address := "ws://" + s.Address() + "/?nonce=n&proof=" + prove(helloToken, "hello", "n")
	socket, response, err := websocket.DefaultDialer.Dial(address, http.Header{"Origin": {origin}})
	if response == nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err != nil {
		return response.Status
	}
	defer socket.Close()
	var theirs challenge
	if err := socket.ReadJSON(&theirs); err != nil || !proves(theirs.Proof, s.token, "runner", "n", theirs.Nonce) {
		t.Fatalf("the server did not prove itself: %v", err)
	}
	if err := socket.WriteJSON(challenge{Proof: prove(answerToken, "extension", "n", theirs.Nonce)}); err != nil {
		t.Fatal(err)
	}
	_, said, _ := socket.ReadMessage()
	return string(said)
}

func TestOnlyThePairedExtensionGetsIn(t *testing.T) {
	s := listen(t, home.Dir(t.TempDir()))
	for name, test := range map[string]struct{ origin, hello, answer, want string }{
		"paired":            {extension, s.token, s.token, "welcome"},
		"a web page":        {"http://" + s.Address(), s.token, s.token, "403 Forbidden"},
		"another extension": {extension + "x", s.token, s.token, "403 Forbidden"},
		"no origin":         {"", s.token, s.token, "403 Forbidden"},
		"no token":          {extension, "", "", "401 Unauthorized"},
		"a replayed hello":  {extension, s.token, "", ""},
	} {
		if got := visit(t, s, test.origin, test.hello, test.answer); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestATokenLastsUntilItIsRevoked(t *testing.T) {
	dir := home.Dir(t.TempDir())
	token := listen(t, dir).token
	if got := visit(t, listen(t, dir), extension, token, token); got != "welcome" {
		t.Errorf("after a restart: %q", got)
	}
	if err := Revoke(dir); err != nil {
		t.Fatal(err)
	}
	if got := visit(t, listen(t, dir), extension, token, token); got != "401 Unauthorized" {
		t.Errorf("after revoking: %q", got)
	}
}

func TestATakenPortIsNamed(t *testing.T) {
	holder, port := holdPort(t)
	defer holder.Close()
	if _, err := Listen(home.Dir(t.TempDir()), port, nil, greet); err == nil || !strings.Contains(err.Error(), "set another webSocket.port") {
		t.Errorf("got %v", err)
	}
}
