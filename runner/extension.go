package runner

import (
	"context"
	"encoding/json"

	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/relay"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

func init() {
	parts = append(parts, func(s *service) func() {
		rpc.On(&s.mux, methodHostHello, func(ctx context.Context, hello hostHello) {
			s.peers.caller(ctx).update(func(state *peerState) { state.host = hello })
		})
		rpc.Handle(&s.mux, "ttw.link.hello", s.welcome)
		rpc.Handle(&s.mux, "ttw.link.heartbeat", func(context.Context, struct{}) (success, error) { return success{true}, nil })
		rpc.On(&s.mux, "ttw.link.goodbye", func(ctx context.Context, _ struct{}) { s.profiles.dismiss(rpc.Peer(ctx)) })
		rpc.On(&s.mux, "ttw.browser.event", func(ctx context.Context, event browser.Event) {
			if from := s.peers.caller(ctx).state().profile; from != nil {
				from.link.Receive(event)
			}
		})
		rpc.On(&s.mux, "ttw.browser.accessChanged", func(ctx context.Context, _ json.RawMessage) {
			if from := s.peers.caller(ctx).state().profile; from != nil {
				from.link.ForgetSiteAccess()
			}
		})
		return nil
	})
}

// extensionHello introduces a browser profile, once the capabilities have been negotiated.
type extensionHello struct {
	ID      string `json:"id"`      // made by the extension, once for each profile
	Name    string `json:"name"`    // from the options page; may be empty
	Browser string `json:"browser"` // such as "chrome"
}

type welcome struct {
	Profile       string `json:"profile"`
	RunnerVersion string `json:"runnerVersion"`
}

func (s *service) welcome(ctx context.Context, hello extensionHello) (welcome, error) {
	p := s.peers.caller(ctx)
	state := p.state()
	if hello.ID == "" || state.profile != nil {
		return welcome{}, rpc.Errorf(rpc.CodeInvalidParams, `say hello once, with the profile's "id"`)
	}
	link := relay.New(p.conn)
	joined := &profile{ID: hello.ID, conn: p.conn, link: link, browser: browser.New(link), host: state.host}
	p.update(func(state *peerState) { state.profile = joined })
	name := s.profiles.add(joined, hello, state.offer)
	p.onClose(func() { s.profiles.remove(joined) })
	s.toolsChanged()
	return welcome{Profile: name, RunnerVersion: version.Version}, nil
}

// disconnectExtensions closes the link to every everyday browser. Each stays
// disconnected until the person connects it, from the side panel or by a handoff.
func (s *service) disconnectExtensions() {
	for _, p := range s.profiles.everyday() {
		s.profiles.dismiss(p.conn)
		_ = p.conn.Notify("ttw.link.disconnect", nil) // if it has gone already, so much the better
	}
}
