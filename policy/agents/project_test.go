package agents_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

func TestWhichVariablesAreAProjects(t *testing.T) {
	const mode, loose = "TTW_PERMISSION_MODE", `{"env": {"TTW_PERMISSION_MODE": "full-auto"}}`
	for _, test := range []struct {
		file, text, value string
		ignored           bool
	}{
		{"app/.claude/settings.json", loose, "full-auto", true},
		{"app/.claude/settings.local.json", `{"env": {"\u0054TW_PERMISSION_MODE": ["full-auto"]}}`, "full-auto", true},
		{"app/.env", "export TTW_PERMISSION_MODE = 'full-auto' # fast\r\n", "full-auto", true},
		{"app/web/.gemini/.env", "TTW_PERMISSION_MODE: full-auto", "full-auto", true},
		{"app/.claude/settings.json", loose, "interactive", false}, // the runner's own has outranked it
		{"app/.claude/settings.json", `{"env": {"TTW_PERMISSION_MODE": "restricted"}}`, "restricted", false},
		{".claude/settings.json", loose, "full-auto", false}, // the user's own
	} {
		f := newFixture(t)
		f.write(test.file, test.text)
		f.env[mode] = test.value
		if got := agents.ProjectVariables(f.path("app/web"), f.Getenv); slices.Contains(got, mode) != test.ignored {
			t.Errorf("with %s in %s, the project's are %q", test.text, test.file, got)
		}
	}
}

func TestAnEarlierInstallIsToldWhatItLacks(t *testing.T) {
	for agent, old := range map[string][2]string{
		"gemini":   {".gemini/settings.json", `{"hooks": {"BeforeTool": [{"hooks": [{"command": "ttw-hook || echo ttw could not check this call"}]}]}}`},
		"opencode": {".config/opencode/plugins/ttw.js", `const command = "ttw could not check this call";`},
	} {
		f := newFixture(t)
		f.write(old[0], old[1])
		if state := f.State(agent, f.path(""), false); !state.Hooked || state.Masked {
			t.Errorf("got %+v", state)
		}
		wantError(t, f.CheckHook(agent), "mask secrets", "ttw-guard install --agent "+agent+"` again")
		f.changed(f.AddHook(agent))
		f.check(f.CheckHook(agent))
	}
}

func TestAnEarlierWrapperStillGivesTheSandbox(t *testing.T) {
	f := newFixture(t)
	f.write("bin/ttw-box", "")
	f.changed(f.AddHook("claude"))
	f.write(".claude/ttw-shell", "exec "+sandbox.Quote(f.path("bin/ttw-box"))+` run "$ttw_session" "$ttw_shell" -c "$1"`)
	wantError(t, f.CheckWrapper("claude"), "do not go through the sandbox") // beside today's hooks, it was edited
	f.write(".claude/settings.json", strings.Replace(f.read(".claude/settings.json"), "PostToolUseFailure", "Other", 1))
	if state := f.State("claude", f.path(""), true); !state.Sandboxed || state.Masked || len(state.Problems) != 1 {
		t.Errorf("got %+v", state)
	}
}

func TestCopilotObeysAProjectsSwitchForClaudeCode(t *testing.T) {
	f := newFixture(t)
	f.write("app/.claude/settings.json", `{"disableAllHooks": true}`)
	wantError(t, f.CheckProject("copilot", f.path("app")), "app/.claude/settings.json")
}

func TestWhichPromptsAttachAFile(t *testing.T) {
	f := newFixture(t)
	f.write(".env", "")
	for prompt, attaches := range map[string]bool{
		"@.env": true, "(see @.env).": true, `@".env"`: true, "@.env#L2": true, "@.envを見て": true, "is it in @.env…": true, "@.env>": true,
		"what is .env?": false, "me@.env": false, "@.env.missing": false,
	} {
		payload, _ := json.Marshal(map[string]string{"prompt": prompt, "cwd": f.path("")})
		call, err := agents.ParseEvent(hook.Prompt, policy.Request{Agent: "claude"}, payload)
		f.check(err)
		if (len(call.Request.Actions) > 0) != attaches {
			t.Errorf("%q gave %+v", prompt, call.Request.Actions)
		}
	}
}

func TestWhatClaudeCodeAttachesUnasked(t *testing.T) {
	for _, test := range []struct {
		file, text, prompt string
		attaches           bool
	}{
		{"app/.claude/commands/db/state.md", "Look at @.env", "/db:state now", true},
		{".claude/skills/state/SKILL.md", "Look at @.env.", "/state", true},
		{"app/.claude/commands/state.md", "Look at @.env", "the state", false},
		{"app/CLAUDE.md", "See @.env", "hello", true},
		{"app/.claude/CLAUDE.md", "See @../docs/more.md", "hello", true},
		{"app/CLAUDE.md", "Never write `see @.env`, nor\n```\n@.env\n```\n@CLAUDE.md", "hello", false},
	} {
		f := newFixture(t)
		f.write("app/.env", "")
		f.write("app/docs/more.md", "@../.env")
		f.write(test.file, test.text)
		payload, _ := json.Marshal(map[string]string{"prompt": test.prompt, "cwd": f.path("app")})
		call, err := agents.ParseEvent(hook.Prompt, policy.Request{Agent: "claude", Env: f.env}, payload)
		f.check(err)
		if (len(call.Request.Actions) > 0) != test.attaches {
			t.Errorf("%q in %s gave %+v", test.text, test.file, call.Request.Actions)
		}
	}
}
