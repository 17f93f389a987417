//go:build linux || darwin

package supervisor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/terminal-to-web/ttw/internal/disk"
	"github.com/terminal-to-web/ttw/internal/gitpath"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// Git starts more of the project's than any other program that is handed over: hooks, filters and merge drivers.
// Outside the sandbox it gets settings that send each of those back in.

// lookLimit bounds a look at a repository, which may hold a pipe where a file should be.
const lookLimit = 10 * time.Second

// gitSettings is what a command's repository has set.
type gitSettings struct {
	hooks     string            // their folder
	installer bool              // the command writes hooks and runs none, so it is shown that folder
	commands  map[string]string // by key
}

// git runs git as the command would: in its folder, and with the flags before its subcommand.
func (h *handover) git(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "/usr/bin/env", "git")
	if h.Args[0] == "git" {
		cmd.Args = append(cmd.Args, h.Args[1:h.subcommand()]...)
	}
	// The guard has not seen the command yet, so it gets none of the variables that could load or start a program.
	env := []string{"PATH=" + h.env["PATH"]}
	for name, value := range h.env {
		if name != "PATH" && (!slices.Contains(h.changed, name) || locatesRepository.MatchString(name)) {
			env = append(env, name+"="+value)
		}
	}
	cmd.Args, cmd.Dir, cmd.Env = append(cmd.Args, args...), h.Dir, env
	out, err := cmd.Output()
	return string(out), err
}

var locatesRepository = regexp.MustCompile(`^(HOME|XDG_CONFIG_HOME|GIT_(DIR|COMMON_DIR|WORK_TREE|CONFIG_\w+))$`)

// dropOwnRepository takes out the variables that name only what git would find from dir by itself. Git sets them for the hooks and filters of a worktree.
func dropOwnRepository(dir string, env map[string]string) {
	names := func(variable, path string) bool {
		return env[variable] != "" && isSameFile(pathname.Resolve("", dir, env[variable]), pathname.Resolve("", dir, path))
	}
	repository := cmp.Or(gitpath.Link(dir+"/.git"), ".git") // it is a file only in a worktree or submodule
	if names("GIT_DIR", repository) && (env["GIT_WORK_TREE"] == "" || names("GIT_WORK_TREE", ".")) {
		delete(env, "GIT_DIR")
		delete(env, "GIT_WORK_TREE")
	}
}

// subcommand finds the first of git's words that is no flag of git's own, nor the value of one.
func (h *handover) subcommand() int {
	at := 1
	for ; at < len(h.Args) && strings.HasPrefix(h.Args[at], "-"); at++ {
		if slices.Contains(h.from.plan.Limits.Handover.Git.ValueFlags, h.Args[at]) {
			at++
		}
	}
	return min(at, len(h.Args))
}

// readGit reads the settings of a command that uses git.
func (h *handover) readGit(ctx context.Context) (settings *gitSettings, mayLeave bool, err error) {
	data := &h.from.plan.Limits.Handover.Git
	if !slices.Contains(data.Users, h.Args[0]) {
		return nil, true, nil
	}
	commands, commandsErr := regexp.Compile(data.Commands)
	switches, switchesErr := regexp.Compile(data.Switches)
	installers, installersErr := regexp.Compile(data.Installers)
	plain, plainErr := regexp.Compile(data.Plain)
	if err := errors.Join(commandsErr, switchesErr, installersErr, plainErr); err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(ctx, lookLimit)
	defer cancel()
	listed, err := h.git(ctx, "config", "--list", "--show-origin", "-z")
	if err != nil {
		return nil, false, nil //nolint:nilerr // Inside, git says why.
	}
	found, _ := h.git(ctx, "rev-parse", "--path-format=absolute", "--git-path", "hooks", "--show-toplevel") // there may be no repository
	hooks, top, _ := strings.Cut(strings.TrimSpace(found), "\n")
	from := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		} else if top == "" {
			return filepath.Join(h.Dir, path)
		}
		return filepath.Join(top, path)
	}
	use := h.Args[0] + " " + sandbox.Text(h.Args[h.subcommand():])
	settings = &gitSettings{hooks: hooks, installer: installers.MatchString(use), commands: map[string]string{}}
	remotes := map[string][]string{}
	for entry := range slices.Chunk(strings.Split(strings.TrimSuffix(listed, "\x00"), "\x00"), 2) {
		key, value, _ := strings.Cut(entry[len(entry)-1], "\n")
		file, inFile := strings.CutPrefix(entry[0], "file:")
		switch match := remoteAddress.FindStringSubmatch(key); {
		case match != nil:
			remotes[match[1]] = append(remotes[match[1]], value)
		case commands.MatchString(key) && switches.MatchString(value):
			delete(settings.commands, key)
		case commands.MatchString(key):
			settings.commands[key] = value
		case inFile && !plain.MatchString(key) && h.from.couldWrite(from(file)):
			h.from.refuseLogins(h.Args, fmt.Sprintf("%s sets %s, and a sandboxed command could have written that", from(file), key))
			return nil, false, nil
		}
	}
	// Git gives a remote on this machine none of our settings, so its hooks would run outside.
	addresses := h.addresses(remotes)
	var changeable []string
	for _, address := range addresses {
		if path := from(strings.TrimPrefix(address, "file://")); h.from.couldWrite(path) && isRepository(path) {
			changeable = append(changeable, path)
		}
	}
	if len(changeable) > 0 && len(changeable) < len(addresses) { // else it needs no login
		h.from.refuseLogins(h.Args, "a sandboxed command could have changed the remote "+changeable[0])
	}
	return settings, len(changeable) == 0, nil
}

var remoteAddress = regexp.MustCompile(`^remote\.(.+)\.(?:push)?url$`)

// addresses lists what may be the command's remote: those that it names, else all, and its own words.
func (h *handover) addresses(remotes map[string][]string) (addresses []string) {
	if h.Args[0] != "git" || h.subcommand() == len(h.Args) {
		return nil
	}
	name, words := h.Args[h.subcommand()], h.Args[h.subcommand()+1:]
	for _, word := range words {
		addresses = append(addresses, remotes[word]...)
	}
	if len(addresses) == 0 && name != "clone" {
		for _, all := range remotes {
			addresses = append(addresses, all...)
		}
	}
	if at := slices.IndexFunc(words, func(word string) bool { return !strings.HasPrefix(word, "-") }); at >= 0 && remotes[words[at]] == nil {
		addresses = append(addresses, words[at])
	}
	return addresses
}

func isRepository(path string) bool {
	return slices.ContainsFunc([]string{"/HEAD", "/.git", ".git/HEAD"}, func(end string) bool { return disk.Exists(path + end) })
}

// sendGitBack adds the settings that send what git starts back into the sandbox. They last until remove is called.
func (h *handover) sendGitBack(session sandbox.Session, shims string, settings *gitSettings) (remove func(), err error) {
	if settings == nil {
		return func() {}, nil
	}
	hooks, err := os.MkdirTemp(string(session), "hooks")
	if err != nil {
		return nil, err
	}
	remove = func() { _ = os.RemoveAll(hooks) } // else it goes with the session's folder
	names := slices.Clone(h.from.plan.Limits.Handover.Git.Hooks)
	entries, _ := os.ReadDir(settings.hooks) // it need not exist
	for _, entry := range entries {
		if !strings.Contains(entry.Name(), ".") && !slices.Contains(names, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		if err := os.Symlink(filepath.Join(shims, hookScript), filepath.Join(hooks, name)); err != nil {
			remove()
			return nil, err
		}
	}
	var ours []string
	if !settings.installer {
		ours = append(ours, gitWord("core.hooksPath="+hooks))
	}
	for key, command := range settings.commands {
		// Git puts quoted file names into the text, which a here-document leaves as they are.
		back := fmt.Sprintf("%s -c \"$(cat <<'TTW_END'\n%s\nTTW_END\n)\"", sandbox.Quote(filepath.Join(shims, shellScript)), command)
		if strings.Contains(command, "TTW_END") || strings.Contains(key, "=") {
			remove()
			return nil, fmt.Errorf("the command in git's setting %s cannot be sent into the sandbox", key)
		}
		ours = append(ours, gitWord(key+"="+back))
	}
	h.env[sandbox.GitVariable] = strings.Join(ours, " ")
	h.env[sandbox.GitParameters] = strings.TrimSpace(h.env[sandbox.GitParameters] + " " + h.env[sandbox.GitVariable])
	return remove, nil
}

// gitWord quotes a setting as git does in GIT_CONFIG_PARAMETERS.
func gitWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
