package hookclient

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/terminal-to-web/ttw/internal/auditfile"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// after answers with a name, or fails when there is none.
func after(wait time.Duration, name string) Decider {
	return func(ctx context.Context, _ []byte) (hook.Answer, error) {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return hook.Answer{}, ctx.Err()
		}
		if name == "" {
			return hook.Answer{}, errors.New("broken")
		}
		return hook.Answer{Reply: hook.Reply{Stderr: name}, Time: time.Now(), Record: fmt.Sprintf(`{"version":1,"note":%q}`, name)}, nil
	}
}

// run gives the reply as soon as there is one.
func run(h Hook, stdin io.Reader, first, fallback Decider) hook.Reply {
	replies := make(chan hook.Reply)
	go h.Run(stdin, first, fallback, func(reply hook.Reply) { replies <- reply })
	return <-replies
}

func TestWhoAnswersAndWhen(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		service, fallback Decider
		want              string
		exit              int
		at                time.Duration
	}{
		"a service that is starting": {after(s, "service"), after(0, "fallback"), "service", 0, s},
		"one that fails":             {after(0, ""), after(s, "fallback"), "fallback", 0, s},
		"one that is silent":         {after(time.Minute, "service"), after(s, "fallback"), "fallback", 0, silence + s},
		"one that is only slow":      {after(2*s, "service"), after(s, "fallback"), "service", 0, 2 * s},
		"a fallback that fails":      {after(2*s, "service"), after(0, ""), "service", 0, 2 * s},
		"both fail":                  {after(0, ""), after(0, ""), "broken", 2, 0},
		"both are silent":            {after(time.Minute, "service"), after(time.Minute, "fallback"), "no answer within " + deadline.String(), 2, deadline},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				h := Hook{Home: home.Dir(t.TempDir()), Base: policy.Request{Agent: "claude"}}
				reply := run(h, strings.NewReader(`{"tool_use_id": "c1", "tool_name": "Bash", "tool_input": {"command": "ls"}}`), test.service, test.fallback)
				if took := time.Since(began); !strings.Contains(reply.Stderr, test.want) || reply.Exit != test.exit || took != test.at {
					t.Errorf("got %+v after %v, want %q after %v", reply, took, test.want, test.at)
				}
				time.Sleep(time.Hour) // on the test's own clock, for the losers to end
				lines, err := (&audit.Reader{Home: h.Home}).Last(9)
				if err != nil || len(lines) != 1 || !strings.Contains(string(lines[0].JSON), test.want) {
					t.Fatalf("want one record of %q: %+v, %v", test.want, lines, err)
				}
				if r := lines[0]; test.exit == 2 && (r.Verdict != policy.Deny || r.Call != "c1" || r.Event != audit.EventDecision) {
					t.Errorf("the refusal's record is %s", r.JSON)
				}
			})
		})
	}
}

func TestFallbacksTakeTurns(t *testing.T) {
	h := Hook{Home: home.Dir(t.TempDir())}
	if _, err := h.Home.Make("run"); err != nil {
		t.Fatal(err)
	}
	var running atomic.Int32
	fallback := func(ctx context.Context, payload []byte) (hook.Answer, error) {
		if now := int(running.Add(1)); now > runtime.NumCPU() {
			t.Errorf("%d fallbacks run on %d processors", now, runtime.NumCPU())
		}
		defer running.Add(-1)
		return after(10*time.Millisecond, "fallback")(ctx, payload)
	}
	var hooks sync.WaitGroup
	for range 8 * runtime.NumCPU() {
		hooks.Go(func() {
			if reply := run(h, strings.NewReader("{}"), after(0, ""), fallback); reply.Stderr != "fallback" {
				t.Errorf("got %+v", reply)
			}
		})
	}
	hooks.Wait()
}

func TestInputThatNeverEndsIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stdin, writer := io.Pipe()
		defer writer.Close()
		if reply := run(Hook{Home: home.Dir(t.TempDir())}, stdin, after(0, "service"), nil); reply.Exit != 2 {
			t.Errorf("got %+v", reply)
		}
	})
}

func TestTheAgentIsToldWhatTheRecordSays(t *testing.T) {
	h := Hook{Home: home.Dir(t.TempDir())}
	_, err := h.Home.Make(auditfile.Folder)
	if err := errors.Join(err, os.WriteFile(h.Home.Path(auditfile.Folder, auditfile.Outbox), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	reply := h.record(hook.Answer{
		Reply: hook.Reply{Stderr: "allow\n"}, Unrecorded: hook.Reply{Stderr: "defer\n"},
		Record: `{"version":1,"verdict":"allow"}`, Time: time.Now(), Export: true,
	})
	if !strings.HasPrefix(reply.Stderr, "allow\n") || !strings.Contains(reply.Stderr, "collector") {
		t.Errorf("want the recorded answer and a warning, got %+v", reply)
	}
}

func TestOnlyAWholeAnswerCounts(t *testing.T) {
	want := hook.Answer{Reply: hook.Reply{Stdout: strings.Repeat("long ", 5000)}, Time: time.Unix(1, 0).UTC(), Record: "{}"}
	body, _ := json.Marshal(want)
	data := append([]byte("HTTP/1.0 200 OK\r\n\r\n"), body...)
	ask := func(pieces ...[]byte) (hook.Answer, error) {
		ours, service := net.Pipe()
		go func() {
			defer service.Close()
			_, _ = http.ReadRequest(bufio.NewReader(service))
			for _, piece := range pieces {
				_, _ = service.Write(piece)
			}
		}()
		return Hook{}.ask(ours, []byte("{}"))
	}
	if got, err := ask(data[:3], data[3:20], data[20:]); err != nil || got != want {
		t.Errorf("in pieces, it gave %.50v, %v", got, err)
	}
	for _, broken := range [][]byte{nil, data[:len(data)-1], []byte("HTTP/1.0 404 Not Found\r\n\r\n{}")} {
		if got, err := ask(broken); err == nil || got != (hook.Answer{}) {
			t.Errorf("%.30q gave %.50v, %v", broken, got, err)
		}
	}
}
