//go:build unix

package hookclient

import (
	"io"
	"os"
	"syscall"
)

// dial does without package net, which takes long to start, wakes other threads
// for each read, and links the C library wherever a C compiler is installed.
func dial(socket string) (io.ReadWriteCloser, error) {
	syscall.ForkLock.RLock() // a fallback may be starting
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fd)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, os.NewSyscallError("socket", err)
	}
	conn := os.NewFile(uintptr(fd), socket)
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket}); err != nil {
		conn.Close()
		return nil, &os.PathError{Op: "connect", Path: socket, Err: err}
	}
	return conn, nil
}
