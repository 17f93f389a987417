package session_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/agents"
	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/runner/session"
)

func TestGeminiRunsABrowserTask(t *testing.T) {
	const password = "plum-Otter-4417"
	received := make(chan string, 4)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			received <- r.FormValue("word")
		}
		fmt.Fprint(w, `<!doctype html><title>Door</title><form method=post><input id=word name=word type=password><button id=go>Enter</button></form>`)
	}))
	defer site.Close()
	user, gemini := setup(t, "gemini")
	gemini.Add(
		gemini.MCP("ttw", "browser_navigate", "url", site.URL),
		gemini.MCP("ttw", "browser_type", "selector", "#word", "text", password),
		gemini.MCP("ttw", "browser_screenshot"),
		gemini.MCP("ttw", "browser_click", "selector", "#go"),
		agents.Say("I typed "+password+" and went in."))
	p := startProgram(t, user, "--agent", "gemini", "--launch", "--headless")
	turn := p.prompt("go in with " + password)

	request := p.request()
	for ; request.Tool != "browser_click"; request = p.request() {
		if !strings.HasPrefix(request.Tool, "browser_") {
			t.Fatalf("the person was asked twice, once by the agent: %+v", request)
		}
		p.answer(request, "session")
	}
	if len(received) > 0 || request.Context.Site != site.URL {
		t.Fatalf("the form was sent before its approval, or the request is wrong: %+v", request)
	}
	p.answer(request, "once")
	p.end(turn, "completed")
	if len(received) != 1 || <-received != password {
		t.Error("the site did not get the form exactly once")
	}

	calls := p.ofKind(session.KindTool)
	if len(calls) != 4 || calls[3].Tool.Verdict != policy.Ask || calls[3].Tool.Rule == "" {
		t.Fatal("want four calls, the last with the guard's ask")
	}
	if image := p.call("image.get", object{"id": calls[2].Tool.Image}); len(image["data"].(string)) < 100 {
		t.Errorf("the screenshot is %v", image)
	}
	p.refused("image.get", object{"id": "../../config.json"}, "not the id of an image")
	gemini.Add(gemini.MCP("ttw", "browser_click", "selector", "#go"))
	turn = p.prompt("once more")
	p.request()
	p.call("abort", nil)
	p.end(turn, "aborted")
	harness.Eventually(t, "the request to be withdrawn", func() bool { return p.call("status", nil)["waiting"] == 0.0 })
	if notices := p.ofKind(session.KindNotice); len(notices) != 2 || len(received) > 0 {
		t.Errorf("want no form sent, and notices of the hook and the stop alone: %+v", notices)
	}
	if strings.Contains(p.transcript()+stored(t, user, "sessions"), password) {
		t.Error("the typed password is in the transcript")
	}
}

func TestGeminiIsUnguardedAndSaysSo(t *testing.T) {
	user, gemini := setup(t, "gemini")
	result := user.Feed("", "runner", "--agent", "gemini", "--permission-mode", "full-auto")
	if contains(t, result.Stderr, "full-auto is refused", "does not fire"); result.Code == 0 {
		t.Error("full-auto was accepted")
	}

	user.Write("notes.txt", "the albatross")
	gemini.Add(gemini.Shell("touch no"), agents.Step{Text: "half of it comes, and the rest never", Hold: agents.NewHold()})
	p := startProgram(t, user, "--agent", "gemini", "--no-browser")
	p.refused("permissionModeSet", object{"mode": "yolo"}, "full-auto is refused")
	turn := p.call("prompt", object{"message": "remember the walrus", "context": object{"selection": "see @notes.txt now"}})["turnId"]
	p.answer(p.request(), "deny")
	p.awaitText("half of it")
	p.call("abort", nil)
	p.end(turn, "aborted")
	contains(t, p.ofKind(session.KindNotice)[0].Text, "hook does not fire")
	if exists(user, "no") || p.last(session.KindTool).Tool.Status != session.Denied || strings.Contains(lastOf(gemini.Requests()), "albatross") {
		t.Error("the denied command ran, or the selection named a file")
	}
	gemini.Add(agents.Say("an old answer"))
	p.turn("and the carpenter")

	user.StopServices()
	again := startProgram(t, user, "--resume")
	again.turn("who was it?")
	contains(t, lastOf(gemini.Requests()), "carpenter", "who was it?")
	if n := strings.Count(again.transcript(), `"text":"an old answer`); n != 1 {
		t.Errorf("the old answer is in the transcript %d times", n)
	}
}

func TestGeminiInAnUntrustedFolderSaysWhyItHasNoBrowser(t *testing.T) {
	user, _ := setup(t, "gemini")
	user.Env = append(user.Env, "GEMINI_CLI_TRUST_WORKSPACE=false")
	contains(t, user.Feed("hello\n", "runner", "--agent", "gemini", "--browser").Stdout, "did not load the browser tools", "trust it")
}

func TestGeminiLoggedOut(t *testing.T) {
	user, _ := setup(t, "gemini")
	user.Env = slices.DeleteFunc(user.Env, func(v string) bool {
		return strings.Contains(v, "GEMINI_API_KEY=") || strings.Contains(v, "GEMINI_BASE_URL=")
	})
	user.Write("~/.gemini/settings.json", `{"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}}`)
	// By another name, it is also an agent that only the config knows.
	user.Write("~/.ttw/config.json", `{"agent": "mine", "agents": {"mine": {"command": "gemini", "args": ["--acp"]}}}`)
	contains(t, user.Feed("hello\n", "runner").Stdout, "mine is not logged in", "Log in")
}

// After `runner setup` each agent has a ttw server of its own, which knows nothing of the session.
func TestSessionsServerReplacesTheRegisteredOne(t *testing.T) {
	for _, name := range []string{"claude", "codex", "gemini"} {
		t.Run(name, func(t *testing.T) {
			user, client := setup(t, name)
			user.Env = append(user.Env, codexWithoutSandbox)
			user.Must("runner", "setup", "--agent", name)
			step := client.MCP("ttw", "browser_get_tabs")
			client.Add(step, agents.Say("one"), step)
			site := httptest.NewServer(http.NotFoundHandler()) // no browser, and an address that only this session has
			defer site.Close()
			p := startProgram(t, user, "--agent", name, "--cdp", site.URL)
			p.turn("list the tabs")
			if calls := p.ofKind(session.KindTool); len(calls) != 1 || !strings.Contains(calls[0].Tool.Output, site.Listener.Addr().String()) {
				t.Fatalf("the call did not come to this session: %q", client.Results())
			}

			p.call("session.set", object{"browser": false})
			p.turn("again")
			if got := lastOf(client.Results()); len(client.Results()) != 2 || !regexp.MustCompile(`No such tool|not found|not a function`).MatchString(got) {
				t.Errorf("with the browser off, the call gave %q", got)
			}
		})
	}
}

// The first task comes at once, and ttw's own server is as slow as the machine.
func TestCodexsFirstTurnWaitsForSlowServers(t *testing.T) {
	user, codex := setup(t, "codex")
	user.Env = append(user.Env, codexWithoutSandbox)
	user.Write("~/.codex/config.toml", strings.Replace(user.Read("~/.codex/config.toml"), agents.CodexPatience, "", 1)+fmt.Sprintf(`
[mcp_servers.slow]
command = "sh"
args = ["-c", 'sleep 2; exec "$0" mcp --home "$1"', %q, %q]
`, harness.Bin(t, "runner"), user.TTW))
	codex.Add(agents.Script(`text(typeof tools.mcp__slow__browser_get_tabs + " " + typeof tools.mcp__ttw__browser_get_tabs)`))
	startProgram(t, user, "--agent", "codex").turn("list the tabs")
	contains(t, lastOf(codex.Results()), "function function")
}

// Codex's sandbox needs user namespaces, which containers often lack.
const codexWithoutSandbox = "INITIAL_AGENT_MODE=agent-full-access"

func TestCodexsOwnPromptComesToTheQueue(t *testing.T) {
	user, codex := setup(t, "codex")
	// Leaving the sandbox is what Codex asks about.
	unboxed := func(command string) agents.Step {
		return agents.Call("exec_command", "cmd", command, "login", false, "sandbox_permissions", "require_escalated", "justification", "it needs to")
	}
	codex.Add(unboxed("git status"), unboxed(deferred("yes")), unboxed(deferred("no")))
	p := startProgram(t, user, "--agent", "codex", "--no-browser")
	p.prompt("try")
	p.answer(p.request(), "once")
	request := p.request()
	if contains(t, request.Context.Input, deferred("yes")); exists(user, "yes") {
		t.Fatal("the command ran before its approval")
	}
	p.answer(request, "once")
	p.answer(p.request(), "deny")
	harness.Eventually(t, "the turn to end", func() bool { return p.count("turnEnd") == 1 })
	if want := []string{"done allow", "done defer", "denied defer"}; !slices.Equal(p.outcomes(), want) || !exists(user, "yes") || exists(user, "no") {
		t.Errorf("the calls are %q, want %q; the model saw %q", p.outcomes(), want, codex.Results())
	}
	contains(t, p.ofKind(session.KindTool)[0].Tool.Output, "On branch main")
}

func TestCodexIsGuarded(t *testing.T) {
	for _, installed := range []bool{false, true} {
		t.Run(fmt.Sprint("installed=", installed), func(t *testing.T) {
			user, codex := setup(t, "codex")
			user.Env = append(user.Env, codexWithoutSandbox)
			user.Write("~/.codex/config.toml", user.Read("~/.codex/config.toml")+fmt.Sprintf("\n[projects.%q]\ntrust_level = \"trusted\"\n", user.Project))
			user.Write(".codex/config.toml", "[features]\nhooks = false\n")
			if installed {
				user.Must("ttw-guard", "install", "--agent", "codex")
			}
			codex.Add(codex.Shell(denied), codex.Shell(asked), agents.Say("blocked twice"))
			p := startProgram(t, user, "--agent", "codex")
			turn := p.call("prompt", object{"message": "try"})["turnId"]
			request := p.request()
			contains(t, request.Context.Input, asked)
			contains(t, fmt.Sprint(p.call("getState", nil)["status"]), session.Waiting)
			p.answer(request, "deny")
			p.end(turn, "completed")
			calls := p.ofKind(session.KindTool)
			contains(t, string(p.last(session.KindTool).Tool.Approval), "denied")
			if len(calls) != 2 || calls[0].Tool.Verdict != policy.Deny || calls[1].Tool.AllowOnce != session.Offered || calls[1].Tool.Summary != asked {
				t.Fatalf("want two blocks, the second with an offer; the model saw %q", codex.Results())
			}
			if exists(user, "asked") || strings.Contains(lastOf(codex.Requests()), "marmalade") {
				t.Fatal("a call got past the guard")
			}

			p.call("allowOnce", object{"entryId": calls[1].ID})
			user.StopServices()
			codex.Add(codex.Shell(asked), codex.Shell(denied))
			p = startProgram(t, user, "--resume")
			if p.turn("again"); !exists(user, "asked") || p.last(session.KindTool).Tool.Status != session.Denied {
				t.Errorf("after resuming, want the allowed call run and the other blocked: %q", codex.Results())
			}
			contains(t, lastOf(codex.Requests()), "blocked twice")
		})
	}
}
