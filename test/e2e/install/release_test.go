package install_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// inCheckout runs a developer's command, with the developer's own environment.
func inCheckout(t *testing.T, env []string, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = harness.Root(), append(append(os.Environ(), "CGO_ENABLED=0"), env...)
	result := harness.Run(t, cmd)
	if result.Code != 0 {
		t.Fatalf("%s: %s", cmd, result)
	}
}

// A newcomer is not root, has a space in the home path, and has no checkout.
type newcomer struct {
	t         *testing.T
	home, bin string
}

const nobody = 65534

func newNewcomer(t *testing.T) *newcomer {
	t.Helper()
	top, err := os.MkdirTemp("", "ttw") //nolint:usetesting // t.TempDir is closed to other users.
	check(t, err)
	n := &newcomer{t: t, home: filepath.Join(top, "Ada L"), bin: filepath.Join(top, "Ada L", "my bin")}
	check(t, os.Chmod(top, 0o755))
	check(t, os.MkdirAll(n.bin, 0o700))
	t.Cleanup(func() {
		harness.Eventually(t, "the home to be removed", func() bool { return os.RemoveAll(top) == nil })
	})
	return n
}

// sh runs a line as the newcomer would type it.
func (n *newcomer) sh(line string) harness.Result {
	n.t.Helper()
	cmd := exec.CommandContext(n.t.Context(), "/bin/sh", "-c", line)
	cmd.Dir = n.home
	cmd.Env = []string{"HOME=" + n.home, "PATH=" + n.bin + ":/usr/bin:/bin:" + filepath.Dir(harness.Tool(n.t, "chromium"))}
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return harness.Run(n.t, cmd)
}

func (n *newcomer) must(line string) string {
	n.t.Helper()
	result := n.sh(line)
	if result.Code != 0 {
		n.t.Fatalf("%s: %s", line, result)
	}
	return result.Stdout
}

func (n *newcomer) takeOverHome() {
	n.t.Helper()
	if os.Geteuid() == 0 {
		inCheckout(n.t, nil, "chown", "-R", fmt.Sprintf("%d:%[1]d", nobody), n.home)
	}
}

// doTheJob sets ttw up, and uses the installed hook and the browser tools. It returns the hook's command.
func (n *newcomer) doTheJob() string {
	t := n.t
	t.Helper()
	n.must("mkdir -p project && runner setup --agent claude")
	var settings struct {
		Hooks struct {
			PreToolUse []struct{ Hooks []struct{ Command string } }
		}
	}
	check(t, json.Unmarshal([]byte(n.must("cat .claude/settings.json")), &settings))
	hook := settings.Hooks.PreToolUse[0].Hooks[0].Command
	contains(t, hook, "ttw-hook")
	ask := func(command string) harness.Result {
		return n.sh(fmt.Sprintf(`echo '{"hook_event_name": "PreToolUse", "cwd": "%s/project", "tool_name": "Bash", "tool_input": {"command": %q}}' | (%s)`, n.home, command, hook))
	}
	contains(t, ask("git status").Stdout, `"allow"`)
	if result := ask("git reset --hard"); result.Code != 2 || !strings.Contains(result.Stderr, "git stash") {
		t.Errorf("the hook did not block: %s", result)
	}

	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<title>Hello</title>") }))
	defer site.Close()
	// A container may lack the user namespaces that Chromium's sandbox needs.
	n.must(`echo '{"chrome": {"args": ["--no-sandbox"]}}' > .ttw/config.json`)
	contains(t, n.must(`runner tool browser_navigate '{"url": "`+site.URL+`"}' --launch --headless --permission-mode full-auto --end`), "Hello")
	return hook
}

func TestAReleaseWorksAndReplacesAnInstallFromSource(t *testing.T) {
	n := newNewcomer(t)
	inCheckout(t, []string{"GOBIN=" + n.bin}, "go", "install", "./cmd/...")
	n.takeOverHome()
	n.doTheJob()

	dist, name := filepath.Join(n.home, "dist"), "ttw_9.9.9_linux_"+runtime.GOARCH
	inCheckout(t, nil, "go", "run", "./scripts/dist", "9.9.9", dist, "linux/"+runtime.GOARCH)
	n.takeOverHome()
	contains(t, n.must("cd dist && sha256sum -c checksums.txt && tar xzvf "+name+".tar.gz"),
		"ttw-extension_9.9.9.zip: OK", name+".rpm: OK", "completions/_runner", "completions/ttw-guard.bash", "LICENSE", "docs/rules.md")
	contains(t, n.must("cat dist/ttw.rb"), name+".tar.gz", n.must("sha256sum dist/" + name + ".tar.gz")[:64])
	fitsTheWebStore(t, filepath.Join(dist, "ttw-extension_9.9.9.zip"))
	t.Run("npm", func(t *testing.T) { installsFromNPM(t, dist) })
	t.Run("deb", func(t *testing.T) { installsFromTheDeb(t, dist) })

	n.must("echo old > .ttw/chrome/extension/ui/sidepanel.js && runner doctor | grep 'ok  *runner'")
	n.must("cd dist/" + name + " && mv ttw-guard ttw-hook ttw-box runner '" + n.bin + "'")
	contains(t, n.must("runner version"), "9.9.9")
	harness.Eventually(t, "the old services to give way", func() bool {
		return n.sh("runner doctor | grep 'ok  *versions  *9.9.9'").Code == 0
	})
	contains(t, n.must("cat .ttw/chrome/extension/ui/sidepanel.js"), "connect")
	n.doTheJob()
	n.must("runner setup --undo")
}

// Nothing runs these programs, and unoptimised they take a third less to compile.
func TestOtherSystemsCompile(t *testing.T) {
	for _, system := range []string{"darwin", "windows"} {
		inCheckout(t, []string{"GOOS=" + system}, "go", "build", "-gcflags=all=-N -l -dwarf=false", "./cmd/...")
	}
}

func TestTheTour(t *testing.T) {
	tour := filepath.Join(t.TempDir(), "tour")
	inCheckout(t, nil, "go", "build", "-o", tour, "./examples/tour")
	user := harness.NewUser(t)
	contains(t, user.Must(tour, filepath.Dir(harness.Bin(t, "runner"))),
		"read-only", "wipe-work", `received "Hello from the terminal"`, "development-site", "denied-scheme")
}
