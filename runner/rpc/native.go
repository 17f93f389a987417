package rpc

import (
	"bufio"
	"encoding/binary"
	"io"
	"unicode/utf8"
)

const (
	// nativeLimit is the most that Chrome takes from a host. One byte more closes the port.
	nativeLimit = 1 << 20
	// chunkSize leaves room for the worst JSON escaping, six bytes for one.
	chunkSize = nativeLimit/6 - 64
)

// chunk is a piece of the text of a message that is too large for one frame.
type chunk struct {
	Text string `json:"chunk"`
	Last bool   `json:"last"`
}

// Native is the host's end of Chrome's native messaging: each message follows
// its length in four little-endian bytes. A message to the extension that is
// over 1 MiB leaves as several of the form {"chunk": text, "last": bool}.
func Native(in io.Reader, out io.WriteCloser) Transport {
	return &native{in: bufio.NewReaderSize(in, 64<<10), out: out}
}

type native struct {
	in  io.Reader
	out io.WriteCloser
}

func (n *native) Read() ([]byte, error) {
	var header [4]byte
	if _, err := io.ReadFull(n.in, header[:]); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint32(header[:])
	if size > maxMessage {
		return nil, errTooLarge
	}
	// Memory grows with the bytes that arrive, not with the length that was claimed.
	message, err := io.ReadAll(io.LimitReader(n.in, int64(size)))
	if err == nil && len(message) < int(size) {
		return nil, io.ErrUnexpectedEOF
	}
	return message, err
}

func (n *native) Write(message []byte) error {
	if len(message) <= nativeLimit {
		return n.frame(message)
	}
	for len(message) > 0 {
		end := cutPoint(message)
		piece, err := encode(chunk{Text: string(message[:end]), Last: end == len(message)})
		if err != nil {
			return err
		}
		if err := n.frame(piece); err != nil {
			return err
		}
		message = message[end:]
	}
	return nil
}

// cutPoint gives the length of the next chunk, which ends between two characters.
func cutPoint(message []byte) int {
	if len(message) <= chunkSize {
		return len(message)
	}
	end := chunkSize
	for end > chunkSize-utf8.UTFMax && !utf8.RuneStart(message[end]) {
		end--
	}
	return end
}

func (n *native) frame(message []byte) error {
	frame := binary.LittleEndian.AppendUint32(make([]byte, 0, 4+len(message)), uint32(len(message))) //nolint:gosec // At most nativeLimit.
	_, err := n.out.Write(append(frame, message...))
	return err
}

func (n *native) Close() error { return n.out.Close() }
