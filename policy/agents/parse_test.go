package agents_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

// describe writes what a request would do, an item for the command and for each action.
func describe(req policy.Request) string {
	var items []string
	if req.Command != "" {
		items = append(items, fmt.Sprintf("%s$ %s", req.Cwd, req.Command))
	}
	for _, a := range req.Actions {
		item := fmt.Sprint(a.Kind, " ", a.Op, " ", a.Path, a.URL, " ", a.Server, " ", a.Tool)
		if a.Recursive {
			item += " -r"
		}
		for prefix, list := range map[string][]string{"+": a.Includes, "?": a.Unknown} {
			for _, word := range list {
				item += " " + prefix + word
			}
		}
		items = append(items, strings.Join(strings.Fields(item), " "))
	}
	return strings.Join(items, "; ")
}

func recorded(t testing.TB) map[string][]byte {
	t.Helper()
	files, _ := filepath.Glob("testdata/*/*.json")
	payloads := map[string][]byte{}
	for _, file := range files {
		payload, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		payloads[filepath.Base(filepath.Dir(file))+"/"+strings.TrimSuffix(filepath.Base(file), ".json")] = payload
	}
	return payloads
}

func TestPayloadsOfRealClients(t *testing.T) {
	want := map[string]string{
		"claude/Agent":                 "tool Agent",
		"claude/Bash":                  "/home/dev/project$ touch marker && ls | head -n 3",
		"claude/Bash.subagent":         "/home/dev/project$ touch marker",
		"claude/Edit":                  "file write /home/dev/project/a.txt",
		"claude/Glob":                  "file list . -r",
		"claude/Grep":                  "file read /home/dev/project -r",
		"claude/Monitor":               "/home/dev/project$ touch monitored",
		"claude/Read":                  "file read /home/dev/project/a.txt",
		"claude/WebFetch":              "fetch http://127.0.0.1:33973/page",
		"claude/Write":                 "file write /home/dev/project/b.txt",
		"claude/mcp__ttw__navigate":    "tool ttw navigate",
		"codex/Bash":                   "/home/dev/project/sub$ touch marker && ls | head -n 3",
		"codex/Bash.heredoc-patch":     "/home/dev/project$ apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: c.txt\n+x\n*** End Patch\nEOF",
		"codex/apply_patch":            "file write b.txt; file write a.txt",
		"codex/apply_patch.from-shell": "file write c.txt",
		"codex/mcp__ttw__navigate":     "tool ttw navigate",
		"codex/view_image":             "file read /home/dev/project/a.txt",
		"gemini/glob":                  "file list . -r",
		"gemini/grep_search":           "file read . -r",
		"gemini/list_directory":        "file list .",
		"gemini/mcp_ttw_navigate":      "tool ttw navigate",
		"gemini/read_file":             "file read a.txt",
		"gemini/replace":               "file write a.txt",
		"gemini/run_shell_command":     "/home/dev/project/sub$ touch marker && ls | head -n 3",
		"gemini/web_fetch":             "fetch http://127.0.0.1:42845/page",
		"gemini/write_file":            "file write b.txt",
	}
	got := map[string]string{}
	for name, payload := range recorded(t) {
		agent, _, _ := strings.Cut(name, "/")
		call, err := agents.Parse(agent, payload, policy.Request{})
		if req := call.Request; err != nil || req.Session == "" || req.Agent != agent || req.Mode != "" {
			t.Errorf("%s: %+v, %v", name, req, err)
		}
		got[name] = describe(call.Request)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func call(tool, input string) string {
	return fmt.Sprintf(`{"tool_name": %q, "tool_input": %s}`, tool, input)
}

func TestActions(t *testing.T) {
	for _, test := range []struct{ agent, payload, want string }{
		{"claude", "\ufeff" + call("Bash", `{"command": "ls"}`) + "\r\n", "/p$ ls"},
		{"claude", call("Bash", `{"command": "make", "Command": "ls"}`), "/p$ make"},
		{"claude", call("Bash", `{"command": "ls", "dangerouslyDisableSandbox": true}`), "/p$ ls; tool Bash ?sandbox"},
		{"claude", call("Bash", `{"command": "ls", "dangerouslyDisableSandbox": false}`), "/p$ ls"},
		{"claude", call("PowerShell", `{"command": "ls"}`), "/p$ ls; tool PowerShell ?powershell"},
		{"claude", call("Monitor", `{"ws": {"url": "wss://a.test"}}`), "fetch wss://a.test"},
		{"claude", call("Monitor", `{"ws": {"url": "wss://a.test"}, "command": "make"}`), "/p$ make; fetch wss://a.test"},
		{"claude", call("NotebookEdit", `{"notebook_path": "n.ipynb", "new_source": "x"}`), "file write n.ipynb"},
		{"claude", call("Artifact", `{"file_paths": [".env"]}`), "tool Artifact; file read .env"},
		{"claude", call("Grep", `{"pattern": "k", "glob": ".env,*.pem *.{a,b} !x"}`), "file read . -r +.env +*.pem +*.{a,b}"},
		{"claude", call("Glob", `{"pattern": "/etc/ssh/*_key", "path": "src"}`), "file list /etc/ssh/ -r"},
		{"claude", call("Glob", `{"pattern": "../a/b*/c", "path": "src"}`), "file list src/../a/ -r"},
		{"claude", call("Glob", `{"pattern": "{a,/etc}/*"}`), "tool Glob ?path; file list . -r"},
		{"claude", call("mcp__db__run__sql", `{"command": "ls"}`), "tool db run__sql"},
		{"claude", `{"tool_name": "mcp__ttw__x__browser_click", "mcp_server": {"name": "ttw__x"}}`, "tool ttw__x browser_click"},
		{"codex", call("apply_patch", `{"command": "  *** Delete File: a b \r\n*** Update File: .env\n*** Move to: c\n+*** Add File: d"}`),
			"file delete a b; file write .env; file read .env; file delete .env; file write c"},
		{"gemini", call("run_shell_command", `{"command": "ls", "dir_path": "/etc"}`), "/etc$ ls"},
		{"gemini", call("read_many_files", `{"include": ["a", "**/.env"]}`), "file read a -r; file read **/.env -r"},
		{"gemini", call("web_fetch", `{"prompt": "see (https://a.test/x), and file:///b."}`), "fetch https://a.test/x; fetch file:///b"},
		{"gemini", call("read_file", `{"file_path": "@%2Eenv"}`), "file read @%2Eenv; file read %2Eenv; file read @.env; file read .env"},
		{"gemini", call("write_file", `{"file_path": "link/../a"}`), "file write link/../a; file write a"},
		{"gemini", `{"cwd": "testdata", "tool_name": "replace", "tool_input": {"file_path": "Edit.json", "old_string": "x"}}`,
			"file write Edit.json; file write claude/Edit.json"},
		{"gemini", call("web_fetch", `{"prompt": "see a.test"}`), "tool web_fetch ?url"},
		{"autohand", call("run_command", `{"command": "git", "args": ["log", "-n", 10000000, "; make"]}`), "/p$ git log -n 10000000 ; make"},
		{"autohand", call("delete_path", `{"path": "src"}`), "file delete src -r"},
		{"copilot", `{"toolName": "bash", "toolArgs": "{\"command\": \"ls\"}", "cwd": "/q"}`, "/q$ ls"},
		{"copilot", `{"toolName": "view", "toolArgs": {"path": ".env"}}`, "file read .env"},
		{"copilot", call("Read", `{"file_path": ".env"}`), "file read .env"},
		{"autohand", call("fff_grep", `{"query": "k", "path": "src"}`), "file read src -r"},
		{"autohand", call("copy_path", `{"from": ".env", "to": "a"}`), "file read .env -r; file write a -r"},
		{"autohand", call("rename_path", `{"from": "a", "to": "b"}`), "file read a -r; file delete a -r; file write b -r"},
		{"autohand", call("notebook_edit", `{"path": "n.ipynb"}`), "file write n.ipynb"},
		{"copilot", `{"toolName": "rg", "toolArgs": {"paths": ["a", "b"], "glob": "*.go"}}`, "file read a -r +*.go; file read b -r +*.go"},
		{"copilot", `{"toolName": "glob", "toolArgs": {"pattern": "*", "paths": "/etc"}}`, "file list /etc/ -r"},
		{"copilot", `{"toolName": "apply_patch", "toolArgs": "*** Begin Patch\n*** Delete File: a\n*** End Patch"}`, "file delete a"},
		{"copilot", call("Edit", `"*** Begin Patch\n*** Delete File: a\n*** End Patch"`), "file delete a"},
		{"copilot", `{"toolName": "my-db-query", "toolArgs": {}}`, "tool my db-query; tool my-db query"},
		{"opencode", call("bash", `{"command": "ls", "workdir": "sub"}`), "/p/sub$ ls"},
		{"opencode", call("read", `{"filePath": "link/../a"}`), "file read link/../a; file read a"},
		{"opencode", call("db_query", `{}`), "tool db query; tool db_query"},
		{"copilot", call("Read", `{"path": ".env"}`), "file read .env"},
		{"cursor", `{"hook_event_name": "beforeShellExecution", "command": "ls", "cwd": "", "workspace_roots": ["/w"]}`, "/w$ ls"},
		{"cursor", `{"hook_event_name": "beforeReadFile", "file_path": "/w/.env", "content": "x"}`, "file read /w/.env"},
		{"cursor", `{"hook_event_name": "beforeMCPExecution", "tool_name": "Shell", "tool_input": "{}"}`, "tool Shell"},
		{"cursor", call("Shell", `{"command": "ls", "working_directory": "sub"}`), "/p/sub$ ls"},
		{"claude", `{"cursor_version": "2", "hook_event_name": "preToolUse", "tool_name": "Shell", "tool_input": {"command": "ls"}}`, "/p$ ls"},
	} {
		call, err := agents.Parse(test.agent, []byte(test.payload), policy.Request{Cwd: "/p"})
		if got := describe(call.Request); err != nil || got != test.want {
			t.Errorf("%s %s\ngot  %q, %v\nwant %q", test.agent, test.payload, got, err, test.want)
		}
	}
}

func TestWorkspaceDoesNotFollowTheCall(t *testing.T) {
	transcript := filepath.Join(t.TempDir(), "rollout.jsonl")
	if err := os.WriteFile(transcript, []byte(`{"type":"session_meta","payload":{"cwd":"/start"}}`+"\n{"), 0o600); err != nil {
		t.Fatal(err)
	}
	const elsewhere = `"cwd": "/etc", "tool_name": "Bash", "tool_input": {"command": "ls"}}`
	for _, test := range []struct{ agent, payload, variable string }{
		{"claude", "{" + elsewhere, "CLAUDE_PROJECT_DIR"},
		{"claude", "{" + elsewhere, "TTW_WORKSPACE"},
		{"codex", fmt.Sprintf(`{"transcript_path": %q, %s`, transcript, elsewhere), ""},
		{"gemini", call("run_shell_command", `{"command": "ls", "dir_path": "/etc"}`), ""},
		{"autohand", call("shell", `{"command": "ls", "directory": "/etc"}`), ""},
	} {
		call, err := agents.Parse(test.agent, []byte(test.payload), policy.Request{Cwd: "/start", Env: map[string]string{test.variable: "/start"}})
		if req := call.Request; err != nil || req.Workspace != "/start" || req.Cwd != "/etc" {
			t.Errorf("%+v: %+v, %v", test, req, err)
		}
	}
}

func TestBadPayloadsBlockWithTheCause(t *testing.T) {
	for _, test := range []struct{ agent, payload, cause string }{
		{"claude", " \n", "is empty"},
		{"claude", `{"tool_name": "Bash", "tool_in`, "is cut off"},
		{"claude", "ls -l", "is not JSON"},
		{"claude", call("Agent", "{}") + "{}", "is not JSON"},
		{"claude", "null", "not a JSON object"},
		{"claude", strings.Repeat(" ", hook.MaxPayload+1), "over the limit of 16 MiB"},
		{"claude", "{}", `"tool_name" is missing`},
		{"claude", call("Bash", `{"command": ["ls"]}`), `input of Bash, "command" is missing`},
		{"claude", call("Read", "null"), `"file_path" is missing`},
		{"claude", string(recorded(t)["gemini/run_shell_command"]), `its event is "BeforeTool", not PreToolUse`},
		{"codex", call("apply_patch", `{"command": "--- a/x"}`), "names no file"},
		{"clod", call("Agent", "{}"), `unknown agent "clod"`},
	} {
		call, err := agents.Parse(test.agent, []byte(test.payload), policy.Request{})
		if err == nil {
			t.Errorf("%q was accepted", test.payload)
		} else if reply := call.Reply(policy.Failure(err)); reply.Exit != 2 || !strings.Contains(reply.Stderr, test.cause) {
			t.Errorf("want %q, got %+v", test.cause, reply)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, payload := range recorded(f) {
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, agent := range agents.Agents() {
			call, err := agents.Parse(agent, payload, policy.Request{Cwd: "/p"})
			if req := call.Request; err == nil && req.Command == "" && len(req.Actions) == 0 {
				t.Errorf("%s: accepted with nothing to judge", agent)
			}
			if reply := call.Reply(policy.Decision{}); reply.Exit != 2 || reply.Stderr == "" {
				t.Errorf("%s: an empty decision gave %+v", agent, reply)
			}
		}
	})
}
