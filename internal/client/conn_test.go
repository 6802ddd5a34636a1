package client

import (
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// connect needs a real socket, since that is what quiet reads from.
func connect(t *testing.T) (near net.Conn, far *net.TCPConn) {
	t.Helper()
	ln, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer ln.Close()
	near, err = net.Dial("tcp", ln.Addr().String())
	require.NoError(t, err)
	far, err = ln.AcceptTCP()
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = near.Close(), far.Close() })
	return near, far
}

// Verdicts and their messages rest on these errors.
func TestQuietReadsEndLikeOrdinaryOnes(t *testing.T) {
	for name, end := range map[string]func(near net.Conn, far *net.TCPConn){
		"finished": func(_ net.Conn, far *net.TCPConn) { _ = far.Close() },
		"reset":    func(_ net.Conn, far *net.TCPConn) { _, _ = far.SetLinger(0), far.Close() },
		"deadline": func(near net.Conn, _ *net.TCPConn) { _ = near.SetReadDeadline(time.Now()) },
		"closed":   func(near net.Conn, _ *net.TCPConn) { _ = near.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			read := func(wrap func(net.Conn) net.Conn) error {
				near, far := connect(t)
				near = wrap(near)
				_, err := far.Write([]byte("token"))
				require.NoError(t, err)
				buf := make([]byte, 64)
				n, err := near.Read(buf)
				require.NoError(t, err)
				assert.Equal(t, "token", string(buf[:n]))
				n, err = near.Read(nil)
				require.NoError(t, err)
				assert.Zero(t, n)

				go end(near, far)
				n, err = near.Read(buf)
				assert.Zero(t, n)
				if op, ok := errors.AsType[*net.OpError](err); ok {
					assert.Equal(t, []net.Addr{near.LocalAddr(), near.RemoteAddr()}, []net.Addr{op.Source, op.Addr})
					op.Source, op.Addr = nil, nil
				}
				return err
			}
			want := read(func(c net.Conn) net.Conn { return c })
			require.Error(t, want)
			assert.Equal(t, want, read(quiet))
		})
	}
}

func TestQuietReadsAllocateNothing(t *testing.T) {
	const runs = 100
	near, far := connect(t)
	_, err := far.Write([]byte(strings.Repeat("x", runs+1)))
	require.NoError(t, err)
	conn, buf := quiet(near), make([]byte, 1)
	assert.Zero(t, testing.AllocsPerRun(runs, func() { _, err = conn.Read(buf) }))
	require.NoError(t, err)
}
