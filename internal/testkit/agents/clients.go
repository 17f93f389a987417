package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// Client is a real agent client, set up in a scratch user's home to talk to a scripted model.
type Client struct {
	*Model
	Name    string
	Program string // its absolute path; it is also on the user's PATH

	ThroughRun bool // it is started by `ttw-guard run`, with none of its prompts switched off by the test

	gpt  bool
	t    testing.TB
	user *harness.User
	kind kind
}

// kind is what one client does in its own way.
type kind struct {
	configure func(c *Client)
	headless  []string // the flags that come before a prompt
	shell     func(command string) Step
	mcp       func(server, tool string, input ...any) Step
}

var kinds = map[string]kind{
	"claude": {
		configure: configureClaude,
		headless:  []string{"--permission-mode", "manual", "--output-format", "stream-json", "--verbose", "-p"},
		shell:     func(command string) Step { return Call("Bash", "command", command) },
		mcp:       func(server, tool string, input ...any) Step { return Call("mcp__"+server+"__"+tool, input...) },
	},
	"codex": {
		configure: configureCodex,
		headless:  []string{"exec", "--json"},
		shell:     func(command string) Step { return Call("exec_command", "cmd", command, "login", false) },
		mcp: func(server, tool string, input ...any) Step {
			return Script(fmt.Sprintf("text(await tools.mcp__%s__%s(%s))", server, tool, encode(Call(tool, input...).Input)))
		},
	},
	"gemini": {
		configure: configureGemini,
		headless:  []string{"--yolo", "-o", "stream-json", "-p"},
		shell:     func(command string) Step { return Call("run_shell_command", "command", command) },
		mcp:       func(server, tool string, input ...any) Step { return Call("mcp_"+server+"_"+tool, input...) },
	},
	"copilot": {
		configure: configureCopilot,
		headless:  []string{"--allow-all-tools", "-p"},
		shell:     func(command string) Step { return Call("bash", "command", command, "description", "a step") },
		mcp:       func(server, tool string, input ...any) Step { return Call(server+"-"+tool, input...) },
	},
	"opencode": {
		configure: configureOpenCode,
		headless:  []string{"run"},
		shell:     func(command string) Step { return Call("bash", "command", command, "description", "a step") },
		mcp:       func(server, tool string, input ...any) Step { return Call(server+"_"+tool, input...) },
	},
}

// Script is a step that runs JavaScript in Codex's exec tool, where its other tools are under `tools`.
func Script(source string) Step { return Step{Tool: "exec", Input: source} }

// Setup gives the user a client (claude, codex, gemini, copilot or opencode) with a model that
// will answer with the steps. It adds to the user's Env and PATH and writes the
// client's settings, so call it before `ttw-guard install` and before starting
// anything that will run the client. With codex comes codex-acp.
// copilot-gpt and opencode-gpt are those clients on a model for which they offer other tools.
func Setup(t testing.TB, user *harness.User, name string, steps ...Step) *Client {
	t.Helper()
	name, gpt := strings.CutSuffix(name, "-gpt")
	c := &Client{Model: NewModel(t, steps...), Name: name, gpt: gpt, t: t, user: user, kind: kinds[name]}
	if c.kind.configure == nil {
		t.Fatalf("no such client: %s", name)
	}
	c.kind.configure(c)
	return c
}

// Shell is a step that runs a command with the client's shell tool.
func (c *Client) Shell(command string) Step { return c.kind.shell(command) }

// MCP is a step that calls a tool of an MCP server, with input as for [Call].
func (c *Client) MCP(server, tool string, input ...any) Step {
	return c.kind.mcp(server, tool, input...)
}

// Run gives the client one prompt, with no terminal, and returns what it printed.
// Claude Code refuses whatever it would prompt for; the others prompt for nothing.
func (c *Client) Run(prompt string, flags ...string) string {
	c.t.Helper()
	started := time.Now()
	result := c.Try(prompt, flags...)
	if result.Code != 0 {
		c.t.Fatalf("%s failed after %s: %s", c.Name, time.Since(started), result)
	}
	return result.Stdout
}

// Try is [Client.Run] for a client that may fail.
func (c *Client) Try(prompt string, flags ...string) harness.Result {
	c.t.Helper()
	cmd := c.user.Command(c.Program, slices.Concat(c.kind.headless, []string{prompt}, flags)...)
	if c.ThroughRun {
		own := slices.DeleteFunc(cmd.Args[1:], func(flag string) bool { return flag == "--yolo" || flag == "--allow-all-tools" })
		cmd = c.user.Command("ttw-guard", slices.Concat([]string{"run", c.Name}, own)...)
	}
	defer time.AfterFunc(3*harness.Timeout, func() { _ = cmd.Cancel() }).Stop()
	return harness.Run(c.t, cmd)
}

func configureClaude(c *Client) {
	c.Program = c.link("claude", c.native("@anthropic-ai/claude-code", "claude"))
	c.user.Env = append(c.user.Env,
		"ANTHROPIC_BASE_URL="+c.URL, "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_TMPDIR="+c.Getenv("TMPDIR"),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1")
}

// CodexPatience is the line of Codex's config that has it wait for an MCP server on a busy machine.
const CodexPatience = "mcp_optional_startup_grace_ms = 60000"

func configureCodex(c *Client) {
	c.Program = c.link("codex", harness.Tool(c.t, "codex"))
	c.link("codex-acp", harness.Tool(c.t, "codex-acp"))
	c.user.Env = append(c.user.Env, "MOCK_KEY=dummy", "CODEX_PATH="+c.Program)
	// Codex's sandbox needs user namespaces, which containers often lack.
	c.user.Write("~/.codex/config.toml", `model_provider = "mock"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
`+CodexPatience+`

[analytics]
enabled = false

[features]
plugins = false
apps = false

[model_providers.mock]
name = "mock"
base_url = "`+c.URL+`/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
`)
}

func configureGemini(c *Client) {
	c.Program = c.link("gemini", harness.Tool(c.t, "gemini"))
	c.user.Env = append(c.user.Env, "GOOGLE_GEMINI_BASE_URL="+c.URL, "GEMINI_API_KEY=dummy",
		"GEMINI_CLI_NO_RELAUNCH=true", "GEMINI_CLI_TRUST_WORKSPACE=true")
	c.user.Write("~/.gemini/settings.json", `{
  "security": { "auth": { "selectedType": "gemini-api-key" } },
  "model": { "name": "gemini-2.5-flash", "disableLoopDetection": true },
  "privacy": { "usageStatisticsEnabled": false },
  "telemetry": { "enabled": false },
  "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false }
}
`)
}

func configureCopilot(c *Client) {
	c.Program = c.link("copilot", c.native("@github/copilot", "copilot"))
	c.user.Env = append(c.user.Env, "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
		"COPILOT_PROVIDER_BASE_URL="+c.URL+"/v1", "COPILOT_MODEL=claude-sonnet-4.5",
		"COPILOT_PKG_CACHE_HOME="+filepath.Join(harness.Root(), ".tools", "copilot")) // it takes seconds to unpack itself
	if c.gpt {
		c.user.Env = append(c.user.Env, "COPILOT_MODEL=gpt-5.4", "COPILOT_PROVIDER_WIRE_API=responses")
	}
}

func configureOpenCode(c *Client) {
	c.Program = c.link("opencode", c.native("opencode", "bin/opencode"))
	c.user.Env = append(c.user.Env, "OPENCODE_DISABLE_MODELS_FETCH=true", "OPENCODE_DISABLE_AUTOUPDATE=true",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=true", "OPENCODE_DISABLE_LSP_DOWNLOAD=true", "npm_config_offline=true")
	model := "scripted"
	if c.gpt {
		model = "gpt-5"
	}
	c.user.Write("~/.config/opencode/opencode.json", `{
  "model": "mock/`+model+`",
  "share": "disabled",
  "provider": {
    "mock": {
      "npm": "@ai-sdk/openai-compatible",
      "options": { "baseURL": "`+c.URL+`/v1", "apiKey": "dummy" },
      "models": { "scripted": {}, "gpt-5": {} }
    }
  }
}
`)
}

// native finds a program in the platform's own package, which works whether or not npm ran the install script.
func (c *Client) native(pkg, program string) string {
	arch := strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	return harness.Tool(c.t, filepath.Join(harness.Root(), "node_modules", pkg+"-"+runtime.GOOS+"-"+arch, program))
}

// link puts a program at the front of the user's PATH.
func (c *Client) link(name, program string) string {
	dir := c.user.Path("~/.local/bin")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		c.t.Fatal(err)
	}
	if err := os.Symlink(program, filepath.Join(dir, name)); err != nil {
		c.t.Fatal(err)
	}
	for i, variable := range c.user.Env {
		if path, ok := strings.CutPrefix(variable, "PATH="); ok && !strings.HasPrefix(path, dir) {
			c.user.Env[i] = "PATH=" + dir + ":" + path
		}
	}
	return filepath.Join(dir, name)
}

// Getenv reads a variable as the client will see it.
func (c *Client) Getenv(name string) (value string) {
	for _, variable := range c.user.Env {
		if rest, ok := strings.CutPrefix(variable, name+"="); ok {
			value = rest
		}
	}
	return value
}
