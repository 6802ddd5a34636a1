package core

import (
	"encoding/pem"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/probe"
)

func TestReadingTheSystemsCAsIsNotTimed(t *testing.T) {
	var connected, readLate atomic.Bool
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ConnState = func(net.Conn, http.ConnState) { connected.Store(true) }
	server.StartTLS()
	defer server.Close()

	// As a pipe, the file tells when it is opened.
	roots := filepath.Join(t.TempDir(), "roots.pem")
	require.NoError(t, syscall.Mkfifo(roots, 0o600))
	go func() {
		pipe, err := os.OpenFile(roots, os.O_WRONLY, 0)
		if assert.NoError(t, err) {
			defer pipe.Close()
			readLate.Store(connected.Load())
			assert.NoError(t, pem.Encode(pipe, &pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
		}
	}()
	harness.Binary(t) // built first, so that only llmcanary reads the pipe
	t.Setenv("SSL_CERT_FILE", roots)

	report := harness.Check(t, "--url", server.URL, "--model", "m")
	assert.Equal(t, probe.NotFound, report.Probes[0].Outcome, report.Probes[0].Error)
	assert.False(t, readLate.Load(), "the CAs were read during the first probe")
}
