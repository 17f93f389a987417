// Package hookcall is what ttw's own hook sends to the guard's service. It shares
// the socket with the HTTP API, and spares each tool call the work of an HTTP server.
package hookcall

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
)

// Kind is the first byte of a call. No HTTP request starts with one.
type Kind byte

// The kinds of call.
const (
	Decide Kind = 1 // asks for the answer to a payload
	Ended  Kind = 2 // says that an agent's calls are over for now
)

// Call is an agent's payload, with what the hook's process knows.
type Call struct {
	Kind                     Kind
	Agent, Preset, Mode, Cwd string
	Env                      map[string]string
	Payload                  []byte
}

const (
	headSize = 2 + 4
	end      = "\x00" // of a text: no argument, variable or path can hold it
)

var errMalformed = errors.New("the hook's call is too long, or is from another version of ttw")

// Starts reports whether a connection that begins with this byte carries a call.
func Starts(first byte) bool { return Kind(first) == Decide || Kind(first) == Ended }

// Bytes gives the kind, a line break, the size of the rest, the texts, the variables up to an empty one, and the payload.
// The break makes an older service, which knows only HTTP, refuse the call at once.
func (c *Call) Bytes() []byte {
	data := make([]byte, headSize, 1<<10+len(c.Payload))
	for _, text := range c.texts() {
		data = append(append(data, *text...), end...)
	}
	for name, value := range c.Env {
		data = append(data, name+"="+value+end...)
	}
	data = append(append(data, end...), c.Payload...)
	data[0], data[1] = byte(c.Kind), '\n'
	binary.BigEndian.PutUint32(data[2:], uint32(len(data)-headSize)) //nolint:gosec // The hook limits what it reads.
	return data
}

func (c *Call) texts() []*string { return []*string{&c.Agent, &c.Preset, &c.Mode, &c.Cwd} }

// Read reads one call of at most limit bytes.
func Read(r io.Reader, limit uint32) (Call, error) {
	var head [headSize]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return Call{}, err
	}
	size := binary.BigEndian.Uint32(head[2:])
	if size > limit {
		return Call{}, errMalformed
	}
	c := Call{Kind: Kind(head[0]), Env: map[string]string{}, Payload: make([]byte, size)}
	if _, err := io.ReadFull(r, c.Payload); err != nil {
		return Call{}, err
	}
	var whole bool
	next := func() string {
		var text []byte
		text, c.Payload, whole = bytes.Cut(c.Payload, []byte(end))
		return string(text)
	}
	for _, text := range c.texts() {
		*text = next()
	}
	for pair := next(); pair != ""; pair = next() {
		name, value, _ := strings.Cut(pair, "=")
		c.Env[name] = value
	}
	if !whole {
		return Call{}, errMalformed
	}
	return c, nil
}
