//go:build unix

package gitpath

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOnlyALinkThatBothEndsConfirmCounts(t *testing.T) {
	root := realPath(t.TempDir())
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", `
		git config --global user.name test; git config --global user.email test@example.test; git config --global protocol.file.allow always
		for name in lib main; do git init -q $name; git -C $name commit -q --allow-empty -m first; done
		git -C main worktree add -q ../linked
		for name in whole sparse; do git -C main submodule -q add ../lib $name; done
		git -C main/sparse sparse-checkout set none
		git init -q --separate-git-dir apart.git apart
		mkdir copied symlinked claiming empty
		cp linked/.git copied; ln -s ../linked/.git symlinked; echo 'gitdir: ../main/.git/modules/whole' >claiming/.git; : >empty/.git`)
	cmd.Dir, cmd.Env = root, []string{"HOME=" + root, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for top, want := range map[string]string{
		"linked": "main/.git/worktrees/linked", "main/whole": "main/.git/modules/whole", "main/sparse": "main/.git/modules/sparse",
		"main": "", "apart": "", "copied": "", "symlinked": "", "claiming": "", "empty": "", "missing": "",
	} {
		if want != "" {
			want = filepath.Join(root, want)
		}
		if got := Own(filepath.Join(root, top)); got != want {
			t.Errorf("%s: got %q, want %q", top, got, want)
		}
	}
}
