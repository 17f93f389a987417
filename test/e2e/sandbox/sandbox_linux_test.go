package sandbox_test

import (
	"bufio"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestContained(t *testing.T) {
	s := newSession(t)
	for _, test := range []struct {
		name string
		run  func(*session)
	}{
		{"streams and exit status", streams},
		{"git, caches and temp work", ordinaryWork},
		{"a file moves between temp and the workspace", moves},
		{"changes outside are refused", changesOutside},
		{"what runs later is protected", protectedFiles},
		{"secrets are hidden and masked", secrets},
		{"losses in the workspace are undone", undone},
		{"background jobs and signals", jobs},
		{"an interrupt", interrupt},
		{"loopback", loopback},
		{"sockets", sockets},
		{"named hosts", namedHosts},
		{"after a private read", privateRead},
		{"a new repository", newRepository},
		{"worktrees", worktrees},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(s.in(t)) })
	}
}

func streams(s *session) {
	got := s.run(`printf 'a\0\377p'; echo err >&2; exit 7`)
	if got.Stdout != "a\x00\xffp" || got.Stderr != "err\n" || got.Code != 7 {
		s.t.Errorf("got %s", got)
	}
	equal(s.t, strconv.Itoa(len(s.run("head -c 3000000 /dev/zero").Stdout)), "3000000")
	equal(s.t, strconv.Itoa(s.run("kill -9 $$").Code), "137")
	s.run("cd api")
	equal(s.t, s.bare(`cat "$TMPDIR/cwd"`), s.Path("api")+"\n")
	equal(s.t, s.run(`echo ${ZSH_NAME:-bash}`, "SHELL="+harness.Tool(s.t, "zsh")).Stdout, "zsh\n")
}

func ordinaryWork(s *session) {
	s.bare(`printf '#!/bin/sh\necho linted >lint.log\n' >.git/hooks/pre-commit && chmod +x .git/hooks/pre-commit`)
	equal(s.t, s.run("git status --short").Stdout, " M notes.md\n")
	equal(s.t, s.script(`git switch -qc fix && git add -A && git commit -qm second && cat lint.log &&
		mkdir ~/.cache/tool && echo kept >"$TMPDIR/file" && git init -q "$TMPDIR/other" && git -C "$TMPDIR/other" config a.b c`), "linted\n")
	equal(s.t, s.script(`cat "$TMPDIR/file"; ls ~/.cache | grep tool`), "kept\ntool\n")
	equal(s.t, s.script("git branch -qt topic fix && git branch -m topic next && git config branch.next.merge && git branch -qd next"), "refs/heads/fix\n")
	s.lacks(".claude", ".ttw", ".mcp.json", ".git/config.lock")
}

func moves(s *session) {
	equal(s.t, s.python(`temp = os.environ['TMPDIR']
os.mkdir(temp + '/draft'); open(temp + '/draft/a', 'w').write('saved')
os.rename(temp + '/draft', 'final'); os.link('final/a', temp + '/link'); os.replace('final/a', temp + '/moved'); os.rmdir('final')
print(open(temp + '/moved').read(), os.stat(temp + '/link').st_nlink)`), "saved 2\n")
	equal(s.t, s.script(`cd "$TMPDIR"; mv -n link "$OLDPWD/notes.md" 2>/dev/null; cd - >/dev/null; head -1 notes.md
		for file in .git/config ~/thesis.txt ~/.aws/credentials; do ln $file "$TMPDIR" 2>/dev/null && echo $file; done; true`), "committed\n")
}

func changesOutside(s *session) {
	contains(s.t, s.script("rm ~/thesis.txt"), "the sandbox refused a change to "+s.Path("~/thesis.txt"), "TTW_BOX=off")
	s.bare("mkdir ~/scratch")
	contains(s.t, s.python("open(os.path.expanduser('~/scratch/a'), 'w')"), "`write_paths: [~/scratch]`")
	equal(s.t, s.Read("~/thesis.txt"), "years\n")
	s.write("~/.ttw/policy/policy.yaml", "write_paths: [~/scratch, ~/.claude]")
	equal(s.t, s.script("echo granted >~/scratch/a; cat ~/scratch/a"), "granted\n")
	contains(s.t, s.script("echo {} >~/.claude/settings.json"), "which is protected")
	contains(s.t, s.bare("ttw-guard limits"), "~/scratch", "registry.npmjs.org", "~/.aws/credentials")
}

func protectedFiles(s *session) {
	config := s.Read(".git/config")
	for _, script := range []string{
		"echo x >.git/hooks/pre-push", "git config core.pager x", "git config branch.fix.remote ext::x", "echo {} >.mcp.json", "mkdir -p .ttw && echo x >.ttw/policy.yaml",
		"mkdir -p .claude && echo {} >.claude/settings.local.json", "cd .claude && echo {} >new && mv new settings.json",
		`echo {} >"$TMPDIR/new" && mv "$TMPDIR/new" .mcp.json`, `mv .git "$TMPDIR"`,
		"mkdir -p made && touch made/hooks.json && mv made .codex", "ln -s made .gemini", "rm " + s.bin + "/ttw-hook", "rm " + s.bin + "/ttw-box",
	} {
		contains(s.t, s.script(script), "which is protected")
	}
	s.lacks(".git/hooks/pre-push", ".mcp.json", ".ttw/policy.yaml", ".claude/settings.local.json", ".claude/settings.json", ".codex", ".gemini")
	equal(s.t, s.Read(".git/config"), config)
	s.bare("rm -r .claude .ttw made")
}

func secrets(s *session) {
	contains(s.t, s.script("cat ~/.aws/credentials"), "ttw hides this secret file")
	equal(s.t, s.script("ls ~/.ttw ~/.ttw/run/box/* | grep -v ^/"), "run\n\ndoor.sock\n")
	equal(s.t, s.script("cat api/.env"), "PORT=4100\nNODE_ENV=development\nDB_PASSWORD=[masked DB_PASSWORD]\n")
	equal(s.t, s.script(`. api/.env; echo ${#DB_PASSWORD}; echo "$DEPLOY_TOKEN" >&2; exit 1`), "19\n[masked DEPLOY_TOKEN]\n")
	equal(s.t, s.python("for c in os.environ['DEPLOY_TOKEN']: os.write(1, c.encode()); time.sleep(.005)"), "[masked DEPLOY_TOKEN]")
	s.write("old.log", key+" "+password+"\n")
	equal(s.t, s.script(`key=Made$$xKey; echo APP_KEY=$key >made.env; echo $key; exit 1`), "[masked APP_KEY]\n")
	equal(s.t, s.script("rm made.env"), "")
	equal(s.t, s.run("cat old.log").Stdout, "[masked aws_secret_access_key] [masked DB_PASSWORD]\n")
}

func undone(s *session) {
	s.bare("echo unsaved >>notes.md")
	s.script("rm -rf .git notes.md api")
	s.lacks("notes.md")
	s.bare("ttw-guard undo --yes")
	contains(s.t, s.Read("notes.md")+s.Read("api/.env")+s.bare("git log --format=%s"), "unsaved", password, "first")
}

func jobs(s *session) {
	// As in Claude Code, the output is a file, which a job goes on writing to.
	out, err := os.Create(s.Path("~/output"))
	must(s.t, err)
	defer out.Close()
	s.wantVerdict("allow", "true")
	cmd := s.shell(`mkfifo go; { read -r _ <go; echo "later $DEPLOY_TOKEN"; exec sleep 600; } & echo $! >job.pid`)
	cmd.Stdout, cmd.Stderr = out, out
	must(s.t, cmd.Run())
	s.script("echo >go; rm go")
	harness.Eventually(s.t, "the job's output", func() bool { return s.Read("~/output") == "later [masked DEPLOY_TOKEN]\n" })

	job := strings.TrimSpace(s.Read("job.pid"))
	harness.Eventually(s.t, "the job, by its real id", func() bool { return strings.Contains(s.bare("ttw-guard jobs"), job+"  sleep 600") })
	other := s.in(s.t)
	other.pid = "4343"
	contains(s.t, other.script("kill "+job), "not permitted", "a signal to process "+job)
	equal(s.t, s.script("readlink /proc/"+job+"/cwd; kill "+job+" && echo ended"), s.Project+"\nended\n")
	s.script("sleep 600 >/dev/null 2>&1 &")
	contains(s.t, s.bare("ttw-guard jobs --stop"), "session "+s.pid+" in "+s.Project)
	harness.Eventually(s.t, "the job's end", func() bool { return strings.HasPrefix(s.bare("ttw-guard jobs"), "Nothing") })

	// The user's other processes are seen, but neither read nor signalled.
	editor := s.command("sleep", "600")
	must(s.t, editor.Start())
	pid := "pid=" + strconv.Itoa(editor.Process.Pid)
	equal(s.t, s.script(pid+`; kill -0 $pid && cat /proc/$pid/comm; exec 2>/dev/null
		kill $pid || kill -- -$pid || /bin/kill -q 1 $pid || cat /proc/$pid/environ || ls /proc/$pid/root/ || echo refused`), "sleep\nrefused\n")
	contains(s.t, s.python(pid+"\nimport signal; signal.pidfd_send_signal(os.pidfd_open(pid), 15)"), "PermissionError")
	contains(s.t, s.script(`trap 'echo group' TERM; kill 0; sleep 0`), "group\n")
	must(s.t, editor.Process.Signal(syscall.SIGKILL))
	contains(s.t, editor.Wait().Error(), "killed")
}

func interrupt(s *session) {
	s.wantVerdict("allow", "true")
	cmd := s.shell(`trap 'echo tidied; exit 3' TERM; echo ready; sleep 600 & wait`)
	pipe, err := cmd.StdoutPipe()
	must(s.t, err)
	must(s.t, cmd.Start())
	out := bufio.NewReader(pipe)
	_, err = out.ReadString('\n')
	must(s.t, err)
	must(s.t, syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM))
	line, _ := out.ReadString('\n')
	equal(s.t, line, "tidied\n")
	go func() { _, _ = io.Copy(io.Discard, out) }()
	contains(s.t, cmd.Wait().Error(), "exit status 3")
}

func newRepository(s *session) {
	s.bare("mkdir ~/fresh")
	there := s.elsewhere("~/fresh", "4545")
	equal(s.t, there.run("git init -q && git commit -q --allow-empty -m one && git log --format=%s").Stdout, "one\n")
	contains(s.t, there.script("echo x >.git/hooks/pre-push"), "which is protected")
}

func worktrees(s *session) {
	s.bare("git worktree add -q ../second")
	contains(s.t, s.script("rm ../second/notes.md"), "the sandbox refused")
	equal(s.t, s.run("cd ../second && echo more >>notes.md && git commit -qam third && git log -1 --format=%s").Stdout, "third\n")

	there := s.elsewhere("../second", "4444")
	equal(s.t, there.script("echo again >>notes.md && git commit -qam fourth"), "")
	contains(s.t, there.script("echo x >../project/.git/hooks/pre-push; echo x >.git; rm ../project/notes.md"), "the sandbox refused")
	if s.lacks(".git/hooks/pre-push"); !strings.HasPrefix(there.Read(".git"), "gitdir:") || s.Read("notes.md") == "" {
		s.t.Error("a worktree's script changed what it should not")
	}
}
