package server

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/config"
	"github.com/terminal-to-web/ttw/runner/chrome"
	"github.com/terminal-to-web/ttw/runner/internal/pairing"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

// keepAliveTime is under the 30 s after which Chrome stops a worker whose WebSocket carries no data.
const keepAliveTime = 20 * time.Second

func (s *service) servePairing() {
	rpc.Handle(&s.mux, "ttw.pairing.get", s.pair)
	rpc.Handle(&s.mux, "ttw.pairing.revoke", s.unpair)
}

// webSocketLink is the way in for a browser that native messaging cannot reach.
type webSocketLink struct {
	mu     sync.Mutex
	server *pairing.Server // nil while the link is off
	err    error           // why it is off although the config has it on
}

// pair switches the link on, and returns the code that an extension needs.
func (s *service) pair(context.Context, struct{}) (wire.Pairing, error) {
	settings, err := config.Load(s.home)
	if err != nil {
		return wire.Pairing{}, err
	}
	code, err := s.webSocket.listen(s, settings)
	if err != nil {
		return wire.Pairing{}, err
	}
	return wire.Pairing{Code: code}, config.Set(s.home, "webSocket.enabled", true)
}

// unpair voids the code, drops the browsers that used it, and switches the link off.
func (s *service) unpair(context.Context, struct{}) (wire.Success, error) {
	for _, p := range s.peers.All() {
		if p.state().profile != nil {
			_ = p.conn.Notify("ttw.link.revoked", nil) // from now on there is nobody to tell it why
		}
	}
	s.webSocket.stop()
	return wire.OK, errors.Join(pairing.Revoke(s.home), config.Set(s.home, "webSocket.enabled", false))
}

// start listens if the config says so. A failure stops nothing else, and shows in the status.
func (w *webSocketLink) start(s *service) {
	if settings, err := config.Load(s.home); err == nil && settings.WebSocket.Enabled {
		if _, err := w.listen(s, settings); err != nil {
			slog.Error("the WebSocket link is off", "error", err)
		}
	}
}

func (w *webSocketLink) listen(s *service, settings config.Config) (code string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.server != nil && w.server.Port() != settings.WebSocket.Port {
		w.server.Close()
		w.server = nil
	}
	if w.server == nil {
		w.server, w.err = pairing.Listen(s.home, settings.WebSocket.Port, chrome.Origins(settings.Chrome), s.serveWebSocket)
	}
	if w.err != nil {
		return "", w.err
	}
	return w.server.Code(), nil
}

func (w *webSocketLink) stop() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.server != nil {
		w.server.Close()
	}
	w.server, w.err = nil, nil
}

func (w *webSocketLink) status() wire.WebSocketStatus {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.err != nil:
		return wire.WebSocketStatus{Error: w.err.Error()}
	case w.server != nil:
		return wire.WebSocketStatus{Address: w.server.Address()}
	}
	return wire.WebSocketStatus{}
}

// serveWebSocket serves a paired extension until it goes, or ctx ends.
func (s *service) serveWebSocket(ctx context.Context, transport rpc.Transport) {
	conn := s.serve(transport).conn
	defer conn.Close()
	for tick := time.Tick(keepAliveTime); ; {
		select {
		case <-ctx.Done():
			return
		case <-conn.Done():
			return
		case <-tick:
			_ = conn.Notify("ttw.link.keepAlive", nil) // a failure closes conn
		}
	}
}
