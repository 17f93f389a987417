package rpc

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"

	"github.com/gorilla/websocket"
)

// maxMessage is the size limit of one message on every transport, in bytes.
// It is the most that Chrome lets an extension send to its host.
const maxMessage = 64 << 20

// errTooLarge refuses a message that is over maxMessage.
var errTooLarge = errors.New("the message is over the limit of 64 MiB")

// Transport carries whole messages. One goroutine may read while another
// writes, and Close may be called at any time, more than once.
type Transport interface {
	Read() ([]byte, error)
	Write(message []byte) error
	Close() error
}

// Lines carries a message a line. Blank lines are skipped.
func Lines(in io.Reader, out io.WriteCloser) Transport {
	return &lines{in: bufio.NewReaderSize(in, 64<<10), out: out}
}

type lines struct {
	in  *bufio.Reader
	out io.WriteCloser
}

func (l *lines) Read() ([]byte, error) {
	var line []byte
	for {
		piece, err := l.in.ReadSlice('\n')
		if line = append(line, piece...); len(line) > maxMessage+1 {
			return nil, errTooLarge
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if line = bytes.TrimSpace(line); len(line) > 0 {
			return line, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

func (l *lines) Write(message []byte) error {
	if bytes.IndexByte(message, '\n') >= 0 {
		message = bytes.ReplaceAll(message, []byte("\n"), []byte(" ")) // in JSON, a raw line break can only be white space
	}
	buffers := net.Buffers{message, []byte("\n")}
	_, err := buffers.WriteTo(l.out)
	return err
}

func (l *lines) Close() error { return l.out.Close() }

// WebSocket carries a message in each text frame.
func WebSocket(conn *websocket.Conn) Transport {
	conn.SetReadLimit(maxMessage)
	return socket{conn}
}

type socket struct{ conn *websocket.Conn }

func (s socket) Read() ([]byte, error) {
	_, message, err := s.conn.ReadMessage()
	if errors.Is(err, websocket.ErrReadLimit) {
		return nil, errTooLarge
	}
	return message, err
}

func (s socket) Write(message []byte) error {
	return s.conn.WriteMessage(websocket.TextMessage, message)
}

func (s socket) Close() error { return s.conn.Close() }
