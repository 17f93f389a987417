package sandbox_test

import (
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestLimits(t *testing.T) {
	s := newSession(t)
	for _, test := range []struct {
		name string
		run  func(*session)
	}{
		{"PostgreSQL by its socket", postgres},
		{"each suggested grant works", suggestedGrants},
		{"what no grant opens", noGrants},
		{"secret paths", secretPaths},
		{"a fast timer", fastTimer},
		{"the list of limits", listOfLimits},
		{"a session in the home folder", inHome},
	} {
		t.Run(test.name, func(t *testing.T) {
			s.write("~/.ttw/policy/policy.yaml", "")
			test.run(s.in(t))
		})
	}
}

func listenAt(s *session, name string) {
	daemon, err := net.Listen("unix", s.Path(name))
	must(s.t, err)
	s.t.Cleanup(func() { _ = daemon.Close() })
	must(s.t, os.Chmod(s.Path(name), 0o777))
}

func postgres(s *session) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	bin := filepath.Dir(harness.Tool(s.t, append(found, "initdb")[0]))
	s.bare(bin + "/initdb -A trust --no-sync -D ~/pg && " + bin + `/pg_ctl -D ~/pg -o "-h '' -p 5551 -k $HOME" -l ~/pg.log -w start >/dev/null`)
	defer s.bare(bin + "/pg_ctl -D ~/pg -m immediate stop")
	query := bin + "/psql -h ~ -p 5551 -Atc 'select 6*7' postgres"
	equal(s.t, s.script(query), "42\n")

	s.write("~/.ttw/policy/ports.rego", "package ttw\nlimits.closed_ports contains 5551")
	contains(s.t, s.script(query), "the socket "+s.Path("~/.s.PGSQL.5551"))
	s.bare("rm ~/.ttw/policy/ports.rego")

	// A database's name does not open another socket.
	listenAt(s, "agent.sock")
	contains(s.t, s.python("os.rename('agent.sock', 'redis.sock'); socket.socket(socket.AF_UNIX).connect('redis.sock')"), "ConnectionRefusedError")
	s.bare("rm redis.sock")
}

var suggestion = regexp.MustCompile("The user can add `([^`]+)` to ~/.ttw/policy/policy.yaml")

func suggestedGrants(s *session) {
	makeCertificate(s)
	env, _ := internet(s)
	listenAt(s, "~/daemon.sock")
	s.bare("mkdir -p ~/.local '" + s.Path("~/my notes, old") + "' ~/links && echo a=1 >~/.toolrc && touch ~/links/mode")
	cases := map[string]string{
		"mkdir -p ~/.local/state/tool && touch ~/.local/state/tool/trusted 2>/dev/null":          "write_paths: [~/.local/state/]",
		"ln -s \"$PWD\" ~/links/app 2>/dev/null":                                                 "write_paths: [~/links]",
		"mktemp -d ~/links/tmp.XXXXXX >/dev/null":                                                "write_paths: [~/links]",
		"chmod +x ~/links/mode":                                                                  "write_paths: [~/links]",
		"echo b=2 >>~/.toolrc":                                                                   "write_paths: [~/.toolrc]",
		"cd ~/my\\ notes,\\ old && touch new && mv new saved":                                    `write_paths: ["~/my notes, old"]`,
		"curl -sSf http://api.example.test:8080/":                                                "sites: {fetch: [api.example.test]}",
		`python3 -c "import socket; socket.socket(socket.AF_UNIX).connect('$HOME/daemon.sock')"`: "sockets: [~/daemon.sock]",
	}
	for script, want := range cases {
		s.write("~/.ttw/policy/policy.yaml", "")
		got := s.script(script, env...)
		if suggested := suggestion.FindStringSubmatch(got); suggested == nil || suggested[1] != want {
			s.t.Errorf("%s: want the grant %s, got: %s", script, want, got)
		}
		s.write("~/.ttw/policy/policy.yaml", want)
		equal(s.t, s.script(script+" && echo worked", env...), "worked\n")
	}

	// A link in the workspace does not lead a grant elsewhere.
	s.bare("ln -s ~/daemon.sock app.sock")
	s.write("~/.ttw/policy/policy.yaml", "sockets: [app.sock]")
	contains(s.t, s.python("socket.socket(socket.AF_UNIX).connect('app.sock')"), "ConnectionRefusedError")

	// A second connect tells how the first has ended.
	equal(s.t, s.python(`
client, proxy = socket.socket(), ('127.0.0.1', int(os.environ['HTTP_PROXY'].rpartition(':')[2]))
client.setblocking(False); client.connect_ex(proxy); print(client.connect_ex(proxy) in (0, 106))`), "True\n")

	// Anybody may make the device 0,0, which leads to no driver.
	folder := strings.TrimSpace(s.bare("mktemp -d /dev/shm/ttw.XXXXXX"))
	defer s.bare("rm -r " + folder)
	device := folder + "/device"
	s.bare("mknod " + device + " c 0 0")
	equal(s.t, s.script("test -c "+device+" || echo missing"), "missing\n")
	s.write("~/.ttw/policy/policy.yaml", "devices: ["+device+"*]")
	equal(s.t, s.script("test -c "+device+" && echo there"), "there\n")
}

func noGrants(s *session) {
	s.bare("git worktree add -q ~/second && mkdir -m 555 ~/locked")
	s.bare("mkdir -p ~/.ssh ~/lib/__pycache__ && echo key >~/.ssh/deploy")
	for script, want := range map[string]string{
		"grep -q aws_ ~/.aws/credentials":                                "a read of " + s.Path("~/.aws/credentials") + ", which it hides",
		"{ grep aws_ ~/.aws/credentials || echo Error: no key; } | tail": "a read of " + s.Path("~/.aws/credentials"),
		"echo Your default credentials were not found; false":            "any logins in your home folder",
		"cat ~/.ssh/deploy":          "a read of " + s.Path("~/.ssh/deploy"),
		"touch ~/second/new":         "in a worktree that the command neither names nor starts in",
		"mkdir ~/.gnupg":             "which is a secret path",
		"touch ~/.newrc":             "a change to " + s.Path("~/.newrc"),
		"touch ~/locked/new":         "which the user may not change either",
		"cd .git/hooks && mkdir / x": "a change to " + s.Path(".git/hooks/x") + ", which is protected",
	} {
		contains(s.t, s.script(script), want, "No line in the user's policy grants that")
	}
	// What a program does without is not told.
	equal(s.t, s.script("cat ~/.aws/credentials >/dev/null; touch ~/.newrc 2>/dev/null; true"), "")
	equal(s.t, s.script("touch ~/lib/__pycache__/a.pyc 2>/dev/null; cat ~/.ssh/none 2>&1 | grep -c none; false"), "1\n")
}

func secretPaths(s *session) {
	for _, name := range []string{"~/project-keys/list", "~/work/a/b/site.crypt", "~/work/a/readme", "tracked.crypt"} {
		s.Write(name, "plain words\n")
	}
	s.write("~/.ttw/policy/policy.yaml", `secret_paths: [~/project-keys, "~/**/*.crypt"]`)
	equal(s.t, s.script("cd ~ && grep -ls plain project-keys/list work/a/b/site.crypt work/a/readme project/tracked.crypt; true"), "work/a/readme\nproject/tracked.crypt\n")
}

func fastTimer(s *session) {
	if runtime.GOARCH != "amd64" {
		s.t.Skip("interrupted calls are restarted only on x86-64")
	}
	equal(s.t, s.python(`import signal
ticks = []
signal.signal(signal.SIGALRM, lambda *_: ticks.append(1))
signal.setitimer(signal.ITIMER_REAL, .0005, .0005)
for _ in range(1000):
    os.mkdir('a'); os.rename('a', 'b'); os.rmdir('b')
signal.setitimer(signal.ITIMER_REAL, 0)
print(len(ticks) > 0)

# A call that does block is still interrupted.
signal.signal(signal.SIGALRM, lambda *_: exit('timed out'))
signal.setitimer(signal.ITIMER_REAL, .05)
print(end='', flush=True); os.read(os.pipe()[0], 1)`), "True\ntimed out\n")
}

func inHome(s *session) {
	there := s.elsewhere("~/", "4747")
	_, said := there.verdict("ls")
	contains(s.t, said, "systemMessage", "started in the home folder")
	if _, again := there.verdict("mkdir app"); strings.Contains(again, "home folder") {
		s.t.Errorf("the warning came twice: %s", again)
	}
	contains(s.t, harness.Run(s.t, there.shell("mkdir app")).Stderr, "start the agent in a project's folder")
}

func listOfLimits(s *session) {
	s.write("~/.npmrc", "//npm.example.test/:_authToken="+token)
	s.write("~/.ttw/policy/policy.yaml", "sockets: [~/daemon.sock]")
	got := s.bare("ttw-guard limits")
	contains(s.t, got, "~/project/.git/hooks", "~/.aws/credentials", "for tokens\n  ~/.npmrc", "npm.example.test", "~/daemon.sock")
	if strings.Count(got, "\n") > 25 || strings.Contains(strings.ToLower(got), "library") || strings.Contains(got, ".kube") || strings.Contains(got, token) {
		s.t.Errorf("want a short list of this machine's paths, got:\n%s", got)
	}
}
