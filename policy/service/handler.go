package service

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/terminal-to-web/ttw/policy"
	"github.com/terminal-to-web/ttw/policy/agents/hook"
	"github.com/terminal-to-web/ttw/policy/guard"
)

// Handler is the decision API.
func Handler(g *guard.Guard) http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, answer func(r *http.Request, body []byte) (any, error)) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			// One byte over the limit is enough for a parser to refuse the body by name.
			body, err := io.ReadAll(io.LimitReader(r.Body, hook.MaxPayload+1))
			var reply any
			if err == nil {
				reply, err = answer(r, body)
			}
			if err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
				return
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(reply) // fails only when the caller has gone
		})
	}
	route("POST /v1/hook", func(r *http.Request, payload []byte) (any, error) {
		return g.Hook(r.Context(), parseQuery(r.URL.Query()), payload), nil
	})
	route("POST /v1/answer", func(r *http.Request, payload []byte) (any, error) {
		return g.Answer(r.Context(), parseQuery(r.URL.Query()), payload), nil
	})
	route("POST /v1/event", func(r *http.Request, payload []byte) (any, error) {
		// A snapshot is finished even if the hook has stopped waiting.
		ctx, query := context.WithoutCancel(r.Context()), r.URL.Query()
		return hook.Answer{Reply: g.Event(ctx, hook.Event(query.Get("event")), parseQuery(query), payload)}, nil
	})
	route("POST /v1/ended", func(r *http.Request, payload []byte) (any, error) {
		return struct{}{}, endCalls(g, parseQuery(r.URL.Query()).Env, payload)
	})
	route("POST /v1/started", func(r *http.Request, body []byte) (any, error) {
		var request policy.Request
		if err := decode(body, &request); err != nil {
			return nil, err
		}
		return struct{}{}, g.Started(r.Context(), request)
	})
	route("POST /v1/outcome", func(r *http.Request, body []byte) (any, error) {
		var outcome policy.Outcome
		if err := decode(body, &outcome); err != nil {
			return nil, err
		}
		return g.Ended(r.Context(), outcome)
	})
	route("POST /v1/read", func(r *http.Request, body []byte) (any, error) {
		var reading policy.Reading
		if err := decode(body, &reading); err != nil {
			return nil, err
		}
		return g.Read(r.Context(), reading)
	})
	route("POST /v1/handover", func(r *http.Request, body []byte) (any, error) {
		var handover policy.Handover
		if err := decode(body, &handover); err != nil {
			return nil, err
		}
		return g.HandOver(r.Context(), handover), nil
	})
	route("POST /v1/decide", func(r *http.Request, body []byte) (any, error) {
		return decide(r.Context(), g, body), nil
	})
	route("POST /v1/record", func(_ *http.Request, body []byte) (any, error) {
		return struct{}{}, record(g, body)
	})
	route("GET /v1/status", func(r *http.Request, _ []byte) (any, error) {
		cwd := r.URL.Query().Get("cwd")
		if cwd == "" {
			cwd = string(os.PathSeparator) // no project
		}
		status := g.Status(r.Context(), policy.Request{Cwd: cwd, Env: map[string]string{"HOME": os.Getenv("HOME")}})
		status.PID = os.Getpid()
		return status, nil
	})
	return mux
}

func endCalls(g *guard.Guard, env map[string]string, payload []byte) error {
	var ended struct {
		Session string `json:"session_id"`
	}
	if err := json.Unmarshal(payload, &ended); err != nil {
		return fmt.Errorf("cannot read the request as JSON: %w", err)
	}
	g.EndCalls(cmp.Or(env["TTW_SESSION"], ended.Session))
	return nil
}

// parseQuery reads the query of a POST to /v1/hook.
func parseQuery(values url.Values) policy.Request {
	env := map[string]string{}
	for _, pair := range values["env"] {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return policy.Request{
		Agent: values.Get("agent"), Preset: values.Get("preset"), Mode: policy.Mode(values.Get("permission-mode")),
		Cwd: values.Get("cwd"), Env: env, Unmasked: values.Get("event") == "",
	}
}

// decide answers one request with a decision, and a list of them with a list.
func decide(ctx context.Context, g *guard.Guard, body []byte) any {
	one := func(text []byte) policy.Decision {
		var request policy.Request
		if err := decode(text, &request); err != nil {
			return g.Refuse(ctx, policy.Request{}, err)
		}
		return g.Decide(ctx, request)
	}
	var list []json.RawMessage
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) || decode(body, &list) != nil {
		return one(body)
	}
	decisions := make([]policy.Decision, len(list))
	for i, text := range list {
		decisions[i] = one(text)
	}
	return decisions
}

func record(g *guard.Guard, body []byte) error {
	var approval policy.Approval
	if err := decode(body, &approval); err != nil {
		return err
	}
	if approval.Choice == "" {
		return errors.New("an approval needs a choice")
	}
	return g.RecordApproval(approval)
}

// decode refuses unknown keys: with "comand" passed over, there would be nothing to object to.
func decode(body []byte, into any) error {
	if len(body) > hook.MaxPayload {
		return fmt.Errorf("the request is over the limit of %d MiB", hook.MaxPayload>>20)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("cannot read the request as JSON: %w", err)
	}
	if decoder.More() {
		return errors.New("the body has more than one JSON value: send several requests as a list")
	}
	return nil
}
