//go:build linux || darwin

package supervisor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// insidePath keeps the project's folders that were taken off PATH, each with its colon, for what goes back into the sandbox.
const insidePath = "TTW_BOX_PATH"

// maxFile bounds the numbers of the open files that a command is handed over with.
const maxFile = 1023

// handover is one command on its way out of the sandbox.
type handover struct {
	sandbox.Leave
	from    *command
	ofCall  bool // it is known to be of that command, so the call's grant counts
	program string
	env     map[string]string // outside
	changed []string          // the variables that differ from the call's
}

// openDoor listens for the shims.
func (s *supervisor) openDoor(ctx context.Context) error {
	path := s.session.Path(sandbox.DoorSocket)
	_ = os.Remove(path) // an earlier supervisor's; if it stays, Listen says so
	door, err := launch.AtPath(path, func(path string) (net.Listener, error) { return new(net.ListenConfig).Listen(ctx, "unix", path) })
	if err != nil {
		return err
	}
	go s.accept(ctx, door, s.serveShim)
	return s.system.openSocket(path)
}

// showDoor lets a command see what the hand-over needs of ttw's hidden home.
func (s *supervisor) showDoor(c *command) {
	wrapper, _ := launch.Program("ttw-box") // the shims have found it
	for _, path := range []string{s.session.Path(sandbox.DoorSocket), sandbox.Shims(s.session.Home()), wrapper} {
		if path, err := filepath.EvalSymlinks(path); err == nil && c.files.placeOf(path).access == hidden {
			c.files.places = append(c.files.places, place{path: path, access: readOnly})
		}
	}
}

// goBackTo makes a command a part of the call whose handed-over command starts it.
func (c *command) goBackTo(parent *command) {
	c.plan, c.call, c.back = parent.plan, parent.call, cmp.Or(parent.back, parent)
	c.env["PATH"] = c.env[insidePath] + c.env["PATH"]
}

func (s *supervisor) serveShim(ctx context.Context, conn *net.UnixConn) {
	h := &handover{}
	files, err := sandbox.Receive(conn, &h.Leave)
	defer sandbox.Close(files...)
	if err != nil || len(h.Args) == 0 || len(files) < 3 || len(files) != len(h.Files) || slices.Min(h.Files) < 0 || slices.Max(h.Files) > maxFile {
		return
	}
	left, err := s.handOver(ctx, conn, h, files)
	if err != nil {
		left = sandbox.Left{Message: fmt.Sprintf("ttw: %s could not be run outside the sandbox: %v", h.Args[0], err), Exit: sandbox.NotRun}
	}
	if left.Stay && h.from != nil {
		h.from.stayed.Store(h.Args[0], true)
	} else if left.Message != "" && h.from != nil {
		h.from.refusals.notRun(left.Message)
	}
	_ = sandbox.Send(conn, left) // the shim may have been killed
}

// handOver runs a command outside the sandbox, if it needs that and may.
func (s *supervisor) handOver(ctx context.Context, conn *net.UnixConn, h *handover, files []*os.File) (sandbox.Left, error) {
	stay, theirs := sandbox.Left{Stay: true}, environment(h.Env)
	h.from = s.commandOf(theirs)
	h.ofCall = h.from != nil
	if !h.ofCall {
		h.from = s.latest() // a program between the two has dropped the variable
	}
	if h.from == nil || !h.from.plan.Limits.Handover.Shimmed(h.Args[0]) {
		return stay, nil
	}
	if err := h.settleVariables(theirs); err != nil {
		return stay, err
	}
	found := h.from.findProgram(s.session.Home(), h.Args[0], h.Dir, theirs["PATH"])
	h.program, h.env["PATH"], h.env[insidePath] = found.program, strings.Join(found.outside, ":"), found.inside
	if !found.safe {
		h.from.refuseLogins(h.Args, "a sandboxed command could have written the program")
		return stay, nil
	}
	settings, mayLeave, err := h.readGit(ctx)
	if err != nil || !mayLeave {
		return stay, err
	}
	request, err := h.request()
	if err != nil {
		return stay, err
	}
	passage := s.guard.HandOver(ctx, policy.Handover{Request: request, Grant: h.grant()})
	switch verdict := passage.Decision.Verdict; {
	case passage.Stay:
		return stay, nil
	case verdict == policy.Defer && len(h.from.plan.Limits.Handover.Uses[h.Args[0]]) > 0: // such a program does much with no login
		h.from.refuseLogins(h.Args, h.unapproved())
		return stay, nil
	case verdict == policy.Defer:
		return sandbox.Left{Message: fmt.Sprintf("ttw: `%s` was not run, as it would leave the sandbox and %s.", commandName(h.Args), h.unapproved()), Exit: sandbox.NotRun}, nil
	case verdict != policy.Allow:
		return sandbox.Left{Message: fmt.Sprintf("ttw: `%s` was not run.\n%s", commandName(h.Args), agents.BlockMessage(passage.Decision)), Exit: sandbox.NotRun}, nil
	}
	shims, _, _ := strings.Cut(h.from.added["PATH"], ":")
	h.env[sandbox.CallVariable] = s.session.Path(h.from.token)
	if data := &h.from.plan.Limits.Handover; !slices.Contains(data.Launchers, h.Args[0]) {
		h.env[data.ShellVariable] = filepath.Join(shims, shellScript)
	}
	remove, err := h.sendGitBack(s.session, shims, settings)
	if err != nil {
		return stay, err
	}
	defer remove()
	exit, err := s.runOutside(conn, h, files)
	return sandbox.Left{Exit: exit}, err
}

// commandName is the start of a command, which is enough to know it by.
func commandName(words []string) string { return sandbox.Text(words[:min(len(words), 3)]) }

func (h *handover) unapproved() string {
	why := "no rule allows it"
	if len(h.changed) > 0 {
		why += " (it comes with " + strings.Join(h.changed[:min(len(h.changed), 5)], ", ") + " changed)"
	}
	return why + ": write it out in a call of yours, so that the user can approve it"
}

// refuseLogins notes why a program runs inside, in case it fails.
func (c *command) refuseLogins(words []string, why string) {
	c.refusals.add(refusal{what: "to let `" + commandName(words) + "` use your logins, as " + why, routine: true, cause: true})
}

// latest returns the sandboxed command that started last, or nil.
func (s *supervisor) latest() (latest *command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.commands {
		if c.plan.Program != "" && (latest == nil || c.plan.Made.After(latest.plan.Made)) {
			latest = c
		}
	}
	return latest
}

// settleVariables works out the variables that the command would have outside.
func (h *handover) settleVariables(theirs map[string]string) error {
	data, start := &h.from.plan.Limits.Handover, cmp.Or(h.from.back, h.from).env
	ignored, err := regexp.Compile(data.IgnoredVariables)
	ofGit, gitErr := regexp.Compile(data.Git.Variables)
	plain, plainErr := regexp.Compile(data.PlainVariables)
	helper, helperErr := regexp.Compile(strings.Join(data.GitHelpers, "|"))
	ofHelper, ofHelperErr := regexp.Compile(data.HelperVariables)
	if err := errors.Join(err, gitErr, plainErr, helperErr, ofHelperErr); err != nil {
		return err
	}
	isHelper := helper.MatchString(strings.Join(h.Args, " "))
	dropOwnRepository(h.Dir, theirs)
	h.env = map[string]string{}
	for name, value := range theirs {
		old, had := start[name]
		added, isAdded := h.from.added[name]
		counts := slices.Contains(h.from.plan.Grant.Variables, name) || plain.MatchString(name) || strings.HasPrefix(h.Args[0], "git") && ofGit.MatchString(name)
		switch {
		case name == "PATH" || isAdded && value == added, ignored.MatchString(name) && !counts, isHelper && !ofHelper.MatchString(name):
			if had {
				h.env[name] = old
			}
		case (!had || value != old) && !plain.MatchString(name):
			h.env[name], h.changed = value, append(h.changed, name)
		default:
			h.env[name] = value
		}
	}
	slices.Sort(h.changed)
	h.env["HOME"], h.env["PWD"] = cmp.Or(h.env["HOME"], start["HOME"]), h.Dir
	return nil
}

// A lookup is a program on a PATH, whose folders are parted by whether a sandboxed command could have changed them.
type lookup struct {
	program string
	safe    bool // no sandboxed command could have changed the program
	outside []string
	inside  string // each with a colon after it
}

func (c *command) findProgram(dir home.Dir, name, cwd, path string) (found lookup) {
	var inside strings.Builder
	for _, folder := range filepath.SplitList(path) {
		if sandbox.IsShims(dir, folder) {
			continue
		}
		safe := filepath.IsAbs(folder) && !c.couldWrite(folder)
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(cwd, folder)
		}
		if safe {
			found.outside = append(found.outside, folder)
		} else {
			inside.WriteString(folder + ":")
		}
		if program := filepath.Join(folder, name); found.program == "" && sandbox.Runnable(program) {
			found.program, found.safe = program, safe && !c.couldWrite(program)
		}
	}
	found.inside = inside.String()
	return found
}

// couldWrite reports whether a sandboxed command of this session could have changed a path, or what it leads to.
func (c *command) couldWrite(path string) bool {
	resolved, _ := filepath.EvalSymlinks(path) // what does not exist goes by its name
	return slices.ContainsFunc([]string{filepath.Clean(path), resolved}, func(path string) bool {
		return c.files.placeOf(path).access == writable ||
			slices.ContainsFunc(c.plan.Worktrees, func(worktree string) bool {
				return pathname.Within(path, worktree) && !pathname.Within(path, worktree+"/.git")
			})
	})
}

// request describes the command as the shell text that would run it.
func (h *handover) request() (request policy.Request, err error) {
	if err := json.Unmarshal(h.from.plan.Request, &request); err != nil {
		return request, err
	}
	var text strings.Builder
	for _, name := range h.changed {
		if !variableName.MatchString(name) {
			delete(h.env, name) // no shell text can say it, so it cannot be judged
			continue
		}
		text.WriteString(name + "=" + sandbox.Quote(h.env[name]) + " ")
	}
	request.Tool, request.Cwd, request.Command = "handover", h.Dir, text.String()+sandbox.Text(h.Args)
	// A variable that the command's caller has unset no longer says which cluster or profile is meant.
	for name := range request.Env {
		if _, was := h.from.env[name]; was && h.env[name] == "" && !strings.HasPrefix(name, "TTW_") {
			delete(request.Env, name)
		}
	}
	return request, nil
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// grant returns the call's grant, while that lasts. It ends with the call, but for a command that is still to make its
// first use of it: the shell does not wait for one that it has put in the background.
func (h *handover) grant() policy.Grant {
	call, text := h.from.call, sandbox.Text(h.Args)
	call.mu.Lock()
	spent := call.ended && call.handed[text]
	call.mu.Unlock()
	call.note(&call.handed, text)
	if spent || !h.ofCall {
		return policy.Grant{}
	}
	grant := h.from.plan.Grant
	if h.from.back != nil {
		for _, words := range h.from.plan.Limits.Handover.Git.FromHooks {
			grant.Commands = append(slices.Clip(grant.Commands), policy.Action{Argv: append(strings.Fields(words), "$@"), UnknownWords: []string{"$@"}})
		}
	}
	return grant
}

// runOutside runs the command with the shim's files, and passes the shim's signals on. It ends if the shim is killed.
func (s *supervisor) runOutside(shim *net.UnixConn, h *handover, files []*os.File) (exit int, err error) {
	numbered := make([]*os.File, max(3, slices.Max(h.Files)+1))
	for i, number := range h.Files {
		numbered[number] = files[i]
	}
	program, args := h.program, h.Args
	if h.Umask != s.umask { // only a shell can set it for one child alone
		program, args = "/bin/sh", append([]string{"sh", "-c", fmt.Sprintf(`umask %o && exec "$0" "$@"`, h.Umask), h.program}, h.Args[1:]...)
	}
	cmd := &exec.Cmd{
		Path: program, Args: args, Dir: h.Dir, Env: h.environ(), SysProcAttr: &syscall.SysProcAttr{Setsid: true},
		Stdin: numbered[0], Stdout: numbered[1], Stderr: numbered[2], ExtraFiles: numbered[3:],
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	group := -cmd.Process.Pid
	s.outside.Store(group, true)
	go func() {
		for signal := syscall.Signal(0); signal != syscall.SIGKILL; {
			if _, err := sandbox.Receive(shim, &signal); err != nil {
				signal = syscall.SIGKILL
			}
			if _, running := s.outside.Load(group); running {
				_ = syscall.Kill(group, signal) // it may just have ended
			}
		}
	}()
	err = cmd.Wait()
	s.outside.Delete(group)
	if cmd.ProcessState == nil {
		return 0, err
	} else if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}

func (h *handover) environ() (pairs []string) {
	for name, value := range h.env {
		pairs = append(pairs, name+"="+value)
	}
	return pairs
}

// endHandedOver ends the commands that still run outside, as the supervisor ends.
func (s *supervisor) endHandedOver() {
	for group := range s.outside.Range {
		_ = syscall.Kill(group.(int), syscall.SIGTERM) // it may just have ended
	}
}
