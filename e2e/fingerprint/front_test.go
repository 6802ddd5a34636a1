package fingerprint

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
	"testing"

	"github.com/llmcanary/llmcanary/e2e/harness"
)

// route returns the server for the nth fingerprint request, and may change the request's JSON.
type route func(n int, request map[string]any) *harness.Process

func to(server *harness.Process) route {
	return func(int, map[string]any) *harness.Process { return server }
}

// front is a gateway that lets a set number of probes through and holds the next, so that
// a test reads the state after exactly that many, however busy the machine is.
type front struct {
	URL string

	mu             sync.Mutex
	route          route
	allowed, sent  int // fingerprint requests
	open, finished chan struct{}
}

func newFront(t *testing.T) *front {
	f := &front{open: make(chan struct{})}
	server := httptest.NewServer(f)
	t.Cleanup(server.Close)
	f.URL = server.URL
	return f
}

// allow lets n more probes through, each with its fingerprint request. The channel is closed once they are recorded.
func (f *front) allow(n int, r route) <-chan struct{} {
	f.mu.Lock()
	defer f.mu.Unlock()
	close(f.open)
	f.route, f.allowed, f.open, f.finished = r, f.sent+n, make(chan struct{}), make(chan struct{})
	return f.finished
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request map[string]any
	sent, _ := io.ReadAll(r.Body)      // to its end, or a client that hangs up would go unnoticed
	_ = json.Unmarshal(sent, &request) // the server will refuse what is not JSON
	f.mu.Lock()
	for f.sent == f.allowed { // with max_in_flight 1, a new probe shows that the last has been recorded
		if f.finished != nil {
			close(f.finished)
			f.finished = nil
		}
		open := f.open
		f.mu.Unlock()
		select {
		case <-open:
		case <-r.Context().Done():
			return
		}
		f.mu.Lock()
	}
	server := f.route(f.sent, request)
	if isFingerprint(request) {
		f.sent++
	}
	f.mu.Unlock()

	body, _ := json.Marshal(request)
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	backend, _ := url.Parse(server.URL)
	proxy := httputil.NewSingleHostReverseProxy(backend)
	proxy.Transport = &http.Transport{DisableKeepAlives: true}
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ServeHTTP(w, r)
}

// isFingerprint knows one by its temperature or, for embeddings, by a text that is not the probe's.
func isFingerprint(request map[string]any) bool {
	return request["temperature"] != nil || request["input"] != nil && request["input"] != "Hi"
}
