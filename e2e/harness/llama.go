package harness

import (
	"net"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// LlamaServer starts llama.cpp's server, with more flags, on [TinyModel] under the name "tiny".
func LlamaServer(t testing.TB, flags ...string) *Process {
	t.Helper()
	return LlamaServerOf(t, TinyModel(t), flags...)
}

// LlamaServerOf is [LlamaServer] on another model file.
func LlamaServerOf(t testing.TB, model string, flags ...string) *Process {
	t.Helper()
	program, address := Program(t, "llama-server"), FreeAddress(t)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	cmd := exec.Command(program, append([]string{
		"--model", model, "--alias", "tiny", "--host", host, "--port", port,
		"--threads", "1", "--ctx-size", "8192", "--offline",
	}, flags...)...)
	return Serve(t, cmd, address, "/health")
}

// Quantize writes a model file again in a type such as Q4_0 or F16, and returns its path.
func Quantize(t testing.TB, model, kind string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), kind+".gguf")
	output, err := exec.Command(Program(t, "llama-quantize"), model, path, kind).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return path
}
