//go:build linux || darwin

package sandbox

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"net"
	"os"

	"github.com/terminal-to-web/ttw/internal/passfd"
)

// maxMessage is well above what the kernel lets a program be given.
const maxMessage = 32 << 20

// For each command the wrapper sends Start, gets Ready, sends its system call
// listener if it has one, runs the command, sends Done, and waits for the connection to end.

// Start comes with the wrapper's standard output and error, and a pipe for the supervisor's pulse.
type Start struct {
	Agent, ID string // ID is the agent's own for its session, if the wrapper knows it
	Args      []string
	Dir       string
	Env       []string
	Back      bool // a handed-over command starts this one, which goes back into the sandbox
	Jobs      bool // nothing is to run: the answer is a list of [Job]
}

// Ready comes with the command's standard output and error, and the files that Args name from 3 on.
type Ready struct {
	Error     string // the command cannot be set up
	Blocked   string // the guard has refused it, in these words
	Nested    bool   // a wrapped command has started it, so it runs as it is
	Sandboxed bool
	Args      []string
	Env       []string // more variables
}

// Done says that the command has ended, though its background jobs may not have.
type Done struct{ Exit int }

// To hand a command over, a shim sends Leave and gets Left. Until then it sends each signal that it gets, as a number.

// Leave comes with the shim's open files.
type Leave struct {
	Args  []string // the program's name first
	Dir   string
	Env   []string
	Umask int
	Files []int // their numbers
}

// Left says what has become of the command.
type Left struct {
	Stay    bool   // it is to run in the sandbox after all
	Message string // why it did not run
	Exit    int
}

// Send writes one message, with open files.
func Send(conn *net.UnixConn, message any, files ...*os.File) error {
	text, err := json.Marshal(message)
	if err != nil {
		return err
	}
	if err = passfd.Write(conn, binary.BigEndian.AppendUint32(nil, uint32(len(text))), files...); err == nil {
		_, err = conn.Write(text)
	}
	return err
}

// Receive reads what [Send] wrote.
func Receive(conn *net.UnixConn, message any) (files []*os.File, err error) {
	size := make([]byte, 4)
	n, files, err := passfd.Read(conn, size, false)
	if err != nil {
		return nil, err
	}
	if err := receiveRest(conn, size, n, message); err != nil {
		Close(files...)
		return nil, err
	}
	return files, nil
}

// receiveRest reads a message, of whose size the first n bytes have come.
func receiveRest(conn io.Reader, size []byte, n int, message any) error {
	if _, err := io.ReadFull(conn, size[n:]); err != nil {
		return err
	}
	length := binary.BigEndian.Uint32(size)
	if length > maxMessage {
		return errors.New("the message is too long")
	}
	text := make([]byte, length)
	if _, err := io.ReadFull(conn, text); err != nil {
		return err
	}
	return json.Unmarshal(text, message)
}

// Close closes files that were only passed on.
func Close(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
