//go:build linux || darwin

// Package supervisor sees the commands of one agent's process through. Under every preset it masks their
// output, and tells the guard of their start and end. Under contained it also holds the sandbox: it lays out
// each command's files, answers its system calls, is its proxy, and runs what is handed over.
package supervisor

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/terminal-to-web/ttw/internal/pathname"
	"github.com/terminal-to-web/ttw/policy/agents"
	"github.com/terminal-to-web/ttw/policy/client"
	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

const idle = 5 * time.Minute

type supervisor struct {
	session  sandbox.Session
	guard    *client.Client
	listener interface{ Busy() (done func()) }
	umask    int
	secrets  secrets.Known
	shims    shims
	signers  signers
	layout   layout
	system   system
	// openSandbox starts what only sandboxed commands need.
	openSandbox func() error
	proxy       *proxy
	outside     sync.Map // the process groups of the commands that are handed over

	mu       sync.Mutex
	commands map[string]*command // by id, while any of their processes lives
	count    int
}

// command is one run of the agent's shell, with the jobs that it leaves.
type command struct {
	id       string
	token    string // in its CallVariable
	text     string
	plan     sandbox.Plan
	dir      string
	env      map[string]string // as the wrapper had it
	added    map[string]string // by the sandbox
	files    files
	closed   []int // loopback ports
	refusals refusals
	gateway  gateway
	setAside sync.Map // the protected paths whose edits git has discarded
	stayed   sync.Map // the names of the programs that a shim has asked about, and then run inside
	call     *progress
	back     *command // the one that handed over what has started this one
}

// Serve supervises a session until nothing has run for a while.
func Serve(ctx context.Context, session sandbox.Session) error {
	listener, err := session.Supervisor().Listen(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()
	s := &supervisor{session: session, guard: client.New(session.Home()), listener: listener, umask: sandbox.Umask(), commands: map[string]*command{}}
	s.openSandbox = sync.OnceValue(func() (err error) {
		if s.proxy, err = newProxy(ctx, session.Home(), s.command); err != nil {
			return err
		}
		return s.openDoor(ctx)
	})
	go s.accept(ctx, listener, s.serve)
	listener.Wait(ctx, idle)
	s.endHandedOver()
	return nil
}

func (s *supervisor) accept(ctx context.Context, listener net.Listener, serve func(context.Context, *net.UnixConn)) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		done := s.listener.Busy()
		go func() {
			defer done()
			defer conn.Close()
			serve(ctx, conn.(*net.UnixConn))
		}()
	}
}

// serve sees one command through. The wrapper reports any failure, or has gone.
func (s *supervisor) serve(ctx context.Context, conn *net.UnixConn) {
	var start sandbox.Start
	streams, err := sandbox.Receive(conn, &start)
	defer sandbox.Close(streams...)
	if start.Jobs {
		_ = sandbox.Send(conn, s.system.jobs(s.session))
	}
	if err != nil || len(streams) != 3 || len(start.Args) == 0 {
		return
	}
	go pulse(streams[2])
	streams = streams[:2]

	c := &command{dir: start.Dir, env: environment(start.Env), token: rand.Text(), call: &progress{}}
	ready, err := s.begin(ctx, c, start)
	if err != nil || ready.Blocked != "" || ready.Nested {
		_ = sandbox.Send(conn, withError(ready, err))
		return
	}
	done := sandbox.Done{Exit: -1} // a wrapper that is killed says nothing
	end := sync.OnceFunc(func() { s.reportEnd(ctx, c, done.Exit) })
	defer end()
	defer s.forget(c)
	namespaces, err := s.prepare(c, &ready)
	out := passThrough(streams) // what goes back into the sandbox is masked with the rest of its call, and may be a filter's data
	if err == nil && !start.Back {
		places := c.secretPlaces()
		s.secrets.Gather(places)
		out, err = newOutput(streams, c, func() *secrets.Values { return s.secrets.Again(places) })
	}
	c.call.starting.Wait()
	_ = sandbox.Send(conn, withError(ready, err), slices.Concat(out.ends, namespaces)...)
	if err != nil {
		return
	}
	out.started()

	var running sync.WaitGroup
	listeners, _ := sandbox.Receive(conn, &done)
	for _, listener := range listeners {
		running.Go(func() { s.system.answer(c, listener) })
	}
	if done.Exit < 0 { // else the wrapper gave up before it had a listener
		_, _ = sandbox.Receive(conn, &done)
	}
	out.flush()
	if text := c.refusals.explain(done.Exit != 0, out.midLine()); text != "" {
		_, _ = streams[1].WriteString(s.secrets.Last().Text(text)) // it quotes what the command has tried
	}
	end()
	_ = conn.Close()
	out.wait()
	sandbox.Close(streams...) // a job that has closed its output must not keep the agent reading
	running.Wait()
}

// pulse shows the wrapper that the supervisor has not frozen, until either closes the pipe.
func pulse(pipe *os.File) {
	for {
		time.Sleep(sandbox.Pulse)
		if _, err := pipe.WriteString("."); err != nil {
			return
		}
	}
}

func withError(ready sandbox.Ready, err error) sandbox.Ready {
	if err != nil {
		return sandbox.Ready{Error: strings.TrimSpace(err.Error())}
	}
	return ready
}

func environment(pairs []string) map[string]string {
	env := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return env
}

// begin finds a command's plan, and the words that start it.
func (s *supervisor) begin(ctx context.Context, c *command, start sandbox.Start) (ready sandbox.Ready, err error) {
	ready.Args = start.Args
	switch parent := s.commandOf(c.env); {
	case start.Back && parent == nil:
		return ready, errors.New("the call that it belongs to has ended")
	case start.Back:
		c.goBackTo(parent)
	case parent != nil:
		return sandbox.Ready{Nested: true}, nil
	}
	line, at := shellLine(start.Args), 0
	if !start.Back {
		c.text = sandbox.Text(start.Args)
		if line > 0 {
			c.text, at = agents.Named(start.Agent).Unwrap(start.Args[line])
		}
		if ready.Blocked, err = s.findPlan(ctx, c, start); err != nil || ready.Blocked != "" {
			return ready, err
		}
	}
	ready.Sandboxed = c.plan.Program != ""
	if !ready.Sandboxed {
		return ready, nil
	}
	folder, err := s.shims.folder(s.session.Home(), &c.plan.Limits.Handover, c.env["PATH"])
	if err != nil {
		return ready, err
	}
	ready.Env = []string{"PATH=" + folder + ":" + c.env["PATH"]}
	if line > 0 && !start.Back {
		text := start.Args[line]
		ready.Args[line] = text[:at] + c.prelude(folder) + text[at:]
	}
	return ready, nil
}

// shellLine finds the argument that a shell is given to run, as in `bash -c -l LINE`, or returns 0.
func shellLine(args []string) int {
	given := false
	for i, arg := range args[1:] {
		if !strings.HasPrefix(arg, "-") {
			if given {
				return i + 1
			}
			break
		}
		given = given || !strings.HasPrefix(arg, "--") && strings.Contains(arg, "c")
	}
	return 0
}

// prepare lays out a command's sandbox, if it has one, and returns the files that its words then name.
func (s *supervisor) prepare(c *command, ready *sandbox.Ready) (namespaces []*os.File, err error) {
	c.plan.Worktrees = slices.DeleteFunc(slices.Clone(c.plan.Worktrees), func(path string) bool { return pathname.Within(c.dir, path) })
	ready.Env = append(ready.Env, sandbox.CallVariable+"="+s.session.Path(c.token))
	s.mu.Lock()
	s.count++
	c.id = strconv.Itoa(s.count)
	s.mu.Unlock()
	if ready.Sandboxed {
		if err := s.openSandbox(); err != nil {
			return nil, err
		}
		env, err := s.layout.apply(s.session, c)
		if err != nil {
			return nil, err
		}
		s.showDoor(c)
		var args []string
		if args, namespaces, err = s.system.enclose(s.session, c); err != nil {
			return nil, err
		}
		ready.Args, ready.Env = append(args, ready.Args...), slices.Concat(ready.Env, env, s.proxy.admit(c), s.signers.env(s.session.Home(), c))
	} else {
		c.files, _ = findFiles(c, &s.layout.search) // for the hidden files' secrets; those that it has found still count
	}
	c.added = environment(ready.Env)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands[c.id] = c
	return namespaces, nil
}

func (s *supervisor) command(id string) *command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands[id]
}

// commandOf returns the command to which a process with these variables belongs, or nil.
func (s *supervisor) commandOf(env map[string]string) *command {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.commands {
		if c.token == filepath.Base(env[sandbox.CallVariable]) {
			return c
		}
	}
	return nil
}

func (s *supervisor) forget(c *command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.commands, c.id)
}
