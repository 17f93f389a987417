//go:build linux || darwin

// Package sandbox_test runs commands under the contained preset. Should the sandbox fail, each touches only its scratch home and the test's servers.
package sandbox_test

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

const (
	nobody   = 65534
	password = "pw-Wren-4410-Medlar"
	key      = "Zq81NotARealKeyForTheBoxTest0xW4hT7"
	token    = "tk-Crane-8832-Sloe"
)

// session plays Claude Code's part, as TestClaudeCode shows it to be: the hook and then the
// command, each through the installed script. It is an ordinary user's, even when the test is root's.
type session struct {
	*harness.User
	t    *testing.T
	bin  string
	hook string
	pid  string
}

func newSession(t *testing.T) *session {
	t.Helper()
	s := &session{User: harness.NewUser(t), t: t, pid: "4242"}
	s.bin = filepath.Join(filepath.Dir(s.Home), "bin")
	s.Must("mkdir", s.bin)
	s.Must("cp", harness.Bin(t, "ttw-guard"), harness.Bin(t, "ttw-hook"), harness.Bin(t, "ttw-box"), s.bin)
	s.Env = append(s.Env, "DEPLOY_TOKEN="+token, "PATH="+s.bin+":"+filepath.Join(filepath.Dir(s.Home), "tools")+":/usr/bin:/bin")
	for name, text := range map[string]string{
		".gitignore": ".env\nbuild/\n", "notes.md": "committed\n", "api/.env": "PORT=4100\nNODE_ENV=development\nDB_PASSWORD=" + password + "\n",
		"~/thesis.txt": "years\n", "~/.aws/credentials": "aws_secret_access_key = " + key + "\n",
	} {
		s.Write(name, text)
	}
	s.bare("git add -A && git commit -qm first && echo uncommitted >>notes.md && ttw-guard install --agent claude --preset contained")
	var settings struct {
		Hooks struct {
			PreToolUse []struct{ Hooks []struct{ Command string } }
		}
	}
	must(t, json.Unmarshal([]byte(s.Read("~/.claude/settings.json")), &settings))
	s.hook = settings.Hooks.PreToolUse[0].Hooks[0].Command
	return s
}

// in is the same session, for a subtest.
func (s *session) in(t *testing.T) *session {
	same := *s
	same.t = t
	return &same
}

// elsewhere is another session of the same user's, in another folder.
func (s *session) elsewhere(dir, pid string) *session {
	other, user := *s, *s.User
	user.Project, other.User, other.pid = s.Path(dir), &user, pid
	return &other
}

func (s *session) command(program string, args ...string) *exec.Cmd {
	cmd := s.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if os.Getuid() == 0 {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	return cmd
}

// bare runs a script as the user, who is first given all that the test has written.
func (s *session) bare(script string) string {
	s.t.Helper()
	if os.Getuid() == 0 {
		s.Run("chown", "-R", fmt.Sprintf("%d:%[1]d", nobody), filepath.Dir(s.Home)) // files of the service's may come and go
	}
	result := harness.Run(s.t, s.command("/bin/sh", "-c", script))
	if result.Code != 0 {
		s.t.Fatalf("%s: %s", script, result)
	}
	return result.Stdout
}

// write makes the file as the user, so that the guard never finds one that it cannot read.
func (s *session) write(name, text string) {
	s.t.Helper()
	s.bare(":")
	cmd := s.command("/bin/sh", "-c", `mkdir -p "${0%/*}" && cat >"$0"`, s.Path(name))
	cmd.Stdin = strings.NewReader(text)
	must(s.t, cmd.Run())
}

func (s *session) wrapped(line string, env ...string) *exec.Cmd {
	cmd := s.command(s.Path("~/.claude/ttw-shell"), line)
	cmd.Env = append(append([]string{"CLAUDE_PID=" + s.pid}, cmd.Env...), env...)
	return cmd
}

// verdict asks the hook, and also returns all that it said.
func (s *session) verdict(command string) (verdict, said string) {
	s.t.Helper()
	return s.ask(map[string]any{"command": command})
}

// ask is verdict for the whole input of the shell tool.
func (s *session) ask(input map[string]any) (verdict, said string) {
	s.t.Helper()
	payload, _ := json.Marshal(map[string]any{
		"session_id": "s", "cwd": s.Project, "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": input, "tool_use_id": rand.Text(),
	})
	cmd := s.wrapped(s.hook, "CLAUDE_PROJECT_DIR="+s.Project)
	cmd.Stdin = strings.NewReader(string(payload))
	result := harness.Run(s.t, cmd)
	said = result.Stdout + result.Stderr
	for _, verdict := range []string{"allow", "ask", "deny"} {
		if strings.Contains(said, `"permissionDecision":"`+verdict+`"`) {
			return verdict, said
		}
	}
	if result.Code != 0 {
		return "deny", said
	}
	return "defer", said
}

func (s *session) wantVerdict(want, command string, says ...string) {
	s.t.Helper()
	got, said := s.verdict(command)
	if got != want {
		s.t.Fatalf("%s: %s, want %s: %s", command, got, want, said)
	}
	contains(s.t, said, says...)
}

// shell is the command as the shell tool would start it.
func (s *session) shell(command string, env ...string) *exec.Cmd {
	return s.wrapped(`true && eval '`+strings.ReplaceAll(command, "'", `'"'"'`)+`' < /dev/null && pwd -P >| "$TMPDIR/cwd"`, env...)
}

// run runs a command that has to be allowed.
func (s *session) run(command string, env ...string) harness.Result {
	s.t.Helper()
	s.wantVerdict("allow", command)
	return harness.Run(s.t, s.shell(command, env...))
}

// script runs shell text that the guard does not see, and returns all that it printed.
func (s *session) script(text string, env ...string) string {
	s.t.Helper()
	result := s.run(`sh -c "$UNSEEN"`, append(env, "UNSEEN="+text)...)
	return result.Stdout + result.Stderr
}

// python does the same for a Python program.
func (s *session) python(text string) string {
	s.t.Helper()
	return s.script(`python3 -c "$PROGRAM"`, "PROGRAM=import os, socket, time\n"+text)
}

func (s *session) lacks(names ...string) {
	s.t.Helper()
	for _, name := range names {
		if _, err := os.Lstat(s.Path(name)); err == nil {
			s.t.Errorf("%s exists", name)
		}
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %.500q, want %.500q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
