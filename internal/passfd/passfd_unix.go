//go:build unix

// Package passfd passes open files to another process, over a Unix socket.
package passfd

import (
	"net"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// MaxFiles is the most that one message can carry.
const MaxFiles = 8

// Write writes a few bytes, and with them the files.
func Write(conn *net.UnixConn, data []byte, files ...*os.File) error {
	var rights []byte
	if len(files) > 0 {
		fds := make([]int, len(files))
		for i, file := range files {
			fds[i] = int(file.Fd())
		}
		rights = unix.UnixRights(fds...)
	}
	_, _, err := conn.WriteMsgUnix(data, rights, nil)
	runtime.KeepAlive(files)
	return err
}

// Read reads bytes, and the files that came with them. Those that nobody else
// uses can be made nonblocking, so that closing one ends a read or write that waits.
func Read(conn *net.UnixConn, data []byte, nonblocking bool) (n int, files []*os.File, err error) {
	rights := make([]byte, unix.CmsgSpace(4*MaxFiles))
	n, size, _, _, err := conn.ReadMsgUnix(data, rights)
	if err != nil {
		return 0, nil, err
	}
	controls, _ := unix.ParseSocketControlMessage(rights[:size]) // the kernel wrote them
	for _, control := range controls {
		fds, _ := unix.ParseUnixRights(&control)
		for _, fd := range fds {
			if nonblocking {
				_ = unix.SetNonblock(fd, true) // it fails only for a closed one
			}
			files = append(files, os.NewFile(uintptr(fd), "received"))
		}
	}
	return n, files, nil
}
