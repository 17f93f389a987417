// Package rpc speaks JSON-RPC 2.0 in both directions over lines, Chrome's
// native messaging and WebSocket.
//
// A [Conn] makes calls and serves a [Mux] at the same time. Requests are served
// concurrently and can be cancelled. Notifications are handled one at a time in
// the order sent, and before any response that followed them.
package rpc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// The error codes of JSON-RPC 2.0.
const (
	codeParse          = -32700
	codeInvalidRequest = -32600
	CodeMethodNotFound = -32601
	CodeInvalidParams  = -32602
	codeInternal       = -32603
	CodeFailed         = -32000 // a handler's own error
)

// cancelMethod tells the peer that nobody waits for a request any more.
const cancelMethod = "$/cancelRequest"

type cancelParams struct {
	ID json.RawMessage `json:"id"`
}

// Error is an error that the peer answered with. A handler returns one to choose its code.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an [Error] with the given code.
func Errorf(code int, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// message is a request, a notification or a response.
type message struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   *Error          `json:"error"`
}

func (m *message) isResponse() bool {
	return m.Method == "" && (m.Result != nil || m.Error != nil)
}

// parse reads one message. On an error, the message holds its id if that could be read.
func parse(data []byte) (message, *Error) {
	var m message
	err := json.Unmarshal(data, &m)
	if _, bad := errors.AsType[*json.SyntaxError](err); bad {
		return message{}, Errorf(codeParse, "the message is not JSON: %v", err)
	}
	if len(m.ID) > 0 && bytes.ContainsAny(m.ID[:1], "{[tf") {
		return message{}, Errorf(codeInvalidRequest, `"id" must be a string or a number`)
	}
	if err != nil || m.Version != "2.0" || (m.Method == "" && !m.isResponse()) {
		return m, Errorf(codeInvalidRequest, `a request is an object with "jsonrpc": "2.0" and a "method" string`)
	}
	return m, nil
}

// encode gives a value's JSON on one line.
func encode(value any) ([]byte, error) {
	if raw, ok := value.(json.RawMessage); ok && len(raw) > 0 && bytes.IndexByte(raw, '\n') < 0 {
		return raw, nil
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	return out.Bytes()[:out.Len()-1], nil
}

// request encodes a request, or a notification when id is empty.
func request(id, method string, params any) ([]byte, error) {
	name, err := encode(method)
	if err != nil {
		return nil, err
	}
	body, err := encode(params)
	if err != nil {
		return nil, fmt.Errorf("encode the params of %s: %w", method, err)
	}
	out := append(make([]byte, 0, len(body)+len(name)+64), `{"jsonrpc":"2.0"`...)
	if id != "" {
		out = append(append(out, `,"id":`...), id...)
	}
	out = append(append(out, `,"method":`...), name...)
	if string(body) != "null" {
		out = append(append(out, `,"params":`...), body...)
	}
	if len(out) >= maxMessage {
		return nil, errTooLarge
	}
	return append(out, '}'), nil
}

// response encodes a result, or the failure when there is one.
func response(id json.RawMessage, result any, failure error) []byte {
	if id == nil {
		id = json.RawMessage("null")
	}
	key := "result"
	if failure != nil {
		code := CodeFailed
		if known, ok := errors.AsType[*Error](failure); ok {
			code = known.Code
		}
		key, result = "error", Error{Code: code, Message: failure.Error()}
	}
	body, err := encode(result)
	if err == nil && len(body) > maxMessage-1024 {
		err = errTooLarge
	}
	if err != nil {
		return response(id, nil, Errorf(codeInternal, "encode the result: %v", err))
	}
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"%s":%s}`, id, key, body)
}
