// Package hookclient is a hook's process: it passes the agent's payload to the
// service, decides some other way when that is silent, records the answer
// that it gives, and always gives one in time.
//
// Every tool call pays for what this package imports.
package hookclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/terminal-to-web/ttw/internal/home"
	"github.com/terminal-to-web/ttw/internal/launch"
	"github.com/terminal-to-web/ttw/internal/slowdown"
	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
)

const (
	silence  = 1500 * time.Millisecond
	deadline = 4 * time.Second * slowdown.Factor // under every agent's own, past which most would let the call through

	eventSilence  = 10 * time.Second
	eventDeadline = 25 * time.Second
)

// Decider answers a payload.
type Decider func(ctx context.Context, payload []byte) (hook.Answer, error)

// Hook is one run of a hook.
type Hook struct {
	Home  home.Dir
	Event hook.Event
	Base  policy.Request

	approved bool // the person has been asked about this call
}

// limits returns how long the service has before the fallback is tried too, and how long both have. After
// a decision the service gets longer: it may be taking a snapshot, and only it knows the call.
func (h Hook) limits() (alone, total time.Duration) {
	if h.Event.Decides() {
		return silence, deadline
	}
	return eventSilence, eventDeadline
}

// Base is what a hook's own process knows about a request.
func Base(agent, preset, mode string, event hook.Event) policy.Request {
	cwd, _ := os.Getwd() // the payload names the folder, as a rule
	env := policy.Environ(os.Getenv)
	if event == hook.After { // any variable may hold a secret to mask
		for _, setting := range os.Environ() {
			name, value, _ := strings.Cut(setting, "=")
			env[name] = value
		}
	}
	return policy.Request{Agent: agent, Preset: preset, Mode: policy.Mode(mode), Cwd: cwd, Env: env, Unmasked: event == ""}
}

// Run answers the payload on stdin with first, or with fallback when first
// fails or is silent. If neither answers in time, it refuses the call.
//
// The reply goes to finish, once, which should end the process: Run may still be waiting then.
func (h Hook) Run(stdin io.Reader, first, fallback Decider, finish func(hook.Reply)) {
	ctx, cancel := context.WithCancel(context.Background())
	var read atomic.Pointer[[]byte]
	read.Store(new([]byte))
	var once sync.Once
	end := func(answer hook.Answer, err error) {
		once.Do(func() {
			cancel()
			if err != nil {
				answer = h.refusal(*read.Load(), err)
			}
			reply := h.record(answer)
			if answer.Approval != "" && !h.approved {
				switch allowed, denied := h.askPerson(answer.Approval); {
				case allowed:
					again := h
					again.approved = true
					again.Run(bytes.NewReader(*read.Load()), first, fallback, finish) // for a new snapshot, and the plan
					return
				case denied:
					reply = deniedReply
				}
			}
			finish(reply)
		})
	}
	alone, total := h.limits()
	time.AfterFunc(total, func() { end(hook.Answer{}, fmt.Errorf("the guard gave no answer within %v", total)) })

	payload, err := io.ReadAll(io.LimitReader(stdin, hook.MaxPayload+1))
	read.Store(&payload)
	if err != nil {
		end(hook.Answer{}, fmt.Errorf("cannot read the hook payload: %w", err))
		return
	}
	if fallback == nil {
		end(first(ctx, payload))
		return
	}
	second := sync.OnceValues(func() (hook.Answer, error) { return h.inTurn(ctx, fallback, payload) })
	silent := time.AfterFunc(alone, func() { // first goes on, as a busy service may still be the quicker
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

func (h Hook) ask(conn io.ReadWriteCloser, payload []byte) (hook.Answer, error) {
	var answer hook.Answer
	route := "/v1/event"
	if h.Event.Decides() {
		route = "/v1/answer"
	}
	body, err := h.post(conn, route, payload)
	if err == nil {
		err = json.Unmarshal(body, &answer)
	}
	if err != nil {
		return hook.Answer{}, fmt.Errorf("the guard's service gave no whole answer: %w", err)
	}
	return answer, nil
}

// post makes one request and closes the connection. It does without net/http, which is slow to start:
// in HTTP/1.0 the body is all that follows the head.
func (h Hook) post(conn io.ReadWriteCloser, route string, payload []byte) ([]byte, error) {
	defer conn.Close()
	query := url.Values{"agent": {h.Base.Agent}, "preset": {h.Base.Preset}, "permission-mode": {string(h.Base.Mode)}, "cwd": {h.Base.Cwd}}
	query.Set("event", string(h.Event))
	for name, value := range h.Base.Env {
		query.Add("env", name+"="+value)
	}
	if _, err := fmt.Fprintf(conn, "POST %s?%s HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s", route, query.Encode(), len(payload), payload); err != nil {
		return nil, err
	}
	response, err := io.ReadAll(conn)
	if err != nil {
		return nil, err
	}
	head, body, _ := bytes.Cut(response, []byte("\r\n\r\n"))
	if !bytes.HasPrefix(head, []byte("HTTP/1.0 200 ")) {
		return nil, fmt.Errorf("it said %.100q", body)
	}
	return body, nil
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
