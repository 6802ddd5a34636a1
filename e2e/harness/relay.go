package harness

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"
)

// AfterBytes returns the URL of a relay to upstream, which calls act once n bytes of a response's body have passed.
func AfterBytes(t testing.TB, upstream string, n int, act func()) string {
	t.Helper()
	target, err := url.Parse(upstream)
	require.NoError(t, err)
	relay := httputil.NewSingleHostReverseProxy(target)
	relay.ModifyResponse = func(r *http.Response) error {
		r.Body = &tripwire{ReadCloser: r.Body, left: n, act: act}
		return nil
	}
	server := httptest.NewServer(relay)
	t.Cleanup(server.Close)
	return server.URL
}

type tripwire struct {
	io.ReadCloser
	left int // bytes
	act  func()
}

func (w *tripwire) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	if w.left > 0 && n >= w.left {
		w.act()
	}
	w.left -= n
	return n, err
}
