package supervisor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// When git cannot replace a file it warns and carries on, and the next commit reverts
// somebody's work. So the supervisor makes git's changes to protected files for it.

// mayCheckOut reports whether a change is one that git makes to a working tree, in a workspace that the command may change.
func (c *command) mayCheckOut(ch change) bool {
	switch {
	case ch.op == sandbox.Rename || ch.op == sandbox.Link || ch.op == sandbox.Write:
		return false
	case ch.op == sandbox.Open && ch.flags&(unix.O_CREAT|unix.O_EXCL) != unix.O_CREAT|unix.O_EXCL: // any other is the likes of --output
		return false
	case c.files.placeOf(ch.path).access == hidden || withinAny(ch.path, c.plan.Limits.Git.Never):
		return false
	}
	folder := filepath.Dir(ch.path)
	if filepath.Base(ch.path) == ".git" || filepath.Base(filepath.Dir(folder)) == "worktrees" && !c.inWorkingTree(folder) {
		return ch.op == sandbox.RemoveFile && c.files.placeOf(folder).access == writable // a worktree is being removed
	}
	return c.inWorkingTree(ch.path)
}

func (c *command) inWorkingTree(path string) bool {
	workspace := workspaceOf(c.plan, path)
	return workspace != "" && c.files.placeOf(workspace).access == writable &&
		!strings.Contains(strings.TrimPrefix(path, workspace)+"/", "/.git/")
}

// isCheckout reports whether a process is git, bringing a path to a committed or stashed state, or a git that such a one has started.
// Hook runners set unstaged edits aside with `git checkout -- PATH`, so a path that was replaced in that way may get its patch back.
func (c *command) isCheckout(pid int, path string) bool {
	rules := c.plan.Limits.Git
	for c.gitProgram(pid) != "" {
		line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		words := strings.Split(string(line), "\x00")
		name := subcommand(words, rules.ValuedFlags)
		if slices.Contains(rules.Checkouts, name) {
			if slices.Contains(words, "--") {
				c.setAside.Store(path, true)
			}
			return true
		}
		if _, setAside := c.setAside.Load(path); setAside && slices.Contains(rules.Patches, name) {
			return true
		}
		pid, _ = strconv.Atoi(processStatus(pid, "PPid"))
	}
	return false
}

// gitProgram returns a process's program if that is git, in a place where no command can have put it.
func (c *command) gitProgram(pid int) string {
	program, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", pid))
	name := filepath.Base(program)
	if name != "git" && !strings.HasPrefix(name, "git-") || c.files.placeOf(program).access == writable || pathname.Within(program, "/dev") {
		return ""
	}
	return program
}

func subcommand(words, valuedFlags []string) string {
	if name, ok := strings.CutPrefix(filepath.Base(words[0]), "git-"); ok {
		return name
	}
	for i := 1; i < len(words); i++ {
		if slices.Contains(valuedFlags, words[i]) {
			i++
		} else if !strings.HasPrefix(words[i], "-") {
			return words[i]
		}
	}
	return ""
}

// processStatus returns a field of a process's status, or "".
func processStatus(pid int, field string) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "\n"+field+":\t")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

// perform makes a change for the caller, past the mounts that would refuse it.
func (c *call) perform(ch change) (int, error) {
	folder, err := openFolder(filepath.Dir(ch.path))
	if err != nil {
		return 0, err
	}
	defer unix.Close(folder)
	umask, err := strconv.ParseUint(processStatus(int(c.thread), "Umask"), 8, 32)
	if err != nil {
		return 0, err
	}
	name, mode := filepath.Base(ch.path), ch.mode&0o777&^uint32(umask)
	flags := unix.O_WRONLY | unix.O_CREAT | unix.O_EXCL
	switch ch.op {
	case sandbox.RemoveFile:
		return 0, unix.Unlinkat(folder, name, 0)
	case sandbox.RemoveFolder:
		return 0, unix.Unlinkat(folder, name, unix.AT_REMOVEDIR)
	case sandbox.Symlink:
		target, err := c.readPath(0)
		if err != nil {
			return 0, err
		}
		return 0, unix.Symlinkat(target, folder, name)
	case sandbox.MakeFolder:
		if err := unix.Mkdirat(folder, name, mode); err != nil {
			return 0, err
		}
		flags = unix.O_DIRECTORY
	}
	fd, err := unix.Openat(folder, name, flags|unix.O_NOFOLLOW|unix.O_CLOEXEC, mode)
	if err != nil {
		return 0, err
	}
	file := os.NewFile(uintptr(fd), ch.path)
	defer file.Close()
	if err := unix.Fchmod(fd, mode); err != nil || ch.op == sandbox.MakeFolder { // our own umask may differ
		return 0, err
	}
	return c.give(file, ch.flags&unix.O_CLOEXEC)
}

// openFolder opens a folder whose path was checked, unless a link has been put in it since.
func openFolder(path string) (int, error) {
	return unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
}
