package supervisor

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Commands share the machine's network, so that loopback works both ways with nothing forwarded.
// The supervisor makes each connection itself, to the address that it has checked.

const socketFlags = unix.SOCK_NONBLOCK | unix.SOCK_CLOEXEC

// socket allows the sockets that can send only where they are connected. A datagram's address is out of
// the filter's sight, so UDP sockets come from the holder's network, where they reach only each other.
func (s *system) socket(c *call) (int, error) {
	family, flags, protocol := int(int32(c.args[0])), int(int32(c.args[1])), int(int32(c.args[2]))
	kind, internet := flags&^socketFlags, family == unix.AF_INET || family == unix.AF_INET6
	switch {
	case family == unix.AF_NETLINK,
		family == unix.AF_UNIX && (kind == unix.SOCK_STREAM || kind == unix.SOCK_SEQPACKET),
		internet && kind == unix.SOCK_STREAM && (protocol == 0 || protocol == unix.IPPROTO_TCP):
		return 0, errGoOn
	case !internet || kind != unix.SOCK_DGRAM:
		return 0, unix.EPROTONOSUPPORT
	}
	socket, err := s.privateSocket([3]int{family, flags, protocol})
	if err != nil {
		return 0, err
	}
	defer socket.Close()
	return c.give(socket, flags&unix.SOCK_CLOEXEC)
}

// listen keeps a server to loopback whatever address it was given, and learns the session's own Unix sockets.
func (s *system) listen(c *call) error {
	socket, err := c.take(int32(c.args[0]))
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	address, err := unix.Getsockname(socket)
	if err != nil {
		return err
	}
	if local, ok := address.(*unix.SockaddrUnix); !ok {
		// A socket that is bound to a device already, as at a second listen, refuses.
		if err := unix.BindToDevice(socket, "lo"); err != nil {
			if device, _ := unix.GetsockoptString(socket, unix.SOL_SOCKET, unix.SO_BINDTODEVICE); device != "lo" {
				return err
			}
		}
	} else if strings.HasPrefix(local.Name, "@") {
		s.sockets.Store(local.Name, true)
	} else if file, err := c.open(unix.AT_FDCWD, local.Name); err == nil {
		s.sockets.Store(identity(file), true)
		_ = unix.Close(file)
	}
	return errGoOn
}

// identity tells a socket's file from a later one that has its number.
func identity(file int) string {
	var info unix.Statx_t
	_ = unix.Statx(file, "", unix.AT_EMPTY_PATH, unix.STATX_INO|unix.STATX_BTIME, &info) // the file is open
	return fmt.Sprint(info.Dev_major, info.Dev_minor, info.Ino, info.Btime)
}

func (s *system) connect(c *command, call *call) error {
	size := int(uint32(call.args[2]))
	if size < 2 || size > unix.SizeofSockaddrAny+16 {
		return unix.EINVAL
	}
	address, err := call.read(1, make([]byte, size))
	if err != nil || len(address) < size {
		return unix.EFAULT
	}
	socket, err := call.take(int32(call.args[0]))
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	c.noteMissedShim(int(call.thread))
	switch family := binary.NativeEndian.Uint16(address); {
	case family == unix.AF_UNIX && size > 2 && address[2] != 0:
		path, _, _ := strings.Cut(string(address[2:]), "\x00")
		file, err := call.open(unix.AT_FDCWD, path)
		if err != nil {
			return err
		}
		defer unix.Close(file)
		if err := s.maySocket(c, file); err != nil {
			return err
		}
		address = append(address[:2], ownPath(file)...)
	case family == unix.AF_UNIX:
		name, _, _ := strings.Cut(string(address[min(3, size):]), "\x00")
		if _, own := s.sockets.Load("@" + name); !own {
			c.refusals.add(refusal{what: "a connection to the abstract socket @" + name, routine: true})
			err = unix.ECONNREFUSED
		}
	case family == unix.AF_INET && size >= unix.SizeofSockaddrInet4:
		return c.connectTo(socket, address, netip.AddrFrom4([4]byte(address[4:])))
	case family == unix.AF_INET6 && size >= 24:
		return c.connectTo(socket, address, netip.AddrFrom16([16]byte(address[8:])))
	case family != unix.AF_UNSPEC && family != unix.AF_NETLINK:
		err = unix.EINVAL
	}
	if err != nil {
		return err
	}
	return connectRaw(socket, address)
}

func connectRaw(socket int, address []byte) error {
	if _, _, errno := unix.Syscall(unix.SYS_CONNECT, uintptr(socket), uintptr(unsafe.Pointer(&address[0])), uintptr(len(address))); errno != 0 {
		return errno
	}
	return nil
}

// connectTo connects to an internet address, whose host the caller has read.
func (c *command) connectTo(socket int, address []byte, host netip.Addr) error {
	to := netip.AddrPortFrom(host.Unmap(), binary.BigEndian.Uint16(address[2:]))
	kind, err := unix.GetsockoptInt(socket, unix.SOL_SOCKET, unix.SO_TYPE)
	switch {
	case err != nil:
		return err
	case to.Port() == 53:
		c.refusals.add(refusal{what: "a DNS look-up" + onlyByProxy, routine: true})
		return unix.ENETUNREACH
	case kind == unix.SOCK_DGRAM:
		return connectRaw(socket, address)
	case !isLocal(host):
		c.refusals.add(refusal{what: "a direct connection to " + to.String() + onlyByProxy})
		return unix.ENETUNREACH
	case slices.Contains(c.closed, int(to.Port())):
		c.refusals.add(refusal{what: "a connection to " + to.String() + ", a port that leads out of the sandbox"})
		return unix.ENETUNREACH
	}
	if serve := c.standsInFor(to); serve != nil && isUnconnected(socket) {
		return divert(socket, address, to.Addr(), serve)
	}
	return connectRaw(socket, address)
}

const onlyByProxy = " (hosts are reached only by programs that use HTTPS_PROXY)"

// isUnconnected is false when a program calls connect again, to learn how the first call has ended.
func isUnconnected(socket int) bool {
	info, err := unix.GetsockoptTCPInfo(socket, unix.IPPROTO_TCP, unix.TCP_INFO)
	return err == nil && info.State == unix.BPF_TCP_CLOSE
}

// divert connects a socket to a port that is opened for it alone, and serves the other end.
func divert(socket int, address []byte, host netip.Addr, serve func(net.Conn)) error {
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(netip.AddrPortFrom(host, 0)))
	if err != nil {
		return err
	}
	defer listener.Close()
	binary.BigEndian.PutUint16(address[2:], listener.Addr().(*net.TCPAddr).AddrPort().Port())
	result := connectRaw(socket, address)
	if result != nil && !errors.Is(result, unix.EINPROGRESS) {
		return result
	}
	if err := listener.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		return err
	}
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		if conn.RemoteAddr().(*net.TCPAddr).Port == localPort(socket) {
			go serve(conn)
			return result
		}
		_ = conn.Close() // another program's
	}
}

func localPort(socket int) int {
	switch address, _ := unix.Getsockname(socket); address := address.(type) {
	case *unix.SockaddrInet4:
		return address.Port
	case *unix.SockaddrInet6:
		return address.Port
	}
	return 0
}

// maySocket allows the session's own Unix sockets, those that the policy grants, and local databases'.
func (s *system) maySocket(c *command, file int) error {
	if _, own := s.sockets.Load(identity(file)); own {
		return nil
	}
	path, err := os.Readlink(ownPath(file))
	if err != nil {
		return err
	}
	if matchesAny(c.plan.Limits.Sockets, path) {
		return nil
	}
	if c.isDatabase(path) {
		// A command could have given that name to any socket in a folder that it can change.
		bound, err := s.boundName(file)
		if err != nil || c.isDatabase(bound) {
			return err
		}
	}
	// The C library asks these for users and hosts, and then reads the files.
	if !strings.Contains(path, "/nscd/") && !strings.HasPrefix(path, "/run/systemd/") {
		c.refusals.add(refusal{what: "a connection to the socket " + path, grant: c.grant("sockets", c.files.shorten(path))})
	}
	return unix.ECONNREFUSED
}

func (c *command) isDatabase(socket string) bool {
	forClosedPort := slices.ContainsFunc(c.closed, func(port int) bool { return strings.HasSuffix(socket, "."+strconv.Itoa(port)) })
	return matchesAny(c.plan.Limits.Databases, filepath.Base(socket)) && !forClosedPort
}

// boundName returns the name that a socket's server gave it. That takes a connection, so it is kept.
func (s *system) boundName(file int) (string, error) {
	key := "name of " + identity(file)
	if name, ok := s.sockets.Load(key); ok {
		return name.(string), nil
	}
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: ownPath(file)})
	if err != nil {
		return "", err
	}
	defer conn.Close()
	s.sockets.Store(key, conn.RemoteAddr().String())
	return conn.RemoteAddr().String(), nil
}
