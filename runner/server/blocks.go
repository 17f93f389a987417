package server

import (
	"context"
	"errors"
	"strings"

	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/tools"
)

// blockRef names a call that the guard has blocked until the person approves.
type blockRef struct {
	Code  string `json:"code"` // as for `ttw-guard allow-once`
	Agent string `json:"agent"`
}

// blockAnswer has neither field set if nobody answered.
type blockAnswer struct {
	Allowed bool `json:"allowed"`
	Denied  bool `json:"denied"`
}

// askAboutBlock is for the hook of an agent that cannot be made to ask. A yes leaves a one-time approval,
// also one that comes by `runner approve` after the hook has given up.
func (s *service) askAboutBlock(ctx context.Context, ref blockRef) (blockAnswer, error) {
	block, err := unblock.Find(s.home, ref.Code)
	if err != nil {
		return blockAnswer{}, err
	}
	request := approval.Request{
		Session: block.Session, Tool: block.Tool, Description: "Let " + ref.Agent + " use " + block.Tool + " in " + block.Cwd,
		Context: approval.Details{Input: block.Call, Reason: strings.Join(block.Reasons, "\n")},
		Call:    string(block.Key),
		Apply: func(answer approval.Answer) error {
			s.sessions.Record(block.Session, tools.Question{Tool: block.Tool, Decision: policy.Decision{ID: block.Decision}}, answer)
			if answer.Choice == approval.Deny {
				return nil
			}
			return unblock.Grant(s.home, block)
		},
	}
	defer s.busy()()
	if conversation, err := s.sessions.Get(block.Session); err == nil {
		defer conversation.Waiting()()
	}
	answer, err := s.approvals.Ask(ctx, request, nil)
	if answer.Choice == approval.Once && !unblock.Held(s.home, block.Key) { // that was a late yes, which an earlier call has used
		answer, err = s.approvals.Ask(ctx, request, nil)
	}
	if _, unanswered := errors.AsType[*approval.UnansweredError](err); unanswered {
		return blockAnswer{}, nil
	}
	return blockAnswer{Allowed: answer.Choice == approval.Once, Denied: answer.Choice == approval.Deny}, err
}
