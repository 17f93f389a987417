package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/browser"
)

// detachAfter is how long a session may be idle before it detaches from those of its tabs that are not the agent's.
const detachAfter = 10 * time.Minute

var errClosed = errors.New("the session ended during this call, as it does when the runner stops or is upgraded. Check the page before you go on")

// Session is one agent's use of the browser: its tabs, refs and typed secrets.
type Session struct {
	options Options
	secrets *secrets.Memory
	life    context.Context
	end     context.CancelFunc

	clock     clock
	cards     cards
	denials   denials
	sent      sentLog
	edits     edits
	uploaded  uploaded
	submitted atomic.Pointer[shownForm] // approved, and its request has not come yet

	turn      chan struct{} // held by the running call, which alone uses the next fields
	client    *browser.Client
	tabs      []*browser.Tab // those worked in, the current one last
	refs      refs
	logins    map[string]bool // by origin: whether the user is signed in
	recording recording
	idle      *time.Timer

	giving sync.Mutex // held while a spare tab changes hands

	mu       sync.Mutex
	dir      string
	start    browser.TabID
	working  bool
	latest   browser.TabID          // the tab that it last chose
	spare    map[browser.TabID]bool // of those it has chosen: true if not in this turn
	lastCall time.Time
	lastIn   map[browser.TabID]*call // the latest call in each tab
	cleared  map[string]bool         // origins that a call has been let through to
}

// NewSession touches no browser until the first call.
func NewSession(options Options) *Session {
	s := &Session{options: options, dir: options.Dir, turn: make(chan struct{}, 1), cleared: map[string]bool{}}
	s.lastIn = map[browser.TabID]*call{}
	s.spare = map[browser.TabID]bool{}
	s.recording.variables = map[string]string{}
	s.logins, s.secrets = map[string]bool{}, cmp.Or(options.Typed, &secrets.Memory{})
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Call runs one tool. Calls may come from many goroutines; they run one at a time.
func (s *Session) Call(ctx context.Context, name string, arguments json.RawMessage) Result {
	return s.CallWith(ctx, s.options.Gate, name, arguments)
}

// CallWith is Call behind a gate of its own, for callers that share a session but not their settings.
func (s *Session) CallWith(ctx context.Context, gate Gate, name string, arguments json.RawMessage) Result {
	c := newCall(ctx, s, gate, name, arguments)
	defer c.finish()
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-c.ctx.Done():
		return c.result(report{}, context.Cause(c.ctx))
	}
	if s.life.Err() != nil {
		return c.result(report{}, errClosed)
	}
	s.postponeDetach()
	defer s.called()
	if strings.TrimPrefix(name, namePrefix) == batchName {
		return c.runBatch()
	}
	return c.result(c.perform())
}

// SetDir changes where relative upload paths start.
func (s *Session) SetDir(dir string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dir = dir
}

// Redact masks secrets in any text, those that this session typed included.
func (s *Session) Redact(text string) string { return s.secrets.Text(text) }

// Close ends the running call, detaches from the session's tabs and gives them up. They stay open.
func (s *Session) Close() {
	s.end()
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if s.idle != nil {
		s.idle.Stop()
	}
	if s.client != nil {
		s.client.Release(context.Background())
	}
}

// postponeDetach restarts the time after which the debugger, and Chrome's banner with it, goes away.
func (s *Session) postponeDetach() {
	if s.idle != nil {
		s.idle.Reset(detachAfter)
		return
	}
	s.idle = time.AfterFunc(detachAfter, func() {
		select {
		case s.turn <- struct{}{}:
			if s.client != nil && s.client.DetachIdle(s.life) {
				s.idle.Reset(detachAfter)
			}
			<-s.turn
		default:
			s.idle.Reset(detachAfter)
		}
	})
}

// connect becomes a client of the browser, anew if that has reconnected. The session
// keeps its tab if the tab has outlived the old connection.
func (s *Session) connect(ctx context.Context, b *browser.Browser) (lostTab bool) {
	if s.client == nil || s.client.Browser != b {
		old, previous := s.client, s.current()
		s.client, s.tabs = b.NewClient(s.options.Name, s.judge), nil
		s.client.Yield = s.yield
		if previous != nil && s.pointedAt() == 0 {
			if info, err := b.Info(ctx, previous.ID); err == nil && browser.Origin(info.URL) == browser.Origin(previous.LastURL()) {
				_ = s.use(info.ID) // if it is taken, the session starts afresh
			}
		}
		lostTab = previous != nil && s.current() == nil
		if old != nil {
			old.Release(ctx)
		}
	}
	start := s.pointedAt()
	if start != 0 {
		_ = s.use(start) // if it is taken, a call that needs a tab says so
	}
	return lostTab && start == 0
}

// current returns the tab that the session works in, or nil before it has one.
func (s *Session) current() *browser.Tab {
	if len(s.tabs) == 0 {
		return nil
	}
	return s.tabs[len(s.tabs)-1]
}
