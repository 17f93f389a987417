//go:build linux || darwin

package supervisor

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// signers has git find its signing programs on PATH, and so get their shims, where the user's settings give their full paths.
type signers struct {
	mu       sync.Mutex
	stamp    string // differs when those settings do
	settings string
}

func (s *signers) env(dir home.Dir, c *command) []string {
	var stamp strings.Builder
	for _, file := range []string{"~/.gitconfig", "~/.config/git/config"} {
		if info, err := os.Stat(c.files.expand(file)); err == nil {
			fmt.Fprint(&stamp, info.Size(), info.ModTime())
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if stamp.String() != s.stamp {
		s.stamp, s.settings = stamp.String(), c.signersByName(dir)
	}
	if s.settings == "" {
		return nil
	}
	return []string{sandbox.GitParameters + "=" + strings.TrimSpace(s.settings+" "+c.env[sandbox.GitParameters])}
}

func (c *command) signersByName(dir home.Dir) string {
	find := func(name string) lookup { return c.findProgram(dir, name, c.dir, c.env["PATH"]) }
	git := find("git")
	if !git.safe {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), lookLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, git.program, "config", "--global", "--includes", "--get-regexp", `^gpg\.(.+\.)?program$`)
	cmd.Dir, cmd.Env = "/", []string{"HOME=" + c.plan.Home}
	listed, _ := cmd.Output() // it fails if none is set
	var words []string
	for line := range strings.Lines(string(listed)) {
		key, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		name := filepath.Base(path)
		if onPath := find(name); onPath.safe && filepath.IsAbs(path) && c.plan.Limits.Handover.Shimmed(name) && isSameFile(path, onPath.program) {
			words = append(words, gitWord(key+"="+name))
		}
	}
	return strings.Join(words, " ")
}
