package session

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/auditdir"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// View shows a session to a person or a program.
type View interface {
	// Notify queues a notification. It must not block.
	Notify(method string, params any) error
}

// fields are the params of a notification.
type fields = map[string]any

// Session is one conversation. Its unexported methods expect mu to be held, unless they say otherwise.
type Session struct {
	manager *Manager
	store   store
	browser Browser

	undoing sync.Mutex // one undo at a time

	mu         sync.Mutex
	header     header
	entries    []Entry
	views      map[View]bool
	env        []string // of a view; never stored, as it may hold keys
	inTerminal bool     // that view is a terminal
	closed     bool
	unsaved    bool // the person has been told that a write failed

	turn       *turn       // nil when idle
	agent      agent.Agent // nil until the first prompt, and after a rest
	outdated   bool        // the agent was started with other settings
	toolsDue   bool        // it was given browser tools, and has not ended a turn yet
	message    *message    // the answer that is being streamed
	queued     queued
	program    string // that the agent was started by, if a prompt named one
	background int    // commands that it runs
	passes     []pass
	calls      map[string]int // the entry of each running call, by the agent's id for it
	audit      auditdir.Tail
	judged     map[string]policy.Decision  // by that id, until the call has an entry
	answers    map[string]approval.Outcome // by that id too
	blocks     []auditRecord               // denies, and asks that may become blocks, until the agent reports them
	waiting    int                         // approvals
	linger     time.Duration
	restTime   *time.Timer
}

// State returns the session's present state.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.header.State
}

// Entries returns the whole transcript.
func (s *Session) Entries() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.joinParts(s.message)
	return slices.Clone(s.entries)
}

// Browser returns what [Services.Browser] gave for this session.
func (s *Session) Browser() Browser { return s.browser }

// Attach sends a view the whole session, and from then on every change. A
// view that insists is a terminal, whose environment the agent gets as it is.
func (s *Session) Attach(view View, env []string, insist bool) State {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.offerEnv(env, insist)
	s.views[view] = true
	s.planRest()
	s.joinParts(s.message)
	_ = view.Notify("ttw.snapshot", fields{"sessionId": s.header.ID, "state": s.header.State, "entries": s.entries})
	if m := s.message; m != nil && m.entry != 0 {
		s.sendMessage(view, m, 0)
	}
	return s.header.State
}

// Detach stops telling a view. A turn goes on; once there is neither a turn nor
// a view for as long as linger, the agent is ended, to be resumed by the next prompt.
func (s *Session) Detach(view View, linger time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.views, view)
	s.linger = linger
	s.planRest()
}

func (s *Session) planRest() {
	if s.restTime != nil {
		s.restTime.Stop()
	}
	unused := func() bool { return s.turn == nil && len(s.views) == 0 }
	if !unused() {
		return
	}
	s.restTime = time.AfterFunc(s.linger, func() {
		s.mu.Lock()
		rest := unused()
		if rest {
			s.dismiss()
		}
		s.mu.Unlock()
		if rest {
			s.browser.Release()
		}
	})
}

// SetTab says which tab the session works in.
func (s *Session) SetTab(tab Tab) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if tab != s.header.Tab {
		s.header.Tab = tab
		s.tell("state", fields{"state": s.header.State})
	}
}

// Waiting marks the session as waiting for a person, until done is called.
func (s *Session) Waiting() (done func()) {
	count := func(n int) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.waiting += n
		s.changed()
	}
	count(1)
	return func() { count(-1) }
}

// tell sends a notification to every view. One that cannot be reached is about to be detached.
func (s *Session) tell(name string, params fields) {
	params["sessionId"] = s.header.ID
	for view := range s.views {
		_ = view.Notify("ttw."+name, maps.Clone(params))
	}
}

// event sends a progress event.
func (s *Session) event(name string, params fields) {
	params["timestamp"] = s.manager.now().UTC()
	s.tell(name, params)
}

// changed stores and announces the state.
func (s *Session) changed() {
	switch {
	case s.waiting > 0:
		s.header.Status = Waiting
	case s.turn != nil:
		s.header.Status = Processing
	default:
		s.header.Status = Idle
	}
	s.header.Updated = s.manager.now().UTC()
	if len(s.entries) > 0 {
		s.save(func() error { return s.store.writeHeader(s.header) })
	}
	s.tell("state", fields{"state": s.header.State})
}

// save does a write. The conversation goes on after a failure, and says so once.
func (s *Session) save(write func() error) {
	if s.closed {
		return
	}
	if err := write(); err != nil && !s.unsaved {
		s.unsaved = true
		s.note(KindError, "This conversation cannot be saved: "+err.Error(), "Free some space, or fix the folder's permissions.")
	}
}

// add appends an entry, and returns its id.
func (s *Session) add(entry Entry) int {
	entry.ID, entry.Time = len(s.entries)+1, s.manager.now().UTC()
	s.entries = append(s.entries, entry)
	if entry.Kind == KindUser || entry.Kind == KindAssistant {
		s.header.MessageCount++
	}
	s.put(entry)
	return entry.ID
}

// put replaces an entry.
func (s *Session) put(entry Entry) {
	s.entries[entry.ID-1] = entry
	var err error
	if !s.closed {
		err = s.store.append(record{Entry: &entry}) // before any view shows it
	}
	s.tell("entry", fields{"entry": entry})
	s.save(func() error { return err })
}

// note adds a notice or an error.
func (s *Session) note(kind, text, fix string) {
	text = s.browser.Redact(text)
	s.add(Entry{Kind: kind, Text: text, Fix: fix})
	if kind == KindError {
		s.event("error", fields{"message": text, "fix": fix})
	}
}

// recover closes what a killed runner left open. It takes the lock.
func (s *Session) recover() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.header.MessageCount = 0
	for i := range s.entries {
		entry := &s.entries[i]
		entry.Streaming = false
		if entry.Kind == KindAssistant {
			entry.HTML = renderHTML(entry.Text)
		}
		if entry.Kind == KindUser || entry.Kind == KindAssistant {
			s.header.MessageCount++
		}
		if entry.Tool.Status == Running {
			entry.Tool.Status, entry.Tool.Output = Cancelled, "The runner stopped during this call, so its outcome is unknown."
		}
		if entry.Tool.Approval == approval.Waiting {
			entry.Tool.Approval = ""
		}
		if entry.Tool.AllowOnce == Offered || entry.Tool.AllowOnce == Granted {
			entry.Tool.AllowOnce = ""
		}
	}
	s.save(func() error { return s.store.rewrite(s.entries) })
	if s.header.Status != Idle {
		s.note(KindNotice, "The runner stopped during this turn. Nothing was repeated.", "Send a message to go on.")
		s.changed()
	}
}

// scrub masks, in what the person wrote, the secrets that the agent has since typed into a page.
func (s *Session) scrub() {
	found := false
	for i, entry := range s.entries {
		if entry.Kind != KindUser {
			continue
		}
		if text := s.browser.Redact(entry.Text); text != entry.Text {
			s.entries[i].Text, found = text, true
			s.tell("entry", fields{"entry": s.entries[i]})
		}
	}
	if found {
		s.retitle()
		s.save(func() error { return s.store.rewrite(s.entries) })
		s.changed()
	}
}

func (s *Session) retitle() {
	if i := slices.IndexFunc(s.entries, func(e Entry) bool { return e.Kind == KindUser }); i >= 0 {
		s.header.Title = headline(s.entries[i].Text, maxTitle)
	}
}

// redactPage gives a page as the transcript keeps it.
func (s *Session) redactPage(page *agent.Page) *agent.Page {
	if page == nil {
		return nil
	}
	redact := s.browser.Redact
	return &agent.Page{
		TabID:     page.TabID,
		Title:     headline(redact(page.Title), maxSummary),
		URL:       clip(redact(page.URL), maxOutput),
		Selection: clip(redact(page.Selection), maxSelection),
	}
}

// close ends the turn and the agent for good. It takes the lock.
func (s *Session) close() {
	s.Abort()
	s.mu.Lock()
	s.closed = true
	running := s.agent
	s.mu.Unlock()
	if running != nil {
		running.Close()
	}
	s.browser.Release()
}
