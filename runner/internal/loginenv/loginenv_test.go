//go:build unix

package loginenv

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/terminal-to-web/ttw/runner/agent"
)

// desktop is the environment of a browser from a launcher, for a person with this ~/.profile.
func desktop(t *testing.T, profile string) []string {
	t.Helper()
	home := t.TempDir()
	writeProfile(t, home, profile)
	return []string{"HOME=" + home, "SHELL=/bin/sh", "PATH=/opt/launcher:/usr/bin:/bin", "DISPLAY=:7"}
}

func writeProfile(t *testing.T, home, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(home, ".profile"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestTheLoginShellsEnvironment(t *testing.T) {
	base := desktop(t, "echo Welcome; read -r answer; sleep 2 &\nexport PATH=/opt/node:/usr/bin:/bin NOTE='two\nlines=2'\ntrap 'echo bye' EXIT\n")
	var cache Cache
	env, err := cache.Get(base, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"PATH": "/opt/launcher:/opt/node:/usr/bin:/bin", "NOTE": "two\nlines=2", "DISPLAY": ":7", marker: "", "PWD": ""} {
		if got := agent.Getenv(env, name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}

	writeProfile(t, agent.Getenv(base, "HOME"), "export NOTE=new\n")
	if kept, _ := cache.Get(base, time.Hour); !slices.Equal(kept, env) {
		t.Error("the shell ran again")
	}
	if fresh, _ := cache.Get(base, 0); agent.Getenv(fresh, "NOTE") != "new" {
		t.Error("the shell did not run again")
	}
}

func TestAShellThatFailsIsNamed(t *testing.T) {
	env, err := new(Cache).Get(desktop(t, "exec true\n"), 0)
	if err == nil || !strings.Contains(err.Error(), "/bin/sh") || agent.Getenv(env, "PATH") != "/opt/launcher:/usr/bin:/bin" {
		t.Errorf("got %q, %v", env, err)
	}
	if env, _ := new(Cache).Get([]string{"SHELL=/nowhere"}, 0); !strings.Contains(agent.Getenv(env, "PATH"), "/usr/bin") {
		t.Errorf("with no PATH to start from, got %q", env)
	}
}

func TestATerminalsKeysAreToldFromOthers(t *testing.T) {
	terminal := Remember([]string{"PATH=/opt/node", "A_KEY=same", "B_KEY=work", "C_TOKEN=work", "DB_PASSWORD=hunter2"})
	env := terminal.WithoutOtherKeys([]string{"A_KEY=same", "B_KEY=private", "D_KEY=private", "LANG=C"})
	if want := []string{"A_KEY=same", "LANG=C"}; !slices.Equal(env, want) {
		t.Errorf("kept %q, want %q", env, want)
	}
	missing, other := terminal.Compare(append(env, "C_TOKEN=private"))
	if !slices.Equal(missing, []string{"B_KEY", "DB_PASSWORD"}) || !slices.Equal(other, []string{"C_TOKEN"}) || len(terminal.Keys) != 3 {
		t.Errorf("missing %q, other %q, of %v", missing, other, terminal.Keys)
	}
}

func TestATerminalsSettingsComeBackAndOtherLossesAreNamed(t *testing.T) {
	stored, err := json.Marshal(Remember([]string{
		"KUBECONFIG=/a.yaml:/b.yaml", "AWS_PROFILE=staging", "TERM=xterm", "SHLVL=2", "EDITOR=vi",
		"DB_PASSWORD=hunter2", "DOCKER_HOST=ssh://me:hunter2@box", "API_URL=http://staging",
	}))
	var terminal Terminal
	if err := errors.Join(err, json.Unmarshal(stored, &terminal)); err != nil || strings.Contains(string(stored), "hunter2") {
		t.Fatalf("stored %s, %v", stored, err)
	}
	login := []string{"AWS_PROFILE=production", "AWS_REGION=eu-west-1", "API_URL=http://production", "EDITOR=vi", "PAGER=less"}
	env := terminal.Restore(login)
	for name, want := range map[string]string{"KUBECONFIG": "/a.yaml:/b.yaml", "AWS_PROFILE": "staging", "AWS_REGION": "", "PAGER": "less"} {
		if got := agent.Getenv(env, name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if missing, other := terminal.Compare(env); !slices.Equal(missing, []string{"DB_PASSWORD", "DOCKER_HOST"}) || !slices.Equal(other, []string{"API_URL"}) {
		t.Errorf("missing %q, other %q", missing, other)
	}
	if got := agent.Getenv(new(Terminal).Restore(login), "AWS_PROFILE"); got != "production" {
		t.Errorf("a session that stored no settings took the login shell's away: %q", got)
	}
}
