package harness

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/mock"
)

// Certificate writes a self-signed certificate for 127.0.0.1, and its key.
func Certificate(t testing.TB) (certFile, keyFile string) {
	t.Helper()
	c, err := mock.SelfSigned("127.0.0.1")
	require.NoError(t, err)
	return WriteFile(t, "cert.pem", string(c.Cert)), WriteFile(t, "key.pem", string(c.Key))
}
