// Package pairing is the runner's end of the WebSocket link to the extension.
//
// Any program on the machine can reach a loopback port, or take it while the
// runner is away. So the token never crosses the wire, and each side proves to
// the other that it has it, by an HMAC over two fresh nonces:
//
//	extension: GET /?nonce=A&proof=HMAC("hello:A")
//	runner:    {"nonce": B, "proof": HMAC("runner:A:B")}
//	extension: {"proof": HMAC("extension:A:B")}
package pairing

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/gorilla/websocket"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

const (
	handshakeTime = 10 * time.Second
	maxHandshake  = 4 << 10 // bytes of headers, and of the extension's proof
)

// Server listens on a loopback port.
type Server struct {
	port    int
	token   string
	origins []string
	serve   func(context.Context, rpc.Transport)
	http    *http.Server
	cancel  context.CancelFunc
}

type challenge struct {
	Nonce string `json:"nonce,omitempty"`
	Proof string `json:"proof"`
}

// Listen admits extensions of the given origins that have the home's token. It
// calls serve for each, with a context that ends when the server is closed.
func Listen(dir home.Dir, port int, origins []string, serve func(context.Context, rpc.Transport)) (*Server, error) {
	if port < 1 || port > 65535 {
		return nil, fmt.Errorf("webSocket.port in config.json is %d: use a port from 1 to 65535", port)
	}
	token, err := loadToken(dir)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{port: port, token: token, origins: origins, serve: serve, cancel: cancel}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Address())
	if err != nil {
		cancel()
		return nil, fmt.Errorf("port %d is taken or not allowed (%w): `lsof -i :%[1]d` shows who has it; "+
			"or set another webSocket.port in config.json and run `runner pair` again", port, err)
	}
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.admit), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: handshakeTime, ReadHeaderTimeout: handshakeTime, MaxHeaderBytes: maxHandshake,
	}
	go func() { _ = s.http.Serve(listener) }() // it ends with Close
	return s, nil
}

// Port returns the port that the server listens on.
func (s *Server) Port() int { return s.port }

// Address returns the server's host and port.
func (s *Server) Address() string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(s.port)) }

// Code returns what a person pastes into the extension's options page.
func (s *Server) Code() string { return "ws://" + s.Address() + "/#" + s.token }

// Close stops listening, and drops every extension.
func (s *Server) Close() {
	s.cancel()
	_ = s.http.Close() // only the listener can fail to close, and it is of no more use
}

func (s *Server) admit(w http.ResponseWriter, r *http.Request) {
	if !slices.Contains(s.origins, r.Header.Get("Origin")) {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	theirs := r.URL.Query().Get("nonce")
	if !proves(r.URL.Query().Get("proof"), s.token, "hello", theirs) {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }} // checked above
	socket, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	defer socket.Close()
	if s.challenge(socket, theirs) {
		s.serve(r.Context(), rpc.WebSocket(socket))
	}
}

// challenge makes sure that the request was not a replay.
func (s *Server) challenge(socket *websocket.Conn, theirs string) bool {
	socket.SetReadLimit(maxHandshake)
	ours := rand.Text()
	var answer challenge
	return socket.SetReadDeadline(time.Now().Add(handshakeTime)) == nil &&
		socket.WriteJSON(challenge{Nonce: ours, Proof: prove(s.token, "runner", theirs, ours)}) == nil &&
		socket.ReadJSON(&answer) == nil &&
		proves(answer.Proof, s.token, "extension", theirs, ours) &&
		socket.SetReadDeadline(time.Time{}) == nil
}
