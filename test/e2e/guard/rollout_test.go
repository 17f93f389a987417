package guard_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
	"github.com/terminal-to-web/ttw/policy"
)

func TestFromATrialToAnAnsweredAsk(t *testing.T) {
	u, server := publisher(t), newBundleServer(t)
	u.Write("~/.ttw/config.json", fmt.Sprintf(`{"org": {"url": %q, "token": "t0ken", "publicKey": %q}}`, server.URL+"/ttw/bundle.tar.gz", u.Path("public.pem")))
	server.serve(u.build("enforce: false\nask: [ship]", "--signing-key", "private.pem"))
	u.says(u.Run("ttw-guard", "status"), 0, "not enforced")
	u.want(policy.Defer, "ship")
	u.says(u.Run("ttw-guard", "log"), 0, "VERDICT  AGENT", "if enforced: ask  [ask-ship]", "1 would change")
	u.says(u.Run("ttw-guard", "log", "--summary"), 0, "1  defer -> ask  [ask-ship]")
	u.says(u.Run("ttw-guard", "check", "ship"), 3, "it would be ask")

	server.serve(u.build("ask: [ship]", "--signing-key", "private.pem"))
	u.Must("ttw-guard", "status")
	codex := func() harness.Result { return u.Feed(u.payload("ship"), "ttw-hook", "--agent", "codex") }
	code := regexp.MustCompile(`allow-once (\w+)`).FindStringSubmatch(codex().Stderr)
	if code == nil {
		t.Fatal("the block has no code")
	}
	u.says(u.atTerminal("yes", "allow-once", code[1]), 0, "ask-ship")
	u.says(codex(), 0)
	u.says(codex(), 2, "until the user approves")
	u.says(u.Run("ttw-guard", "log"), 0, "once via terminal", "(allow-once)")
}

func TestImportedRulesHoldHereAndInStockOPA(t *testing.T) {
	u, opa := newUser(t), harness.Tool(t, "opa")
	u.says(u.Run("ttw-guard", "import", "--agent", "claude"), 1, "there is no")
	u.Write("~/.claude/settings.json", `{"permissions": {"allow": ["Bash(frob a)", "Skill(x)"], "deny": ["Bash(twiddle:*)", "Read(*.db)"]}}`)
	u.Write("~/.codex/rules/default.rules", `prefix_rule(pattern=["ship"], decision="prompt")`)
	imported := u.Run("ttw-guard", "import", "--agent", "claude")
	u.says(imported, 0, "3 carried over, 1 not", "Skill(x)")

	u.Must("ttw-guard", "init", "--user")
	u.Write(userPolicy, imported.Stdout+u.Must("ttw-guard", "import", "--agent", "codex")+"  - {command: old, until: 2020-01-01}\n")
	for command, want := range map[string]policy.Verdict{
		"frob a": policy.Allow, "frob a b": policy.Defer, "twiddle it": policy.Deny, "cat a.db": policy.Deny, "ship": policy.Ask, "old": policy.Defer,
	} {
		u.want(want, command)
		stock := u.Feed(u.Must("ttw-guard", "input", command), opa, "eval", "-I", "-d", u.Path("~/.ttw/policy"), "-f", "raw", "data.ttw.decision.verdict")
		if strings.TrimSpace(stock.Stdout) != string(want) {
			t.Errorf("%s: stock OPA gave %s", command, stock)
		}
	}
	u.says(u.Run("ttw-guard", "status"), 0, "has not counted since 2020-01-01")
}
