package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/terminal-to-web/ttw/policy/sandbox"
)

// settings is the second line of a stand-in's script. They cannot be variables, as an agent may empty the environment.
type settings struct {
	Folder     string
	Session    sandbox.Session
	Sign       string
	HookMarker string
	Shells     map[string]shell // by name, and by "" for any other name of the same file
}

// shell is a real shell's path, as the agent and as everybody else can reach it.
type shell struct{ Inside, Outside string }

// A request comes with the stand-in's three streams. Signals follow it, and an [answer] ends the talk.
type request struct {
	Args []string
	Env  []string
	Dir  string
	Hook bool
}

type answer struct {
	Exit  int
	Error string
}

// Main is `ttw-box shell SCRIPT ARGS...`, as a stand-in's script starts it, and returns the exit code.
func Main(args []string) int {
	code, err := standIn(args[0], args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return sandbox.NotRun
	}
	return code
}

func standIn(script string, args []string) (int, error) {
	var s settings
	text, err := os.ReadFile(script)
	if _, line, _ := bytes.Cut(text, []byte("\n")); err == nil {
		err = json.Unmarshal(line, &s)
	}
	if err != nil {
		return 0, fmt.Errorf("ttw: cannot read the stand-in for %s: %w", script, err)
	}
	target, named := s.Shells[filepath.Base(script)]
	if !named {
		target = s.Shells[""]
	}
	line, given := Line(args)
	// Should an agent stop giving its sign, a call that was allowed on the sandbox must still not run bare.
	command := s.Sign == "" || given && (os.Getenv(s.Sign) != "" || s.Session.Expects(line))
	if !command && (!given || !strings.Contains(line, s.HookMarker)) {
		return 0, syscall.Exec(target.Inside, append([]string{filepath.Base(script)}, args...), os.Environ())
	}
	dir, err := syscall.Getwd()
	if err != nil {
		return 0, fmt.Errorf("ttw: the current folder is gone: %w", err)
	}
	reply, err := pass(s.Folder, request{Args: append([]string{target.Outside}, args...), Env: os.Environ(), Dir: dir, Hook: !command})
	switch {
	case err != nil:
		return 0, fmt.Errorf("Blocked by ttw: cannot reach the `ttw-guard run` that started this agent: %w. "+ //nolint:staticcheck // The model reads it.
			"It has ended, or the agent's own sandbox is on. Tell the user to start the agent again", err)
	case reply.Error != "":
		return 0, errors.New(reply.Error)
	}
	return reply.Exit, nil
}

// Line finds the text that a shell's arguments give it to run.
func Line(args []string) (line string, given bool) {
	flag := regexp.MustCompile(`^-[a-zA-Z]*c[a-zA-Z]*$|^-Command$`)
	for i, arg := range args[:max(0, len(args)-1)] {
		if flag.MatchString(arg) {
			return args[i+1], true
		}
		if !strings.HasPrefix(arg, "-") {
			break // a script, and its own flags
		}
	}
	return "", false
}

// pass has the launcher run a request in this process's place.
func pass(folder string, r request) (reply answer, err error) {
	conn, err := atSocket(folder, func(address *net.UnixAddr) (*net.UnixConn, error) { return net.DialUnix("unix", nil, address) })
	if err != nil {
		return reply, err
	}
	defer conn.Close()
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, slices.Concat(endings, []os.Signal{syscall.SIGWINCH})...)
	if err := sandbox.Send(conn, r, os.Stdin, os.Stdout, os.Stderr); err != nil {
		return reply, err
	}
	go func() {
		for received := range signals {
			_ = sandbox.Send(conn, received) // the command may have ended
		}
	}()
	_, err = sandbox.Receive(conn, &reply)
	return reply, err
}

var endings = []os.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP}

// atSocket names a folder's socket by way of a descriptor, since its path may be too long for an address.
func atSocket[T any](folder string, open func(*net.UnixAddr) (T, error)) (none T, err error) {
	dir, err := os.Open(folder)
	if err != nil {
		return none, err
	}
	defer dir.Close()
	return open(&net.UnixAddr{Net: "unix", Name: fmt.Sprintf("/proc/self/fd/%d/socket", dir.Fd())})
}
