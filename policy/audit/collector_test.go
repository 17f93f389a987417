package audit_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	collectorlogs "go.opentelemetry.io/proto/slim/otlp/collector/logs/v1"
	"google.golang.org/protobuf/proto"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/audit"
)

// Closing the log empties its outbox once more, so a record that is to be sent again at all is sent twice.
func TestACollectorsAnswerIsHeeded(t *testing.T) {
	partial, err := proto.Marshal(&collectorlogs.ExportLogsServiceResponse{
		PartialSuccess: &collectorlogs.ExportLogsPartialSuccess{RejectedLogRecords: 1, ErrorMessage: "too old"},
	})
	check(t, err)
	for name, c := range map[string]struct {
		status           int
		header, value    string
		body             []byte
		problem          string
		waiting, refused int
	}{
		"bad request":     {status: 400, problem: "refused some audit records", refused: 1},
		"partial success": {status: 200, header: "Content-Type", value: "application/x-protobuf", body: partial, problem: "too old"},
		"throttled":       {status: 429, header: "Retry-After", value: "3000", problem: "waiting for the collector", waiting: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var posts atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				posts.Add(1)
				if c.header != "" {
					w.Header().Set(c.header, c.value)
				}
				w.WriteHeader(c.status)
				_, _ = w.Write(c.body)
			}))
			defer server.Close()
			dir := home.Dir(t.TempDir())
			log := audit.Open(audit.Options{Home: dir, Service: true, Endpoint: server.URL})
			check(t, log.Decision(entry("ls", policy.Allow)))
			harness.Eventually(t, c.problem, func() bool {
				err := log.Problem()
				return err != nil && strings.Contains(err.Error(), c.problem)
			})
			check(t, log.Close(t.Context()))
			waiting, _ := filepath.Glob(dir.Path("audit", "outbox", "*.jsonl"))
			refused, _ := filepath.Glob(dir.Path("audit", "outbox", "refused", "*.jsonl"))
			if posts.Load() != 1 || len(waiting) != c.waiting || len(refused) != c.refused {
				t.Errorf("%d posts, waiting %q, refused %q", posts.Load(), waiting, refused)
			}
		})
	}
}

func TestABusyCollectorIsTriedAgain(t *testing.T) {
	t.Parallel()
	var posts atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if posts.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	log := audit.Open(audit.Options{Home: home.Dir(t.TempDir()), Service: true, Endpoint: server.URL})
	check(t, log.Decision(entry("ls", policy.Allow)))
	harness.Eventually(t, "the second try", func() bool { return posts.Load() == 2 && log.Problem() == nil })
	check(t, log.Close(t.Context()))
}
