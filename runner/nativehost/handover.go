package nativehost

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"

	"github.com/terminal-to-web/ttw/internal/passfd"
	"github.com/terminal-to-web/ttw/runner/rpc"
)

// handOver sends the host's pipes to the service, with a blank line.
// The browser watches those pipes, not the process, so the host can then exit.
func handOver(socket net.Conn, in, out *os.File) error {
	unix, ok := socket.(*net.UnixConn)
	if !ok {
		return errors.ErrUnsupported
	}
	return passfd.Write(unix, []byte("\n"), in, out)
}

// Accept returns the transport to a client of the service, once that has spoken.
// For a host that hands its pipes over, it leads straight to the extension.
func Accept(conn net.Conn) rpc.Transport {
	unix, ok := conn.(*net.UnixConn)
	if !ok {
		return rpc.Lines(conn, conn)
	}
	first := make([]byte, 1)
	n, files, _ := passfd.Read(unix, first, true) // the next read fails as well
	socket := rpc.Lines(io.MultiReader(bytes.NewReader(first[:n]), conn), conn)
	if len(files) != 2 {
		for _, file := range files {
			_ = file.Close()
		}
		return socket
	}
	return &pipes{Transport: rpc.Native(files[0], files[1]), in: files[0], host: socket}
}

// pipes is the way to an extension. Its first message is the hello of the host that has left.
type pipes struct {
	rpc.Transport
	in      *os.File
	host    rpc.Transport
	greeted bool
}

func (p *pipes) Read() ([]byte, error) {
	if p.greeted {
		return p.Transport.Read()
	}
	p.greeted = true
	defer p.host.Close()
	return p.host.Read()
}

func (p *pipes) Close() error {
	_ = p.host.Close() // it is closed already, as a rule
	return errors.Join(p.in.Close(), p.Transport.Close())
}
