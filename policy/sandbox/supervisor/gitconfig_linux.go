package supervisor

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/disk"
)

const (
	maxGitConfig = 1 << 20
	gitLimit     = 10 * time.Second
)

// isGitConfig reports whether a protected path is the config of a repository that the command may change.
func (c *command) isGitConfig(path string) bool {
	folder, name := filepath.Dir(path), filepath.Base(path)
	return (name == "config" || name == "config.worktree") && disk.Exists(folder+"/HEAD") &&
		c.files.placeOf(folder).access == writable && !c.files.protects(folder) && c.files.placeOf(path).access != hidden
}

// saveGitConfig stands in for git's rename of a lock file onto a protected config, if the two
// differ only in keys that run nothing. It writes in place, so the mounts on the file stay.
func (c *command) saveGitConfig(pid int, path string) error {
	git := c.gitProgram(pid)
	if info, err := os.Lstat(path + ".lock"); git == "" || err != nil || !info.Mode().IsRegular() {
		c.refuseProtected(path)
		return unix.EROFS
	}
	text, err := disk.ReadPlain(path+".lock", maxGitConfig)
	if err != nil {
		return err
	}
	old, err := disk.ReadPlain(path, maxGitConfig)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	before, beforeErr := c.riskySettings(git, path, old)
	after, afterErr := c.riskySettings(git, path, text)
	if err := errors.Join(beforeErr, afterErr); err != nil {
		c.refuseProtected(path)
		return unix.EROFS
	}
	if !slices.Equal(before, after) {
		c.refusals.add(refusal{what: "a change to " + firstDifference(before, after) + " in " + path + ", which is protected as it could make git run a program"})
		return unix.EROFS
	}
	folder, err := openFolder(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer unix.Close(folder)
	if err := overwrite(folder, filepath.Base(path), old, text); err != nil {
		return err
	}
	return unix.Unlinkat(folder, filepath.Base(path)+".lock", 0)
}

func overwrite(folder int, name string, old, text []byte) error {
	fd, err := unix.Openat(folder, name, unix.O_WRONLY|unix.O_CREAT|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0o666)
	if err != nil {
		return err
	}
	file := os.NewFile(uintptr(fd), name)
	defer file.Close()
	if _, err := file.Write(text); err != nil {
		_, _ = file.WriteAt(old, 0) // its blocks are still there, so this works on a full disk
		_ = file.Truncate(int64(len(old)))
		return err
	}
	return file.Truncate(int64(len(text)))
}

type gitSetting struct{ key, value string }

// riskySettings lists, in order, the settings of a config that are not known to run nothing. Git reads it, so that no other reading can differ.
func (c *command) riskySettings(git, path string, text []byte) (risky []gitSetting, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, git, "config", "--file", "-", "--no-includes", "--list", "--null")
	cmd.Args[0], cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = "git", "/", []string{}, bytes.NewReader(text), io.Discard
	listed, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	var harmless []*regexp.Regexp
	for key, value := range c.plan.Limits.Git.Config {
		pattern, err := regexp.Compile(`^(?:` + key + `)\n(?:` + value + `)$`)
		if err != nil {
			return nil, err
		}
		harmless = append(harmless, pattern)
	}
	for entry := range strings.SplitSeq(strings.TrimSuffix(string(listed), "\x00"), "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		known := slices.ContainsFunc(harmless, func(pattern *regexp.Regexp) bool { return pattern.MatchString(key + "\n" + value) })
		if entry != "" && !known && !c.namesWorkspaceFolder(path, key, value) {
			risky = append(risky, gitSetting{key, value})
		}
	}
	return risky, nil
}

// namesWorkspaceFolder reports whether a setting of a config may name a folder in the workspace, and does.
func (c *command) namesWorkspaceFolder(config, key, folder string) bool {
	base, ok := c.plan.Limits.Git.Folders[key]
	if !ok || len(c.plan.Workspaces) == 0 || folder == "" || strings.ContainsAny(folder[:1], "~%:") { // git expands those
		return false
	}
	if !filepath.IsAbs(folder) {
		from := map[string]string{"worktree": c.plan.Workspaces[0], "config": filepath.Dir(config)}[base]
		folder = from + "/" + folder
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return workspaceOf(c.plan, filepath.Clean(folder)) != "" && (base == "worktree" || c.inWorkingTree(filepath.Clean(folder)))
}

// firstDifference names a setting that is in one of two different lists, or else one that has moved.
func firstDifference(before, after []gitSetting) string {
	for _, setting := range slices.Concat(after, before) {
		if !slices.Contains(before, setting) || !slices.Contains(after, setting) {
			return setting.key
		}
	}
	return "the order of the settings"
}
