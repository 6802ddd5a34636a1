package bench

import (
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	trace "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"
)

// spanSink takes llmcanary's spans, which hold the exact TTFTs that histograms
// do not. It reads them afterwards, to leave the cores to what is being measured.
type spanSink struct {
	url string

	mu       sync.Mutex // protects requests
	requests [][]byte
}

func newSpanSink(b *testing.B) *spanSink {
	s := &spanSink{}
	server := httptest.NewServer(s)
	b.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// settings is the config that sends spans here.
func (s *spanSink) settings() string {
	return fmt.Sprintf("otlp: {endpoint: %q, signals: [traces]}", s.url)
}

func (s *spanSink) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, body)
}

// ttfts returns what llmcanary reported, by trace id.
func (s *spanSink) ttfts(b *testing.B) map[string]time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	ttfts := map[string]time.Duration{}
	for _, body := range s.requests {
		var request collector.ExportTraceServiceRequest
		require.NoError(b, proto.Unmarshal(body, &request))
		for _, resource := range request.GetResourceSpans() {
			for _, scope := range resource.GetScopeSpans() {
				noteTTFTs(ttfts, scope.GetSpans())
			}
		}
	}
	return ttfts
}

func noteTTFTs(ttfts map[string]time.Duration, spans []*trace.Span) {
	for _, span := range spans {
		for _, a := range span.GetAttributes() {
			if a.GetKey() == "llmcanary.ttft_seconds" {
				ttfts[hex.EncodeToString(span.GetTraceId())] = time.Duration(a.GetValue().GetDoubleValue() * float64(time.Second))
			}
		}
	}
}
