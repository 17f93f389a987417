package agents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"
)

const codexConfig = `# mine
notes = """
[mcp_servers.ttw]
"""
nested = [
  ["a"],
]

[[skills.config]]
path = "x"

[mcp_servers."other"] # why
command = "y"
# the end
`

func TestCodexConfigKeepsItsText(t *testing.T) {
	for _, original := range []string{"", codexConfig, strings.ReplaceAll(codexConfig, "\n", "\r\n")} {
		f := newFixture(t)
		f.write(".codex/config.toml", original)
		f.changed(f.AddHook("codex"))
		f.changed(f.AddMCP("codex", "--launch"))
		f.Home += "2"
		f.changed(f.AddHook("codex"))
		f.changed(f.AddMCP("codex"))
		f.check(f.CheckHook("codex"))
		f.check(f.CheckMCP("codex"))
		if got := f.read(".codex/config.toml"); !strings.HasPrefix(got, original) || !strings.Contains(got, `.ttw2","--launch"]`) {
			t.Error(got)
		}
		f.changed(f.RemoveHook("codex"))
		f.changed(f.RemoveMCP("codex"))
		if diff := cmp.Diff(original, f.read(".codex/config.toml")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCodexConfigThatCannotBeEdited(t *testing.T) {
	for content, cause := range map[string]string{"\na = ": "line 2", "hooks = { state = {} }": "inline table"} {
		f := newFixture(t)
		f.write(".codex/config.toml", content)
		_, err := f.AddHook("codex")
		wantError(t, err, "until it is trusted", cause)
		if got := f.read(".codex/config.toml"); got != content {
			t.Errorf("%q became %q", content, got)
		}
	}
}

func TestTrustFollowsTheUsersHookWhenOursGoes(t *testing.T) {
	f := newFixture(t)
	f.changed(f.AddHook("codex"))
	f.write(".codex/hooks.json", strings.Replace(f.read(".codex/hooks.json"), "\n    ]", `, {"hooks": [{"command": "mine"}]}]`, 1))
	key := f.path(".codex/hooks.json") + ":pre_tool_use:"
	f.write(".codex/config.toml", f.read(".codex/config.toml")+fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = 'mine'\n", key+"1:0"))
	f.changed(f.RemoveHook("codex"))

	var got map[string]map[string]map[string]map[string]string
	f.check(toml.Unmarshal([]byte(f.read(".codex/config.toml")), &got))
	if diff := cmp.Diff(map[string]map[string]string{key + "0:0": {"trusted_hash": "mine"}}, got["hooks"]["state"]); diff != "" {
		t.Error(diff)
	}
}

func FuzzCodexConfig(f *testing.F) {
	f.Add(codexConfig)
	f.Add("[a]")
	f.Fuzz(func(t *testing.T, content string) {
		var before, after map[string]any
		site := newFixture(t)
		site.write(".codex/config.toml", content)
		if _, err := site.AddMCP("codex"); err != nil || toml.Unmarshal([]byte(content), &before) != nil {
			return
		}
		site.check(site.CheckMCP("codex"))
		site.changed(site.RemoveMCP("codex"))
		site.check(toml.Unmarshal([]byte(site.read(".codex/config.toml")), &after))
		if fmt.Sprint(before) != fmt.Sprint(after) && !strings.Contains(content, "runner") {
			t.Errorf("%v became %v", before, after)
		}
	})
}
