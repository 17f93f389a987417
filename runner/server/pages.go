package server

import (
	"context"
	"encoding/json"
	"io"
	"sync"

	"github.com/terminal-to-web/ttw/runner/rpc"
)

func (s *service) servePages() {
	rpc.On(&s.mux, "ttw.page.message", s.fromPage)
	rpc.On(&s.mux, "ttw.page.closed", s.pageClosed)
}

type pageMessage struct {
	Page    int             `json:"page"`
	Message json.RawMessage `json:"message,omitempty"`
}

// page is the transport to one of the extension's pages, inside the extension's
// own connection. Each side panel is thus a view of its own, which ends when it closes.
type page struct {
	id        int
	extension *rpc.Conn
	incoming  chan []byte
	closed    chan struct{}
	closeOnce sync.Once
}

func (s *service) fromPage(ctx context.Context, params pageMessage) {
	extension := s.peers.caller(ctx)
	var from *page
	extension.update(func(state *peerState) {
		if from = state.pages[params.Page]; from != nil {
			return
		}
		from = &page{id: params.Page, extension: extension.conn, incoming: make(chan []byte), closed: make(chan struct{})}
		if state.pages == nil {
			state.pages = map[int]*page{}
		}
		state.pages[params.Page] = from
		s.serve(from).update(func(view *peerState) {
			view.via, view.host, view.profile = "panel", state.host, state.profile
		})
	})
	select {
	case from.incoming <- params.Message:
	case <-from.closed:
	case <-ctx.Done():
	}
}

func (s *service) pageClosed(ctx context.Context, params pageMessage) {
	s.peers.caller(ctx).update(func(state *peerState) {
		if closed := state.pages[params.Page]; closed != nil {
			delete(state.pages, params.Page)
			_ = closed.Close()
		}
	})
}

func (p *page) Read() ([]byte, error) {
	select {
	case message := <-p.incoming:
		return message, nil
	case <-p.closed:
	case <-p.extension.Done():
	}
	return nil, io.EOF
}

func (p *page) Write(message []byte) error {
	return p.extension.Notify("ttw.page.message", pageMessage{Page: p.id, Message: message})
}

func (p *page) Close() error {
	p.closeOnce.Do(func() { close(p.closed) })
	return nil
}
