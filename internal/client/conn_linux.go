package client

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"
)

// quietConn reads without telling the Go scheduler, which a socket that never blocks
// does not need. An ordinary read wakes the runtime's monitor thread, and at one
// read for each token, that is about a tenth of a probe's CPU.
type quietConn struct {
	net.Conn
	raw     syscall.RawConn
	attempt func(fd uintptr) (done bool) // made once, so that a read allocates nothing

	mu    sync.Mutex // protects the fields below, which belong to the read under way
	into  []byte
	n     int
	errno syscall.Errno
}

func quiet(conn net.Conn) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	c := &quietConn{Conn: conn, raw: raw}
	c.attempt = c.tryRead
	return c
}

func (c *quietConn) tryRead(fd uintptr) (done bool) {
	for {
		n, _, errno := syscall.RawSyscall(syscall.SYS_READ, fd, uintptr(unsafe.Pointer(&c.into[0])), uintptr(len(c.into)))
		if errno != syscall.EINTR {
			c.n, c.errno = int(n), errno
			return errno != syscall.EAGAIN
		}
	}
}

// Read returns the same errors as that of a [net.TCPConn].
func (c *quietConn) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return c.Conn.Read(p)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.into = p
	err := c.raw.Read(c.attempt)
	c.into = nil
	switch {
	case err != nil:
		err = errors.Unwrap(err) // a deadline, or the connection's closing
	case c.errno != 0:
		err = os.NewSyscallError("read", c.errno)
	case c.n == 0:
		return 0, io.EOF
	default:
		return c.n, nil
	}
	return 0, &net.OpError{Op: "read", Net: "tcp", Source: c.LocalAddr(), Addr: c.RemoteAddr(), Err: err}
}
