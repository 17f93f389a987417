package guard

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/internal/grants"
	"github.com/terminal-to-web/ttw/internal/unblock"
	"github.com/terminal-to-web/ttw/policy"
)

func TestTheStrictestActionWins(t *testing.T) {
	m := newMachine(t)
	m.want(policy.Allow, "git status && ls")
	m.want(policy.Defer, "ls; frobnicate", "# nothing")
	m.want(policy.Ask, "ls; frobnicate; sudo ls")
	d := m.want(policy.Deny, "sudo ls; git reset --hard")
	if f := d.Findings[0]; f.Layer != Builtin || f.Hint == "" || f.Position.Start != 9 || d.Revisions[Builtin] == "" || d.ID == "" {
		t.Errorf("the cause is not named: %+v", d)
	}
}

func TestModes(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "ask: [hard, {command: ls, unattended: defer}]")
	for mode, want := range map[policy.Mode][]policy.Verdict{
		policy.Interactive: {policy.Ask, policy.Ask, policy.Deny, policy.Allow},
		policy.Restricted:  {policy.Deny, policy.Deny, policy.Deny, policy.Allow},
		"yolo":             {policy.Deny, policy.Defer, policy.Deny, policy.Allow}, // defer, though a built-in rule allows ls
	} {
		for i, command := range []string{"hard", "ls", "git reset --hard", "pwd"} {
			request := m.request(command)
			request.Mode = mode
			m.wantOf(request, want[i])
		}
	}

	request := m.request("ls")
	m.write(".ttw/config.json", `{"permissionMode": "restricted"}`)
	m.wantOf(request, policy.Deny)
	request.Env["TTW_PERMISSION_MODE"] = "full-auto"
	m.wantOf(request, policy.Defer)
	request.Mode = policy.Interactive
	m.wantOf(request, policy.Ask)
}

func TestBadRequestsAreDenied(t *testing.T) {
	m := newMachine(t)
	for cause, spoil := range map[string]func(*policy.Request){
		"not an absolute path":    func(r *policy.Request) { r.Cwd = "project" },
		`did you mean "edit"`:     func(r *policy.Request) { r.Preset = "edti" },
		"unknown permission mode": func(r *policy.Request) { r.Env["TTW_PERMISSION_MODE"] = "strict" },
		`did you mean "file"`:     func(r *policy.Request) { r.Actions = []policy.Action{{Kind: "fle"}} },
		"1 MiB":                   func(r *policy.Request) { r.Command = strings.Repeat("a", 1<<20+1) },
	} {
		request := m.request("ls")
		spoil(&request)
		m.wantFailure(request, cause)
	}
	if d := safely(func() (policy.Decision, error) { panic("oops") }); d.Verdict != policy.Deny {
		t.Errorf("a panic gave %+v", d)
	}
}

func TestCommandsByLeadingWords(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, `
allow: [frob test, mkdir, ./run.sh, "frob run lint:*", uv run pytest, git reset, mypy, python -m unittest, rm -rf build]
ask: [frob publish *]
deny: [git push --force-with-lease, frob pack -rf, kubectl delete --context prod, ./deploy.sh, frob clean ~/keep, ~/bin/ship]
`)
	m.want(policy.Allow, "frob test", "frob test --fast unit", "timeout 5 frob test", "mkdir -p a/b", "./run.sh x", "frob run lint:js", "uv run pytest -x",
		"python3 -m unittest", "rm -rf build")
	m.want(policy.Defer, "frob", "frob tests", "frob build test", "frob test; frob", "frob run build", "run.sh", "pytest", "uv run other",
		"./frob test", "PATH=. frob test", "frob test > out", "mkdir ~/elsewhere", "mkdir .git/hooks/x", "pylint", "frob pack -r", "git push origin")
	m.want(policy.Ask, "frob publish", "frob -v publish", "frob --registry x publish now")
	m.want(policy.Deny, "git push --force-with-lease", "git -C a push origin --force-with-lease=x", "/usr/bin/git push --force-with-lease",
		"frob pack -fr x", "env frob pack x -r -f", "sh -c 'frob pack -rf'", "kubectl --context=prod delete pod x", "./deploy.sh now", "frob clean $HOME/keep", "~/bin/ship",
		"git reset --hard", "frob test < .env")
}

func TestPathsSitesAndPresets(t *testing.T) {
	m := newMachine(t)
	m.want(policy.Defer, "cat ~/notes/a", "touch new", "curl https://a.example.com")
	m.write(userPolicy, `
preset: edit
read_paths: [~/notes]
secret_paths: ["*.db"]
workspaces: [~/other, ..]
sites: {deny: ["*.example.com"], allow: [example.org]}
`)
	m.want(policy.Allow, "cat ~/notes/a", "touch new", "cat ~/other/a", "ls a.db")
	m.want(policy.Defer, "cat ~/private")
	m.want(policy.Deny, "cat data/a.db", "curl https://a.example.com")
	m.wantOf(m.browse("act", "https://example.org"), policy.Allow)

	request := m.request("touch new")
	request.Preset = "read"
	m.wantOf(request, policy.Defer)
}

func TestAGrantCountsAtTheNextDecision(t *testing.T) {
	m := newMachine(t)
	for range 20 {
		m.check(grants.Save(m.home, grants.Grants{Act: []string{"https://a.test"}}))
		m.wantOf(m.browse("act", "https://a.test"), policy.Allow)
		m.check(grants.Save(m.home, grants.Grants{Act: []string{"https://b.test"}}))
		m.wantOf(m.browse("act", "https://a.test"), policy.Defer)
	}
}

func TestThePrintedLineOverridesTheRule(t *testing.T) {
	m := newMachine(t)
	lines := "deny: [frob]\n"
	m.write(userPolicy, lines)
	for _, command := range []string{"git reset --hard", "frob"} {
		for _, verdict := range []policy.Verdict{policy.Deny, policy.Ask} {
			lines += m.want(verdict, command).Regrade + "\n"
			m.write(userPolicy, lines)
		}
		if d := m.want(policy.Defer, command); len(d.Warnings) > 0 {
			t.Errorf("warnings: %q", d.Warnings)
		}
	}
}

func TestGrades(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "rules:\n  read-only: ask\n  protect-guard-commands: off\n  secret-fil: off\n  hidden-code: allow")
	m.want(policy.Ask, "pwd")
	m.want(policy.Defer, `eval "$x"`) // allow needs full knowledge
	m.wantWarning(m.want(policy.Deny, "ttw-guard pause 1h"), "policy.yaml:3: protect-guard-commands protects the guard")
	m.wantWarning(m.want(policy.Deny, "cat .env"), `policy.yaml:4: unknown rule "secret-fil": did you mean "secret-file"?`)
}

func TestARuleGradedAllowNeedsTheSameKnowledgeAsAnyOther(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "rules: {publish: allow}")
	m.want(policy.Allow, "npm publish", "LANG=C npm publish", "/usr/bin/npm publish")
	m.want(policy.Defer, "PATH=. npm publish", "./npm publish")
}

func TestARuleSeesThePosition(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy/a.rego", `package ttw
deny contains "Not on line 2." if input.position.line == 2`)
	m.want(policy.Allow, "pwd")
	m.want(policy.Deny, "\npwd")
}

func TestABrokenEditKeepsTheLastGood(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "\ndney: [frob]")
	m.wantFailure(m.request("ls"), "policy.yaml:2")
	m.write(userPolicy, "deny: [frob]")
	m.write(".ttw/config.json", `{"preset": "edit"}`)
	good := m.want(policy.Deny, "frob").Revisions[User]

	m.write(".ttw/policy/more.rego", "package ttw\n\n\ndeny contains")
	m.write(".ttw/config.json", "{\n\"prest\": 1}")
	for range 2 {
		m.want(policy.Allow, "touch new")
		d := m.want(policy.Deny, "frob")
		m.wantWarning(d, "more.rego:4")
		m.wantWarning(d, "config.json:2")
		if status := m.Status(t.Context(), m.request("")); d.Revisions[User] != good || !slices.Equal(status.Problems, d.Warnings) {
			t.Errorf("got %+v and %+v", d, status)
		}
		m.restart()
	}

	// A policy that was removed is not the last good one of the next.
	m.check(os.RemoveAll(m.home.Path("policy")))
	m.want(policy.Defer, "frob")
	m.write(userPolicy, "dney: [frob]")
	m.wantFailure(m.request("ls"), "policy.yaml:1")
}

const failingRule = `package ttw
deny contains {"rule": "r"} if to_number(input.program) > 0`

func TestARuleThatFailsDenies(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy/a.rego", failingRule)
	m.wantFailure(m.request("ls"), "a.rego:2")
}

func TestAProjectOnlyTightensUntilTrusted(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "deny: [mine]")
	m.write(projectPolicy, `
allow: [frob]
deny: [wipe]
preset: edit
read_paths: [~/notes]
sites: {allow: [a.test]}
rules: {secret-file: off, elevate: deny, deny-mine: off}
`)
	m.write("project/.ttw/policy/programs/tool/data.yaml", "effects: read-only")
	m.write("project/.ttw/policy/programs/rm/data.yaml", "{effects: read-only, style: lenient}")
	loosened := []string{"frob", "tool", "touch new", "cat ~/notes/a"}
	untrusted := func() {
		t.Helper()
		m.want(policy.Defer, loosened...)
		m.want(policy.Deny, "wipe", "cat .env", "sudo ls")
		m.wantOf(m.browse("act", "https://a.test"), policy.Defer)
	}
	untrusted()

	m.trust()
	m.want(policy.Allow, loosened...)
	m.want(policy.Defer, "cat .env")
	m.want(policy.Deny, "wipe", "rm -rf ~", "mine")

	m.write("project/.ttw/policy/new.rego", "package ttw")
	untrusted()
}

func TestABrokenProjectLocksNobodyOut(t *testing.T) {
	for name, spoil := range map[string]func(*machine){
		"policy.yaml:1": func(m *machine) { m.write(projectPolicy, "alow: [ls]") },
		"a.rego:2":      func(m *machine) { m.write("project/.ttw/policy/a.rego", failingRule) },
		"escapes": func(m *machine) {
			link := m.write(projectPolicy, "")
			m.check(os.Remove(link))
			m.check(os.Symlink(m.write("private", "hunter2: x"), link))
		},
	} {
		m := newMachine(t)
		spoil(m)
		m.wantWarning(m.want(policy.Defer, "ls"), name)
		m.want(policy.Deny, "git reset --hard")
	}
}

func TestNothingIsAllowedWithoutARecord(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/audit", "a file, where the folder should be")
	m.wantWarning(m.want(policy.Defer, "ls"), "audit record")
	m.want(policy.Deny, "git reset --hard")
}

func (m *machine) allowOnce(code string) {
	m.t.Helper()
	block, err := unblock.Find(m.home, code)
	m.check(err)
	m.check(unblock.Grant(m.home, block))
}

func TestAPassIsForOneCallInOneFolder(t *testing.T) {
	m := newMachine(t)
	m.allowOnce(m.want(policy.Deny, "git reset --hard").Code)
	m.want(policy.Deny, "git reset --hard HEAD~1")
	elsewhere := m.request("git reset --hard")
	elsewhere.Cwd = filepath.Join(m.project, "sub")
	m.wantOf(elsewhere, policy.Deny)
	m.want(policy.Allow, "git reset --hard")
	m.want(policy.Deny, "git reset --hard")

	if d := m.want(policy.Deny, "git reset --hard; ttw-guard pause 1h"); d.Code != "" || d.Regrade != "" {
		t.Errorf("self-protection offers a way round: %+v", d)
	}
}

func TestAPauseDefersAllButSelfProtection(t *testing.T) {
	m := newMachine(t)
	m.check(unblock.Pause(m.home, time.Now().Add(time.Hour)))
	if d := m.want(policy.Defer, "ls", "git reset --hard"); d.Findings[0].Rule != "paused" {
		t.Errorf("got %+v", d)
	}
	m.want(policy.Deny, "echo > ~/.ttw/config.json")
	m.check(unblock.Pause(m.home, time.Time{}))
	m.want(policy.Deny, "git reset --hard")
}

func TestADraftReplacesALayerAndLeavesNoRecord(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "deny: [frob]")
	m.write(projectPolicy, "allow: [tool]")
	actions, _, err := m.Input(t.Context(), m.request("tool"))
	m.check(err)
	recorded := Facts{Actions: actions, Context: policy.Context{Home: m.user, TTWHome: string(m.home), Workspaces: []string{m.project}}}
	if d := m.Judge(t.Context(), recorded); d.Verdict != policy.Defer {
		t.Errorf("today: %+v", d)
	}

	m.Guard = New(m.home, Options{Draft: ProjectDir(m.project)})
	m.want(policy.Deny, "frob")
	if d := m.Judge(t.Context(), recorded); d.Verdict != policy.Allow {
		t.Errorf("with the project's policy as a draft: %+v", d)
	}
	m.Guard = New(m.home, Options{Draft: filepath.Dir(m.write("draft/policy.yaml", "ask: [frob]"))})
	m.want(policy.Ask, "frob")
	if _, err := os.Stat(m.home.Path("audit")); err == nil {
		t.Error("a record was written")
	}
}

func TestWorkspaces(t *testing.T) {
	m := newMachine(t)
	main, linked := filepath.Join(m.user, "main"), filepath.Join(m.user, "linked")
	for _, args := range [][]string{
		{"init", m.user}, // a home that is a repository of dotfiles
		{"init", main},
		{"-C", main, "-c", "user.name=t", "-c", "user.email=t@example.test", "commit", "--allow-empty", "-m", "x"},
		{"-C", main, "worktree", "add", linked},
	} {
		cmd := exec.CommandContext(t.Context(), "git", args...)
		cmd.Env = []string{"HOME=" + m.user}
		m.check(cmd.Run())
	}
	m.write("main/.git/worktrees/claim/gitdir", filepath.Join(m.user, "documents", ".git"))
	plain := filepath.Join(m.user, "plain", "sub")
	for start, want := range map[string][]string{
		filepath.Join(main, "a", "b"): {main, linked},
		linked:                        {linked, main},
		plain:                         {plain},
		m.user:                        {},
		"/":                           {},
	} {
		request := m.request("")
		request.Cwd = start
		if _, got, err := m.Input(t.Context(), request); err != nil || !slices.Equal(got.Workspaces, want) {
			t.Errorf("from %s: got %q and %v, want %q", start, got.Workspaces, err, want)
		}
	}

	moved := m.request("cat notes")
	moved.Workspace, moved.Cwd = m.project, plain
	m.wantOf(moved, policy.Defer) // the workspace does not follow cd
}

func TestHookSettingsInARepositoryOfDotfilesStayProtected(t *testing.T) {
	m := newMachine(t)
	m.check(os.Symlink(filepath.Dir(m.write("project/codex/hooks.json", "{}")), filepath.Join(m.user, ".codex")))
	m.check(os.Symlink(m.write("project/claude/settings.json", "{}"), filepath.Join(filepath.Dir(m.write(".claude/notes", "")), "settings.json")))
	m.want(policy.Deny, "echo > codex/hooks.json", "echo > claude/settings.json")
	m.want(policy.Defer, "echo > other/settings.json")
}

func TestAnUntrustedProjectCannotBorrowAGrade(t *testing.T) {
	m := newMachine(t)
	m.write(userPolicy, "rules: {elevate: allow}")
	m.write(projectPolicy, `deny: [{command: "*", id: elevate}]`)
	m.want(policy.Defer, "frob")
}

func TestWhatHasNoEffectIsNamed(t *testing.T) {
	m := newMachine(t)
	m.write(".ttw/policy.yaml", "deny: [frob]")
	m.write("project/.ttw/policy.yaml", "deny: [frob]")
	m.write(".ttw/policy/policy.yaml.txt", "deny: [frob]")
	m.write(".ttw/policy/a.rego", "package main\n\ndeny contains {\"rule\": \"r\"}")
	m.write("etc/config.json", `{"permissionMode": "restricted"}`)
	d := m.want(policy.Defer, "frob")
	for _, text := range []string{
		filepath.Join(m.user, ".ttw/policy.yaml is not read"), "project/.ttw/policy.yaml is not read", "policy.yaml.txt is not read",
		"a.rego:3: this rule has no effect", "can only set org, network and audit.otlp",
	} {
		m.wantWarning(d, text)
	}
}
