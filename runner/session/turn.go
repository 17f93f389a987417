package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/runner/agent"
)

const pingEvery = 15 * time.Second

// turn is the work on one prompt, or on what the agent takes up by itself.
type turn struct {
	id     string
	ctx    context.Context
	cancel context.CancelFunc
	ended  chan struct{}
}

// Prompt starts a turn, and returns its id. The agent is started if it is not
// running, by program if that is not empty.
func (s *Session) Prompt(prompt agent.Prompt, program string) (string, error) {
	if err := checkMessage(prompt.Message); err != nil {
		return "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return "", errors.New("this session has ended: start a new one")
	}
	if s.turn != nil {
		return "", errors.New("a turn is running: stop it, or wait for its end")
	}
	prompt.Page = s.redactPage(prompt.Page)
	s.endMessage()
	s.add(Entry{Kind: KindUser, Text: s.browser.Redact(prompt.Message), Context: prompt.Page})
	s.retitle()
	s.dropDoneTodos()
	return s.beginTurn(func(ctx context.Context) error {
		if strings.TrimSpace(prompt.Message) == clearCommand {
			s.clear()
			return nil
		}
		a, err := s.ensureAgent(ctx, program)
		if err == nil && ctx.Err() == nil {
			err = a.Prompt(ctx, prompt)
		}
		if err == nil && ctx.Err() == nil {
			s.checkTools()
		}
		return err
	}), nil
}

// beginTurn runs work as the session's turn, and returns its id. Whoever asked for it, it shows and stops alike.
func (s *Session) beginTurn(work func(context.Context) error) string {
	ctx, cancel := context.WithCancel(context.Background())
	t := &turn{id: newID(), ctx: ctx, cancel: cancel, ended: make(chan struct{})}
	s.setTurn(t)
	s.audit.Skip(s.auditFiles())
	s.changed()
	s.event("turnStart", fields{"turnId": t.id})

	idle := s.manager.services.Busy()
	go s.ping(t)
	go func() {
		defer idle()
		s.endTurn(t, work(ctx))
	}()
	return t.id
}

func (s *Session) setTurn(t *turn) {
	s.turn, s.header.Retry = t, ""
	if watcher, ok := s.browser.(TurnWatcher); ok {
		watcher.SetWorking(t != nil)
	}
}

func checkMessage(message string) error {
	if strings.TrimSpace(message) == "" {
		return errors.New("the message is empty")
	}
	if len(message) > maxMessage {
		return fmt.Errorf("the message is over the limit of %d MiB: put it in a file, and name that", maxMessage>>20)
	}
	return nil
}

// Abort cancels the turn and waits for its end. It reports whether there was one.
func (s *Session) Abort() bool {
	s.mu.Lock()
	t := s.turn
	s.mu.Unlock()
	if t == nil {
		return false
	}
	t.cancel()
	<-t.ended
	return true
}

func (s *Session) aborting() bool { return s.turn != nil && s.turn.ctx.Err() != nil }

// During derives a context that also ends with the running turn, if there is
// one. Not every agent cancels its tool calls when it is stopped.
func (s *Session) During(ctx context.Context) (context.Context, context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	if s.turn == nil {
		return ctx, cancel
	}
	if s.aborting() {
		cancel() // AfterFunc would do it only a moment later
	}
	stop := context.AfterFunc(s.turn.ctx, cancel)
	return ctx, func() { stop(); cancel() }
}

// ping takes the lock.
func (s *Session) ping(t *turn) {
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	for {
		select {
		case <-t.ended:
			return
		case <-ticker.C:
			s.mu.Lock()
			s.event("ping", fields{"status": s.header.Status, "turnId": t.id})
			s.mu.Unlock()
		}
	}
}

// endTurn takes the lock.
func (s *Session) endTurn(t *turn, err error) {
	s.findChanges()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endMessage()
	s.labelCalls()
	for _, entry := range slices.Clone(s.entries) {
		if entry.Tool.Status == Running {
			s.endTool(entry.ID, Cancelled, "")
		}
	}
	clear(s.calls)
	clear(s.judged)
	clear(s.answers)
	s.blocks = nil
	s.checkPasses()

	reason := "error"
	problem, mendable := errors.AsType[*agent.Problem](err)
	switch {
	case t.ctx.Err() != nil:
		reason = "aborted"
		s.note(KindNotice, "Stopped.", "")
	case mendable:
		s.note(KindError, problem.Cause, problem.Fix)
	case err != nil:
		s.note(KindError, err.Error(), "")
	default:
		reason = "completed"
	}
	t.cancel()
	s.setTurn(nil)
	s.sendQueued(reason == "completed")
	s.changed()
	s.event("turnEnd", fields{"turnId": t.id, "reason": reason})
	s.planRest()
	close(t.ended)
}
