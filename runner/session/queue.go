package session

import (
	"cmp"
	"errors"

	"github.com/terminal-to-web/ttw/runner/agent"
)

// queued is a prompt that waits for the end of a turn. [State.Queued] has its text, redacted.
type queued struct {
	prompt agent.Prompt
	send   func(agent.Prompt) error
}

// Queue keeps a prompt while a turn runs, and reports whether one does. Once that has completed, the prompt goes
// to send; after a stop or an error it waits for [Session.Unqueue]. A second prompt is added to the first.
func (s *Session) Queue(prompt agent.Prompt, send func(agent.Prompt) error) (bool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.turn == nil {
		return false, nil
	}
	if first := s.queued.prompt; first.Message != "" {
		if hasAttachment(first) && hasAttachment(prompt) {
			return false, errors.New("a message with an attached page is queued already: take it back, or wait for the turn's end")
		}
		prompt.Message, prompt.Images = first.Message+"\n\n"+prompt.Message, append(first.Images, prompt.Images...)
		if hasAttachment(first) {
			prompt.Page = first.Page
		}
	}
	if err := checkMessage(prompt.Message); err != nil {
		return false, err
	}
	s.setQueued(queued{prompt, send})
	s.changed()
	return true, nil
}

func hasAttachment(prompt agent.Prompt) bool {
	return prompt.Page != nil && *prompt.Page != agent.Page{TabID: prompt.Page.TabID}
}

// Unqueue takes back the queued prompt, whose message is empty if there is none.
func (s *Session) Unqueue() agent.Prompt {
	s.mu.Lock()
	defer s.mu.Unlock()
	prompt := s.queued.prompt
	prompt.Message = cmp.Or(prompt.Message, s.header.Queued) // all that a restart leaves
	s.setQueued(queued{})
	s.changed()
	return prompt
}

func (s *Session) setQueued(q queued) {
	s.queued, s.header.Queued = q, s.browser.Redact(q.prompt.Message)
}

// sendQueued hands on the prompt that waited for this turn, if it completed. One that is refused goes back, with the reason.
func (s *Session) sendQueued(completed bool) {
	q := s.queued
	s.queued.send = nil
	if q.send == nil || !completed {
		return
	}
	s.setQueued(queued{})
	go func() {
		if err := q.send(q.prompt); err != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.note(KindError, "The queued message was not sent: "+err.Error(), "")
			s.setQueued(queued{prompt: q.prompt})
			s.changed()
		}
	}()
}
