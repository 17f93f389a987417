package service

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/guard"
)

func TestAPI(t *testing.T) {
	handler := Handler(guard.New(home.Dir(t.TempDir()), guard.Options{}))
	for _, test := range []struct {
		path, body string
		status     int
		want       string
	}{
		{"/v1/decide", `{"cwd": "/p", "command": "pwd"}`, http.StatusOK, `{"verdict":"allow"`},
		{"/v1/decide", `[{"cwd": "/p", "command": "pwd"}, 7]`, http.StatusOK, `},{"verdict":"deny"`},
		{"/v1/decide", `{"cwd": "/p", "comand": "pwd"}`, http.StatusOK, `unknown field \"comand\"`},
		{"/v1/decide", `{"cwd": "/p"} {}`, http.StatusOK, "more than one JSON value"},
		{"/v1/decide", ``, http.StatusOK, `{"verdict":"deny"`},
		{"/v1/decide", strings.Repeat(" ", 17<<20), http.StatusOK, "over the limit"},
		{"/v1/hook?agent=claude", `{"cwd": "/p", "tool_name": "Bash", "tool_input": {"command": "cat .env"}}`, http.StatusOK, `"exit":2`},
		{"/v1/record", `{"decision": "1", "choice": "once", "via": "repl"}`, http.StatusOK, "{}"},
		{"/v1/record", `{}`, http.StatusBadRequest, "needs a choice"},
	} {
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, test.path, strings.NewReader(test.body)))
		if response.Code != test.status || !strings.Contains(response.Body.String(), test.want) {
			t.Errorf("%s %.50q gave %d %s, want %s", test.path, test.body, response.Code, response.Body, test.want)
		}
	}
}
