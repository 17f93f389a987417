package runner

import (
	"cmp"
	"context"
	"strings"

	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

func init() {
	parts = append(parts, func(s *service) func() {
		rpc.Handle(&s.mux, "ttw.permissionWatch", func(ctx context.Context, _ struct{}) (success, error) {
			s.showApprovals(rpc.Peer(ctx), "")
			return success{true}, nil
		})
		rpc.Handle(&s.mux, "ttw.permissionList", func(context.Context, struct{}) (Approvals, error) {
			return Approvals{Requests: s.approvals.Pending(), Refused: s.approvals.Refused()}, nil
		})
		rpc.Handle(&s.mux, "ttw.permissionAcknowledged", func(context.Context, requestRef) (success, error) {
			return success{true}, nil // a request waits as long with or without this
		})
		rpc.Handle(&s.mux, "ttw.permissionResponse", s.answer)
		rpc.Handle(&s.mux, "ttw.grants.list", func(context.Context, struct{}) (Grants, error) {
			list, err := s.grants.List()
			return Grants{list}, err
		})
		rpc.Handle(&s.mux, "ttw.grants.revoke", func(_ context.Context, grant approval.Grant) (success, error) {
			return success{true}, s.grants.Revoke(grant)
		})
		return nil
	})
}

// Approvals is the result of ttw.permissionList.
type Approvals struct {
	Requests []approval.Request `json:"requests"` // their calls are waiting
	Refused  []approval.Request `json:"refused"`  // they got no answer, and can still be approved
}

// Grants is the result of ttw.grants.list.
type Grants struct {
	Grants []approval.Grant `json:"grants"`
}

type requestRef struct {
	RequestID string `json:"requestId"`
}

type response struct {
	requestRef
	Decision string `json:"decision"`
	Allowed  *bool  `json:"allowed"`
	Via      string `json:"via"`
}

// showApprovals makes a connection a view of the queue for as long as it lasts,
// and sends it the requests that wait. Via names the view in the record of its
// answers; one of the extension's pages is always "panel".
func (s *service) showApprovals(conn *rpc.Conn, via string) {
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

func (s *service) answer(ctx context.Context, r response) (success, error) {
	choice := r.choice()
	if r.RequestID == "" || choice == "" {
		return success{}, rpc.Errorf(rpc.CodeInvalidParams, `give "requestId", and "decision" or "allowed"`)
	}
	via := cmp.Or(s.peers.caller(ctx).state().via, r.Via, "rpc")
	return success{true}, s.approvals.Answer(r.RequestID, approval.Answer{Choice: choice, Via: via})
}

// choice also reads the longer names that other programs send. A response that contradicts itself denies.
func (r response) choice() approval.Choice {
	switch {
	case r.Allowed != nil && !*r.Allowed, strings.HasPrefix(r.Decision, "deny"), r.Decision == "alternative":
		return approval.Deny
	case r.Allowed != nil && r.Decision == "":
		return approval.Once
	case r.Decision == "allow_always_user", r.Decision == "allow_always_project":
		return approval.Always
	}
	return approval.Choice(strings.TrimPrefix(r.Decision, "allow_"))
}
