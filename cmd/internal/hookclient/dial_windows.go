package hookclient

import (
	"io"
	"net"
)

func dial(socket string) (io.ReadWriteCloser, error) { return net.Dial("unix", socket) }
