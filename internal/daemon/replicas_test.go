package daemon

import (
	"context"
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/llmcanary/llmcanary/internal/config"
	"github.com/llmcanary/llmcanary/internal/mock"
)

// replicaHost is a name in httptest's certificate. Only the replicas resolver is asked for it.
const replicaHost = "example.com"

type replicas []netip.Addr

func (r replicas) LookupNetIP(context.Context, string, string) ([]netip.Addr, error) { return r, nil }

// listenOnOnePort skips the test where only 127.0.0.1 is a loopback address, as on macOS.
func listenOnOnePort(t *testing.T, addresses replicas) (listeners []net.Listener, port string) {
	port = "0"
	for _, address := range addresses {
		listener, err := net.Listen("tcp", net.JoinHostPort(address.String(), port))
		if err != nil {
			t.Skipf("no room for a replica: %v", err)
		}
		t.Cleanup(func() { _ = listener.Close() })
		_, port, _ = net.SplitHostPort(listener.Addr().String())
		listeners = append(listeners, listener)
	}
	return listeners, port
}

// This takes real sockets, since what it tests is which address is dialled.
func TestTheSickReplicaIsNamed(t *testing.T) {
	const sick = "127.0.0.2"
	addresses := replicas{netip.MustParseAddr("127.0.0.1"), netip.MustParseAddr(sick), netip.MustParseAddr("127.0.0.3")}
	listeners, port := listenOnOnePort(t, addresses)
	var ca []byte
	for i, listener := range listeners {
		model := newMock(t, mock.Options{Fault: map[string]string{sick: "tokenless"}[addresses[i].String()]})
		server := &httptest.Server{Listener: listener, TLS: &tls.Config{}, Config: &http.Server{
			ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
			Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				assert.Equal(t, replicaHost+":"+port, r.Host)
				assert.Equal(t, replicaHost, r.TLS.ServerName)
				model.ServeHTTP(w, r)
			}),
		}}
		server.StartTLS()
		t.Cleanup(server.Close)
		ca = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	}

	text := fmt.Sprintf("targets: [{name: chat, url: 'https://%s:%s', model: m, each_address: true, interval: 200ms, http_client: {tls_config: {ca: %q}}}]",
		replicaHost, port, ca)
	r := &rig{}
	var err error
	r.Daemon, err = Start(t.Context(), Options{
		Load:     func() (*config.Config, error) { return config.Parse("c.yaml", []byte(text)) },
		Resolver: addresses, Logger: slog.New(slog.NewTextHandler(&r.logs, nil)),
	})
	require.NoError(t, err)
	t.Cleanup(r.Stop)
	get := func(path string) string {
		_, body := r.do(http.MethodGet, path, http.Header{})
		return body
	}

	counted := regexp.MustCompile(`llmcanary_probes_total\{.*address="([^"]+)".*outcome="(\w+)".*\} [1-9]`)
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		var outcomes []string
		for _, match := range counted.FindAllStringSubmatch(get("/metrics"), -1) {
			outcomes = append(outcomes, match[1]+" "+match[2])
		}
		assert.ElementsMatch(t, []string{"127.0.0.1 success", sick + " no_tokens", "127.0.0.3 success"}, outcomes)

		front := get("/")
		assert.Contains(t, front, "1 of 3 replicas failing")
		assert.Contains(t, front, `<b class="address">`+sick+`</b>`)
		assert.NotRegexp(t, `127\.0\.0\.[13]`, front)
		assert.Contains(t, get("/targets/chat"), `<b class="address">`+sick+`</b>`)
		assert.Contains(t, r.logs.String(), "address="+sick)
	}, time.Minute, 50*time.Millisecond)
}
