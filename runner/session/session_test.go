package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/secrets"
	"github.com/terminal-to-web/ttw/runner/agent"
	"github.com/terminal-to-web/ttw/runner/approval"
)

// services has no browser and no person.
type services struct{ secrets.Memory }

func (s *services) Browser(*Session) Browser   { return s }
func (s *services) Busy() func()               { return func() {} }
func (s *services) Command() ([]string, error) { return nil, nil }
func (s *services) Redact(text string) string  { return s.Text(text) }
func (s *services) Loaded() bool               { return false }
func (s *services) Release()                   {}
func (s *services) Ask(context.Context, approval.Request, string) (approval.Answer, error) {
	return approval.Answer{}, errors.New("nobody")
}

func start(t *testing.T) (*Manager, *Session) {
	t.Helper()
	m := NewManager(home.Dir(t.TempDir()), &services{})
	s, err := m.Start(Settings{Workspace: t.TempDir()}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m, s
}

// reopen reads a session as the next runner would.
func reopen(t *testing.T, m *Manager, s *Session) *Session {
	t.Helper()
	again, err := NewManager(m.home, &services{}).Get(s.State().ID)
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func transcript(t *testing.T, s *Session) string {
	t.Helper()
	data, err := os.ReadFile(s.store.path(transcriptFile))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTranscriptOutlivesAKillInMidLine(t *testing.T) {
	m, s := start(t)
	s.turn = &turn{}
	s.add(Entry{Kind: KindUser, Text: "hello"})
	s.startTool("Bash", "sleep 1")
	answer := &message{}
	s.show(answer, "so *far* ")
	s.show(answer, "so *far* so good ")
	s.changed()
	if err := os.WriteFile(s.store.path(transcriptFile), []byte(transcript(t, s)+`{"version":1,"to":3,"mo`), 0o600); err != nil {
		t.Fatal(err)
	}

	for range 2 { // the second reading finds nothing more to fix
		again := reopen(t, m, s)
		got := again.Entries()
		if len(got) != 4 || got[1].Tool.Status != Cancelled || got[2].Streaming || got[3].Kind != KindNotice ||
			got[2].HTML != "<p>so <em>far</em> so good</p>\n" || again.State().Status != Idle || again.State().MessageCount != 2 {
			t.Fatalf("the session is %+v with %+v", again.State(), got)
		}
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	m, s := start(t)
	if err := writeJSON(s.store.path(stateFile), header{Version: formatVersion + 1}); err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{s.State().ID: "upgrade ttw", "../run": "no session", newID(): "no session"} {
		if _, err := NewManager(m.home, &services{}).Get(id); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Get(%q) gave %v, want %q", id, err, want)
		}
	}
}

func TestFailedWriteIsToldOnceAndLosesNothingOnScreen(t *testing.T) {
	m, s := start(t)
	if err := os.WriteFile(m.home.Path("sessions"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s.add(Entry{Kind: KindUser, Text: "one"})
	s.add(Entry{Kind: KindUser, Text: "two"})
	if got := s.Entries(); len(got) != 3 || !strings.Contains(got[1].Text, "cannot be saved") || got[2].Text != "two" {
		t.Errorf("the entries are %+v", got)
	}
}

func FuzzTranscript(f *testing.F) {
	f.Add(`{"version":1,"entry":{"id":7,"kind":"assistant","html":"<script>"}}` + "\n" + `{"version":1,"to":7,"more":"x"}` + "\n{")
	f.Fuzz(func(t *testing.T, data string) {
		for i, entry := range parseTranscript([]byte(data)) {
			if entry.ID != i+1 || entry.HTML != "" {
				t.Errorf("entry %d is %+v", i+1, entry)
			}
		}
	})
}

type viewFunc func(method string, params any)

func (v *viewFunc) Notify(method string, params any) error {
	(*v)(method, params)
	return nil
}

func TestSecretSplitAcrossDeltasIsNeverShown(t *testing.T) {
	_, s := start(t)
	shown := ""
	view := viewFunc(func(_ string, params any) { shown += fmt.Sprint(params) })
	s.Attach(&view, nil, false)
	text := "Schlüssel: ghp_" + strings.Repeat("Zq7", 12) + " ist es"
	s.message = &message{}
	for _, char := range text {
		s.message.raw.WriteRune(char)
		s.show(s.message, wholeWords(s.message.raw.String()))
	}
	s.endMessage()
	if got := s.Entries()[0].Text; got != "Schlüssel: [REDACTED] ist es" || strings.Contains(shown+transcript(t, s), "Zq") {
		t.Errorf("the answer is %q, or a part of its secret got out", got)
	}
}

func TestPingEveryFifteenSecondsOfATurn(t *testing.T) {
	_, s := start(t)
	synctest.Test(t, func(t *testing.T) {
		pings := 0
		view := viewFunc(func(method string, _ any) { pings += strings.Count(method, "ttw.ping") })
		s.Attach(&view, nil, false)
		running := &turn{ended: make(chan struct{})}
		time.AfterFunc(50*time.Second, func() { close(running.ended) })
		if s.ping(running); pings != 3 {
			t.Errorf("%d pings in 50 s", pings)
		}
	})
}

func TestTypedSecretLeavesThePrompt(t *testing.T) {
	m, s := start(t)
	s.add(Entry{Kind: KindUser, Text: "log in with plum-Otter-4417"})
	end := s.BrowserCall("browser_type", []byte(`{"target":{"kind":"ref","ref":"e3"},"text":"[REDACTED]"}`))
	m.services.(*services).Remember("plum-Otter-4417")
	end(Outcome{Status: Done})
	if all := transcript(t, s) + reopen(t, m, s).State().Title; strings.Contains(all, "Otter") || !strings.Contains(all, `e3 text=`) {
		t.Errorf("stored: %s", all)
	}
}

func TestRenderHTML(t *testing.T) {
	for text, want := range map[string]string{
		"**a** `<b>`":                    "<strong>a</strong> <code>&lt;b&gt;</code>",
		"![cat](https://x.test/?secret)": "<p>[image: cat]</p>",
		"a <img src=x onerror=y> b":      "a &lt;img src=x onerror=y&gt; b",
		"<script>\nalert(1)\n</script>":  "&lt;script&gt;\nalert(1)\n&lt;/script&gt;",
		"[a](javascript:alert(1))":       "<p>a</p>",
		"[a](options.html)":              "<p>a</p>",
		"[a](https://x.test)":            `<a href="https://x.test" rel="noreferrer noopener" target="_blank">a</a>`,
		"a\nb":                           "a<br>\nb",
		"|a|\n|-|\n|b|":                  "<td>b</td>",
	} {
		if got := renderHTML(text); !strings.Contains(got, want) {
			t.Errorf("%q became %q, want %q in it", text, got, want)
		}
	}
}

func TestFullAutoAnswersOnlyTheAgentsOwnPrompts(t *testing.T) {
	_, s := start(t)
	if _, err := s.Set(Settings{Mode: "automode"}); err != nil {
		t.Fatal(err)
	}
	if (host{s}).Permit(t.Context(), agent.Call{}) != nil || (host{s}).Permit(t.Context(), agent.Call{Forced: true}) == nil {
		t.Error("want the agent's prompt answered, and a hook's left to a person")
	}
	if _, err := s.Set(Settings{Agent: "gemini"}); err == nil || s.State().Agent != "claude" {
		t.Errorf("an unguarded agent was put in full-auto: %v", err)
	}
}

func TestListAndWorkspaces(t *testing.T) {
	m, unused := start(t)
	var ids []string
	gone := t.TempDir()
	for _, folder := range []string{unused.State().Workspace, gone, unused.State().Workspace} {
		s, err := m.Start(Settings{Workspace: folder}, nil)
		if err != nil {
			t.Fatal(err)
		}
		s.add(Entry{Kind: KindUser})
		s.changed()
		ids = append(ids, s.State().ID)
	}
	if err := errors.Join(os.Remove(gone), m.Delete(ids[0])); err != nil {
		t.Fatal(err)
	}
	for _, m := range []*Manager{m, NewManager(m.home, &services{})} {
		if list := m.List(); len(list) != 2 || list[0].ID != ids[2] || len(Workspaces(list)) != 1 {
			t.Errorf("the list is %+v, with the workspaces %q", list, Workspaces(list))
		}
	}
}

func TestHandoffWorksOnceForTenMinutes(t *testing.T) {
	m, s := start(t)
	now := time.Now()
	m.now = func() time.Time { return now }
	first, err := m.CreateHandoff(s)
	second, err2 := m.CreateHandoff(s)
	if err != nil || err2 != nil {
		t.Fatal(err, err2)
	}

	now = now.Add(10*time.Minute - time.Second)
	var racers sync.WaitGroup
	var joined atomic.Int32
	for range 16 {
		racers.Go(func() {
			if got, _ := m.Redeem(first.Token); got == s {
				joined.Add(1)
			}
		})
	}
	if racers.Wait(); joined.Load() != 1 {
		t.Errorf("the token worked %d times", joined.Load())
	}
	now = now.Add(time.Second)
	if _, err := m.Redeem(second.Token); err == nil || !strings.Contains(err.Error(), "expired") {
		t.Errorf("after ten minutes: %v", err)
	}
}

func TestABatchReadsAsItsSteps(t *testing.T) {
	got := describe([]byte(`{"steps": [{"tool": "browser_type", "arguments": {"target": {"name": "Email"}, "text": "a"}}, {"tool": "reload"}, 7]}`))
	if want := `type Email text="a" → reload → `; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
