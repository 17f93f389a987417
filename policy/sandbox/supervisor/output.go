//go:build linux || darwin

package supervisor

import (
	"bytes"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/terminal-to-web/ttw/policy/sandbox"
	"github.com/terminal-to-web/ttw/policy/secrets"
)

// maxPipe is the most that a pipe can hold, and so the most that a command can have left in one.
const maxPipe = 1 << 20

// output copies what a command and its jobs print to where the wrapper's output goes, masked.
type output struct {
	ends    []*os.File // for the command: its standard output and error
	pipes   []*os.File
	values  func() *secrets.Values // as they are now
	flushed sync.WaitGroup
	ended   sync.WaitGroup
	open    atomic.Bool // the last line of standard error has no end yet
}

// passThrough gives a command the wrapper's own output.
func passThrough(streams []*os.File) *output { return &output{ends: streams} }

func newOutput(streams []*os.File, c *command, values func() *secrets.Values) (*output, error) {
	out := &output{values: values}
	first, firstErr := streams[0].Stat()
	second, secondErr := streams[1].Stat()
	if firstErr == nil && secondErr == nil && os.SameFile(first, second) {
		streams = streams[:1] // one pipe keeps the two in order
	}
	for _, stream := range streams {
		pipe, end, err := pipeFor(stream)
		if err != nil {
			sandbox.Close(append(out.pipes, out.ends...)...)
			return &output{}, err
		}
		out.pipes, out.ends = append(out.pipes, pipe), append(out.ends, end)
	}
	if len(streams) == 1 {
		out.ends = append(out.ends, out.ends[0])
	}
	for i, stream := range streams {
		out.flushed.Add(1)
		out.ended.Go(func() {
			var line []byte // the start of the last one: a message often comes in several writes
			out.copy(out.pipes[i], func(text []byte) error {
				if len(text) == 0 {
					return nil
				}
				line = append(line, text...)
				if c.plan.Program != "" {
					c.notice(line)
				}
				c.call.note(&c.call.masks, secrets.Masks(string(text))...)
				rest := line[bytes.LastIndexByte(line, '\n')+1:]
				line = append(line[:0], rest[max(0, len(rest)-maxMessage):]...)
				if i == len(streams)-1 {
					out.open.Store(text[len(text)-1] != '\n')
				}
				_, err := stream.Write(text)
				return err
			})
		})
	}
	return out, nil
}

// pipeFor makes the way to a stream. It is a terminal if that is one, as programs print otherwise to a pipe.
func pipeFor(stream *os.File) (pipe, end *os.File, err error) {
	size, err := unix.IoctlGetWinsize(int(stream.Fd()), unix.TIOCGWINSZ)
	if err != nil {
		return os.Pipe()
	}
	master, end, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer master.Close()
	// The real terminal makes the line ends. A copy that does not block can be given a deadline.
	_, rawErr := term.MakeRaw(int(end.Fd()))
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err = errors.Join(err, rawErr, unix.IoctlSetWinsize(int(end.Fd()), unix.TIOCSWINSZ, size), unix.SetNonblock(fd, true)); err != nil {
		return nil, nil, errors.Join(err, end.Close())
	}
	return os.NewFile(uintptr(fd), "terminal"), end, nil
}

// started lets go of the ends that the command now has.
func (o *output) started() {
	if len(o.pipes) > 0 {
		sandbox.Close(o.ends...)
	}
}

// copy runs until the pipe's writers have gone. If its reader goes first, they get SIGPIPE as they would have.
func (o *output) copy(pipe *os.File, write func([]byte) error) {
	flushed := sync.OnceFunc(o.flushed.Done)
	defer flushed()
	defer pipe.Close()
	buffer := make([]byte, 64<<10)
	var held []byte
	pass := func(text []byte, last bool) error {
		if len(held)+len(text) == 0 {
			return nil
		}
		text, held = o.values().Mask(append(held, text...), last)
		return write(text)
	}
	for {
		n, err := pipe.Read(buffer)
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			if pass(buffer[:n], err != nil) != nil || err != nil {
				return
			}
			continue
		}
		// The command has ended. Take what it left, without waiting for its jobs.
		_ = pipe.SetReadDeadline(time.Time{})
		raw, _ := pipe.SyscallConn()
		for total := 0; total < maxPipe; total += n {
			n = 0
			_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) })
			if n <= 0 || pass(buffer[:n], false) != nil {
				break
			}
		}
		_ = pass(nil, true) // a failure shows again at the next write
		flushed()
	}
}

// flush returns when all that has been printed so far is passed on.
func (o *output) flush() {
	for _, pipe := range o.pipes {
		_ = pipe.SetReadDeadline(time.Now()) // it may be closed already
	}
	o.flushed.Wait()
}

func (o *output) midLine() bool { return o.open.Load() }

func (o *output) wait() { o.ended.Wait() }
