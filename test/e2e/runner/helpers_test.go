package runner_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/runner/rpc"
	"github.com/terminal-to-web/ttw/runner/wire"
)

const (
	fullAuto = "--permission-mode=full-auto"
	v2       = "experimental_browser_tools_v2"
)

type args map[string]any

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, part := range want {
		if !strings.Contains(got, part) {
			t.Fatalf("want %q in:\n%s", part, got)
		}
	}
}

const page = `<!doctype html><title>Shop</title><h1>Welcome</h1>
<form action="/submit" method="post"><button id="send">Send</button></form>
<input id="file" type="file" onchange="fetch('/upload', {method: 'POST', body: this.files[0]})">
<button id="count" onclick="fetch('/count')">Count</button>
<button id="pay" onclick="fetch('/pay', {method: 'POST'}).catch(() => fetch('/failed'))">Pay</button>
<button id="hang" onclick="const r = new XMLHttpRequest(); r.open('GET', '/hang', false); r.send()">Hang</button>`

// site is a web server that remembers what reached it. A request for /hang,
// and with it the click that made it, lasts until release is called.
type site struct {
	URL     string
	release func()

	mu     sync.Mutex
	bodies map[string][]string // by path
}

func newSite(t *testing.T) *site {
	t.Helper()
	released := make(chan struct{})
	s := &site{release: sync.OnceFunc(func() { close(released) }), bodies: map[string][]string{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		s.bodies[r.URL.Path] = append(s.bodies[r.URL.Path], string(body))
		s.mu.Unlock()
		if r.URL.Path == "/hang" {
			<-released
		}
		_, _ = io.WriteString(w, page)
	}))
	t.Cleanup(server.Close)
	t.Cleanup(s.release)
	s.URL = server.URL
	return s
}

func (s *site) got(path string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.bodies[path]
}

// expect waits for a path to have been asked for so often, and fails if it was more often.
func (s *site) expect(t *testing.T, path string, times int) {
	t.Helper()
	harness.Eventually(t, fmt.Sprint(times, " requests for ", path), func() bool { return len(s.got(path)) >= times })
	if got := len(s.got(path)); got != times {
		t.Fatalf("%s was asked for %d times, want %d", path, got, times)
	}
}

// agent is an MCP client of `runner mcp`.
type agent struct {
	t *testing.T
	*sdk.ClientSession
	pid int
}

type result struct {
	text   string
	failed bool
}

func newAgent(t *testing.T, user *harness.User, options *sdk.ClientOptions, flags ...string) *agent {
	t.Helper()
	cmd := user.Command("runner", append([]string{"mcp"}, flags...)...)
	client := sdk.NewClient(&sdk.Implementation{Name: "test-agent"}, options)
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: cmd, TerminateDuration: harness.Timeout}, nil)
	must(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return &agent{t, session, cmd.Process.Pid}
}

func (a *agent) start(ctx context.Context, tool string, arguments args) <-chan result {
	done := make(chan result, 1)
	go func() {
		ctx, cancel := context.WithTimeout(ctx, harness.Timeout)
		defer cancel()
		got, err := a.CallTool(ctx, &sdk.CallToolParams{Name: "browser_" + tool, Arguments: arguments})
		if err != nil {
			done <- result{"no result: " + err.Error(), true}
			return
		}
		done <- result{got.Content[0].(*sdk.TextContent).Text, got.IsError} //nolint:forcetypeassert // Text comes first.
	}()
	return done
}

func (a *agent) do(tool string, arguments args) string {
	a.t.Helper()
	got := <-a.start(a.t.Context(), tool, arguments)
	if got.failed {
		a.t.Fatalf("%s %v: %s", tool, arguments, got.text)
	}
	return got.text
}

func (a *agent) refused(tool string, arguments args, why ...string) string {
	a.t.Helper()
	got := <-a.start(a.t.Context(), tool, arguments)
	if !got.failed {
		a.t.Fatalf("%s %v went through: %s", tool, arguments, got.text)
	}
	contains(a.t, got.text, why...)
	return got.text
}

func (a *agent) tools() string {
	a.t.Helper()
	list, err := a.ListTools(a.t.Context(), nil)
	must(a.t, err)
	text, err := json.Marshal(list.Tools)
	must(a.t, err)
	return string(text)
}

func (a *agent) hasV2() bool { return strings.Contains(a.tools(), `"name":"browser_snapshot"`) }

// dial connects to the user's service, as a view does.
func dial(t *testing.T, user *harness.User, mux *rpc.Mux) *rpc.Conn {
	t.Helper()
	user.Must("runner", "grants") // starts it
	socket, err := daemon.Runner(user.TTW).Dial(t.Context())
	must(t, err)
	conn := rpc.NewConn(rpc.Lines(socket, socket), mux)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func status(t *testing.T, user *harness.User) (got wire.Status) {
	t.Helper()
	must(t, dial(t, user, nil).Call(t.Context(), "ttw.status", nil, &got))
	return got
}

// processes lists the scratch user's own processes whose command line contains a text.
func processes(user *harness.User, text string) (pids []int) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		line, _ := os.ReadFile(file)
		if strings.Contains(string(line), user.Home) && strings.Contains(string(line), text) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(file)))
			pids = append(pids, pid)
		}
	}
	return pids
}

func awaitProcesses(t *testing.T, user *harness.User, text string, count int) {
	t.Helper()
	harness.Eventually(t, fmt.Sprint(count, " processes with ", text), func() bool { return len(processes(user, text)) == count })
}

func awaitNoBrowser(t *testing.T, user *harness.User) {
	t.Helper()
	harness.Eventually(t, "the service to lose the browser", func() bool { return !status(t, user).Profiles[0].Connected })
}

func kill(t *testing.T, pid int) {
	t.Helper()
	must(t, syscall.Kill(pid, syscall.SIGKILL))
}
