package client

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/daemon"
	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy"
)

func TestAWrongAnswerDenies(t *testing.T) {
	for answer, cause := range map[string]string{
		`[{"verdict": "allow"}]`: "1 decisions for 2 requests",
		`[{"verdict": "allow"`:   "unexpected end",
		"":                       "cannot ask the guard",
	} {
		dir := home.Dir(t.TempDir())
		listener, err := daemon.Guard(dir).Listen(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if answer == "" {
				panic(http.ErrAbortHandler)
			}
			_, _ = w.Write([]byte(answer))
		})}}
		server.Start()
		decisions := New(dir).DecideAll(t.Context(), make([]policy.Request, 2))
		server.Close()
		if len(decisions) != 2 || decisions[1].Verdict != policy.Deny || !strings.Contains(decisions[1].Findings[0].Reason, cause) {
			t.Errorf("%s gave %+v", answer, decisions)
		}
	}
}
