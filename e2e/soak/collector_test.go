package soak

import (
	"context"
	"encoding/hex"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	metricspb "go.opentelemetry.io/proto/otlp/collector/metrics/v1"
	tracepb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/llmcanary/llmcanary/probe"
)

// collector receives OTLP over HTTP and gRPC on one port, and has outages. It
// keeps the port through them, so that no other program can take it.
type collector struct {
	tracepb.UnimplementedTraceServiceServer
	*httptest.Server

	mu          sync.Mutex // protects the fields below
	state       state
	spans       map[string]verdict // by trace id, since a span may come twice
	lastMetrics time.Time
}

type state int

const (
	up       state = iota
	dead           // every connection is cut
	refusing       // every request gets a 503, which gRPC reads as Unavailable
)

func startCollector(t *testing.T) *collector {
	c := &collector{spans: map[string]verdict{}}
	rpc := grpc.NewServer()
	tracepb.RegisterTraceServiceServer(rpc, c)
	metricspb.RegisterMetricsServiceServer(rpc, metricsService{})
	c.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.current() != up {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		if r.ProtoMajor == 2 {
			rpc.ServeHTTP(w, r)
		} else if err := c.receive(r); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if strings.Contains(r.URL.Path, "metrics") {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.lastMetrics = time.Now()
		}
	}))
	c.Config.Protocols = &http.Protocols{}
	c.Config.Protocols.SetHTTP1(true)
	c.Config.Protocols.SetUnencryptedHTTP2(true)
	c.Listener = &breakable{Listener: c.Listener, collector: c}
	c.Start()
	t.Cleanup(c.Close)
	return c
}

func (c *collector) receive(r *http.Request) error {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/traces" {
		return err
	}
	var request tracepb.ExportTraceServiceRequest
	if err := proto.Unmarshal(body, &request); err != nil {
		return err
	}
	_, err = c.Export(r.Context(), &request)
	return err
}

func (c *collector) Export(_ context.Context, request *tracepb.ExportTraceServiceRequest) (*tracepb.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, resource := range request.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			for _, span := range scope.GetSpans() {
				for _, attribute := range span.GetAttributes() {
					if attribute.GetKey() == "llmcanary.outcome" {
						c.spans[hex.EncodeToString(span.GetTraceId())] = verdict{
							probe.Outcome(attribute.GetValue().GetStringValue()), span.GetStatus().GetMessage(),
						}
					}
				}
			}
		}
	}
	return &tracepb.ExportTraceServiceResponse{}, nil
}

func (c *collector) set(s state) {
	c.mu.Lock()
	c.state = s
	c.mu.Unlock()
	if s == dead {
		c.CloseClientConnections()
	}
}

func (c *collector) current() state {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

func (c *collector) received() (spans map[string]verdict, lastMetrics time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.spans), c.lastMetrics
}

// verdict is what a span says of its probe.
type verdict struct {
	outcome probe.Outcome
	message string
}

type metricsService struct {
	metricspb.UnimplementedMetricsServiceServer
}

func (metricsService) Export(context.Context, *metricspb.ExportMetricsServiceRequest) (*metricspb.ExportMetricsServiceResponse, error) {
	return &metricspb.ExportMetricsServiceResponse{}, nil
}

// breakable hangs up on whoever connects while the collector is dead.
type breakable struct {
	net.Listener
	collector *collector
}

func (l *breakable) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.collector.current() != dead {
			return conn, err
		}
		_ = conn.Close()
	}
}
