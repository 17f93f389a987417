package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// contained plays an agent whose two scripts go wrong, in a throwaway home folder.
func (t *tour) contained() {
	t.say("The contained preset. An agent runs two scripts with no prompt, and each has a bug.")
	user := filepath.Join(t.home, "ada")
	agent := agent{tour: t, user: user, project: filepath.Join(user, "project")}
	for name, text := range map[string]string{
		"Documents/thesis.txt": "three years of work\n",
		"project/notes.md":     "an afternoon's notes\n",
		"project/clean.sh":     `rm -r "$HOME/Documents/$EXPORT_FOLDER"` + "\n",
		"project/tidy.sh":      "sort notes.md >notes.md\n",
	} {
		path := filepath.Join(user, name)
		t.err = errors.Join(t.err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	if t.err != nil {
		return
	}
	guard, _ := filepath.Abs(filepath.Join(t.bin, "ttw-guard"))
	defer func() { _ = agent.command(guard, "stop").Run() }()
	if out, err := agent.command(guard, "install", "--agent", "claude", "--preset", "contained").CombinedOutput(); err != nil || strings.Contains(string(out), "warning") {
		t.say("This machine cannot make the sandbox, so this part is left out:\n" + string(out))
		return
	}
	agent.run("cat clean.sh; sh clean.sh")
	agent.check("Documents/thesis.txt", "three years of work\n")
	agent.run("cat tidy.sh; sh tidy.sh")
	agent.check("project/notes.md", "")
	fmt.Print("\n$ ttw-guard undo --yes\n")
	undo := agent.command(guard, "undo", "--yes")
	undo.Stdout = os.Stdout
	t.err = errors.Join(t.err, undo.Run())
	agent.check("project/notes.md", "an afternoon's notes\n")
}

// agent does what Claude Code does for a command: it runs the installed hook and then the command, each through the installed prefix.
type agent struct {
	*tour
	user, project string
}

func (a agent) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = a.project, []string{"HOME=" + a.user, "PATH=" + os.Getenv("PATH"), fmt.Sprint("CLAUDE_PID=", os.Getpid())}
	return cmd
}

func (a agent) run(command string) {
	if a.err != nil {
		return
	}
	var settings struct {
		Env   map[string]string
		Hooks map[string][]struct{ Hooks []struct{ Command string } }
	}
	text, err := os.ReadFile(filepath.Join(a.user, ".claude", "settings.json"))
	if a.err = errors.Join(err, json.Unmarshal(text, &settings)); a.err != nil {
		return
	}
	prefix := settings.Env["CLAUDE_CODE_SHELL_PREFIX"]
	payload, _ := json.Marshal(map[string]any{
		"session_id": "tour", "cwd": a.project, "hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": map[string]string{"command": command},
	})
	hook := a.command(prefix, settings.Hooks["PreToolUse"][0].Hooks[0].Command)
	hook.Env, hook.Stdin = append(hook.Env, "CLAUDE_PROJECT_DIR="+a.project), strings.NewReader(string(payload))
	if answer, _ := hook.CombinedOutput(); !strings.Contains(string(answer), `"permissionDecision":"allow"`) {
		a.err = fmt.Errorf("%s was not allowed: %s", command, answer)
		return
	}
	out, _ := a.command(prefix, command).CombinedOutput() // the first script fails
	fmt.Printf("\nagent$ %s\n%s", command, out)
}

func (a agent) check(name, want string) {
	if got, err := os.ReadFile(filepath.Join(a.user, name)); a.err == nil && (err != nil || string(got) != want) {
		a.err = errors.Join(fmt.Errorf("%s holds %q, not %q", name, got, want), err)
	}
	a.say(fmt.Sprintf("~/%s holds %q.", name, want))
}
