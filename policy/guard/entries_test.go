package guard

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/internal/layer"
)

// subject is a command, or after "@" a call of the agent's own tool: an op and a path, a fetch, or a server and a tool.
func (m *machine) subject(text string) policy.Request {
	own, ok := strings.CutPrefix(text, "@")
	if !ok {
		return m.request(text)
	}
	first, second, _ := strings.Cut(own, " ")
	action := policy.Action{Kind: policy.KindTool, Server: first, Tool: second}
	switch first {
	case "fetch":
		action = policy.Action{Kind: policy.KindFetch, URL: second, Method: "GET"}
	case policy.OpRead, policy.OpWrite, policy.OpDelete:
		action = policy.Action{Kind: policy.KindFile, Op: first, Path: second}
	}
	request := m.request("")
	request.Actions = []policy.Action{action}
	return request
}

func TestEntriesInClaudeCodesSpelling(t *testing.T) {
	m := newMachine(t)
	for _, test := range []struct{ verdict, entry, matches, misses string }{
		{"deny", "Bash(git push:*)", "git push|git -C a push origin", "git pull|echo git push"},
		{"deny", "Bash(git push *)", "git push origin", "git pull"},
		{"deny", "Bash(git * main)", "git push origin main", "git push origin topic"},
		{"ask", "Bash", "ls", "@read a"},
		{"allow", "Bash(frob:*)", "frob|frob a", "frobnicate|./frob|frob $A"},
		{"allow", "Bash(frob a)", "frob a", "frob a b|frob a a|frob"},
		{"deny", "WebFetch", "@fetch https://a.test", "curl https://a.test"},
		{"deny", "WebFetch(domain:a.test)", "@fetch https://a.test/x|curl https://a.test", "@fetch https://b.test"},
		{"allow", "WebFetch(domain:*.a.test)", "@fetch https://www.a.test", "@fetch https://a.test.b.test|curl -d x https://www.a.test"},
		{"ask", "mcp__db__query", "@db query", "@db list|@other query"},
		{"allow", "mcp__db", "@db query", "@db2 query"},
		{"deny", "mcp__db__drop_*", "@db drop_table", "@db query"},
		{"deny", "mcp__*", "@db query", "@ WebSearch"},
		{"deny", "WebSearch", "@ WebSearch", "@db WebSearch"},
		{"deny", "task", "task build", "@ task"},
		{"deny", "Read", "@read a", "cat a|cat < a|@write a"},
		{"deny", "Read(./plans/**)", "@read plans/a|cat plans/b/c", "@read a|@write plans/a"},
		{"deny", "Read(*.db)", "@read a.db|@read ~/b/a.db", "@read a.dbx"},
		{"deny", "Read(//etc/hosts)", "cat /etc/hosts", "cat etc/hosts"},
		{"ask", "Edit(/docs/**)", "@write docs/a|rm docs/a|echo > docs/a|@write /docs/a", "@write a/docs/a|@read docs/a"},
		{"deny", "NotebookEdit", "@write a.ipynb", "@write a.py"},
		{"allow", "Edit", "@write a", "@write ~/a|@write .git/hooks/a|@delete a"},
		{"allow", "Edit(src/**)", "@write src/a/b|echo > src/a", "@write a/src/a|@write ~/src/a"},
		{"allow", "Edit(*.md)", "@write a.md|@write docs/a.md", "@write ~/a.md|@write a.go"},
		{"allow", "Read(~/notes/**)", "@read ~/notes/a", "@read ~/a"},
	} {
		m.write(userPolicy, fmt.Sprintf("%s: [%q]", test.verdict, test.entry))
		for want, subjects := range map[bool]string{true: test.matches, false: test.misses} {
			for subject := range strings.SplitSeq(subjects, "|") {
				d := m.Decide(t.Context(), m.subject(subject))
				got := false
				for _, f := range d.Findings {
					got = got || f.Layer == User && d.Verdict == policy.Verdict(test.verdict)
				}
				if got != want || len(d.Warnings) > 0 || len(d.Revisions) == 0 {
					t.Errorf("%s: [%s] on %s: %+v", test.verdict, test.entry, subject, d)
				}
			}
		}
	}
}

func TestEntriesThatCannotMatchAreNamed(t *testing.T) {
	m := newMachine(t)
	for entry, doubted := range map[string]bool{
		"git push:*": true, "sudo:*": true, "rm -rf:*": true, "terraform apply:*": true, "npm test:*": true,
		"Bash git push": true, "mcp_db_query": true, "^rm": true, "git.*push": true, "https://a.test": true,
		".env": true, "*.pem": true, "web_fetch": true, "write_file": true,
		"npm run lint:*": false, "rails db:*": false, "yarn test:*": false, "make test:*": false, "frob db:*": false,
		"./run.sh": false, ".ci/run": false, "mkfs.*": false, "Rscript": false,
	} {
		m.write(userPolicy, fmt.Sprintf("\ndeny: [%q]", entry))
		warnings := strings.Join(m.want(policy.Allow, "pwd").Warnings, "\n")
		if strings.Contains(warnings, "policy.yaml:2: ") != doubted {
			t.Errorf("%s: %q", entry, warnings)
		}
	}
	for _, entry := range []string{"Agent(Explore)", "WebFetch(a.test)", "Read(../a)", "Read()", "Bash(ls | wc)"} {
		if err := layer.CheckSettings(fmt.Appendf(nil, "deny: [%q]", entry)); err == nil || !strings.Contains(err.Error(), "never match") {
			t.Errorf("%s: %v", entry, err)
		}
	}
}

func TestAnEntryLapsesAfterItsLastDay(t *testing.T) {
	m := newMachine(t)
	day := func(days int) string { return time.Now().AddDate(0, 0, days).Format(time.DateOnly) }
	m.write(userPolicy, fmt.Sprintf(`deny:
  - {command: past, until: %[1]s}
  - {command: soon, until: %[2]s}
  - {command: far, until: %[3]s}
  - {command: WebSearch, until: %[1]s}
`, day(-1), day(1), day(60)))
	m.want(policy.Defer, "past")
	m.want(policy.Deny, "soon", "far")
	m.wantOf(m.subject("@ WebSearch"), policy.Defer)

	status := m.Status(t.Context(), m.request(""))
	if notes := status.Notices; len(notes) != 3 || !strings.Contains(notes[0], `:2: "past" has not counted`) ||
		!strings.Contains(notes[1], `:3: "soon" lapses after `+day(1)) || len(status.Problems) > 0 {
		t.Errorf("%+v", status)
	}

	actions, context, err := m.Input(t.Context(), m.request("past"))
	m.check(err)
	context.Today = day(-1)
	if d := m.Judge(t.Context(), Facts{Actions: actions, Context: context}); d.Verdict != policy.Deny {
		t.Errorf("a record of its last day gave %+v", d)
	}
	if err := layer.CheckSettings([]byte("deny: [{command: a, until: 01/02/2027}]")); err == nil || !strings.Contains(err.Error(), "2027-01-31") {
		t.Error(err)
	}
}
