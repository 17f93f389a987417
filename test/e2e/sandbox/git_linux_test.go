package sandbox_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/terminal-to-web/ttw/internal/testkit/harness"
)

func TestGitAndProtectedFiles(t *testing.T) {
	s := newSession(t)
	s.bare(`git commit -qam notes && mkdir -p .claude/commands .husky && echo {} >.claude/settings.json && echo v1 >.claude/commands/review.md &&
		echo true >.husky/pre-commit && git add -A && git commit -qm tools && git switch -qc team &&
		echo '{"model":"team"}' >.claude/settings.json && echo {} >.mcp.json && git rm -qr .claude/commands && ln -s ../api .claude/agents &&
		mkdir -p .claude/skills/lint && echo : >.claude/skills/lint/run && chmod +x .claude/skills/lint/run && echo ': lint' >.husky/pre-commit &&
		git add -A && git commit -qm team && git switch -q main`)
	for _, test := range []struct {
		name string
		run  func(*session)
	}{
		{"git checks them out", protectedCheckouts},
		{"git stashes and merges them", stashesAndConflicts},
		{"a script does not change them", scriptsAndSettings},
		{"config keys that run nothing", gitConfig},
		{"worktrees, submodules and sparse checkouts", localGit},
		{"husky", husky},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(s.in(t)) })
	}
}

func protectedCheckouts(s *session) {
	equal(s.t, s.script("git switch -q team && git status --porcelain && test -x .claude/skills/lint/run && readlink .claude/agents"), "../api\n")
	equal(s.t, s.Read(".claude/settings.json")+s.Read(".husky/pre-commit"), "{\"model\":\"team\"}\n: lint\n")
	s.lacks(".claude/commands")
	equal(s.t, s.script("cd api && git -c alias.co=checkout co -q main && git -C .. status --porcelain"), "")
	s.lacks(".claude/skills", ".claude/agents", ".mcp.json")
	equal(s.t, s.script(`git switch -qc mine && echo mine >mine.js && git add -A && git commit -qm mine &&
		git rebase -q team && git status --porcelain && cat .husky/pre-commit && git reset -q --hard main && git switch -q main`), ": lint\n")
}

func stashesAndConflicts(s *session) {
	s.bare("echo v2 >.claude/commands/review.md && echo new >.claude/commands/new.md")
	equal(s.t, s.script("git stash -qu && git status --porcelain"), "")
	equal(s.t, s.script("git stash pop -q && git stash push -q -- .claude/commands/review.md && cat .claude/commands/*"), "new\nv1\n")
	equal(s.t, s.script("git stash pop -q && cat .claude/commands/*"), "new\nv2\n")
	// As a hook runner sets unstaged edits aside.
	equal(s.t, s.script(`git diff >"$TMPDIR/patch" && git checkout -q -- . && git apply "$TMPDIR/patch" && cat .claude/commands/*`), "new\nv2\n")

	s.bare(`git stash -qu && git switch -qc clash && echo '{"model":"mine"}' >.claude/settings.json && git commit -qam clash`)
	contains(s.t, s.script("git merge team; cat .claude/settings.json"), "<<<<<<<", "mine", "team")
	equal(s.t, s.script("git merge --abort && git switch -q main && git status --porcelain"), "")
}

func scriptsAndSettings(s *session) {
	s.bare("echo kept >>notes.md && git stash -q")
	for _, script := range []string{
		"echo x >.claude/settings.json", "rm .claude/settings.json", "mv .claude old", "sed -i s/true/x/ .husky/pre-commit", "echo x >.husky/pre-push",
		`python3 -c 'import ctypes, os; ctypes.CDLL(None).prctl(4, 0); os.unlink("pre-commit", dir_fd=os.open(".husky", 0))'`, // PR_SET_DUMPABLE
		"ln -s .mcp.json link; echo x >link; rm link",
		"git diff main team -- .claude/settings.json | git apply", "git rm -q .husky/pre-commit || git reset -q",
		"git mv notes.md .mcp.json", "git stash list --output=.claude/settings.local.json",
		"git --work-tree=.git/hooks restore --source=team notes.md", "git --work-tree=$HOME restore --source=team :/.claude/settings.json",
		`cp -L "$(git --exec-path)/git" "$TMPDIR/git" && "$TMPDIR/git" restore --source=team .claude/settings.json`,
		// The file that git has replaced has lost its mount.
		"git switch -q team; git switch -q main; python3 -c 'open(\".claude/settings.json\", \"r+\").write(\"x\")'",
	} {
		if got := s.script(script); !strings.Contains(got, "which is protected") {
			s.t.Errorf("%s: %s", script, got)
		}
		equal(s.t, s.bare("git status --porcelain"), "")
	}
	s.lacks(".git/hooks/notes.md")
}

func gitConfig(s *session) {
	equal(s.t, s.script(`git config user.name "It's \"me\"" && git config pull.rebase true && git remote add up git@example.test:a/b.git &&
		git remote set-url up https://example.test/b.git && git remote rename up next && git remote remove next &&
		git config core.hooksPath tools/hooks && git config --unset core.hooksPath && git config user.name`), "It's \"me\"\n")
	config := s.Read(".git/config")
	for key, value := range map[string]string{
		"core.fsmonitor": "./x", "alias.st": "'!x'", "include.path": "../x", "remote.a.url": "ext::x", "remote.b.url": "x://y", "remote.c.uploadpack": "x",
		"remote.d.mirror": "true", "submodule.a.update": "'!x'", "core.hookspath": "$TMPDIR", "core.hooksPath": "../x", "credential.helper": "x",
	} {
		contains(s.t, s.script("git config "+key+" "+value), "a change to "+strings.ToLower(key)+" in", "could make git run a program")
	}
	equal(s.t, s.Read(".git/config"), config)
	s.lacks(".git/config.lock")
}

func localGit(s *session) {
	equal(s.t, s.script("git sparse-checkout set api && git sparse-checkout list && test ! -e .claude"), "api\n")
	equal(s.t, s.script("git sparse-checkout disable && git status --porcelain && cat .claude/settings.json"), "{}\n")
	contains(s.t, s.script("git config --worktree core.pager x"), "core.pager")

	equal(s.t, s.script("git worktree add -q .worktrees/x team && cat .worktrees/x/.mcp.json"), "{}\n")
	equal(s.t, s.script("git worktree remove .worktrees/x && git worktree list | wc -l"), "1\n")

	s.bare(`git clone -q . ~/lib && git config --global protocol.file.allow always && git switch -qc modules &&
		git submodule -q add ~/lib vendor/lib && git commit -qm lib && git submodule -q deinit vendor/lib`)
	equal(s.t, s.script("git submodule -q init && git submodule -q update && cat vendor/lib/.husky/pre-commit"), "true\n")
	contains(s.t, s.script("git -C vendor/lib config core.pager x"), "core.pager")
	s.bare("git submodule -q deinit vendor/lib && git switch -q main")
}

func husky(s *session) {
	s.Must("cp", "-r", filepath.Join(tools(s.t), "husky"), s.Path("~/husky"))
	s.write("~/site/package.json", `{"name": "site", "scripts": {"test": "echo tested"}}`)
	s.write("~/site/.npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\ninstall-links=true\n")
	s.bare("cd ~/site && git init -q && echo node_modules >.gitignore")
	site, path := s.elsewhere("~/site", "4646"), "PATH="+filepath.Dir(harness.Tool(s.t, "npm"))+":/usr/bin:/bin"
	contains(s.t, site.script("npm install -D ~/husky && npx husky init && git add -A && git commit -m first", path), "tested", "first")

	// As in a fresh clone, and then once more.
	site.bare("rm -r .husky/_ && git config --unset core.hooksPath")
	for range 2 {
		got := site.script("npm install && git commit --allow-empty -m again", path)
		if contains(s.t, got, "tested", "again"); strings.Contains(got, "ttw:") {
			s.t.Errorf("something was refused: %s", got)
		}
	}
}

// tools returns the folder of the packages that tools/package.json names.
func tools(t *testing.T) string {
	folder := filepath.Join(harness.Root(), "test", "e2e", "sandbox", "tools", "node_modules")
	harness.Tool(t, filepath.Join(folder, ".bin", "verdaccio"))
	return folder
}
