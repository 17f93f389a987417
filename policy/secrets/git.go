package secrets

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/gitpath"
	"github.com/terminal-to-web/ttw/internal/slowdown"
)

const (
	gitTimeout = time.Second * slowdown.Factor // for one search of a repository
	maxCommits = "5000"
)

// searchCommits learns the secrets that a repository's latest commits hold, which git may print with
// nothing to tell their file by. It does that once, and again after a fetch: other commits come from files that it has read.
func (k *Known) searchCommits(dir string) {
	var fetched time.Time
	if info, err := os.Stat(filepath.Join(filepath.Dir(gitConfig(dir+"/.git")), "FETCH_HEAD")); err == nil {
		fetched = info.ModTime()
	}
	if last, searched := k.fetched[dir]; searched && last.Equal(fetched) {
		return
	}
	k.fetched[dir] = fetched
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	commits := git(ctx, dir, "", "rev-list", "--all", "--reflog", "--max-count="+maxCommits)
	show := []string{"diff-tree", "--stdin", "--root", "-r", "--patch", "--unified=0", "--no-textconv", "--no-ext-diff", "--"}
	k.learnQuoted(git(ctx, dir, commits, append(show, builtin().Known.Committed...)...))
}

// git returns what git has printed, also if it failed. It runs nothing that the repository names.
func git(ctx context.Context, dir, input string, args ...string) string {
	program, err := gitpath.Find()
	if err != nil {
		return ""
	}
	cmd := exec.CommandContext(ctx, program, append([]string{"-C", dir, "-c", "core.fsmonitor=false", "-c", "protocol.allow=never"}, args...)...)
	cmd.Env = []string{"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0", "GIT_CONFIG_NOSYSTEM=1"}
	cmd.Stdin = strings.NewReader(input)
	out, _ := cmd.Output() // grep also fails when it finds nothing
	return string(out)
}
