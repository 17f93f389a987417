package agents_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	adapters "github.com/terminal-to-web/ttw/policy/agents"
)

const form = `<!doctype html><title>Sign up</title>
<form method="post"><label>Name <input id="name" name="name"></label><button id="send">Send</button></form>`

// Each client gets the hook and the MCP server as `runner setup` writes them. The
// server launches Chromium, which it drives through the extension and native messaging.
func TestEveryClientDrivesChromium(t *testing.T) {
	for _, name := range clients {
		t.Run(name, func(t *testing.T) {
			received := make(chan string, 10)
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == http.MethodPost {
					received <- r.PostFormValue("name")
				}
				fmt.Fprint(w, form)
			}))
			defer site.Close()
			user := userAtWork(t)
			user.Write("~/.ttw/policy/policy.yaml", fmt.Sprintf("sites: {development: [%q]}\n", site.URL))
			client := agents.Setup(t, user, name)
			client.Add(
				client.MCP("ttw", "browser_navigate", "url", site.URL),
				client.MCP("ttw", "browser_type", "selector", "#name", "text", "typed-by-the-agent"),
				client.MCP("ttw", "browser_click", "selector", "#send"),
				client.MCP("ttw", "browser_navigate", "url", "file://"+user.Path("notes.txt")))
			user.Must("ttw-guard", "install", "--agent", name)
			ttw := adapters.Site{Bin: filepath.Dir(harness.Bin(t, "runner")), Home: user.TTW, Getenv: client.Getenv}
			if _, err := ttw.AddMCP(name, "--launch", "--headless"); err != nil {
				t.Fatal(err)
			}
			client.Run("go")

			wantResults(t, client, "Sign up", "", "", "denied-scheme")
			if len(received) != 1 || <-received != "typed-by-the-agent" {
				t.Errorf("the server did not get the value once: %q", client.Results())
			}
			wantRecord(t, user, "browser_navigate", policy.Allow, "allowed-site")
			wantRecord(t, user, "browser_type", policy.Allow, "allowed-site")
			wantRecord(t, user, "browser_click", policy.Allow, "development-site")
			wantRecord(t, user, "browser_navigate", policy.Deny, "denied-scheme")
			if log := user.Must("ttw-guard", "log", "--json"); strings.Contains(log, "typed-by-the-agent") {
				t.Errorf("typed text is in the log:\n%s", log)
			}
		})
	}
}
