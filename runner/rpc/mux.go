package rpc

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"runtime/debug"
)

// Mux holds the methods that one side serves. The zero value and nil serve
// none. Fill it before a [Conn] uses it; many connections may share one.
type Mux struct {
	methods map[string]method
}

type method struct {
	serve   func(context.Context, json.RawMessage) (any, error)
	ordered bool
}

// Handle serves requests for a method, each on its own goroutine. The context
// ends when the caller cancels or the connection closes.
func Handle[P, R any](mux *Mux, name string, handler func(context.Context, P) (R, error)) {
	mux.add(name, method{serve: decoding(handler)})
}

// On serves a notification. The handler runs on the connection's reader, which
// keeps the order: it must return quickly and must not wait for a call.
func On[P any](mux *Mux, name string, handler func(context.Context, P)) {
	mux.add(name, method{ordered: true, serve: decoding(func(ctx context.Context, params P) (struct{}, error) {
		handler(ctx, params)
		return struct{}{}, nil
	})})
}

// Peer gives the connection that a handler was called on.
func Peer(ctx context.Context) *Conn {
	conn, _ := ctx.Value(peerKey{}).(*Conn)
	return conn
}

type peerKey struct{}

func (m *Mux) add(name string, served method) {
	if m.methods == nil {
		m.methods = map[string]method{}
	}
	if _, taken := m.methods[name]; taken {
		panic("rpc: two handlers for " + name)
	}
	m.methods[name] = served
}

func (m *Mux) lookup(name string) method {
	if m != nil {
		if found, ok := m.methods[name]; ok {
			return found
		}
	}
	return method{ordered: true, serve: func(context.Context, json.RawMessage) (any, error) {
		return nil, Errorf(CodeMethodNotFound, "unknown method %q", name)
	}}
}

// call turns a handler's panic into an error, so that one bad request costs no other.
func (m method) call(ctx context.Context, request message) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("handler panicked", "method", request.Method, "cause", cause, "stack", string(debug.Stack()))
			err = Errorf(codeInternal, "internal error in %s: %v", request.Method, cause)
		}
	}()
	return m.serve(ctx, request.Params)
}

func decoding[P, R any](handler func(context.Context, P) (R, error)) func(context.Context, json.RawMessage) (any, error) {
	return func(ctx context.Context, raw json.RawMessage) (any, error) {
		var params P
		if err := decode(raw, &params); err != nil {
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				if wrong.Field == "" {
					return nil, Errorf(CodeInvalidParams, "invalid params: give an object, not a JSON %s", wrong.Value)
				}
				return nil, Errorf(CodeInvalidParams, "invalid params: %q cannot be a JSON %s", wrong.Field, wrong.Value)
			}
			return nil, Errorf(CodeInvalidParams, "invalid params: %v", err)
		}
		return handler(ctx, params)
	}
}

// decode leaves the target alone when there is nothing to decode.
func decode(raw json.RawMessage, target any) error {
	if target == nil || len(raw) == 0 {
		return nil
	}
	if verbatim, ok := target.(*json.RawMessage); ok {
		*verbatim = raw
		return nil
	}
	return json.Unmarshal(raw, target)
}
