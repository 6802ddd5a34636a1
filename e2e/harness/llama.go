package harness

import (
	"net"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// LlamaServer starts llama.cpp's server, with more flags, on [TinyModel] under the name "tiny".
func LlamaServer(t testing.TB, flags ...string) *Process {
	t.Helper()
	program, address := Program(t, "llama-server"), FreeAddress(t)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	cmd := exec.Command(program, append([]string{
		"--model", TinyModel(t), "--alias", "tiny", "--host", host, "--port", port,
		"--threads", "1", "--ctx-size", "8192", "--offline",
	}, flags...)...)
	return Serve(t, cmd, address, "/health")
}
