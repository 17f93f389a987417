package server

import (
	"cmp"
	"context"
	"strings"

	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

func (s *service) serveApprovals() {
	rpc.Handle(&s.mux, "ttw.permissionWatch", func(ctx context.Context, _ struct{}) (wire.Success, error) {
		s.ShowApprovals(rpc.Peer(ctx), "")
		return wire.OK, nil
	})
	rpc.Handle(&s.mux, "ttw.permissionList", func(context.Context, struct{}) (wire.Approvals, error) {
		return wire.Approvals{Requests: s.approvals.Pending(), Refused: s.approvals.Refused()}, nil
	})
	rpc.Handle(&s.mux, "ttw.permissionAcknowledged", func(context.Context, requestRef) (wire.Success, error) {
		return wire.OK, nil // a request waits as long with or without this
	})
	rpc.Handle(&s.mux, "ttw.permissionResponse", s.answer)
	rpc.Handle(&s.mux, "ttw.permissionAsk", s.askAboutBlock)
	rpc.Handle(&s.mux, "ttw.grants.list", func(context.Context, struct{}) (wire.Grants, error) {
		list, err := s.grants.List()
		return wire.Grants{Grants: list}, err
	})
	rpc.Handle(&s.mux, "ttw.grants.revoke", func(_ context.Context, grant approval.Grant) (wire.Success, error) {
		return wire.OK, s.grants.Revoke(grant)
	})
}

type requestRef struct {
	RequestID string `json:"requestId"`
}

type response struct {
	requestRef
	Decision string `json:"decision"`
	Allowed  *bool  `json:"allowed"`
	Via      string `json:"via"`
	Text     string `json:"text"`
}

// ShowApprovals makes a connection a view of the queue for as long as it lasts,
// and sends it the requests that wait. Via names the view in the record of its
// answers; one of the extension's pages is always "panel".
func (s *service) ShowApprovals(conn *rpc.Conn, via string) {
	p := s.peers.of(conn)
	// A connection that is lost stops being a view, so a failed Notify needs no handling.
	stop := s.approvals.Watch(approval.View{
		Added:    func(r approval.Request) { _ = conn.Notify("ttw.permissionRequest", r) },
		Resolved: func(r approval.Request) { _ = conn.Notify("ttw.permissionResolved", requestRef{r.ID}) },
	})
	p.onClose(stop)
	p.update(func(state *peerState) {
		if state.stopWatch != nil {
			state.stopWatch()
		}
		state.stopWatch, state.via = stop, cmp.Or(state.via, via)
	})
}

func (s *service) answer(ctx context.Context, r response) (wire.Success, error) {
	choice := r.choice()
	if r.RequestID == "" || choice == "" {
		return wire.Success{}, rpc.Errorf(rpc.CodeInvalidParams, `give "requestId", and "decision" or "allowed"`)
	}
	via := cmp.Or(s.peers.caller(ctx).state().via, r.Via, "rpc")
	return wire.OK, s.approvals.Answer(r.RequestID, approval.Answer{Choice: choice, Via: via, Text: r.Text})
}

// choice also reads the longer names that other programs send. A response that contradicts itself denies.
func (r response) choice() approval.Choice {
	switch {
	case r.Decision == string(approval.Reload):
		return approval.Reload
	case r.Allowed != nil && !*r.Allowed, strings.HasPrefix(r.Decision, "deny"), r.Decision == "alternative":
		return approval.Deny
	case r.Allowed != nil && r.Decision == "":
		return approval.Once
	case r.Decision == "allow_always_user", r.Decision == "allow_always_project":
		return approval.Always
	}
	return approval.Choice(strings.TrimPrefix(r.Decision, "allow_"))
}
