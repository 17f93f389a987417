// Package hookclient is a hook's process: it passes the agent's payload to the
// service, decides some other way when that is silent, records the answer
// that it gives, and always gives one in time.
//
// Every tool call pays for what this package imports.
package hookclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/hookcall"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/hook"
)

const (
	silence  = 1500 * time.Millisecond
	deadline = 4 * time.Second * slowdown.Factor // under every agent's own, past which most would let the call through
)

// Decider answers a payload.
type Decider func(ctx context.Context, payload []byte) (hook.Answer, error)

// Hook is one run of a hook.
type Hook struct {
	Home home.Dir
	Base policy.Request
}

// Base is what a hook's own process knows about a request.
func Base(agent, preset, mode string) policy.Request {
	cwd, _ := os.Getwd() // the payload names the folder, as a rule
	return policy.Request{Agent: agent, Preset: preset, Mode: policy.Mode(mode), Cwd: cwd, Env: policy.Environ(os.Getenv)}
}

// Run answers the payload on stdin with first, or with fallback when first
// fails or is silent. If neither answers in time, it refuses the call.
//
// The reply goes to finish, once, which should end the process: Run may still be waiting then.
// So the usual call stays on one goroutine, which saves a new process many page faults.
func (h Hook) Run(stdin io.Reader, first, fallback Decider, finish func(hook.Reply)) {
	ctx, cancel := context.WithCancel(context.Background())
	var read atomic.Pointer[[]byte]
	read.Store(new([]byte))
	var once sync.Once
	end := func(answer hook.Answer, err error) {
		once.Do(func() {
			if cancel(); err != nil {
				answer = h.refusal(*read.Load(), err)
			}
			finish(h.record(answer))
		})
	}
	time.AfterFunc(deadline, func() { end(hook.Answer{}, fmt.Errorf("the guard gave no answer within %v", deadline)) })

	payload, err := io.ReadAll(io.LimitReader(stdin, hook.MaxPayload+1))
	if read.Store(&payload); err != nil {
		end(hook.Answer{}, fmt.Errorf("cannot read the hook payload: %w", err))
		return
	}
	if fallback == nil {
		end(first(ctx, payload))
		return
	}
	second := sync.OnceValues(func() (hook.Answer, error) { return h.inTurn(ctx, fallback, payload) })
	silent := time.AfterFunc(silence, func() { // first goes on, as a busy service may still be the quicker
		if answer, err := second(); err == nil {
			end(answer, nil)
		}
	})
	answer, err := first(ctx, payload)
	silent.Stop()
	if failure := err; failure != nil {
		if answer, err = second(); err != nil {
			err = errors.Join(failure, err)
		}
	}
	end(answer, err)
}

// inTurn lets one fallback run for each processor. Each loads the whole policy,
// so a crowd of them would starve a service that is only slow, and none would end in time.
func (h Hook) inTurn(ctx context.Context, fallback Decider, payload []byte) (hook.Answer, error) {
	turn := flock.New(h.Home.Path("run", fmt.Sprintf("fallback-%d.lock", rand.IntN(runtime.NumCPU())))) //nolint:gosec // It only spreads the load.
	defer turn.Close()
	_ = turn.Lock() // where no lock can be made, no service runs either
	if err := ctx.Err(); err != nil {
		return hook.Answer{}, err
	}
	return fallback(ctx, payload)
}

// Service is the decider that asks the home's service, and starts it if need be.
func (h Hook) Service(ctx context.Context, payload []byte) (answer hook.Answer, err error) {
	// When the service dies under many hooks, one new service is far quicker than a fallback for each.
	for range 2 {
		var conn io.ReadWriteCloser
		if conn, err = launch.Connect(ctx, launch.Guard(h.Home), dial); err != nil {
			break
		}
		if answer, err = h.ask(conn, payload); err == nil {
			break
		}
	}
	return answer, err
}

// ask leaves the connection open once it has the answer, as the process is about to end.
func (h Hook) ask(conn io.ReadWriteCloser, payload []byte) (answer hook.Answer, err error) {
	err = h.send(conn, hookcall.Decide, payload)
	for data := make([]byte, 0, 8<<10); err == nil; data = slices.Grow(data, len(data)) {
		var n int
		n, err = conn.Read(data[len(data):cap(data)])
		if data = data[:len(data)+n]; answer.UnmarshalBinary(data) == nil {
			return answer, nil
		}
	}
	return hook.Answer{}, errors.Join(fmt.Errorf("the guard's service gave no whole answer: %w", err), conn.Close())
}

func (h Hook) send(conn io.Writer, kind hookcall.Kind, payload []byte) error {
	b := h.Base
	call := hookcall.Call{Kind: kind, Agent: b.Agent, Preset: b.Preset, Mode: string(b.Mode), Cwd: b.Cwd, Env: b.Env, Payload: payload}
	_, err := conn.Write(call.Bytes())
	return err
}

// Exit writes a reply, and ends the process with its code.
func Exit(reply hook.Reply) {
	_, err := os.Stdout.WriteString(reply.Stdout)
	if err != nil && reply.Stdout != "" && reply.Exit == 0 {
		reply = hook.Refuse(err) // it may have been an ask
	}
	_, _ = os.Stderr.WriteString(reply.Stderr) // there is nowhere left to report to
	os.Exit(reply.Exit)
}
