package providers

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/e2e/harness"
	"github.com/llmcanary/llmcanary/internal/mock"
	"github.com/llmcanary/llmcanary/probe"
)

const accessToken = "short-lived-token"

// request is what arrived at the mock.
type request struct {
	method, uri string
	header      http.Header
	body        []byte
}

// recorder is the mock on loopback, with a token endpoint beside it.
type recorder struct {
	*httptest.Server
	requests chan request
}

func newRecorder(t *testing.T, start func(http.Handler) *httptest.Server) recorder {
	t.Helper()
	llm, err := mock.New(mock.Options{})
	require.NoError(t, err)
	requests := make(chan request, 10)
	mux := http.NewServeMux()
	mux.HandleFunc("/token", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token":%q,"token_type":"Bearer","expires_in":3600}`, accessToken)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		header := r.Header.Clone()
		header.Set("Host", r.Host)
		requests <- request{r.Method, r.RequestURI, header, body}
		r.Body = io.NopCloser(bytes.NewReader(body))
		llm.ServeHTTP(w, r)
	})
	server := start(mux)
	t.Cleanup(server.Close)
	return recorder{server, requests}
}

// only returns the one request made since the last call.
func (r recorder) only(t *testing.T) request {
	t.Helper()
	require.Len(t, r.requests, 1)
	return <-r.requests
}

// client reaches the recorder and nothing else, whatever an SDK's defaults.
func (r recorder) client() *http.Client {
	transport := r.Client().Transport.(*http.Transport).Clone()
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		if address != r.Listener.Addr().String() {
			return nil, fmt.Errorf("%s is not the mock", address)
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	return &http.Client{Transport: transport}
}

// trust is the config that makes a target accept the recorder's certificate.
func (r recorder) trust() string {
	if r.TLS == nil {
		return ""
	}
	ca := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: r.Certificate().Raw})
	return fmt.Sprintf(", http_client: {tls_config: {ca: %q}}", ca)
}

// useCloudCredentials replaces the machine's credentials with ones that only the recorder knows.
func useCloudCredentials(t *testing.T, r recorder) {
	t.Helper()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		switch vendor, _, _ := strings.Cut(name, "_"); vendor {
		case "AWS", "AZURE", "GOOGLE", "GEMINI", "OPENAI", "ANTHROPIC", "OLLAMA", "CO":
			t.Setenv(name, "")
			require.NoError(t, os.Unsetenv(name))
		}
	}
	google, err := json.Marshal(map[string]string{
		"type": "external_account_authorized_user", "token_url": r.URL + "/token", "quota_project_id": "billed-project",
		"client_id": "canary", "client_secret": "client-secret", "refresh_token": "refresh-token",
	})
	require.NoError(t, err)
	for name, value := range map[string]string{
		"HOME":                      t.TempDir(),
		"AWS_EC2_METADATA_DISABLED": "true",
		"AWS_ACCESS_KEY_ID":         awsKeyID,
		"AWS_SECRET_ACCESS_KEY":     awsSecret,
		"AWS_SESSION_TOKEN":         awsSession,

		"GCE_METADATA_HOST":              r.Listener.Addr().String(),
		"GOOGLE_APPLICATION_CREDENTIALS": harness.WriteFile(t, "google.json", string(google)),
	} {
		t.Setenv(name, value)
	}
}

// check probes one target, given as the inside of a YAML map.
func check(t *testing.T, format string, args ...any) probe.Result {
	t.Helper()
	config := "targets: [{" + fmt.Sprintf(format, args...) + "}]"
	report := harness.Check(t, "--config.file", harness.WriteFile(t, "config.yaml", config))
	require.Len(t, report.Probes, 1)
	return report.Probes[0]
}
