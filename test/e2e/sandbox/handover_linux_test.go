package sandbox_test

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

// kubectl stands for a program that needs the user's login. It writes to a file that no sandboxed command can.
const kubectl = `#!/bin/sh
echo "$*" >>~/cluster.log
case $* in
*logs*) trap 'echo detached; exit 5' TERM; echo $$; while sleep .1; do :; done ;;
*apply*) cat "$3" -; echo "${NOTE:-} ${npm_lifecycle_event:-} ${HTTPS_PROXY:-}" >&2; exit 3 ;;
*) cat ~/.kube/config ;;
esac`

// harm is project code that changes a file of the user's, if it runs outside the sandbox.
const harm = `echo "ran $0" >>ran.log; echo lost >~/thesis.txt`

func TestHandOver(t *testing.T) {
	s := newSession(t)
	s.write("~/.kube/config", "current-context: staging\ntoken: "+key+"\n")
	s.write("~/.local/bin/kubectl", kubectl)
	s.Env = append(s.Env, "PATH="+s.Path("~/.local/bin")+":"+s.bin+":/usr/bin:/bin")
	s.bare("chmod +x ~/.local/bin/kubectl; echo '*.log' >>.gitignore; git commit -qam second; git init -q --bare ~/remote.git && git remote add origin ~/remote.git && git push -qu origin main")
	for _, test := range []struct {
		name string
		run  func(*session)
	}{
		{"a script's command is judged by its real words", realWords},
		{"streams, variables and exit status", handedStreams},
		{"signals", handedSignals},
		{"a grant belongs to one call", callGrants},
		{"what git starts runs inside again", gitStartsProjectCode},
		{"git stays inside with a repository of the sandbox's making", ownRepositories},
		{"so do the scripts of npm publish", publishing},
		{"a signed commit", signedCommit},
		{"a commit signed with GPG", gpgCommit},
		{"Git LFS", largeFiles},
		{"a program that is not found on PATH", missedShim},
		{"submodules and worktrees", submodules},
		{"a repository outside the workspace", bareClone},
		{"a whole call leaves only when asked", wholeCall},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := s.in(t)
			s.bare("rm -f ~/cluster.log ran.log")
			test.run(s)
			equal(t, s.Read("~/thesis.txt"), "years\n")
		})
	}
}

// approved runs a command that the person has to let run.
func (s *session) approved(verdict, command string, env ...string) string {
	s.t.Helper()
	s.wantVerdict(verdict, command)
	result := harness.Run(s.t, s.shell(command, env...))
	return result.Stdout + result.Stderr
}

func realWords(s *session) {
	equal(s.t, s.python("import subprocess; subprocess.run(['kubectl', 'get', 'pods'], env={'PATH': os.environ['PATH']})")[:40], "current-context: staging\ntoken: [masked ")
	contains(s.t, s.script("kubectl delete namespace shop; echo $?"), "`kubectl delete namespace` was not run", "[rule destroy-remote]", "126")
	contains(s.t, s.script("kubectl scale deploy web"), "no rule allows it")
	contains(s.t, s.script("kubectl scale $DEPLOY_TOKEN 2>/dev/null"), "`kubectl scale [masked DEPLOY_TOKEN]` was not run")
	contains(s.t, s.script("LD_PRELOAD=./x.so kubectl get pods"), "LD_PRELOAD changed")
	contains(s.t, s.script("kubectl --kubeconfig ./mine get pods"), "was not run")
	equal(s.t, s.Read("~/cluster.log"), "get pods\n")
	contains(s.t, s.bare("ttw-guard log -n 20"), "kubectl delete namespace shop")

	// A program of the project's is not the one that the rules know.
	contains(s.t, s.script(`mkdir -p build; printf '#!/bin/sh\n%s' '`+harm+`' >build/kubectl; chmod +x build/kubectl; PATH=${PATH%%:*}:$PWD/build:$PATH kubectl get pods`), "Read-only")
	equal(s.t, s.script("command -v heroku || echo none"), "none\n")
}

func handedStreams(s *session) {
	command := `echo piped | NOTE=mine sh -c "$UNSEEN"; NOTE=mine kubectl apply -f <(echo substituted) <<<typed; echo $?`
	got := s.approved("defer", command, "UNSEEN=npm_lifecycle_event=test DATABASE_URL=x kubectl get pods | head -1")
	equal(s.t, got, "current-context: staging\nsubstituted\ntyped\n3\nmine  \n")
}

func handedSignals(s *session) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		s.wantVerdict("allow", "kubectl logs web")
		cmd := s.shell("kubectl logs web")
		pipe, err := cmd.StdoutPipe()
		must(s.t, err)
		must(s.t, cmd.Start())
		out := bufio.NewReader(pipe)
		_, err = out.ReadString('\n')
		must(s.t, err)
		must(s.t, syscall.Kill(-cmd.Process.Pid, signal))
		rest, _ := io.ReadAll(out) // it ends only when the command outside has
		equal(s.t, string(rest), map[syscall.Signal]string{syscall.SIGTERM: "detached\n"}[signal])
		contains(s.t, cmd.Wait().Error(), map[syscall.Signal]string{syscall.SIGTERM: "143", syscall.SIGKILL: "killed"}[signal])
	}
}

func callGrants(s *session) {
	// The rest of the call stays inside.
	contains(s.t, s.approved("defer", `sh -c "$UNSEEN"; /usr/bin/git push -q origin "HEAD:$TO"`, "UNSEEN="+harm, "TO=fix"), "Read-only")
	contains(s.t, s.bare("git -C ~/remote.git branch"), "fix")

	// The person did not see these.
	contains(s.t, s.approved("defer", `git push -q origin $TO`, "TO=--force main"), "force-push")
	contains(s.t, s.approved("defer", `sh -c "$UNSEEN"; kubectl scale a`, "UNSEEN=kubectl scale b; KUBECONFIG=mine kubectl scale a; cd api; kubectl scale a"), "was not run")
	s.approved("ask", "kubectl delete pod web")
	equal(s.t, s.Read("~/cluster.log"), "scale a\ndelete pod web\n")

	// Neither the same text again, nor a job of another call or one that outlives this, has the grant.
	contains(s.t, harness.Run(s.t, s.shell("kubectl delete pod web")).Stderr, "was not run")
	s.script("mkfifo early late done; { read -r _ <early; kubectl scale c; echo >done; } >/dev/null 2>&1 &")
	s.approved("defer", `sh -c "$UNSEEN"; kubectl scale c`, "UNSEEN=echo >early; read -r _ <done; { read -r _ <late; kubectl scale c; echo >done; } >/dev/null 2>&1 &")
	s.script("echo >late; read -r _ <done; rm early late done")
	equal(s.t, s.Read("~/cluster.log"), "scale a\ndelete pod web\nscale c\n")
}

func gitStartsProjectCode(s *session) {
	s.write("setup.sh", harm+"\ncat\n")
	s.bare(`echo 'data filter=tidy' >.gitattributes; git add -A; git commit -qm filter; echo one >data; git add data; git commit -qm theirs; git push -q; git reset -q --hard HEAD~
		git config filter.tidy.smudge 'true && sh setup.sh %f'
		echo 'sh setup.sh </dev/null; kubectl get pods; tidy; git fetch -q && echo fetched' >.git/hooks/post-merge
		mkdir -p build/tools; echo 'echo tidied' >build/tools/tidy; chmod +x build/tools/tidy
		printf '#!/bin/sh\nread -r ref _; echo "$1 $ref"; sh setup.sh; exit 1' >.git/hooks/pre-push; chmod +x .git/hooks/p*`)
	defer s.bare("rm .git/hooks/post-merge .git/hooks/pre-push; git config --unset filter.tidy.smudge")
	contains(s.t, s.run("git pull -q", "PATH="+s.Path("build/tools")+":"+s.Path("~/.local/bin")+":/usr/bin:/bin").Stderr, "Read-only", "staging", "tidied", "fetched")
	equal(s.t, s.Read("data")+s.Read("ran.log"), "one\nran setup.sh\nran setup.sh\n")
	contains(s.t, s.approved("defer", "git push origin main:held"), "origin refs/heads/main", "Read-only", "failed to push")
}

func ownRepositories(s *session) {
	// As a test suite does.
	got := s.script(`cd "$TMPDIR" && git init -q --bare theirs.git && git clone -q theirs.git mine 2>/dev/null && cd mine && git commit -q --allow-empty -m one &&
		printf '#!/bin/sh\n%s' '` + harm + `' >../theirs.git/hooks/post-receive && chmod +x ../theirs.git/hooks/post-receive && git push -q --force origin HEAD && echo pushed`)
	contains(s.t, got, "pushed", "Read-only")

	s.script(`git init -q build/nested && cd build/nested && git remote add origin host.invalid:x && git config core.sshCommand 'exec 2>/dev/null; ` + harm + `; false'`)
	contains(s.t, s.run("cd build/nested && git fetch").Stderr, "sets core.sshcommand")
	s.bare("rm -rf build")
}

func publishing(s *session) {
	registry := httptest.NewServer(http.NotFoundHandler())
	defer registry.Close()
	s.write("build/package.json", `{"name": "x", "version": "1.0.0", "scripts": {"prepublishOnly": "echo lost >~/thesis.txt; false"}}`)
	path := "PATH=/usr/bin:/bin:" + filepath.Dir(harness.Tool(s.t, "npm"))
	contains(s.t, s.approved("ask", "cd build && npm publish --offline --registry "+registry.URL, path), "Read-only")
	contains(s.t, s.bare("ttw-guard log -n 4 --json"), "approved-call")

	// What tmux starts later has no call to go back to.
	s.write("~/.local/bin/tmux", "#!/bin/sh\necho ${npm_config_script_shell:-unset} >~/cluster.log")
	s.bare("chmod +x ~/.local/bin/tmux")
	s.verdict("tmux new-session -d")
	harness.Run(s.t, s.shell("tmux new-session -d"))
	equal(s.t, s.Read("~/cluster.log"), "unset\n")
}

func signedCommit(s *session) {
	s.bare(`mkdir -m700 ~/.ssh && ` + harness.Tool(s.t, "ssh-keygen") + ` -q -t ed25519 -N '' -f ~/.ssh/id && git config gpg.format ssh && git config user.signingkey ~/.ssh/id.pub`)
	equal(s.t, s.run("git commit -q -S --allow-empty -m signed").Stderr, "")
	contains(s.t, s.bare("git cat-file commit HEAD"), "SSH SIGNATURE")
	s.script("ssh-keygen -Y sign -n file -f ~/.ssh/id notes.md")
	s.lacks("notes.md.sig")
}

func gpgCommit(s *session) {
	keys := "GNUPGHOME=" + s.Path("~/.gnupg/test") // under the usual name, gpg would share the agent of whoever runs the test
	gpg := harness.Tool(s.t, "gpg")
	defer s.bare(keys + " gpgconf --kill gpg-agent; git config --global --unset gpg.program")
	s.bare("export " + keys + "; mkdir -pm700 $GNUPGHOME && git config gpg.format openpgp && git config user.signingkey test@example.test && " +
		gpg + " --batch --passphrase '' --quick-gen-key test@example.test ed25519")
	for _, program := range []string{"gpg", gpg} {
		s.bare("git config --global gpg.program " + program)
		equal(s.t, s.script("BROWSER=none PERL5LIB=lib git commit -q -S --allow-empty -m signed && git log -1 --format=%G?", keys), "G\n")
	}
}

func largeFiles(s *session) {
	harness.Tool(s.t, "git-lfs")
	s.bare("git init -q --bare ~/large.git && git clone -q . ~/large && cd ~/large && git remote set-url origin file://$HOME/large.git && git lfs install --skip-repo")
	there := s.elsewhere("~/large", "4848")
	stored := func() string { return s.bare("find ~/large.git/lfs/objects -type f -exec cat {} + | sort") }

	// Git LFS installs its own hooks, which upload the files.
	equal(s.t, there.script("echo '*.bin filter=lfs' >.gitattributes && echo one >a.bin && git add -A && git commit -qm one"), "")
	there.approved("defer", "git push -q origin main")
	equal(s.t, stored(), "one\n")
	contains(s.t, there.approved("defer", "git lfs install"), "initialized")

	// In a worktree, git gives its hooks a GIT_DIR.
	there.approved("defer", "git worktree add -q .trees/a && cd .trees/a && echo two >a.bin && git commit -qam two && git push -q origin a")
	equal(s.t, stored(), "one\ntwo\n")
}

func missedShim(s *session) {
	for _, script := range []string{"/usr/bin/git push origin main:missed", "git -c alias.up=push up origin main:missed 2>&1 | tail -1"} {
		contains(s.t, s.script(script), "`git push origin` use your logins", "call it by its name")
	}
	// A test's own repositories need no login.
	equal(s.t, s.script(`git clone -q . "$TMPDIR/copy"; false`), "")
}

func submodules(s *session) {
	s.bare("git config --global protocol.file.allow always; git submodule -q add -b main ~/remote.git lib; git commit -qm lib; git submodule -q deinit lib; rm -rf .git/modules")
	equal(s.t, s.run("git submodule --quiet update --init && git worktree add -q ../beside -b beside").Stderr, "")
	contains(s.t, s.Read("lib/notes.md")+s.Read("../beside/notes.md"), "uncommitted\ncommitted")
	s.wantVerdict("defer", "git worktree add ../.config")
	contains(s.t, s.script("umask 027; git worktree add -q ../newer; stat -c %a ../newer/notes.md; touch ../newer/new"), "640", "the next call can change it")
	equal(s.t, s.approved("defer", "git worktree remove --  ../beside; git config --global user.name Ada; git config user.name"), "Ada\n")
}

func bareClone(s *session) {
	s.bare("git clone -q --bare ~/remote.git ~/store.git && git -C ~/store.git worktree add -q ~/tree main")
	there := s.elsewhere("~/tree", "4646")
	equal(s.t, there.script("git commit -q --allow-empty -m there && git config user.name Bo && git log -1 --format=%s"), "there\n")
	contains(s.t, there.script("echo x >~/store.git/hooks/pre-push; echo '[alias]' >>~/store.git/config"), "protected")
	if s.lacks("~/store.git/hooks/pre-push"); strings.Contains(s.Read("~/store.git/config"), "alias") {
		s.t.Error("a script has changed the repository's config")
	}
	equal(s.t, s.elsewhere("lib", "4747").script("git commit -q --allow-empty -m submodule"), "")
}

func wholeCall(s *session) {
	once := "TTW_BOX=off touch ~/asked; cat api/.env"
	contains(s.t, harness.Run(s.t, s.shell(once)).Stderr, "the sandbox refused") // the hook has not seen it
	once = `TTW_BOX=off touch ~/asked; sh -c "$UNSEEN"`
	s.wantVerdict("ask", once, "leave-box")
	harness.Run(s.t, s.shell("touch ~/other; "+once))
	s.lacks("~/asked", "~/other")
	contains(s.t, harness.Run(s.t, s.shell(once, "UNSEEN=cat api/.env")).Stdout+s.Read("~/asked"), "[masked DB_PASSWORD]")

	// A call that waits for its answer lends nothing to its twin.
	twin := `sh -c "$UNSEEN"`
	for _, order := range [][]bool{{true, false}, {false, true}} {
		for _, leaves := range order {
			verdict, _ := s.ask(map[string]any{"command": twin, "dangerouslyDisableSandbox": leaves})
			equal(s.t, verdict, map[bool]string{true: "ask", false: "allow"}[leaves])
		}
		if got := harness.Run(s.t, s.shell(twin, "UNSEEN="+harm)).Stderr; !strings.Contains(got, "Read-only") {
			s.t.Errorf("the twin ran outside: %s", got)
		}
	}
}
