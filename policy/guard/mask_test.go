package guard

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/policy"
)

const password = "Wren4410xMedlar"

// shown ends a call, and returns its output as the model gets it.
func (m *machine) shown(request policy.Request, output string) string {
	m.t.Helper()
	ending, err := m.Ended(m.t.Context(), policy.Outcome{Request: request, Output: []string{output}})
	m.check(err)
	return strings.Join(ending.Output, "")
}

func TestASecretIsMaskedThoughTheCallRemovesItsFile(t *testing.T) {
	for _, restart := range []bool{false, true} {
		m := newMachine(t)
		file := m.write("project/api/.env", "DB_PASSWORD="+password)
		request := m.request("node move-and-print.js")
		m.Decide(t.Context(), request)
		m.check(os.Remove(file))
		if restart {
			m.restart()
		}
		if got := m.shown(request, "with "+password); got != "with [masked DB_PASSWORD]" {
			t.Errorf("after a restart: %v, got %q", restart, got)
		}
	}
}

func TestWhatACallsEndMasks(t *testing.T) {
	m := newMachine(t)
	m.write(projectPolicy, "secret_paths: [conf/*.ini]")
	m.write("project/conf/app.ini", "password=Listed4410xValue")
	m.write("far/away/prod.env", "TOKEN=Named4410xValue")
	request := m.request("source ~/far/away/prod.env && node setup.js")
	m.Decide(t.Context(), request)
	m.write("project/.env", "API_KEY=Made4410xValue")
	request.Env["NPM_TOKEN"] = "Variable4410xValue"
	got := m.shown(request, "Listed4410xValue Named4410xValue Made4410xValue Variable4410xValue Other4410xValue")
	if got != "[masked password] [masked TOKEN] [masked API_KEY] [masked NPM_TOKEN] Other4410xValue" {
		t.Errorf("got %q", got)
	}
}

func TestAMaskThatWasShownIsNotWritten(t *testing.T) {
	m := newMachine(t)
	m.write("project/.env", "DB_PASSWORD="+password+"\nAPI_KEY=Other4410xValue")
	write := func(text string) policy.Request {
		return m.inSession("", policy.Action{Kind: policy.KindFile, Op: policy.OpWrite, Path: "app.yaml", Content: text})
	}
	m.shown(m.inSession("", policy.Action{Kind: policy.KindFile, Op: policy.OpRead, Path: "docs.md"}), "such as [masked DB_PASSWORD]")
	m.wantRule("mask-written", false, write("[masked DB_PASSWORD]"))

	m.shown(m.inSession("cat app.yaml"), "password: "+password)
	m.shown(m.inSession("cat other.yaml"), "by the wrapper: [masked API_KEY], and in prose: [masked NAME]")
	m.restart()
	m.wantRule("mask-written", true,
		write("password: [masked DB_PASSWORD]"), write(strings.Repeat("x", 2<<20)+"[masked API_KEY]"),
		m.inSession("cat > app.yaml <<E\npassword: [masked DB_PASSWORD]\nE"), m.inSession("sed -i 's/x/[masked DB_PASSWORD]/' app.yaml"),
		m.inSession(`python3 -c "open('a', 'w').write('[masked DB_PASSWORD]')"`),
	)
	m.wantRule("mask-written", false, write("[masked NAME]"), m.inSession("grep -F '[masked DB_PASSWORD]' app.yaml 2>/dev/null"))
}

func TestWhereNothingMasksPrintingASecretAsks(t *testing.T) {
	m := newMachine(t)
	m.check(os.RemoveAll(m.project + "/.git"))
	m.write("project/api/.env", "PORT=1\nDB_PASSWORD="+password+"\n")
	m.write("project/debug.log", "started with "+password)
	m.write("project/src/a.js", "// TODO")
	git := func(args ...string) {
		t.Helper()
		m.check(exec.CommandContext(t.Context(), "git", append([]string{"-C", m.project, "-c", "user.name=a", "-c", "user.email=a@b"}, args...)...).Run())
	}
	want := func(asks bool, commands ...string) {
		t.Helper()
		for _, command := range commands {
			request := m.request(command)
			m.wantRule("unmasked-secret", false, request)
			request.Unmasked = true
			m.wantRule("unmasked-secret", asks, request)
		}
	}
	git("init")
	want(true, "grep -rn DB_PASSWORD .", "grep -ri 'todo\\|password' api", "grep -r -A1 PORT .", "grep -rv x .", "rg --hidden '_PASS(WORD)?='", "tail debug.log")
	want(false, "grep -rn TODO .", "grep -rl DB_PASSWORD .", "rg DB_PASSWORD", "grep -r --exclude='.env*' DB_PASSWORD .", "cat src/a.js", "git log -p", "git remote -v")

	git("add", "api", "src")
	git("commit", "-m", "oops")
	git("remote", "add", "origin", "https://me:Remote4410xValue@git.example.test/x")
	want(true, "git log -p", "git show", "git grep PASSWORD", "git remote -v", "git config --list")
	want(false, "git diff", "git log --oneline", "git show --stat", "git log -p -- src", "git grep TODO", "git remote", "git config user.name")

	m.write("project/api/.env", "DB_PASSWORD=Next4410xValue\n")
	want(true, "git diff", "git diff HEAD -- api")
	want(false, "git diff --name-only", "git diff src/a.js", "git diff -- . ':!*.env*'")
}
