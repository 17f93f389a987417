package server

import (
	"context"
	"encoding/json"

	"github.com/terminal-to-web/ttw/internal/version"
	"github.com/terminal-to-web/ttw/runner/browser"
	"github.com/terminal-to-web/ttw/runner/internal/browsers"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

func (s *service) serveExtensions() {
	rpc.On(&s.mux, "ttw.host.hello", func(ctx context.Context, hello wire.HostHello) {
		s.peers.caller(ctx).update(func(state *peerState) { state.host = hello })
	})
	rpc.Handle(&s.mux, "ttw.browserCapabilities.set", s.setCapabilities)
	rpc.Handle(&s.mux, "ttw.link.hello", s.welcome)
	rpc.Handle(&s.mux, "ttw.link.update", s.update)
	rpc.Handle(&s.mux, "ttw.link.keep", s.keep)
	rpc.Handle(&s.mux, "ttw.link.heartbeat", func(context.Context, struct{}) (wire.Success, error) { return wire.OK, nil })
	rpc.On(&s.mux, "ttw.link.goodbye", func(ctx context.Context, _ struct{}) { s.browsers.Dismiss(rpc.Peer(ctx)) })
	rpc.On(&s.mux, "ttw.browser.event", func(ctx context.Context, event browser.Event) {
		if from := s.peers.caller(ctx).state().profile; from != nil {
			from.Link.Receive(event)
		}
	})
	rpc.On(&s.mux, "ttw.browser.accessChanged", func(ctx context.Context, _ json.RawMessage) {
		if from := s.peers.caller(ctx).state().profile; from != nil {
			from.Link.ForgetSiteAccess()
		}
	})
}

type welcome struct {
	Profile       string          `json:"profile"`
	RunnerVersion string          `json:"runnerVersion"`
	Kept          json.RawMessage `json:"kept,omitempty"`
}

func (s *service) welcome(ctx context.Context, hello browsers.Hello) (welcome, error) {
	p := s.peers.caller(ctx)
	state := p.state()
	if hello.ID == "" || state.profile != nil {
		return welcome{}, rpc.Errorf(rpc.CodeInvalidParams, `say hello once, with the profile's "id"`)
	}
	joined := browsers.NewConnection(hello.ID, p.conn, state.host)
	p.update(func(state *peerState) { state.profile = joined })
	name := s.browsers.Add(joined, hello, state.offer)
	p.onClose(func() { s.browsers.Remove(joined) })
	s.sessions.ToolsChanged()
	defer s.kept.Remove(hello.ID)
	return welcome{Profile: name, RunnerVersion: version.Version, Kept: s.kept.Get(hello.ID)}, nil
}

// keep holds an extension's unsent tasks, in memory only, until its next hello.
func (s *service) keep(ctx context.Context, drafts json.RawMessage) (wire.Success, error) {
	from := s.peers.caller(ctx).state().profile
	if from == nil {
		return wire.Success{}, rpc.Errorf(rpc.CodeInvalidParams, "say hello first")
	}
	s.kept.Put(from.ID, drafts)
	return wire.OK, nil
}

// update takes new options from an extension. Its connection stays, and with it the calls that wait.
func (s *service) update(ctx context.Context, hello browsers.Hello) (welcome, error) {
	state := s.peers.caller(ctx).state()
	if state.profile == nil {
		return welcome{}, rpc.Errorf(rpc.CodeInvalidParams, "say hello first")
	}
	return welcome{Profile: s.browsers.Add(state.profile, hello, state.offer), RunnerVersion: version.Version}, nil
}

func (s *service) setCapabilities(ctx context.Context, params json.RawMessage) (browsers.Capabilities, error) {
	var offered browsers.Offer
	if json.Unmarshal(params, &offered) != nil {
		offered = browsers.Offer{} // whatever cannot be read falls back to the legacy tools
	}
	p := s.peers.caller(ctx)
	p.update(func(state *peerState) { state.offer = offered })
	s.browsers.Reoffer(p.conn, offered)
	s.sessions.ToolsChanged()
	return offered.Negotiate(s.sessions.V2Enabled()), nil
}
