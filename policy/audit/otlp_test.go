package audit_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// sink keeps what is posted to it. Strings in protobuf can be read as they are.
type sink struct {
	url string
	mu  sync.Mutex
	got string
}

func newSink(t *testing.T) *sink {
	t.Helper()
	s := &sink{}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.got += r.URL.Path + " " + r.Header.Get("Authorization") + " " + string(body)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

func (s *sink) has(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Contains(s.got, text)
}

func TestOnlyAnExplicitServeObeysTheEnvironment(t *testing.T) {
	s := newSink(t)
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", s.url)
	for _, fromEnv := range []bool{false, true} {
		log := audit.Open(audit.Options{Home: home.Dir(t.TempDir()), Service: true, FromEnv: fromEnv})
		check(t, log.Decision(entry("ls", policy.Allow)))
		if fromEnv {
			harness.Eventually(t, "the record", func() bool { return s.has("ls-rule") })
		}
		check(t, log.Close(t.Context()))
		if s.has("ls-rule") != fromEnv {
			t.Errorf("sent with FromEnv %t", fromEnv)
		}
	}
}

func TestRecordsWaitInTheOutbox(t *testing.T) {
	dir := home.Dir(t.TempDir())
	asked := make(chan bool, 10)
	frozen := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.ReadAll(r.Body)
		asked <- true
		<-r.Context().Done()
	}))
	defer frozen.Close()
	service := audit.Open(audit.Options{Home: dir, Service: true, Endpoint: frozen.URL})
	check(t, service.Decision(entry("first", policy.Allow)))
	<-asked
	check(t, service.Decision(entry("second", policy.Allow))) // while the collector holds the first
	check(t, service.Close(t.Context()))
	if service.Problem() == nil {
		t.Error("no problem is reported")
	}
	check(t, audit.Open(audit.Options{Home: dir, Endpoint: frozen.URL}).Decision(entry("hook", policy.Allow)))

	s := newSink(t)
	service = audit.Open(audit.Options{Home: dir, Service: true, Endpoint: s.url, Headers: map[string]string{"Authorization": "Bearer b"}})
	harness.Eventually(t, "the outbox to empty", func() bool {
		files, _ := filepath.Glob(dir.Path("audit", "outbox", "*"))
		return len(files) == 0
	})
	for _, text := range []string{"/v1/logs Bearer b", "first-rule", "second-rule", "hook-rule"} {
		if !s.has(text) {
			t.Errorf("the collector lacks %q", text)
		}
	}
	check(t, service.Problem())
	check(t, service.Close(t.Context()))
}

func TestABadAddressIsReportedAndStopsNoRecord(t *testing.T) {
	log := audit.Open(audit.Options{Home: home.Dir(t.TempDir()), Service: true, Endpoint: "collector:4318"})
	check(t, log.Decision(entry("ls", policy.Allow)))
	if err := log.Problem(); err == nil || !strings.Contains(err.Error(), "https://") {
		t.Errorf("got %v", err)
	}
	check(t, log.Close(t.Context()))
}
