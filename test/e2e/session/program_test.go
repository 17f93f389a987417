// Package session_test drives conversations through the built runner, with the
// real agent clients on a scripted model.
package session_test

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/runner/approval"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/session"
)

type object = map[string]any

// program is a client of `runner --mode rpc`.
type program struct {
	t    *testing.T
	cmd  *exec.Cmd
	conn *rpc.Conn

	mu       sync.Mutex
	heard    []note
	entries  []session.Entry
	requests []approval.Request // not yet taken by a test
}

type note struct {
	Name    string
	TurnID  string
	Reason  string
	Delta   string
	Entry   session.Entry
	Entries []session.Entry
}

var notifications = strings.Fields(`snapshot entry agentStart agentEnd turnStart turnEnd messageStart messageUpdate messageEnd
	toolStart toolUpdate toolEnd error permissionRequest permissionResolved`)

func startProgram(t *testing.T, user *harness.User, flags ...string) *program {
	t.Helper()
	p := &program{t: t, cmd: user.Command("runner", append([]string{"--mode", "rpc"}, flags...)...)}
	p.cmd.Stderr = t.Output()
	stdin, err := p.cmd.StdinPipe()
	check(t, err)
	stdout, err := p.cmd.StdoutPipe()
	check(t, err)
	check(t, p.cmd.Start())
	var mux rpc.Mux
	for _, name := range notifications {
		rpc.On(&mux, "ttw."+name, func(_ context.Context, params json.RawMessage) { p.hear(name, params) })
	}
	p.conn = rpc.NewConn(rpc.Lines(stdout, stdin), &mux)
	t.Cleanup(func() {
		_ = p.cmd.Wait()
		if t.Failed() {
			t.Logf("the transcript was:\n%s", p.transcript())
		}
	})
	return p
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *program) hear(name string, params json.RawMessage) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n := note{Name: name}
	if err := json.Unmarshal(params, &n); err != nil {
		p.t.Errorf("%s: %v", name, err)
	}
	p.heard = append(p.heard, n)
	switch {
	case name == "snapshot":
		p.entries = n.Entries
	case name == "entry" && n.Entry.ID > len(p.entries):
		p.entries = append(p.entries, n.Entry)
	case name == "entry":
		p.entries[n.Entry.ID-1] = n.Entry
	case name == "permissionRequest":
		var request approval.Request
		_ = json.Unmarshal(params, &request)
		p.requests = append(p.requests, request)
	}
}

func (p *program) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(p.t.Context(), harness.Timeout)
	defer cancel()
	return p.conn.Call(ctx, "ttw."+method, params, result)
}

func (p *program) call(method string, params any) (result object) {
	p.t.Helper()
	if err := p.try(method, params, &result); err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
	return result
}

// refused makes a call that must fail, with an error that has these words.
func (p *program) refused(method string, params any, words string) {
	p.t.Helper()
	if err := p.try(method, params, nil); err == nil || !strings.Contains(err.Error(), words) {
		p.t.Errorf("%s gave %v, want an error with %q", method, err, words)
	}
}

func (p *program) await(what string, ok func() bool) {
	p.t.Helper()
	harness.Eventually(p.t, what, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return ok()
	})
}

func (p *program) prompt(message string) (turn any) {
	p.t.Helper()
	return p.call("prompt", object{"message": message})["turnId"]
}

// end waits for a turn to end for the given reason.
func (p *program) end(turn any, reason string) {
	p.t.Helper()
	var got string
	p.await("the turn to end", func() bool {
		i := slices.IndexFunc(p.heard, func(n note) bool { return n.Name == "turnEnd" && n.TurnID == turn })
		if i >= 0 {
			got = p.heard[i].Reason
		}
		return i >= 0
	})
	if got != reason {
		p.t.Fatalf("the turn ended as %s, want %s", got, reason)
	}
}

// turn runs a whole turn that needs no approval.
func (p *program) turn(message string) {
	p.t.Helper()
	p.end(p.prompt(message), "completed")
}

func (p *program) request() (request approval.Request) {
	p.t.Helper()
	p.await("a request for approval", func() bool {
		if len(p.requests) == 0 {
			return false
		}
		request, p.requests = p.requests[0], p.requests[1:]
		return true
	})
	return request
}

func (p *program) answer(request approval.Request, decision string) {
	p.t.Helper()
	p.call("permissionResponse", object{"requestId": request.ID, "decision": decision})
}

func (p *program) notes() []note {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.heard)
}

func (p *program) count(name string) int {
	return len(slices.DeleteFunc(p.notes(), func(n note) bool { return n.Name != name }))
}

func (p *program) ofKind(kind string) []session.Entry {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.entries), func(e session.Entry) bool { return e.Kind != kind })
}

// outcomes gives the status and verdict of each tool call.
func (p *program) outcomes() (calls []string) {
	for _, entry := range p.ofKind(session.KindTool) {
		calls = append(calls, entry.Tool.Status+" "+string(entry.Tool.Verdict))
	}
	return calls
}

// last returns the latest entry of a kind.
func (p *program) last(kind string) session.Entry {
	p.t.Helper()
	entries := p.ofKind(kind)
	if len(entries) == 0 {
		p.t.Fatalf("the transcript has no %s entry", kind)
	}
	return entries[len(entries)-1]
}

func (p *program) transcript() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	for _, entry := range p.entries {
		_ = encoder.Encode(entry)
	}
	return text.String()
}

func (p *program) awaitText(text string) {
	p.t.Helper()
	harness.Eventually(p.t, "the transcript to hold "+text, func() bool { return strings.Contains(p.transcript(), text) })
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.3000s", want, text)
		}
	}
}

func exists(user *harness.User, name string) bool {
	_, err := os.Stat(user.Path(name))
	return err == nil
}

func lastOf(texts []string) string { return texts[len(texts)-1] }

// stored returns all that is in a folder of the ttw home, which must be its owner's alone.
func stored(t *testing.T, user *harness.User, folder string) (text string) {
	t.Helper()
	check(t, filepath.Walk(user.TTW.Path(folder), func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		data, _ := os.ReadFile(path)
		text += string(data)
		return nil
	}))
	return text
}
