package agents

import "testing"

func TestTheCommandIsFoundInClaudeCodesLine(t *testing.T) {
	const before, after = `source s.sh || true && { 'eval' 'setup' || :; } && eval `, ` && pwd -P >| /tmp/claude-1-cwd`
	for word, want := range map[string]string{
		`ls < /dev/null`:                        "ls",
		`'echo '"'"'a b'"'"' "$X"' < /dev/null`: `echo 'a b' "$X"`,
		"'cat <<X\nhi\nX'":                      "cat <<X\nhi\nX",
		`'rm x && eval '"'"'git push'"'"''`:     "rm x && eval 'git push'",
		`'git push' && rm x`:                    "",
		`'git push'$(rm x)`:                     "",
		`"git push"`:                            "",
	} {
		if got, _ := unwrapClaude(before + word + after); got != want {
			t.Errorf("%s gave %q, want %q", word, got, want)
		}
	}
}
