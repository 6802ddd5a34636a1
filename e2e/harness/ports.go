package harness

import (
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// The ports lie below those that the kernel hands out, or it could give one to
// another socket before the program that it was meant for listens on it.
const firstPort, ports = 20_000, 12_000

var portsTried atomic.Int64

// FreeAddress returns a loopback host:port that nothing listens on, and another one each time.
func FreeAddress(t testing.TB) string {
	t.Helper()
	start := 499 * int64(os.Getpid()) // packages that are tested side by side begin far apart
	for range ports {
		address := fmt.Sprintf("127.0.0.1:%d", firstPort+(start+portsTried.Add(1))%ports)
		if l, err := net.Listen("tcp", address); err == nil {
			require.NoError(t, l.Close())
			return address
		}
	}
	require.FailNow(t, "no port is free")
	return ""
}
